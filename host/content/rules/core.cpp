// The types that the host itself deals in, and sounds and worlds.
#include <wayside/object.hpp>
#include <wayside/sound.hpp>
#include <wayside/world.hpp>

#include "content/rules.hpp"
#include "platform/message.hpp"

namespace wayside::host {

namespace {

void check_bytes(const Inspection& record) {
  (void)record.array<std::uint8_t>("data");
  for (const wayside_child& child : record.content().children()) {
    record.children(detail::from_abi(child.name), Bytes::type_name, 1);
  }
}

void check_parameters(const Inspection& record) {
  for (const wayside_array& array : record.content().arrays()) {
    const std::string_view name = detail::from_abi(array.name);
    const bool text = array.scalar == WAYSIDE_SCALAR_TEXT || array.scalar == WAYSIDE_SCALAR_TEXTS;
    const bool real = array.scalar == WAYSIDE_SCALAR_F64;
    const bool single = (real || array.scalar == WAYSIDE_SCALAR_I64 || array.scalar == WAYSIDE_SCALAR_BOOL) &&
                        array.count == 1 && array.components == 1;
    if (name.ends_with("[]") ? !real : !text && !single) {
      record.reject(concat("'", name, "' must be one bool, i64 or f64, or text, or f64 under a name that ends in []"));
    }
  }
}

void check_reference(const Inspection& record) {
  for (const char* name : {"kind", "plugin", "source"}) record.text(name);
  record.children("parameters", Parameters::type_name, 1);
  record.children("inherited", Parameters::type_name, 1);
  record.children("bytes", Bytes::type_name, 1);
  const Content& reference = record.content();
  if (record.children("content", reference.text("kind"), 1) == 0) {
    record.require(!reference.text("source").empty(), "it has neither a source nor content");
  }
}

void check_listing(const Inspection& record) { record.optional<bool>("folders", record.texts("names")); }

void check_instances(const Inspection& record) {
  for (const Reference& reference : record.content().child_list<Reference>("placed")) {
    record.require(reference.wrapped().is(Object::type_name), "each of its references must wrap an object");
  }
}

void check_world(const Inspection& record) { record.text("title"); }

void check_sound(const Inspection& record) {
  const auto channels = record.value<std::uint32_t>("channels");
  record.require(channels > 0, "it has no channels");
  record.require(record.value<std::uint32_t>("rate") > 0, "its rate is 0");
  record.optional<std::uint32_t>("source_bits");
  const auto samples = record.array<float>("samples");
  record.within(Limit::samples, samples.size(), "samples");
  record.require(samples.size() % channels == 0, "its samples do not fill a whole number of frames");
}

}  // namespace

std::vector<Rule> core_rules() {
  return {{Bytes::type_name, check_bytes},         {Parameters::type_name, check_parameters},
          {Reference::type_name, check_reference}, {Listing::type_name, check_listing},
          {Instances::type_name, check_instances}, {World::type_name, check_world},
          {Sound::type_name, check_sound}};
}

}  // namespace wayside::host
