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
  Parameters(std::initializer_list<Item> items) {
    for (const auto& [name, value] : items) set(name, value);
  }
  /// Reads a "parameters" record. An empty handle gives none.
  static Parameters from(const Content& record);
  /// Makes a "parameters" record.
  Result<Content> seal(Store& store) const;

  Parameters& set(std::string_view name, Value value) {
    const auto at = std::find_if(items_.begin(), items_.end(), [&](const Item& item) { return item.first >= name; });
    if (at != items_.end() && at->first == name) {
      at->second = std::move(value);
    } else {
      items_.emplace(at, name, std::move(value));
    }
    return *this;
  }
  Parameters& erase(std::string_view name) {
    std::erase_if(items_, [&](const Item& item) { return item.first == name; });
    return *this;
  }

  [[nodiscard]] const Value* find(std::string_view name) const {
    for (const auto& [key, value] : items_) {
      if (key == name) return &value;
    }
    return nullptr;
  }
  [[nodiscard]] bool contains(std::string_view name) const { return find(name) != nullptr; }
  [[nodiscard]] bool boolean(std::string_view name, bool otherwise = false) const { return get(name, otherwise); }
  [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t otherwise = 0) const {
    return get(name, otherwise);
  }
  /// An integer counts as a number.
  [[nodiscard]] double number(std::string_view name, double otherwise = 0) const {
    const auto* whole = held<std::int64_t>(name);
    return whole != nullptr ? static_cast<double>(*whole) : get(name, otherwise);
  }
  [[nodiscard]] std::string_view text(std::string_view name, std::string_view otherwise = {}) const {
    const auto* found = held<std::string>(name);
    return found != nullptr ? *found : otherwise;
  }
  /// A colour reads as red, green and blue from 0 to 255.
  [[nodiscard]] Numbers numbers(std::string_view name) const { return get(name, Numbers()); }
  [[nodiscard]] Texts texts(std::string_view name) const { return get(name, Texts()); }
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

// In the record, BOOL, I64 and TEXT are single values, TEXTS is a list, and children are content. F64 is a number, or
// a list of rows if its name ends in "[]".
inline Value Parameters::value_of(const Content& record, const wayside_array& array) {
  const std::string_view name = detail::from_abi(array.name);
  switch (array.scalar) {
    case WAYSIDE_SCALAR_BOOL:
      return record.value<bool>(name);
    case WAYSIDE_SCALAR_I64:
      return record.value<std::int64_t>(name);
    case WAYSIDE_SCALAR_F64: {
      if (!name.ends_with("[]")) return record.value<double>(name);
      const std::span numbers(static_cast<const double*>(array.data), array.count * array.components);
      return Numbers{{numbers.begin(), numbers.end()}, array.components};
    }
    case WAYSIDE_SCALAR_TEXTS: {
      const auto list = record.texts(name);
      return Texts(list.begin(), list.end());
    }
    default:
      return record.text(name);
  }
}

inline Parameters Parameters::from(const Content& record) {
  Parameters parameters;
  if (!record) return parameters;
  parameters.items_.reserve(record.arrays().size() + record.children().size());
  for (const wayside_array& array : record.arrays()) {
    std::string_view name = detail::from_abi(array.name);
    if (name.ends_with("[]")) name.remove_suffix(2);
    parameters.set(name, value_of(record, array));
  }
  for (const auto& child : record.children()) {
    parameters.set(detail::from_abi(child.name), Content::share(child.content));
  }
  return parameters;
}

inline Result<Content> Parameters::seal(Store& store) const {
  std::vector<wayside_array> arrays;
  std::vector<wayside_child> children;
  std::vector<std::string> made;  // Reserved whole before use, so that the arrays can point into it.
  const auto keep = [&](std::string text) -> const std::string& {
    made.reserve(items_.size());
    return made.emplace_back(std::move(text));
  };
  arrays.reserve(items_.size());
  for (const auto& [name, value] : items_) {
    if (const auto* flag = value.get<bool>(); flag != nullptr) {
      arrays.push_back(draft_array<bool>(name, {flag, 1}));
    } else if (const auto* whole = value.get<std::int64_t>()) {
      arrays.push_back(draft_array<std::int64_t>(name, {whole, 1}));
    } else if (const auto* real = value.get<double>()) {
      arrays.push_back(draft_array<double>(name, {real, 1}));
    } else if (const auto* chars = value.get<std::string>()) {
      arrays.push_back(draft_text(name, *chars));
    } else if (const auto* table = value.get<Numbers>()) {
      if (table->rows() * table->columns != table->values.size()) {
        return Error{Status::invalid, "the last row of parameter '" + name + "' is incomplete"};
      }
      arrays.push_back({detail::to_abi(keep(name + "[]")), table->values.data(), table->rows(), WAYSIDE_SCALAR_F64,
                        table->columns, nullptr});
    } else if (const auto* list = value.get<Texts>()) {
      std::string joined;
      for (const std::string& each : *list) joined.append(each, 0, each.find('\0')).push_back('\0');
      arrays.push_back(draft_text(name, keep(std::move(joined))));
      arrays.back().scalar = WAYSIDE_SCALAR_TEXTS;
    } else if (const auto* child = value.get<Content>(); child != nullptr && *child) {
      children.push_back({detail::to_abi(name), child->record()});
    }
  }
  return wayside::seal(store, type_name, arrays, children);
}

}  // namespace wayside
