// One array, from its JSON form to its bytes.
#include <bit>
#include <charconv>

#include "format.hpp"

namespace wayside::stored {

namespace {

template <class T>
std::optional<T> to_whole(Node value) {
  const auto fitting = [](auto number) {
    return std::in_range<T>(number) ? std::optional(static_cast<T>(number)) : std::nullopt;
  };
  if (value.kind() == Kind::whole) return fitting(value.bits());
  if (value.kind() == Kind::negative) return fitting(static_cast<std::int64_t>(value.bits()));
  if (value.kind() == Kind::real) {
    const auto real = std::bit_cast<double>(value.bits());
    const bool exact = real == std::floor(real) && std::abs(real) <= largest_exact;
    return exact ? fitting(static_cast<std::int64_t>(real)) : std::nullopt;
  }
  if (value.kind() != Kind::text || sizeof(T) < 8) return std::nullopt;
  T number{};
  const char* end = value.text().data() + value.text().size();
  const auto [stop, problem] = std::from_chars(value.text().data(), end, number);
  return problem == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

template <class T>
std::optional<T> to_real(Node value) {
  if (value.kind() == Kind::null) return std::numeric_limits<T>::quiet_NaN();
  if (value.kind() == Kind::whole) return static_cast<T>(value.bits());
  if (value.kind() == Kind::negative) return static_cast<T>(static_cast<std::int64_t>(value.bits()));
  if (value.kind() != Kind::real) return std::nullopt;
  const auto number = static_cast<T>(std::bit_cast<double>(value.bits()));
  return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

class ArrayReader {
 public:
  ArrayReader(Node array, const std::string& what) : node_(array), what_(what) {}

  StoredArray read() && {
    const Fields fields(node_, what_, {"scalar", "width", "data", "hex"});
    const auto* word = std::find(scalar_words.begin(), scalar_words.end(), fields.text("scalar", "f64"));
    if (word == scalar_words.end()) {
      fields.find("scalar")->reject("the 'scalar' of " + what_ +
                                    " must be u8, u16, u32, u64, i16, i32, i64, f32, f64, bool, text or texts");
    }
    array_.scalar = static_cast<std::uint32_t>(word - scalar_words.begin());
    if (const auto width = fields.find("width")) {
      array_.width = read_count(*width).value_or(0);
      if (array_.width == 0) width->reject("the 'width' of " + what_ + " must be a whole number above 0");
      width_known_ = true;
    }

    const auto data = fields.find("data");
    const auto hex = fields.find("hex");
    if (data.has_value() == hex.has_value()) node_.reject(what_ + " needs either 'data' or 'hex'");
    if (data) {
      read_data(*data);
    } else if (auto bytes = from_hex(fields.text("hex", "00ff"))) {
      array_.bytes = *std::move(bytes);
    } else {
      hex->reject("the 'hex' of " + what_ + " must be pairs of hex digits");
    }
    if (array_.bytes.size() % (scalar_size(array_.scalar) * array_.width) != 0) {
      node_.reject(what_ + " ends within an element of " + std::to_string(array_.width) + " x " + std::string(*word));
    }
    return std::move(array_);
  }

 private:
  void read_data(Node data) {
    if (array_.scalar == WAYSIDE_SCALAR_TEXT) {
      if (data.kind() != Kind::text) data.reject("the 'data' of " + what_ + " must be one text");
      array_.bytes = data.text();
      return;
    }
    std::optional<bool> in_rows;
    data.for_each([&](Node item) {
      const bool is_row = item.kind() == Kind::list;
      if (in_rows.value_or(is_row) != is_row) item.reject(what_ + " mixes rows with single values");
      in_rows = is_row;
      const std::uint64_t before = values_;
      item.for_each([&](Node value) { add(value), ++values_; });
      if (is_row) check_row(item, values_ - before);
    });
  }

  void check_row(Node row, std::uint64_t size) {
    if (!std::exchange(width_known_, true)) {
      array_.width = static_cast<std::uint32_t>(std::clamp<std::uint64_t>(size, 1, UINT32_MAX));
    }
    if (size == array_.width) return;
    row.reject("a row of " + what_ + " has " + std::to_string(size) + " values, but its width is " +
               std::to_string(array_.width));
  }

  void add(Node value) {
    if (array_.scalar == WAYSIDE_SCALAR_TEXTS) {
      if (value.kind() != Kind::text || value.text().find('\0') != std::string::npos) {
        reject_value(value, "a text with no zero byte");
      }
      array_.bytes.append(value.text()).push_back('\0');
    } else if (array_.scalar == WAYSIDE_SCALAR_BOOL) {
      if (value.kind() != Kind::boolean) reject_value(value, "true or false");
      array_.bytes.push_back(static_cast<char>(value.bits()));
    }
    with_number_type(array_.scalar, [&]<class T>(T) {
      std::optional<T> number;
      if constexpr (std::is_integral_v<T>) {
        number = to_whole<T>(value);
      } else {
        number = to_real<T>(value);
      }
      if (!number) reject_value(value, "a number that fits " + std::string(scalar_words[array_.scalar]));
      array_.bytes.append(reinterpret_cast<const char*>(&*number), sizeof(T));
    });
  }

  [[noreturn]] void reject_value(Node value, const std::string& wanted) const {
    value.reject("value " + std::to_string(values_) + " of " + what_ + " must be " + wanted);
  }

  Node node_;
  const std::string& what_;
  StoredArray array_;
  bool width_known_ = false;
  std::uint64_t values_ = 0;
};

}  // namespace

std::optional<std::uint32_t> read_count(Node value) { return to_whole<std::uint32_t>(value); }

std::optional<std::string> from_hex(std::string_view digits) {
  if (digits.size() % 2 != 0) return std::nullopt;
  std::string bytes(digits.size() / 2, '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const char* pair = &digits[2 * i];
    unsigned char byte = 0;
    if (std::from_chars(pair, pair + 2, byte, 16).ptr != pair + 2) return std::nullopt;
    bytes[i] = static_cast<char>(byte);
  }
  return bytes;
}

StoredArray read_array(Node array, const std::string& what) {
  if (array.kind() == Kind::text) return {.bytes = array.text()};
  if (array.kind() != Kind::object)
    array.reject(what + R"( must be a text, or such as {"scalar": "f64", "data": [1.5]})");
  return ArrayReader(array, what).read();
}

}  // namespace wayside::stored
