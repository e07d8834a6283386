#include <wayside/plugin.hpp>
#include <wayside/world.hpp>

#include "pictures.hpp"
#include "session.hpp"

namespace wayside::tube {
namespace {

std::string link_name(const Numbers& links, std::size_t i) {
  return "link " + std::to_string(i + 1) + ", " + spell(links.row(i)) + ",";
}

void warn_of_crossings(v1::IHost& host, const Tube& tube, const std::string& name) {
  for (const Vec3d at : tube.crossings()) {
    const auto rounded = [](double metres) { return std::round(metres * 100) / 100 + 0.0; };
    host.warn(name + " passes through itself at " + spell(std::array{rounded(at.x), rounded(at.y), rounded(at.z)}) +
              "; narrow the tube, or give it more room to turn");
  }
}

std::vector<Tube> build_tubes(v1::IHost& host, Site& site, const Parameters& parameters) {
  const Numbers links = parameters.numbers("links");
  std::vector<std::pair<End, End>> ends;
  for (std::size_t i = 0; i < links.rows(); ++i) {
    const End start = site.end_at(links.row(i).first(2), [&] { return "the start of " + link_name(links, i); });
    ends.emplace_back(start, site.end_at(links.row(i).last(2), [&] { return "the goal of " + link_name(links, i); }));
  }

  Order order{parameters.boolean("partial"), parameters.boolean("mesh")};
  if (parameters.boolean("avoid_tubes")) order.place = -1;
  std::vector<Tube> tubes;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    host.progress(static_cast<double>(i) / static_cast<double>(ends.size()), "tubes").value();
    warn_of_crossings(host, tubes.emplace_back(site.link(host, ends[i].first, ends[i].second, order)),
                      link_name(links, i));
  }
  if (parameters.contains("path")) {
    warn_of_crossings(host, tubes.emplace_back(site.follow(host, parameters.numbers("path"), order)), "the path");
  }
  return tubes;
}

class Plugin final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    Site site(host, request.parameters);
    const std::vector<Tube> tubes = build_tubes(host, site, request.parameters);
    if (request.kind == "tube-networks") return network_picture(host, site.router());
    return make_world(host, {.layers = {request.parameters.content("terrain"), *make_tubes(host, tubes)}});
  }

  Result<std::unique_ptr<v1::ISession>> open_session(v1::IHost& host, const Request& request) override {
    return std::make_unique<Session>(host, request.parameters);
  }
};

}  // namespace
}  // namespace wayside::tube

WAYSIDE_PLUGIN(wayside::tube::Plugin)
