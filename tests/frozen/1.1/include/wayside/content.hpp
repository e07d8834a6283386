// Content: a shared handle on a sealed record, and the base of every typed view.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <wayside/c/content.h>

namespace wayside {

/// A string of the C ABI, such as an array's name, in its C++ form and back. Neither copies.
constexpr std::string_view from_abi(wayside_string text) { return {text.data, static_cast<std::size_t>(text.size)}; }
constexpr wayside_string to_abi(std::string_view text) { return {text.data(), text.size()}; }

/// The bytes of one WAYSIDE_SCALAR_..., or 0 for one that is unknown.
constexpr std::size_t scalar_size(std::uint32_t scalar) {
  constexpr std::array<std::uint8_t, 12> sizes{1, 2, 4, 8, 2, 4, 8, 4, 8, 1, 1, 1};
  return scalar < sizes.size() ? sizes[scalar] : 0;
}

/// The data of a sealed array, whatever its elements are.
inline std::span<const std::uint8_t> raw_bytes(const wayside_array& array) {
  return {static_cast<const std::uint8_t*>(array.data), array.count * array.components * scalar_size(array.scalar)};
}

namespace detail {

using wayside::from_abi;
using wayside::to_abi;

template <class T>
struct ScalarOf {
  using Type = T;
};
template <class T>
  requires requires { typename T::Scalar; }
struct ScalarOf<T> {
  using Type = typename T::Scalar;
};
template <class T>
  requires std::is_enum_v<T>
struct ScalarOf<T> {
  using Type = std::underlying_type_t<T>;
};
template <class T, std::size_t Size>
struct ScalarOf<std::array<T, Size>> : ScalarOf<T> {};

template <class T, class... Scalars>
consteval std::uint32_t index_among() {
  static_assert((std::is_same_v<T, Scalars> || ...), "an array element must be made of one fixed-width scalar type");
  constexpr std::array matches{std::is_same_v<T, Scalars>...};
  return static_cast<std::uint32_t>(std::find(matches.begin(), matches.end(), true) - matches.begin());
}

}  // namespace detail

/// How an array stores T: a number, an enum, a std::array of those, or a struct whose fields are all of the one type
/// that it names with `using Scalar = ...`.
template <class T>
struct Element {
  using Scalar = typename detail::ScalarOf<T>::Type;
  static_assert(std::is_trivially_copyable_v<T>);
  static constexpr std::uint32_t scalar =
      detail::index_among<Scalar, std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, std::int16_t, std::int32_t,
                          std::int64_t, float, double, bool>();
  static constexpr std::uint32_t components = sizeof(std::array<T, 1>) / sizeof(Scalar);
};

/// Immutable and reference counted. Any thread may read or copy it, also after its plugin and host are gone. Spans
/// and strings taken from it are valid while some handle on it lives. A missing array reads as empty.
class Content {
 public:
  static constexpr std::string_view type_name{};

  Content() = default;
  Content(const Content& other) noexcept : record_(other.record_) {
    if (record_ != nullptr) record_->retain(record_);
  }
  Content(Content&& other) noexcept : record_(std::exchange(other.record_, nullptr)) {}
  Content& operator=(Content other) noexcept {
    std::swap(record_, other.record_);
    return *this;
  }
  ~Content() {
    if (record_ != nullptr) record_->release(record_);
  }

  /// Takes over a reference that the caller owns.
  static Content adopt(const wayside_content* record) noexcept {
    Content content;
    content.record_ = record;
    return content;
  }
  /// Adds a reference to a borrowed record.
  static Content share(const wayside_content* record) noexcept {
    if (record != nullptr) record->retain(record);
    return adopt(record);
  }
  /// Gives up this handle's reference to the caller.
  [[nodiscard]] const wayside_content* detach() noexcept { return std::exchange(record_, nullptr); }
  /// The record's identity, and its form in the C ABI.
  [[nodiscard]] const wayside_content* record() const noexcept { return record_; }
  explicit operator bool() const noexcept { return record_ != nullptr; }
  /// Whether both are the very same record. To compare what they hold, see equal_content.
  friend bool operator==(const Content& a, const Content& b) noexcept { return a.record_ == b.record_; }

