// What all the manifests together declare about types, and what Wayside declares itself.
#pragma once

#include "content/type_table.hpp"
#include "registry/discovery.hpp"
#include "registry/type_reader.hpp"

namespace wayside::host {

/// Worlds and their bundled layers. Sealing holds these to the rules in content/rules, which say more.
const TypeTable& built_in_types();

/// The built-in declarations of a type, and then those of `plugins`, from the base down.
std::vector<TypeDeclaration> levels_of(const TypeTable& plugins, std::string_view type);

/// Throws Failure for a mistake in one manifest's types that no other plugin could put right.
void check_own_types(std::span<const WrittenType> types);

/// The types of the enabled plugins. A plugin whose declarations do not fit with the others' is disabled, with an
/// error: its code would trust rules that its content was never held to.
TypeTable gather_types(std::vector<FoundPlugin>& plugins, std::vector<Diagnostic>& problems);

}  // namespace wayside::host
