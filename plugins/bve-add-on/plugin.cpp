#include <wayside/plugin.hpp>

#include "routes.hpp"

namespace bve_add_on {

namespace {

using namespace wayside;

/// The request for the archive's only route. With none or several it is declined, so the archive stays a mere folder.
Result<Request> only_route(v1::IHost& host, const Request& archive) {
  constexpr std::size_t most_listed = 100;
  const std::vector<std::string> routes = find_routes(host, archive.source);
  if (routes.empty()) return declined("it holds no route");
  if (routes.size() == 1) return Request{routes.front(), "world", archive.parameters, {}, {}, false, true};
  std::string reason = "it holds " + std::to_string(routes.size()) + " routes: ";
  for (std::size_t i = 0; i < std::min(routes.size(), most_listed); ++i) {
    reason += (i == 0 ? "'" : ", '") + routes[i].substr(archive.source.size() + 1) + "'";
  }
  return declined(routes.size() > most_listed ? reason + " and more" : reason);
}

class Plugin final : public v2::IPlugin {
  Result<void> probe(v2::IHost& host, const Request& request) override {
    if (const auto route = only_route(host, request); !route) return route.error();
    return {};
  }

  Result<Content> load(v2::IHost& host, const Request& request) override {
    return host.load(*only_route(host, request));
  }

  Result<Parameters> describe(v2::IHost& host, const Request& request) override {
    return host.describe(*only_route(host, request));
  }
};

}  // namespace

}  // namespace bve_add_on

WAYSIDE_PLUGIN(bve_add_on::Plugin)
