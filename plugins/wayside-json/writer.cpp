// Content as text. Records are told apart by what they hold, so equal content gives equal files however it is shared.
#include <bit>
#include <charconv>
#include <map>

#include "format.hpp"

namespace wayside::stored {

namespace {

constexpr std::size_t most_listed_bytes = 256;  // More, such as a texture's pixels, take half the room in hex.

void append_hex(std::string& text, std::uint8_t byte) {
  text.append({"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]});
}

std::string name_text(std::string_view name) {
  const bool is_utf8 = as_json_string(name).has_value();
  std::string text;
  for (const char c : name) {
    const auto byte = static_cast<std::uint8_t>(c);
    if (c == '%' || (byte >= 0x80 && !is_utf8)) {
      append_hex(text += '%', byte);
    } else {
      text += c;
    }
  }
  return as_json_string(text).value();
}

template <class T>
std::string digits_of(T number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

/// Nothing for a number that JSON cannot give back bit for bit: an infinity, or a NaN other than the usual one.
template <class T>
std::optional<std::string> number_text(T number) {
  if constexpr (std::is_integral_v<T>) {
    const bool exact = std::cmp_less_equal(number, largest_exact) &&
                       std::cmp_greater_equal(number, -static_cast<std::int64_t>(largest_exact));
    return exact ? digits_of(number) : '"' + digits_of(number) + '"';
  } else {
    using Bits = std::array<char, sizeof(T)>;
    if (std::bit_cast<Bits>(number) == std::bit_cast<Bits>(std::numeric_limits<T>::quiet_NaN())) return "null";
    if (!std::isfinite(number)) return std::nullopt;
    if (number == 0 && std::signbit(number)) return "-0.0";
    // An f32 is read by way of a double, and its shortest digits may not survive being rounded twice.
    std::string shortest = digits_of(number);
    double read = 0;
    std::from_chars(shortest.data(), shortest.data() + shortest.size(), read);
    return static_cast<T>(read) == number ? shortest : digits_of(static_cast<double>(number));
  }
}

/// A list of values, or of rows of them. Nothing if `value` gives nothing for some index.
template <class TextOf>
std::optional<std::string> list_text(std::size_t count, std::size_t width, TextOf value) {
  const bool rows = width > 1 && count > 0;
  std::string text = rows ? "[[" : "[";
  for (std::size_t i = 0; i < count * width; ++i) {
    const std::optional<std::string> next = value(i);
    if (!next) return std::nullopt;
    text.append(i == 0 ? "" : rows && i % width == 0 ? "],[" : ",").append(*next);
  }
  return text.append(rows ? "]]" : "]");
}

std::optional<std::string> data_text(const Content& record, const wayside_array& array) {
  const auto bytes = raw_bytes(array);
  if (array.scalar == WAYSIDE_SCALAR_TEXT) return as_json_string(record.text(from_abi(array.name)));
  if (array.scalar == WAYSIDE_SCALAR_TEXTS) {
    const auto texts = record.texts(from_abi(array.name));
    return list_text(texts.size(), 1, [&](std::size_t i) { return as_json_string(texts[i]); });
  }
  if (array.scalar == WAYSIDE_SCALAR_BOOL) {
    return list_text(array.count, array.components, [&](std::size_t i) { return bytes[i] != 0 ? "true" : "false"; });
  }
  std::optional<std::string> text;
  if (array.scalar == WAYSIDE_SCALAR_U8 && bytes.size() > most_listed_bytes) return text;
  with_number_type(array.scalar, [&]<class T>(T) {
    text = list_text(array.count, array.components,
                     [&](std::size_t i) { return number_text(static_cast<const T*>(array.data)[i]); });
  });
  return text;
}

std::string array_text(const Content& record, const wayside_array& array) {
  std::optional<std::string> data = data_text(record, array);
  if (data && array.scalar == WAYSIDE_SCALAR_TEXT) return *std::move(data);
  std::string text = R"({"scalar": ")" + std::string(scalar_words[array.scalar]) + "\", ";
  if (array.components > 1) text += "\"width\": " + std::to_string(array.components) + ", ";
  if (data) return text.append("\"data\": ").append(*data).append("}");
  text += R"("hex": ")";
  for (const std::uint8_t byte : raw_bytes(array)) append_hex(text, byte);
  return text.append("\"}");
}

class RecordWriter {
 public:
  explicit RecordWriter(v1::IHost& host) : host_(host) {}

  std::string write(const Content& content) && {
    const std::size_t root = number_of(content);
    std::vector<std::size_t> shared;
    for (std::size_t i = 0; i < uses_.size(); ++i) {
      if (uses_[i].count < 2) continue;
      uses_[i].place = shared.size();
      shared.push_back(i);
    }
    text_ = "{\n \"format\": 1,";
    write_fields(root, "\n ");
    if (!shared.empty()) write_list("\n ", ",\n \"shared\"", shared, false);
    return std::move(text_.append("\n}\n"));
  }

 private:
  struct Written {
    std::string type;
    Texts arrays;
    std::map<std::string, std::vector<std::size_t>> children;
    friend bool operator<(const Written& a, const Written& b) {
      return std::tie(a.type, a.arrays, a.children) < std::tie(b.type, b.arrays, b.children);
    }
  };
  struct Use {
    const Written* record = nullptr;
    std::size_t count = 0;
    std::optional<std::size_t> place;  // Among the shared ones.
  };

  void check_size(std::uint64_t bytes) const { host_.check_limit(Limit::file_bytes, bytes, "bytes of JSON").value(); }

  /// Children get lower numbers than their parents.
  std::size_t number_of(const Content& content) {
    if (const auto known = by_record_.find(content.record()); known != by_record_.end()) return known->second;
    Written written{name_text(content.type())};
    for (const wayside_child& child : content.children()) {
      written.children[name_text(from_abi(child.name))].push_back(number_of(Content::share(child.content)));
    }
    std::uint64_t bytes = 0;
    for (const wayside_array& array : content.arrays()) {
      host_.check_cancelled().value();
      const std::uint64_t values = array.count * array.components;
      check_size(held_ + bytes + (array.scalar >= WAYSIDE_SCALAR_TEXT ? values : 2 * values));
      bytes += written.arrays.emplace_back(name_text(from_abi(array.name)) + ": " + array_text(content, array)).size();
    }
    const auto [entry, is_new] = numbers_.try_emplace(std::move(written), uses_.size());
    if (is_new) {
      held_ += bytes;
      uses_.push_back({&entry->first});
      for (const auto& [name, numbers] : entry->first.children) {
        for (const std::size_t number : numbers) ++uses_[number].count;
      }
    }
    return by_record_[content.record()] = entry->second;
  }

  /// `line` is a line break and the indent after it.
  void write_fields(std::size_t number, const std::string& line) {
    const Written& record = *uses_[number].record;
    text_.append(line).append("\"type\": ").append(record.type);
    if (!record.arrays.empty()) {
      text_.append(",").append(line).append("\"arrays\": {");
      for (const std::string& array : record.arrays) text_.append(line).append(" ").append(array).append(",");
      text_.pop_back();
      text_.append(line).append("}");
    }
    if (!record.children.empty()) {
      text_.append(",").append(line).append("\"children\": {");
      const std::string inner = line + " ";
      for (const auto& [name, numbers] : record.children) {
        write_list(inner, inner + name, numbers, true);
        text_ += ',';
      }
      text_.pop_back();
      text_.append(line).append("}");
    }
    check_size(text_.size());
  }

  void write_list(const std::string& line, const std::string& key, const std::vector<std::size_t>& numbers,
                  bool by_place) {
    text_.append(key).append(": [");
    for (const std::size_t number : numbers) {
      if (const auto place = uses_[number].place; place && by_place) {
        text_.append(std::to_string(*place)).append(",");
      } else {
        text_ += '{';
        write_fields(number, line + " ");
        text_.append(line).append("},");
      }
    }
    text_.back() = ']';
  }

  v1::IHost& host_;
  std::unordered_map<const wayside_content*, std::size_t> by_record_;
  std::map<Written, std::size_t> numbers_;
  std::vector<Use> uses_;
  std::uint64_t held_ = 0;
  std::string text_;
};

}  // namespace

std::string write_content(v1::IHost& host, const Content& content) { return RecordWriter(host).write(content); }

}  // namespace wayside::stored
