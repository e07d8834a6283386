// FBX, binary or text: nested records, each with a name and values. Only its outline and its sizes are checked.
#include <map>

#include <wayside/sdk/text_file.hpp>

#include "node_graph.hpp"
#include "screening.hpp"

namespace models {
namespace {

struct Record {
  std::string_view name;
  std::vector<std::int64_t> integers;  ///< The first two.
  std::size_t values = 0;

  void add(std::optional<std::int64_t> integer) {
    ++values;
    if (integer && integers.size() < 2) integers.push_back(*integer);
  }
};

class Outline {
 public:
  explicit Outline(wayside::v1::IHost& host) : host_(host) {}

  void add(const Record& record, std::size_t depth, const Location& place) {
    host_.check_limit(wayside::Limit::depth, depth, "levels of records", place).value();
    if (depth == 0) section_ = record.name;
    has_connections_ = has_connections_ || section_ == "Connections";
    if (depth != 1 || record.integers.empty()) return;
    if (section_ == "Objects" && record.name == "Model") models_.emplace(record.integers[0], models_.size());
    // With a fourth value, it links to a property and not to a parent.
    if (section_ == "Connections" && record.integers.size() == 2 && record.values == 3) {
      links_.emplace_back(record.integers[0], record.integers[1]);
    }
  }

  void add_corners(std::uint64_t count, const Location& place) {
    host_.check_limit(wayside::Limit::vertices, corners_ += count, "corners of faces", place).value();
  }
  void add_unpacked(std::uint64_t size, const Location& place) {
    host_.check_cancelled().value();
    host_.check_limit(wayside::Limit::file_bytes, unpacked_ += size, "unpacked bytes", place).value();
  }

  void finish(const Location& end) {
    if (!has_connections_) fail("the file is cut off before its 'Connections', or is no FBX file", end);
    NodeGraph graph(models_.size());
    for (const auto& [child, parent] : links_) {
      if (!models_.contains(child) || (parent != 0 && !models_.contains(parent))) continue;
      graph.link(parent == 0 ? models_.size() : models_.at(parent), models_.at(child));
    }
    graph.unfold(host_);
  }

 private:
  wayside::v1::IHost& host_;
  std::string_view section_;
  bool has_connections_ = false;
  std::map<std::int64_t, std::size_t> models_;
  std::vector<std::pair<std::int64_t, std::int64_t>> links_;
  std::uint64_t corners_ = 0;
  std::uint64_t unpacked_ = 0;
};

void read_array(ByteReader& reader, std::uint64_t element_bytes, const Record& record, Outline& outline) {
  constexpr std::uint64_t best_deflate_ratio = 1032;
  const Location place = reader.place();
  const std::uint64_t count = reader.number(4);
  const bool packed = reader.number(4) != 0;
  const std::uint64_t stored = reader.bytes(reader.number(4)).size();
  outline.add_unpacked(count * element_bytes, place);
  if (record.name == "PolygonVertexIndex") outline.add_corners(count, place);
  if (count * element_bytes > stored * (packed ? best_deflate_ratio : 1)) {
    fail("this array is too short for its " + std::to_string(count) + " numbers", place);
  }
}

void read_value(ByteReader& reader, Record& record, Outline& outline) {
  constexpr std::string_view types = "CYIFDLcifdl";
  constexpr std::array<std::size_t, types.size()> sizes{1, 2, 4, 4, 8, 8, 1, 4, 4, 8, 8};
  const Location place = reader.place();
  const char type = reader.bytes(1)[0];
  std::optional<std::int64_t> integer;
  if (type == 'S' || type == 'R') {
    reader.bytes(reader.number(4));
  } else if (type == 'b') {
    read_array(reader, 1, record, outline);
  } else if (types.find(type) == std::string_view::npos) {
    fail("this value is of no type that FBX has", place);
  } else if (type >= 'a') {
    read_array(reader, sizes[types.find(type)], record, outline);
  } else if (const std::uint64_t bits = reader.number(sizes[types.find(type)]); type == 'L') {
    integer = static_cast<std::int64_t>(bits);
  }
  record.add(integer);
}

/// A list ends with a record of zeros.
void read_records(ByteReader reader, std::size_t word, std::size_t depth, Outline& outline) {
  while (depth == 0 || reader.left() != 0) {
    const Location place = reader.place();
    const std::uint64_t end = reader.number(word);
    if (end == 0) return;
    ByteReader body = reader.part(end - reader.offset());
    const std::uint64_t count = body.number(word);
    const std::uint64_t size = body.number(word);
    Record record{body.bytes(body.number(1))};
    for (ByteReader values = body.part(size); record.values < count;) read_value(values, record, outline);
    outline.add(record, depth, place);
    read_records(body, word, depth + 1, outline);
  }
}

/// `Name: value, value { records }`, where a line end means nothing and `;` starts a remark.
class FbxText {
 public:
  explicit FbxText(Outline& outline) : outline_(outline) {}

