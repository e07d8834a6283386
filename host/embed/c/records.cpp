#include <wayside/notation/toml.hpp>

#include "content/record.hpp"
#include "embed/c/boundary.hpp"

using namespace wayside;
using namespace wayside::c_api;

namespace {

Store& store_of(wayside_host* host) {
  static constexpr Limits defaults;
  static host::RecordStore without_host(defaults);
  if (host == nullptr) return without_host;
  return *use(host).host;
}

}  // namespace

const char* wayside_version() { return version().data(); }

wayside_status wayside_release(wayside_result result) {
  Content::adopt(result.content);
  return result.status;
}

const wayside_array* wayside_find_array(const wayside_content* content, const char* name) {
  return name != nullptr && host::is_record(content) ? Content::share(content).find_array(name) : nullptr;
}

const wayside_content* wayside_find_child(const wayside_content* content, const char* name, uint64_t index) {
  return name != nullptr && host::is_record(content) ? Content::share(content).child(name, index).record() : nullptr;
}

wayside_result wayside_seal(wayside_host* host, const wayside_draft* draft) {
  return answer([&] { return store_of(host).seal(host::read_sized(draft)); });
}

wayside_result wayside_parse_parameters(const char* toml) {
  return answer([&] {
    require(toml, "toml");
    return TomlTable::parse(toml, "the parameters").parameters().seal(answer_store());
  });
}

wayside_result wayside_digest(const wayside_content* content) {
  return answer([&] { return make_bytes(answer_store(), digest(required_content(content, "content"))); });
}

wayside_result wayside_serialize(const wayside_content* content) {
  return answer([&] { return make_bytes(answer_store(), serialize(required_content(content, "content"))); });
}

wayside_result wayside_deserialize(wayside_host* host, const void* bytes, uint64_t size) {
  return answer(
      [&] { return deserialize(store_of(host), elements(static_cast<const std::uint8_t*>(bytes), size, "bytes")); });
}