  /// Such as "object/animated".
  [[nodiscard]] std::string_view type() const { return record_ != nullptr ? from_abi(record_->type) : ""; }
  /// The type without its subtypes: "object".
  [[nodiscard]] std::string_view kind() const { return type().substr(0, type().find('/')); }
  /// Whether it is of type `base` or a subtype of that. Everything is of the empty type.
  [[nodiscard]] bool is(std::string_view base) const {
    const std::string_view own = type();
    if (base.empty()) return record_ != nullptr;
    return own.starts_with(base) && (own.size() == base.size() || own[base.size()] == '/');
  }
  template <class Typed>
  [[nodiscard]] std::optional<Typed> as() const {
    return is(Typed::type_name) ? std::optional<Typed>(Typed(*this)) : std::nullopt;
  }

  [[nodiscard]] std::span<const wayside_array> arrays() const {
    if (record_ == nullptr) return {};
    return {record_->arrays, static_cast<std::size_t>(record_->array_count)};
  }
  [[nodiscard]] const wayside_array* find_array(std::string_view name) const {
    for (const wayside_array& array : arrays()) {
      if (from_abi(array.name) == name) return &array;
    }
    return nullptr;
  }
  /// Empty also when the array's elements are not T.
  template <class T>
  [[nodiscard]] std::span<const T> array(std::string_view name) const {
    const wayside_array* found = find_array(name);
    if (found == nullptr || found->scalar != Element<T>::scalar || found->components != Element<T>::components) {
      return {};
    }
    return {static_cast<const T*>(found->data), static_cast<std::size_t>(found->count)};
  }
  /// The first element of an array.
  template <class T>
  [[nodiscard]] T value(std::string_view name, T otherwise = {}) const {
    const auto values = array<T>(name);
    return values.empty() ? otherwise : values.front();
  }
  [[nodiscard]] std::string_view text(std::string_view name) const { return characters(name, WAYSIDE_SCALAR_TEXT); }
  [[nodiscard]] std::vector<std::string_view> texts(std::string_view name) const;

  [[nodiscard]] std::span<const wayside_child> children() const {
    if (record_ == nullptr) return {};
    return {record_->children, static_cast<std::size_t>(record_->child_count)};
  }
  [[nodiscard]] std::span<const wayside_child> children(std::string_view name) const;
  /// The child at `index` among those of that name, or an empty handle.
  template <class Typed = Content>
  [[nodiscard]] Typed child(std::string_view name, std::size_t index = 0) const {
    const auto named = children(name);
    return Typed(index < named.size() ? share(named[index].content) : Content());
  }
  template <class Typed = Content>
  [[nodiscard]] std::vector<Typed> child_list(std::string_view name) const {
    std::vector<Typed> list;
    for (const wayside_child& each : children(name)) list.emplace_back(share(each.content));
    return list;
  }

 private:
  [[nodiscard]] std::string_view characters(std::string_view name, std::uint32_t scalar) const {
    const wayside_array* found = find_array(name);
    if (found == nullptr || found->scalar != scalar) return {};
    return {static_cast<const char*>(found->data), static_cast<std::size_t>(found->count)};
  }

  const wayside_content* record_ = nullptr;
};

/// The base of a typed view. Wrapping content of another type is safe, and reads as empty; Content::as checks.
class View : public Content {
 public:
  View() = default;
  explicit View(Content content) : Content(std::move(content)) {}
};

/// Plain bytes: a file that was read, or one to be written.
class Bytes : public View {
 public:
  static constexpr std::string_view type_name = "bytes";
  using View::View;

  [[nodiscard]] std::span<const std::uint8_t> data() const { return array<std::uint8_t>("data"); }
  /// The same bytes as characters, not decoded.
  [[nodiscard]] std::string_view chars() const {
    const auto bytes = data();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }
};

}  // namespace wayside

#ifndef WAYSIDE_SEPARATE_GLUE
#include <wayside/glue/content.hpp>
#endif
