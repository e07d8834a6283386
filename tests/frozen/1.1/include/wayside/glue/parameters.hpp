// The longer functions of parameters.hpp. Not part of the API.
#pragma once

#include <wayside/glue/linkage.hpp>
#include <wayside/parameters.hpp>

namespace wayside {

WAYSIDE_GLUE Parameters::Parameters(std::initializer_list<Item> items) {
  for (const auto& [name, value] : items) set(name, value);
}

WAYSIDE_GLUE Parameters& Parameters::set(std::string_view name, Value value) {
  const auto at = std::find_if(items_.begin(), items_.end(), [&](const Item& item) { return item.first >= name; });
  if (at != items_.end() && at->first == name) {
    at->second = std::move(value);
  } else {
    items_.emplace(at, name, std::move(value));
  }
  return *this;
}

WAYSIDE_GLUE Parameters& Parameters::erase(std::string_view name) {
  std::erase_if(items_, [&](const Item& item) { return item.first == name; });
  return *this;
}

WAYSIDE_GLUE const Value* Parameters::find(std::string_view name) const {
  for (const auto& [key, value] : items_) {
    if (key == name) return &value;
  }
  return nullptr;
}

WAYSIDE_GLUE double Parameters::number(std::string_view name, double otherwise) const {
  const auto* whole = held<std::int64_t>(name);
  return whole != nullptr ? static_cast<double>(*whole) : get(name, otherwise);
}

WAYSIDE_GLUE std::string_view Parameters::text(std::string_view name, std::string_view otherwise) const {
  const auto* found = held<std::string>(name);
  return found != nullptr ? *found : otherwise;
}

WAYSIDE_GLUE Numbers Parameters::numbers(std::string_view name) const { return get(name, Numbers()); }

WAYSIDE_GLUE Texts Parameters::texts(std::string_view name) const { return get(name, Texts()); }

// In the record, BOOL, I64 and TEXT are single values, TEXTS is a list, and children are content. F64 is a number, or
// a list of rows if its name ends in "[]".
WAYSIDE_GLUE Value Parameters::value_of(const Content& record, const wayside_array& array) {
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

WAYSIDE_GLUE Parameters Parameters::from(const Content& record) {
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

WAYSIDE_GLUE Result<Content> Parameters::seal(Store& store) const {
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
