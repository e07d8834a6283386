#include "content/type_table.hpp"

#include "platform/message.hpp"

namespace wayside::host {

namespace {

/// The elements of the array of that name, or else the children of that name.
std::uint64_t count_of(const Content& content, std::string_view name) {
  const wayside_array* array = content.find_array(name);
  if (array == nullptr) return content.children(name).size();
  if (array->scalar == WAYSIDE_SCALAR_TEXT) return 1;
  if (array->scalar != WAYSIDE_SCALAR_TEXTS) return array->count;
  const auto bytes = raw_bytes(*array);
  return static_cast<std::uint64_t>(std::count(bytes.begin(), bytes.end(), 0));
}

/// Calls `use` with all the numbers of an array of whole ones, as a span of their own type.
template <class Use>
void with_integers(const wayside_array& array, Use use) {
  const auto as = [&]<class T>(T) {
    if (array.scalar != Element<T>::scalar) return;
    use(std::span(static_cast<const T*>(array.data), array.count * array.components));
  };
  std::apply([&](auto... kinds) { (as(kinds), ...); },
             std::tuple<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, std::int16_t, std::int32_t,
                        std::int64_t>());
}

void check_indices(const Inspection& record, const wayside_array& array, std::size_t column, std::string_view target) {
  const std::uint64_t count = count_of(record.content(), target);
  with_integers(array, [&](auto numbers) {
    for (std::size_t at = column; at < numbers.size(); at += array.components) {
      if (std::cmp_greater_equal(numbers[at], 0) && std::cmp_less(numbers[at], count)) continue;
      record.reject(concat("element ", at / array.components, " of array '", from_abi(array.name), "' uses index ",
                           numbers[at], ", but '", target, "' has ", count));
    }
  });
}

void check_ranges(const Inspection& record, const wayside_array& array, std::string_view target) {
  const std::uint64_t count = count_of(record.content(), target);
  with_integers(array, [&](auto numbers) {
    for (std::size_t at = 0; at < numbers.size(); at += 2) {
      // A negative number becomes a huge one.
      const auto first = static_cast<std::uint64_t>(numbers[at]);
      if (first <= count && static_cast<std::uint64_t>(numbers[at + 1]) <= count - first) continue;
      record.reject(concat("element ", at / 2, " of array '", from_abi(array.name), "' takes ", numbers[at + 1],
                           " from index ", numbers[at], ", but '", target, "' has ", count));
    }
  });
}

void check_length(const Inspection& record, const ArrayDeclaration& declared) {
  const std::string_view other = declared.length_of();
  if (other.empty() && declared.length() == 0) return;
  const std::uint64_t count = count_of(record.content(), declared.name());
  const std::uint64_t expected = other.empty() ? declared.length() : count_of(record.content(), other);
  if (count == expected || (count == 0 && !declared.required())) return;
  record.reject(concat("array '", declared.name(), "' has ", count, " elements, but must have ", expected,
                       other.empty() ? "" : concat(", as '", other, "' has")));
}

void check_declared_array(const Inspection& record, const ArrayDeclaration& declared) {
  const wayside_array* array = record.content().find_array(declared.name());
  if (array == nullptr) {
    if (declared.required()) record.reject(concat("the required array '", declared.name(), "' is missing"));
    return;
  }
  record.check_shape(declared.name(), declared.scalar(), declared.width());
  check_length(record, declared);
  const auto targets = declared.indexes();
  for (std::size_t column = 0; column < targets.size(); ++column) {
    if (!targets[column].empty()) check_indices(record, *array, column, targets[column]);
  }
  if (!declared.ranges().empty()) check_ranges(record, *array, declared.ranges());
}

}  // namespace

TypeTable::TypeTable(const Content& packed) {
  for (const TypeDeclaration& each : packed.child_list<TypeDeclaration>("type")) add(each);
}

void TypeTable::add(const TypeDeclaration& declaration) { by_name_.emplace(declaration.name(), declaration); }

std::vector<TypeDeclaration> TypeTable::of(std::string_view type) const {
  std::vector<TypeDeclaration> levels;
  for (std::size_t end = 0; end != std::string_view::npos;) {
    end = type.find('/', end + 1);
    if (const auto found = by_name_.find(type.substr(0, end)); found != by_name_.end()) levels.push_back(found->second);
  }
  return levels;
}

Content TypeTable::pack(Store& store) const {
  if (by_name_.empty()) return {};
  Builder builder(store, "type.table");
  for (const auto& [name, declaration] : by_name_) builder.add("type", declaration);
  return *builder.seal();
}

TypeDeclaration merge_declarations(Store& store, std::span<const TypeDeclaration> levels) {
  if (levels.size() <= 1) return levels.empty() ? TypeDeclaration() : levels.front();
  Builder builder(store, TypeDeclaration::type_name);
  for (const TypeDeclaration& level : levels) {
    for (const wayside_array& array : level.arrays()) builder.share(from_abi(array.name), array);
    for (const wayside_child& each : level.children()) builder.add(from_abi(each.name), Content::share(each.content));
  }
  return *builder.seal<TypeDeclaration>();
}

bool allows_nan(std::span<const TypeDeclaration> levels, std::string_view array) {
  for (const TypeDeclaration& level : levels) {
    for (const ArrayDeclaration& declared : level.declared_arrays()) {
      if (declared.name() == array) return declared.allows_nan();
    }
  }
  return false;
}

void check_declared(const Inspection& record, const TypeDeclaration& declaration) {
  for (const ArrayDeclaration& declared : declaration.declared_arrays()) check_declared_array(record, declared);
  for (const ChildDeclaration& declared : declaration.declared_children()) {
    const std::size_t count = record.children(declared.name(), declared.child_type(), declared.single() ? 1 : SIZE_MAX);
    if (count == 0 && declared.required())
      record.reject(concat("the required child '", declared.name(), "' is missing"));
  }
}

}  // namespace wayside::host