  void read(std::string_view text) {
    for (const wayside::sdk::Line& line : wayside::sdk::Lines(text)) {
      place_.line = line.number;
      for (std::string_view rest = line.text; !rest.empty() && (quoted_ || rest[0] != ';');) {
        rest.remove_prefix(take_token(rest));
      }
    }
    if (depth_ != 0 || quoted_) fail("the file is cut off, or lacks a '}' or a quotation mark", place_);
    end_record();
    outline_.finish(place_);
  }

 private:
  /// Gives its length.
  std::size_t take_token(std::string_view rest) {
    if (quoted_ || rest[0] == '"') {
      if (rest[0] != '"') return std::min(rest.find('"'), rest.size());
      if (std::exchange(quoted_, !quoted_)) record_.add({});
    } else if (rest[0] == '{' || rest[0] == '}') {
      if (record_.name.empty() && rest[0] == '{') fail("this '{' follows no name", place_);
      end_record();
      if (rest[0] == '}' && depth_ == 0) fail("this '}' closes nothing", place_);
      depth_ = rest[0] == '{' ? depth_ + 1 : depth_ - 1;
    } else if (const std::string_view word = rest.substr(0, rest.find_first_of(" \t,:;{}\"")); !word.empty()) {
      take_word(word, wayside::sdk::trim(rest.substr(word.size())).starts_with(':'));
      return word.size();
    }
    return 1;
  }

  void take_word(std::string_view word, bool is_name) {
    if (is_name) {
      end_record();
      record_.name = word;
    } else if (word.starts_with('*')) {
      const auto count = static_cast<std::uint32_t>(wayside::sdk::parse_integer(word.substr(1)).value_or(0));
      outline_.add_unpacked(std::uint64_t{count} * 4, place_);
      if (record_.name == "PolygonVertexIndex") outline_.add_corners(count, place_);
    } else {
      record_.add(depth_ == 1 ? wayside::sdk::parse_integer(word) : std::nullopt);
    }
  }

  void end_record() {
    if (!record_.name.empty()) outline_.add(record_, depth_, place_);
    record_ = {};
  }

  Outline& outline_;
  Record record_;
  Location place_;
  std::size_t depth_ = 0;
  bool quoted_ = false;
};

}  // namespace

Screened screen_fbx(wayside::v1::IHost& host, const wayside::Request& request) {
  constexpr std::size_t version_offset = 23;
  Outline outline(host);
  if (host.read(request.source, 0, version_offset)->chars().starts_with("Kaydara FBX Binary")) {
    const wayside::Bytes file = *host.read(request.source);
    ByteReader reader(file.chars(), version_offset);
    const std::size_t word = reader.number(4) >= 7500 ? 8 : 4;
    read_records(reader, word, 0, outline);
    outline.finish(Location::at_byte(file.chars().size()));
    return {std::string(file.chars())};
  }
  const auto file = *wayside::sdk::read_text(host, request.source, {request.parameters.text("encoding")});
  Screened screened;
  for (const wayside::sdk::Line& line : wayside::sdk::Lines(file.text)) screened.file.append(line.text).push_back('\n');
  FbxText(outline).read(screened.file);
  return screened;
}

}  // namespace models
