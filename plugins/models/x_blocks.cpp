#include "x_blocks.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <wayside/sdk/byte_reader.hpp>
#include <wayside/sdk/text_file.hpp>

#include "x_plain_line.hpp"

namespace models {
namespace {

using wayside::sdk::ByteReader;

constexpr std::size_t header_bytes = 16;
constexpr std::size_t longest_name = 1023;
/// The two bytes `{}` make a block, which takes hundreds.
constexpr std::size_t most_blocks = 1'000'000;

/// A '}' that comes too early leaves a mesh's parts after the mesh, or a list's materials after the list.
XBlock& owner_of(std::string_view type, XBlock& parent) {
  if (parent.blocks.empty()) return parent;
  XBlock& before = parent.blocks.back();
  const bool is_part = (type.starts_with("mesh") && type != "mesh") || type == "decldata";
  if (before.type == "mesh" && is_part) return before;
  return before.type == "meshmateriallist" && type == "material" ? before : parent;
}

/// Takes the tokens of either form. Separators carry no meaning: programs disagree about them, and counts tell all.
class Tree {
 public:
  explicit Tree(IHost& host) : host_(host), open_{&root_} {}

  /// Where the tokens that follow are.
  void move_to(std::uint32_t line, std::optional<std::uint64_t> offset) {
    place_.line = line;
    place_.offset = offset;
  }
  [[nodiscard]] const Location& place() const { return place_; }
  [[nodiscard]] bool awaits_name() const { return !words_.empty() || in_reference(); }

  void word(std::string_view text) {
    if (words_.size() < longest_name) words_.push_back(text);
  }
  void number(double value) {
    std::vector<double>& numbers = open_.back()->numbers;
    numbers.push_back(value);
    if (numbers.size() % 65536 == 0) check_cancelled();
  }
  /// Whether it was a line of nothing but numbers.
  bool plain_line(std::string_view line) { return !awaits_name() && read_plain_line(line, open_.back()->numbers); }
  void check_cancelled() { host_.check_cancelled().value(); }
  void string(std::string_view text) {
    if (open_.back()->text.empty()) open_.back()->text = text.substr(0, std::min(text.find('\0'), longest_name));
  }
  void suspect_decimal_comma() { open_.back()->has_decimal_comma = true; }
  void separator() {
    XBlock& block = *open_.back();
    if (!words_.empty() && !block.stray) {
      block.stray = words_[0];
      block.stray_place = place_;
    }
    words_.clear();
  }

  void open() {
    check_cancelled();
    host_.check_limit(wayside::Limit::depth, open_.size(), "levels of blocks", place_).value();
    if (++blocks_ > most_blocks) fail("the file has over " + std::to_string(most_blocks) + " blocks", place_);
    XBlock block{.type = words_.empty() ? "" : wayside::sdk::to_lower(words_[0]), .name = name(1), .place = place_};
    std::vector<XBlock>& siblings = owner_of(block.type, *open_.back()).blocks;
    open_.push_back(&siblings.emplace_back(std::move(block)));
    words_.clear();
  }
  /// Some exporters close more blocks than they open.
  void close() {
    if (in_reference() && !words_.empty()) open_.back()->name = name(0);
    separator();
    if (open_.size() > 1) open_.pop_back();
  }

  XBlock finish() {
    if (open_.size() > 1) fail("this block is never closed; the file is cut off, or lacks a '}'", open_.back()->place);
    return std::move(root_);
  }

 private:
  [[nodiscard]] bool in_reference() const { return open_.size() > 1 && open_.back()->type.empty(); }

  /// The words from `first` on. Some exporters leave the blanks in a name.
  [[nodiscard]] std::string name(std::size_t first) const {
    std::string joined;
    for (std::size_t i = first; i < words_.size(); ++i) joined.append(i == first ? "" : " ").append(words_[i]);
    return joined.substr(0, longest_name);
  }

