#include "code_pages.hpp"

#include <array>
#include <cerrno>
#include <memory>
#include <system_error>

#include <iconv.h>
#include <uchardet.h>
#include <utf8proc.h>

#include <wayside/sdk/dos_names.hpp>
#include <wayside/sdk/text.hpp>

namespace wayside::sdk::detail {
namespace {

constexpr std::string_view replacement = "\xEF\xBF\xBD";

bool is_high(char byte) { return static_cast<unsigned char>(byte) >= 0x80; }

/// How many bytes at the start are valid UTF-8.
std::size_t utf8_prefix(std::string_view bytes) {
  const char* const end = bytes.data() + bytes.size();
  const char* at = bytes.data();
  while ((at = std::find_if(at, end, [](char byte) { return is_high(byte); })) != end) {
    utf8proc_int32_t point = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(at), end - at, &point);
    if (size < 0) break;
    at += size;
  }
  return static_cast<std::size_t>(at - bytes.data());
}

void add_fault(Decoded& decoded) {
  decoded.first_fault = std::min(decoded.first_fault, decoded.text.size());
  decoded.text += replacement;
}

// glibc's iconv lets sequences beyond U+10FFFF through.
Decoded mend_utf8(std::string_view bytes) {
  Decoded decoded;
  while (true) {
    const std::size_t good = utf8_prefix(bytes);
    decoded.text += bytes.substr(0, good);
    if (good == bytes.size()) return decoded;
    add_fault(decoded);
    bytes.remove_prefix(good + 1);
  }
}

/// Whether two Japanese letters seem to stand together. Western text has no such run of bytes, but for a ruled line.
bool has_shift_jis_pair(std::string_view bytes) {
  const auto is_lead = [](char c) { return (static_cast<unsigned char>(c) & 0xE0U) == 0x80; };
  for (; bytes.size() >= 4; bytes.remove_prefix(1)) {
    if (is_lead(bytes[0]) && is_lead(bytes[2]) && is_high(bytes[1]) && bytes[0] != bytes[1]) return true;
  }
  return false;
}

/// uchardet gives its verdict with no confidence, and on a few letters picks among all the Latin code pages by chance.
/// Each stands here for the one that Windows would have saved.
std::string as_windows_saves(const std::string& name) {
  if (name == "ISO-8859-2") return "CP1250";
  if (name == "ISO-8859-9") return "CP1254";
  for (const std::string_view latin : {"", "ASCII", "IBM852", "IBM865", "MAC-CENTRALEUROPE", "ISO-8859-3", "ISO-8859-4",
                                       "ISO-8859-10", "ISO-8859-13", "ISO-8859-15", "ISO-8859-16"}) {
    if (name == latin) return "CP1252";
  }
  return name;
}

}  // namespace

bool is_ascii(std::string_view bytes) { return std::none_of(bytes.begin(), bytes.end(), is_high); }
bool is_utf8(std::string_view bytes) { return utf8_prefix(bytes) == bytes.size(); }

std::string iconv_name(std::string_view encoding) {
  // Each standard stands for Microsoft's superset of it. glibc's SHIFT_JIS would also turn backslashes into yen signs.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 12> aliases{{{"shiftjis", "CP932"},
                                                                                   {"sjis", "CP932"},
                                                                                   {"big5", "CP950"},
                                                                                   {"euckr", "CP949"},
                                                                                   {"uhc", "CP949"},
                                                                                   {"gb2312", "GB18030"},
                                                                                   {"gbk", "GB18030"},
                                                                                   {"iso88591", "CP1252"},
                                                                                   {"latin1", "CP1252"},
                                                                                   {"windows1252", "CP1252"},
                                                                                   {"utf8", "UTF-8"},
                                                                                   {"65001", "UTF-8"}}};
  std::string plain = to_lower(trim(encoding));
  std::erase_if(plain, [](char c) { return c == '-' || c == '_'; });
  for (const auto& [alias, name] : aliases) {
    if (plain == alias) return std::string(name);
  }
  if (parse_integer(plain)) return "CP" + plain;
  std::string name(trim(encoding));
  for (char& c : name) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return name;
}

std::optional<Decoded> decode(std::string_view bytes, const std::string& encoding) {
  if (encoding == "UTF-8") return mend_utf8(bytes);
  // To iconv, what follows a slash is options, and a name with no letters or digits is the locale's encoding.
  const auto is_alphanumeric = [](char c) { return (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9'); };
  if (encoding.empty() || !is_alphanumeric(encoding.front()) || encoding.find('/') != std::string::npos) {
    return std::nullopt;
  }
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    const int cause = errno;
    if (cause == EINVAL) return std::nullopt;
    throw std::system_error(cause, std::generic_category(), "cannot convert from " + encoding);
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  const std::size_t unit = encoding.starts_with("UTF-32") ? 4 : encoding.starts_with("UTF-16") ? 2 : 1;

  Decoded decoded;
  std::array<char, 32768> buffer{};  // glibc works 8,160 letters ahead, and does again whatever did not fit.
  char* in = const_cast<char*>(bytes.data());
  std::size_t left = bytes.size();
  const auto convert = [&](char** from) {
    char* out = buffer.data();
    std::size_t room = buffer.size();
    const bool good = iconv(opened, from, &left, &out, &room) != static_cast<std::size_t>(-1) || errno == E2BIG;
    decoded.text.append(buffer.data(), out);
    return good;
  };
  while (left > 0) {
    if (convert(&in)) continue;
    add_fault(decoded);
    in += std::min(unit, left);
    left -= std::min(unit, left);
  }
  convert(nullptr);  // Some code pages hold a letter back in case an accent follows.
  return decoded;
}

std::string likeliest_encoding(std::string_view bytes) {
  const std::unique_ptr<std::remove_pointer_t<uchardet_t>, void (*)(uchardet_t)> detector(uchardet_new(),
                                                                                          uchardet_delete);
  if (uchardet_handle_data(detector.get(), bytes.data(), bytes.size()) != 0) throw std::bad_alloc();
  uchardet_data_end(detector.get());
  const std::string name = as_windows_saves(iconv_name(uchardet_get_charset(detector.get())));
  return name == "CP1252" && has_shift_jis_pair(bytes) ? "CP932" : name;
}

}  // namespace wayside::sdk::detail

std::string wayside::sdk::name_to_utf8(std::string_view bytes) {
  if (detail::is_utf8(bytes)) return std::string(bytes);
  return detail::decode(bytes, "CP1252").value_or(detail::mend_utf8(bytes)).text;
}

bool wayside::sdk::dos_names_to_utf8(std::span<std::string> names, std::string_view encoding) {
  std::string sample;
  for (const std::string& name : names) {
    if (!detail::is_utf8(name)) sample.append(name).push_back('\n');
  }
  if (sample.empty()) return true;
  std::string page = detail::iconv_name(encoding);
  if (page.empty()) {
    page = detail::likeliest_encoding(sample);
    // Only these serve for names as well as for text. For the rest, Windows names files in a code page of DOS.
    constexpr std::array kept{"CP932", "CP949", "CP950", "GB18030", "IBM866"};
    if (std::find(kept.begin(), kept.end(), page) == kept.end()) page = "CP437";
  }
  for (std::string& name : names) {
    if (detail::is_utf8(name)) continue;
    auto decoded = detail::decode(name, page);
    if (!decoded) return false;
    name = std::move(decoded->text);
  }
  return true;
}
