// The longer functions of reference.hpp. Not part of the API.
#pragma once

#include <wayside/glue/linkage.hpp>
#include <wayside/reference.hpp>

namespace wayside {

WAYSIDE_GLUE Result<Reference> make_reference(Store& store, const Content& content, std::string_view source) {
  const std::array arrays{draft_text("kind", content.kind()), draft_text("source", source)};
  const std::array children{wayside_child{WAYSIDE_LITERAL("content"), content.record()}};
  auto sealed = seal(store, Reference::type_name, arrays, children);
  if (!sealed) return sealed.error();
  return Reference(*std::move(sealed));
}

}  // namespace wayside
