// Running test code inside a call from a real host, as a plugin's code runs.
#pragma once

#include <functional>

#include <wayside/plugin.hpp>
#include <wayside/testing.hpp>

namespace wayside::testing {

class InCallHost : public TestHost {
 public:
  using Body = std::function<void(v1::IHost&)>;

  InCallHost() : TestHost({.linked_plugins = {{manifest, plugin_entry<Runner>}}}) {}

  /// Gives what the call reported, and any Failure that it threw.
  std::string run(const Body& body) {
    Content input = *make_bytes(*this, "");
    const Parameters address{{"body", reinterpret_cast<std::intptr_t>(&body)}};
    return messages(
        load({.source = "/call", .kind = "bytes", .parameters = address, .input = std::move(input)}, {.cache = false}));
  }

 private:
  struct Runner final : v1::IPlugin {
    Result<Content> load(v1::IHost& host, const Request& request) override {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): a parameter cannot hold a pointer.
      (*reinterpret_cast<const Body*>(request.parameters.integer("body")))(host);
      return make_bytes(host, "");
    }
  };

  static constexpr const char* manifest = R"(
    format = 1
    id = "runner"
    version = "1.0.0"
    description = "Runs a test's code"
    [[loader]]
    kind = "bytes"
    priority = 100
    [parameters.body]
    type = "integer"
    help = "The address of the code"
  )";
};

}  // namespace wayside::testing
