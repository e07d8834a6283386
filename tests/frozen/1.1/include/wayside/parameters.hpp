// Parameters: a typed map that can hold content. The facts that `describe` gives are one too.
#pragma once

#include <initializer_list>
#include <string>
#include <variant>

#include <wayside/builder.hpp>

namespace wayside {

/// A list of numbers, or a list of rows of `columns` numbers each.
struct Numbers {
  std::vector<double> values{};
  std::uint32_t columns = 1;

  [[nodiscard]] std::size_t rows() const { return columns == 0 ? 0 : values.size() / columns; }
  [[nodiscard]] std::span<const double> row(std::size_t index) const {
    return std::span(values).subspan(index * columns, columns);
  }
  friend bool operator==(const Numbers&, const Numbers&) = default;
};

using Texts = std::vector<std::string>;

/// One parameter's value.
class Value {
 public:
  using Variant = std::variant<bool, std::int64_t, double, std::string, Numbers, Texts, Content>;

  template <class T>
    requires std::is_arithmetic_v<T>
  Value(T number)
      : held_(
            static_cast<std::conditional_t<std::is_same_v<T, bool>, bool,
                                           std::conditional_t<std::is_integral_v<T>, std::int64_t, double>>>(number)) {}
  Value(const char* text) : held_(std::string(text)) {}
  Value(std::string_view text) : held_(std::string(text)) {}
  Value(std::string text) : held_(std::move(text)) {}
  Value(Numbers numbers) : held_(std::move(numbers)) {}
  Value(Texts texts) : held_(std::move(texts)) {}
  Value(Content content) : held_(std::move(content)) {}

  /// Null if it holds another type.
  template <class T>
  [[nodiscard]] const T* get() const {
    return std::get_if<T>(&held_);
  }
  [[nodiscard]] const Variant& variant() const { return held_; }
  friend bool operator==(const Value&, const Value&) = default;

 private:
  Variant held_;
};

/// A plugin's declared parameters reach it checked, converted to their declared types, and with defaults filled in.
/// The getters give `otherwise` for a parameter that is absent or of another type.
class Parameters {
 public:
  static constexpr std::string_view type_name = "parameters";
  using Item = std::pair<std::string, Value>;

  Parameters() = default;
  Parameters(std::initializer_list<Item> items);
  /// Reads a "parameters" record. An empty handle gives none.
  static Parameters from(const Content& record);
  /// Makes a "parameters" record.
  Result<Content> seal(Store& store) const;

  Parameters& set(std::string_view name, Value value);
  Parameters& erase(std::string_view name);

  [[nodiscard]] const Value* find(std::string_view name) const;
  [[nodiscard]] bool contains(std::string_view name) const { return find(name) != nullptr; }
  [[nodiscard]] bool boolean(std::string_view name, bool otherwise = false) const { return get(name, otherwise); }
  [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t otherwise = 0) const {
    return get(name, otherwise);
  }
  /// An integer counts as a number.
  [[nodiscard]] double number(std::string_view name, double otherwise = 0) const;
  [[nodiscard]] std::string_view text(std::string_view name, std::string_view otherwise = {}) const;
  /// A colour reads as red, green and blue from 0 to 255.
  [[nodiscard]] Numbers numbers(std::string_view name) const;
  [[nodiscard]] Texts texts(std::string_view name) const;
  template <class Typed = Content>
  [[nodiscard]] Typed content(std::string_view name) const {
    const Content found = get(name, Content());
    return Typed(found.is(Typed::type_name) ? found : Content());
  }

  /// In order of name.
  [[nodiscard]] auto begin() const { return items_.begin(); }
  [[nodiscard]] auto end() const { return items_.end(); }
  [[nodiscard]] bool empty() const { return items_.empty(); }
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  friend bool operator==(const Parameters&, const Parameters&) = default;

 private:
  template <class T>
  [[nodiscard]] const T* held(std::string_view name) const {
    const Value* found = find(name);
    return found != nullptr ? found->get<T>() : nullptr;
  }
  template <class T>
  [[nodiscard]] T get(std::string_view name, const T& otherwise) const {
    const T* found = held<T>(name);
    return found != nullptr ? *found : otherwise;
  }
  static Value value_of(const Content& record, const wayside_array& array);

  std::vector<Item> items_;
};

}  // namespace wayside

#ifndef WAYSIDE_SEPARATE_GLUE
#include <wayside/glue/parameters.hpp>
#endif
