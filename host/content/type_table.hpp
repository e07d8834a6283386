// Declared types, and holding a record to them.
#pragma once

#include <map>

#include <wayside/types.hpp>

#include "content/rules.hpp"

namespace wayside::host {

/// By WAYSIDE_SCALAR_...
inline constexpr std::array<std::string_view, 12> scalar_names{"u8",  "u16", "u32", "u64",  "i16",  "i32",
                                                               "i64", "f32", "f64", "bool", "text", "texts"};

/// Each declaration here has only what its own type adds to its base.
class TypeTable {
 public:
  TypeTable() = default;
  /// From what `pack` gave. An empty handle gives none.
  explicit TypeTable(const Content& packed);

  void add(const TypeDeclaration& declaration);
  /// Those of a type and of the types that it extends, from the base down.
  [[nodiscard]] std::vector<TypeDeclaration> of(std::string_view type) const;
  /// All of them in one record, for a worker. An empty handle if there are none. Throws Failure.
  [[nodiscard]] Content pack(Store& store) const;

 private:
  std::map<std::string, TypeDeclaration, std::less<>> by_name_;
};

/// Declarations from the base down, as one. An empty handle for none. Throws Failure.
TypeDeclaration merge_declarations(Store& store, std::span<const TypeDeclaration> levels);

bool allows_nan(std::span<const TypeDeclaration> levels, std::string_view array);

/// Throws Failure if the record is not as declared.
void check_declared(const Inspection& record, const TypeDeclaration& declaration);

}  // namespace wayside::host
