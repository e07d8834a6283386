#include <wayside/sdk/text_file.hpp>

#include "code_pages.hpp"

namespace wayside::sdk {
namespace {

using namespace std::string_view_literals;

/// Whether line ends show text to be UTF-16, with each letter's low byte at `low`. They do so for any script.
bool has_utf16_line_ends(std::string_view bytes, std::size_t low) {
  const auto is_line_end = [](char c) { return c == '\n' || c == '\r'; };
  std::ptrdiff_t whole = 0;
  for (std::size_t at = 0; at + 2 <= bytes.size(); at += 2) {
    if (bytes[at + 1 - low] != '\0') continue;
    const char letter = bytes[at + low];
    if (is_line_end(letter)) {
      ++whole;
    } else if (static_cast<unsigned char>(letter) < '\t') {
      return false;
    }
  }
  return whole >= 2 && 2 * whole > std::count_if(bytes.begin(), bytes.end(), is_line_end);
}

/// Takes off a byte order mark, and gives the encoding that it, or the zero bytes of UTF-16 without one, stand for.
std::string_view take_mark(std::string_view& bytes) {
  constexpr std::array marks{std::pair("\xEF\xBB\xBF"sv, "UTF-8"sv), std::pair("\xFF\xFE\0\0"sv, "UTF-32LE"sv),
                             std::pair("\0\0\xFE\xFF"sv, "UTF-32BE"sv), std::pair("\xFF\xFE"sv, "UTF-16LE"sv),
                             std::pair("\xFE\xFF"sv, "UTF-16BE"sv)};
  for (const auto& [mark, encoding] : marks) {
    if (!bytes.starts_with(mark)) continue;
    bytes.remove_prefix(mark.size());
    return encoding;
  }
  const std::string_view page = bytes.substr(0, 4096);
  if (page.find('\0') == std::string_view::npos) return {};
  if (has_utf16_line_ends(page, 0)) return "UTF-16LE";
  if (has_utf16_line_ends(page, 1)) return "UTF-16BE";
  const std::string_view start = page.substr(0, 256);
  if (start.find('\0') == std::string_view::npos) return {};
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0' ? 1U : 0U;
  if (std::max(zeros[0], zeros[1]) < start.size() / 4 || std::min(zeros[0], zeros[1]) > start.size() / 32) return {};
  return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

/// The lines that are not ASCII, which alone tell code pages apart. No code page has a line end inside a character.
std::string telling_lines(std::string_view bytes) {
  constexpr std::size_t enough = 32768;
  std::string sample;
  for (const Line& line : Lines(bytes)) {
    if (!detail::is_ascii(line.text)) sample.append(line.text.substr(0, enough)).push_back('\n');
    if (sample.size() >= enough) break;
  }
  return sample;
}

/// The fields of a text that are not ASCII and end like a file's name.
std::vector<std::string_view> file_fields(std::string_view text) {
  constexpr std::size_t enough = 12;
  constexpr std::size_t longest = 512;
  const auto alphanumeric = [](char c) { return (to_lower(c) >= 'a' && to_lower(c) <= 'z') || (c >= '0' && c <= '9'); };
  std::vector<std::string_view> fields;
  while (!text.empty() && fields.size() < enough) {
    const std::size_t size = std::min(text.find_first_of(",;=\"\n"), text.size() - 1);
    std::string_view field = trim(text.substr(0, size));
    text.remove_prefix(size + 1);
    if (field.ends_with(')')) field = trim(field.substr(0, field.size() - 1));
    const std::string_view extension = field.substr(field.rfind('.') + 1);
    if (field.size() <= longest && !extension.empty() && extension.size() <= "animated"sv.size() &&
        std::all_of(extension.begin(), extension.end(), alphanumeric) && !detail::is_ascii(field)) {
      fields.push_back(field);
    }
  }
  return fields;
}

/// A field may start with a command, so the name may start after any blank or bracket.
bool names_a_file(v1::IHost& host, std::string_view field, std::span<const std::string> folders) {
  constexpr int most_starts = 6;
  for (int start = 0; start < most_starts && !detail::is_ascii(field); ++start) {
    for (const std::string& folder : folders) {
      if (host.find(folder + "/" + std::string(field))) return true;
    }
    const std::size_t gap = field.find_first_of(" \t()");
    if (gap == std::string_view::npos) break;
    field = trim(field.substr(gap + 1));
  }
  return false;
}

std::string guess_encoding(v1::IHost& host, std::string_view bytes, std::span<const std::string> folders) {
  const std::string sample = telling_lines(bytes);
  std::vector<std::string> candidates{"CP1252", "CP932",  "CP950",  "GB18030", "CP949",  "CP1250", "CP1251",
                                      "CP1253", "CP1254", "CP1255", "CP1256",  "CP1257", "CP874"};
  const std::string likeliest = detail::likeliest_encoding(sample);
  std::erase(candidates, likeliest);
  candidates.insert(candidates.begin(), likeliest);
  std::string best = "CP1252";
  // Files that are found count for more than a clean reading: an editor may have cut a letter in two in some comment.
  std::pair<std::ptrdiff_t, bool> best_score{0, false};
  for (const std::string& candidate : candidates) {
    const auto decoded = detail::decode(sample, candidate);
    if (!decoded) continue;
    const auto fields = file_fields(decoded->text);
    const auto found = std::count_if(fields.begin(), fields.end(),
                                     [&](std::string_view field) { return names_a_file(host, field, folders); });
    if (const std::pair score(found, decoded->clean()); score > best_score) {
      best = candidate;
      best_score = score;
    }
    if (decoded->clean() && found == std::ssize(fields)) break;
  }
  return best;
}

Result<TextFile> decode_file(v1::IHost& host, std::string_view path, std::string_view bytes, std::string encoding) {
  const auto decoded = detail::decode(bytes, encoding);
  if (!decoded) {
    return failed("the encoding " + quote(encoding) + " is unknown; name one such as cp1252, cp932, big5 or gbk",
                  {std::string(path)});
  }
  if (!decoded->clean()) {
    std::uint32_t number = 0;
    for (const Line& line : Lines(std::string_view(decoded->text).substr(0, decoded->first_fault + 1))) {
      number = line.number;
    }
    host.warn("some bytes are not " + encoding + " text, and were replaced; save the file as UTF-8",
              {std::string(path), number});
  }
  auto storage = make_bytes(host, decoded->text);
  if (!storage) return storage.error();
  return TextFile{storage->chars(), std::move(encoding), *storage};
}

}  // namespace

Result<TextFile> read_text(v1::IHost& host, std::string_view path, const TextOptions& options) {
  auto file = host.read(path);
  if (!file) return file.error();
  std::string_view bytes = file->chars();
  const std::string_view marked = take_mark(bytes);
  if ((marked.empty() || marked == "UTF-8") && detail::is_utf8(bytes)) {
    return TextFile{bytes, "UTF-8", *std::move(file)};
  }
  if (!marked.empty()) return decode_file(host, path, bytes, std::string(marked));
  if (!trim(options.encoding).empty()) return decode_file(host, path, bytes, detail::iconv_name(options.encoding));
  const std::vector<std::string> own{std::string(folder_of(path)) + "."};
  return decode_file(host, path, bytes, guess_encoding(host, bytes, options.folders.empty() ? own : options.folders));
}

Result<TextFile> peek_text(v1::IHost& host, std::string_view path) {
  auto file = host.read(path);
  if (!file) return file.error();
  std::string_view bytes = file->chars();
  const std::string_view marked = take_mark(bytes);
  if (marked.empty() || marked == "UTF-8") return TextFile{bytes, std::string(marked), *std::move(file)};
  return decode_file(host, path, bytes, std::string(marked));
}

}  // namespace wayside::sdk
