#include <wayside/plugin.hpp>
#include <wayside/world.hpp>

#include "layer.hpp"
#include "pictures.hpp"
#include "session.hpp"

namespace wayside::tube {
namespace {

std::string link_name(const Numbers& links, std::size_t i) {
  return "link " + std::to_string(i + 1) + ", " + spell(links.row(i)) + ",";
}

void warn_of_faults(v1::IHost& host, const Tube& tube, const std::string& name, const Grid& grid) {
  const char* outcome = tube.state() == TubeState::no_route ? " cannot be built past " : " has a fault at ";
  bool stops = tube.state() == TubeState::partial;
  for (const Problem& problem : problems_of(tube)) {
    host.warn(name + (std::exchange(stops, false) ? " stops short at " : outcome) +
              spell_place(problem.position, grid) + ": " + problem.message);
  }
  for (const Vec3d at : tube.crossings()) {
    host.warn(name + " passes through itself at " + spell_place(at, grid) +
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

  Works works(site, parameters);
  Order order{.partial = parameters.boolean("partial"), .mesh = parameters.boolean("mesh"), .thorough = true};
  std::vector<Tube> tubes;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    host.progress(static_cast<double>(i) / static_cast<double>(ends.size()), "tubes").value();
    if (parameters.boolean("avoid_tubes")) order.place = -1 - static_cast<std::int64_t>(i);
    order.name = "the tube of link " + std::to_string(i + 1);
    const auto lay = [&] { tubes.push_back(works.link(host, ends[i].first, ends[i].second, order)); };
    site.without_objects_at(ends[i].first, ends[i].second, lay);
    warn_of_faults(host, tubes.back(), link_name(links, i), site.grid());
  }
  if (parameters.contains("path")) {
    tubes.push_back(works.follow(host, parameters.numbers("path"), order));
    warn_of_faults(host, tubes.back(), "the path", site.grid());
  }
  return tubes;
}

class Plugin final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    const Parameters& given = request.parameters;
    Site site(host, given, given.boolean("avoid_tubes"));
    const std::vector<Tube> tubes = build_tubes(host, site, given);
    if (request.kind == "tube-networks") return network_picture(host, site.router());
    return make_world(host, {.layers = {given.content("terrain"), *make_layer(host, tubes, site, given)}});
  }

  Result<std::unique_ptr<v1::ISession>> open_session(v1::IHost& host, const Request& request) override {
    return std::make_unique<Session>(host, request.parameters);
  }
};

}  // namespace
}  // namespace wayside::tube

WAYSIDE_PLUGIN(wayside::tube::Plugin)
