// Calling the C API from a test, with nothing to free by hand.
#pragma once

#include <memory>

#include <gmock/gmock.h>

#include <wayside/c/embed.h>
#include <wayside/detail/abi.hpp>
#include <wayside/object.hpp>
#include <wayside/wayside.h>

namespace wayside::testing {

struct Destroy {
  void operator()(void* handle) const { wayside_destroy(handle); }
};
template <class T>
using Owned = std::unique_ptr<T, Destroy>;

/// Throws Failure for a failure.
inline Content need(wayside_result result) { return *detail::take(result); }
inline Content toml(const std::string& text) { return need(wayside_parse_parameters(text.c_str())); }

/// The reason, if the result has that status.
inline std::string reason(wayside_result result, Status status = Status::invalid) {
  const Result<Content> taken = detail::take(result);
  return taken.status() == status ? taken.error().message : "status " + std::to_string(result.status);
}

inline wayside_request request_for(std::string_view source, std::string_view kind = {}) {
  return {.size = sizeof(wayside_request), .kind = to_abi(kind), .source = to_abi(source)};
}

/// With none of the user's plugins and settings.
inline Owned<wayside_host> make_host(wayside_host_options options = {}, const std::string& more = {}) {
  const Content settings = toml("user_plugins = false\nconfiguration = ''\n" + more);
  options.size = sizeof options;
  options.settings = settings.record();
  wayside_host* host = nullptr;
  need(wayside_host_create(&options, &host));
  return Owned<wayside_host>(host);
}

inline Content load(const Owned<wayside_host>& host, std::string_view source, wayside_call_options options = {}) {
  const wayside_request request = request_for(source);
  options.size = sizeof options;
  return need(wayside_host_load(host.get(), &request, &options));
}

/// Makes content with no host.
class LooseStore final : public Store {
 public:
  Result<Content> seal(const wayside_draft& draft) override { return detail::take(wayside_seal(nullptr, &draft)); }
  Result<Allocation> allocate(std::uint64_t size) override {
    const std::vector<std::uint8_t> zeros(size);
    const std::array arrays{draft_array<std::uint8_t>("data", zeros)};
    const Bytes bytes(*wayside::seal(*this, Bytes::type_name, arrays));
    return Allocation{bytes, {const_cast<std::uint8_t*>(bytes.data().data()), size}};
  }
};

/// A square of side 2 around the origin that faces up.
inline Object make_square() {
  LooseStore store;
  return *make_object(store, MeshData{.positions = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}},
                                      .triangles = {{0, 1, 2}, {0, 2, 3}}});
}

}  // namespace wayside::testing
