#include "content/facts.hpp"

#include <wayside/object.hpp>
#include <wayside/sound.hpp>
#include <wayside/texture.hpp>

namespace wayside::host {

Parameters facts_of(const Content& content) {
  Parameters facts;
  // Textures, sounds, grids and worlds all keep these under the facts' own names.
  for (const char* name : {"width", "height", "channels", "rate"}) {
    if (const auto number = content.array<std::uint32_t>(name); number.size() == 1) facts.set(name, number.front());
  }
  if (const std::string_view title = content.text("title"); !title.empty()) facts.set("title", title);
  if (const auto texture = content.as<Texture>()) facts.set("frames", texture->frame_count());
  if (const auto sound = content.as<Sound>()) facts.set("frames", sound->frame_count());
  if (const auto object = content.as<Object>()) facts.set("triangles", object->mesh().triangles().size());
  return facts;
}

}  // namespace wayside::host
