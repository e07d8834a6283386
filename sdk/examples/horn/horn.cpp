// An embedder that offers plugins an interface of its own, and a linked-in plugin that uses it.
#include <iostream>

#include <wayside/host.hpp>
#include <wayside/plugin.hpp>

using namespace wayside;

namespace {

// The embedder would publish these two in a C header. Like Wayside's own tables, this one never changes: a later
// version gets a new name.
constexpr std::string_view audio_v1 = "example.audio/1";
struct AudioV1 {
  void* state;
  void (*play)(void* state, const char* sound, float volume);
};

/// A session, because a side effect in a load or a generator would be skipped on a cache hit.
class Driver final : public v1::ISession {
  Result<Content> query(v1::IHost& host, const Parameters& query) override {
    const auto* audio = host.find_interface<AudioV1>(audio_v1);
    const bool sounds = audio != nullptr && query.number("crossing_distance") < 400;
    if (sounds) audio->play(audio->state, "horn", 0.8F);
    return Parameters{{"sounded", sounds}}.seal(host);
  }
};

class DriverPlugin final : public v1::IPlugin {
  Result<std::unique_ptr<v1::ISession>> open_session(v1::IHost& /*host*/, const Request& /*request*/) override {
    return std::make_unique<Driver>();
  }
};

constexpr const char* manifest = R"(
format = 1
id = "driver"
version = "1.0.0"
[[session]]
name = "driver"
)";

}  // namespace

int main() try {
  const AudioV1 audio{&std::cout, [](void* out, const char* sound, float volume) {
                        *static_cast<std::ostream*>(out) << "playing " << sound << " at " << volume << '\n';
                      }};
  Host host(
      {.linked_plugins = {{manifest, plugin_entry<DriverPlugin>}}, .interfaces = {{std::string(audio_v1), &audio}}});
  Session driver = *host.open_session({.kind = "driver"});
  for (const double distance : {900.0, 600.0, 300.0}) {
    std::cout << distance << " m to the crossing\n";
    driver.query({{"crossing_distance", distance}}).value();
  }
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