  IHost& host_;
  XBlock root_;
  std::vector<XBlock*> open_;
  std::vector<std::string_view> words_;
  Location place_;
  std::size_t blocks_ = 0;
};

bool starts_comment(std::string_view text) { return text.starts_with('#') || text.starts_with("//"); }

void take_word(std::string_view& rest, Tree& tree) {
  std::size_t size = 1;
  const auto ends_word = [&](char c) {
    if (c == '#' || c == '/') return starts_comment(rest.substr(size)) && rest[size - 1] != '.';
    return static_cast<unsigned char>(c) <= ' ' || c == ';' || c == ',' || c == '{' || c == '}' || c == '"';
  };
  while (size < rest.size() && !ends_word(rest[size])) ++size;
  const std::string_view word = rest.substr(0, size);
  rest.remove_prefix(size);

  if (word.starts_with('<')) return;  // A GUID.
  std::string_view after = word;
  const auto number = tree.awaits_name() ? std::nullopt : wayside::sdk::take_number(after);
  if (number && after.empty()) {
    tree.number(*number);
  } else if (number && after.starts_with('#')) {
    tree.number(0);  // Microsoft's C library prints the normal of a face with no area as -1.#IND00.
  } else {
    tree.word(word);
  }
}

/// Whether `text` starts like "1,5;". Lists that have commas between their numbers have more than one.
bool starts_with_decimal_comma(std::string_view text) {
  constexpr std::string_view digits = "-0123456789";
  const std::size_t comma = text.find_first_not_of(digits);
  if (comma == 0 || comma == std::string_view::npos || text[comma] != ',') return false;
  const std::size_t end = text.find_first_not_of(digits, comma + 1);
  return end != comma + 1 && end != std::string_view::npos && text[end] == ';';
}

void read_line(std::string_view rest, Tree& tree) {
  bool after_number = false;
  while (!rest.empty() && !starts_comment(rest)) {
    std::size_t size = 1;
    if (rest[0] == ';' || rest[0] == ',') {
      after_number = after_number && rest[0] == ',';
      tree.separator();
    } else if (rest[0] == '{') {
      after_number = false;
      tree.open();
    } else if (rest[0] == '}') {
      tree.close();
    } else if (rest[0] == '"') {
      size = rest.find('"', 1) + 1;
      if (size == 0) fail("this text has no closing quotation mark", tree.place());
      tree.string(rest.substr(1, size - 2));
    } else if (size = wayside::sdk::leading_blank(rest); size == 0) {
      if (!std::exchange(after_number, true) && starts_with_decimal_comma(rest)) tree.suspect_decimal_comma();
      take_word(rest, tree);
    }
    rest.remove_prefix(size);
  }
}

void read_text(std::string_view text, bool has_header, Tree& tree) {
  for (const wayside::sdk::Line& line : wayside::sdk::Lines(text)) {
    if (line.number % 16384 == 0) tree.check_cancelled();
    if (!has_header && tree.plain_line(line.text)) continue;
    std::string_view rest = wayside::sdk::trim(line.text);
    if (!rest.empty() && std::exchange(has_header, false)) rest.remove_prefix(std::min(header_bytes, rest.size()));
    tree.move_to(line.number, {});
    read_line(rest, tree);
  }
}

enum class Token { padding, name, string, integer, guid = 5, integers, reals, open = 10, close, definition = 31 };

void read_binary(ByteReader reader, bool wide, Tree& tree) {
  while (reader.left() >= 2) {
    tree.move_to(0, reader.offset());
    switch (static_cast<Token>(reader.number(2))) {
      case Token::padding:
        reader.bytes(std::min<std::size_t>(4, reader.left()));
        break;
      case Token::name:
        tree.word(reader.bytes(reader.number(4)));
        break;
      case Token::string:
        tree.string(reader.bytes(reader.number(4)));
        break;
      case Token::integer:
        tree.number(static_cast<double>(reader.number(4)));
        break;
      case Token::guid:
        reader.bytes(16);
        break;
      case Token::integers:
        for (auto left = reader.number(4); left > 0; --left) tree.number(static_cast<double>(reader.number(4)));
        break;
      case Token::reals:
        for (auto left = reader.number(4); left > 0; --left) tree.number(reader.real(wide));
        break;
      case Token::open:
        tree.open();
        break;
      case Token::close:
        tree.close();
        break;
      case Token::definition:
        tree.word("template");
        break;
      default:
        tree.separator();
    }
  }
}

/// Appends `size` bytes. A block may refer back into the one before it.
bool inflate_block(std::string_view packed, std::size_t size, std::string& plain) {
  const std::size_t start = plain.size();
  const std::size_t history = std::min<std::size_t>(start, 1U << MAX_WBITS);
  plain.resize(start + size);
  z_stream stream{};
  if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(plain.data() + start);
  stream.avail_out = static_cast<uInt>(size);
  inflateSetDictionary(&stream, stream.next_out - history, static_cast<uInt>(history));
  const int status = inflate(&stream, Z_SYNC_FLUSH);
  inflateEnd(&stream);
  return (status == Z_OK || status == Z_STREAM_END) && stream.avail_out == 0;
}

/// MSZIP: the size of the plain file, then blocks of two sizes, "CK" and a deflate stream.
std::string unpack(IHost& host, std::string_view file) {
  ByteReader reader(file, header_bytes);
  const std::uint64_t stated = reader.number(4);
  host.check_limit(wayside::Limit::file_bytes, stated, "unpacked bytes").value();
  std::string plain;
  while (plain.size() + header_bytes < stated) {
    host.check_cancelled().value();
    const Location place = Location::at_byte(reader.offset());
    const std::uint64_t size = reader.number(2);
    const std::string_view packed = reader.bytes(reader.number(2));
    if (!packed.starts_with("CK") || !inflate_block(packed.substr(2), size, plain)) {
      fail("this compressed block is damaged", place);
    }
  }
  return plain;
}

}  // namespace

XBlock read_x_blocks(IHost& host, const Request& request) {
  const wayside::Bytes file = *host.read(request.source);
  const std::string_view bytes = file.chars();
  if (bytes.size() < header_bytes) fail("the file is cut off in its header", Location::at_byte(bytes.size()));
  const std::string_view form = bytes.starts_with("xof ") ? bytes.substr(8, 4) : "txt ";
  const bool wide = bytes.substr(12, 4) == "0064";

  Tree tree(host);
  if (form.starts_with("txt")) {
    read_text(wayside::sdk::read_text(host, request.source, {request.parameters.text("encoding")})->text, true, tree);
  } else if (form == "bin ") {
    read_binary(ByteReader(bytes, header_bytes), wide, tree);
  } else if (form == "tzip") {
    read_text(unpack(host, bytes), false, tree);
  } else if (form == "bzip") {
    read_binary(ByteReader(unpack(host, bytes), 0), wide, tree);
  } else {
    fail("a .x file is stored as txt, bin, tzip or bzip, but this says " + quote(form), Location::at_byte(8));
  }
  return tree.finish();
}

}  // namespace models
