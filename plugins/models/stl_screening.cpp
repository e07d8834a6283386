// STL, binary or text, as binary STL.
#include <wayside/sdk/text_file.hpp>

#include "byte_reader.hpp"
#include "screening.hpp"
#include "words.hpp"

namespace models {
namespace {

using wayside::sdk::equals_ignoring_case;

constexpr std::size_t title_bytes = 80;
constexpr std::size_t stl_header_bytes = title_bytes + 4;
constexpr std::size_t facet_bytes = 50;

class StlText {
 public:
  explicit StlText(wayside::v1::IHost& host) : host_(host) {}

  std::string read(std::string_view text) {
    for (const wayside::sdk::Line& line : wayside::sdk::Lines(text)) {
      if (line.number % 4096 == 0) host_.check_cancelled().value();
      place_.line = line.number;
      read_line(line.text);
    }
    if (in_solid_ || !numbers_.empty()) fail("the file is cut off before its 'endsolid'", place_);
    if (count_ == 0) fail("it has no facets");
    std::string header(title_bytes, ' ');
    append_word(header, count_);
    return std::move(file_.replace(0, stl_header_bytes, header));
  }

 private:
  void read_line(std::string_view rest) {
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
      const std::string keyword = wayside::sdk::to_lower(word);
      if (keyword == "solid" || keyword == "endsolid" || (keyword == "end" && numbers_.empty())) {
        in_solid_ = keyword == "solid";
        return;  // The rest is a name.
      }
      if (keyword == "normal" && numbers_.empty()) {
        read_point(rest);
      } else if (keyword == "vertex") {
        if (numbers_.empty()) numbers_.resize(3);
        read_point(rest);
      } else if (keyword == "endfacet") {
        end_facet();
      } else if (keyword == "color") {
        return;
      } else if (keyword != "facet" && keyword != "outer" && keyword != "loop" && keyword != "endloop") {
        fail(wayside::sdk::quote(word) + " has no place here in an STL file", place_);
      }
    }
  }

  void read_point(std::string_view& rest) {
    for (int i = 0; i < 3; ++i) {
      const std::string_view word = take_word(rest);
      if (word.empty()) fail("this line ends before its third number; the file may be cut off", place_);
      const auto number = to_real(word);
      const bool in_normal = numbers_.size() < 3;
      if (!number || (std::isnan(*number) && !in_normal)) fail(wayside::sdk::quote(word) + " is not a number", place_);
      numbers_.push_back(std::isnan(*number) ? 0 : *number);
    }
  }

  void end_facet() {
    if (numbers_.size() != 12) fail("this facet does not have three vertices", place_);
    host_.check_limit(wayside::Limit::vertices, ++count_ * 3, "vertices", place_).value();
    for (const float number : numbers_) append_word(file_, std::bit_cast<std::uint32_t>(number));
    file_.append(2, '\0');
    numbers_.clear();
  }

  wayside::v1::IHost& host_;
  Location place_;
  bool in_solid_ = false;
  std::vector<float> numbers_;  // Of the facet so far: its normal, then its vertices.
  std::uint64_t count_ = 0;
  std::string file_ = std::string(stl_header_bytes, ' ');
};

/// The title of many binary files starts with "solid" too, but their numbers soon have a byte that is 0.
bool is_text(std::string_view decoded) {
  return decoded.substr(0, 512).find('\0') == std::string_view::npos &&
         equals_ignoring_case(take_word(decoded).substr(0, 5), "solid");
}

}  // namespace

Screened screen_stl(wayside::v1::IHost& host, const wayside::Request& request) {
  const wayside::Bytes file = *host.read(request.source);
  const std::string_view bytes = file.chars();
  const std::uint64_t count = bytes.size() < stl_header_bytes ? 0 : ByteReader(bytes, title_bytes).number(4);
  const std::uint64_t size = stl_header_bytes + count * facet_bytes;
  if (size != bytes.size() && is_text(wayside::sdk::peek_text(host, request.source)->text)) {
    const auto text = *wayside::sdk::read_text(host, request.source, {request.parameters.text("encoding")});
    return {StlText(host).read(text.text)};
  }
  if (size > bytes.size()) {
    fail("the file is cut off, or is no STL file: its header calls for " + std::to_string(size) + " bytes",
         Location::at_byte(bytes.size()));
  }
  if (count == 0) fail("its header says that it has no facets", Location::at_byte(title_bytes));
  host.check_limit(wayside::Limit::vertices, count * 3, "vertices").value();
  if (bytes.size() - size >= facet_bytes) {
    host.warn("the file goes on after the " + std::to_string(count) + " facets of its header; the rest is left out",
              Location::at_byte(size));
  }
  return {std::string(bytes.substr(0, size))};
}

}  // namespace models
