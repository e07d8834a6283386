#include <wayside/plugin.hpp>

#include "includes.hpp"
#include "rest_pose.hpp"

namespace bve_animated {
namespace {

class Plugin final : public wayside::v1::IPlugin {
  wayside::Result<wayside::Content> load(IHost& host, const wayside::Request& request) override {
    const wayside::Parameters& given = request.parameters;
    Context context{host, wayside::Parameters(given).erase("compatibility").erase("encoding"), given.text("encoding"),
                    given.boolean("compatibility", true)};
    std::vector<LoadedPart> parts = expand_includes(context, request.source);
    wayside::Object rest = merge_rest_pose(host, parts);
    if (std::all_of(parts.begin(), parts.end(), is_still)) return rest;

    std::vector<wayside::Part> plain;
    plain.reserve(parts.size());
    for (LoadedPart& each : parts) plain.push_back(std::move(each.part));
    return make_animated_object(host, rest, *context.animation.seal(host), plain);
  }
};

}  // namespace
}  // namespace bve_animated

WAYSIDE_PLUGIN(bve_animated::Plugin)
