// Worlds and their layers, declared as a manifest would. They are here and in no plugin's manifest, because their views
// are in api/: any plugin may make a railway, and it must move whichever others are installed.
#include <wayside/notation/toml.hpp>

#include "registry/declared_types.hpp"
#include "registry/type_reader.hpp"

namespace wayside::host {

namespace {

constexpr std::string_view built_in_manifest = R"(
[types.world]
order = 1000
arrays.title = { scalar = "text" }
children.layer = {}

[types.heightfield]
grid = true
order = 10
[types.heightfield.arrays]
width = { scalar = "u32", length = 1, required = true }
height = { scalar = "u32", length = 1, required = true }
cell_size = { scalar = "f64", width = 2, length = 1, required = true }
origin = { scalar = "f64", width = 2, length = 1, required = true, space = "point" }
heights = { scalar = "f32", required = true, nan = true, space = "height" }
sea_level = { scalar = "f64", length = 1, space = "height" }
"geo.corners" = { scalar = "f64", width = 2, length = 3, space = "point" }
"geo.coordinates" = { scalar = "f64", width = 2, length = 3 }
"geo.system" = { scalar = "text" }
"geo.degrees" = { scalar = "f64", width = 2 }

[types.territories]
grid = true
order = 20
[types.territories.arrays]
width = { scalar = "u32", length = 1, required = true }
height = { scalar = "u32", length = 1, required = true }
cell_size = { scalar = "f64", width = 2, length = 1, required = true }
origin = { scalar = "f64", width = 3, length = 1, required = true, space = "point" }
cells = { scalar = "u32", required = true }
"territory.name" = { scalar = "texts" }
"territory.color" = { scalar = "u8", width = 3, length = "territory.name" }
borders = { scalar = "u32", width = 2, indexes = "territory.name" }
from_terrain = { scalar = "bool", length = 1 }

[types.water-routes]
grid = true
order = 30
children.map = { type = "territories", required = true, single = true }
[types.water-routes.arrays]
wrap = { scalar = "u32", length = 1, required = true }
routes = { scalar = "u32", width = 7 }
cells = { scalar = "i32", width = 2 }
max_hops = { scalar = "u32", length = 1 }
far_pair_count = { scalar = "u64", length = 1 }
far_pairs = { scalar = "u32", width = 2 }

[types."roads.lanes".arrays]
left_hand = { scalar = "bool", length = 1 }
junctions = { scalar = "f64", width = 3, space = "point" }
"junction.node" = { scalar = "u32", length = "junctions" }
ways = { scalar = "u32", width = 4, indexes = ["junctions", "junctions", "way.points", ""] }
"way.points" = { scalar = "f64", width = 3, space = "point" }
"way.edges" = { scalar = "u32", length = "way.points" }
lanes = { scalar = "u32", width = 6 }
"lane.width" = { scalar = "f64", length = "lanes" }
points = { scalar = "f64", width = 3, space = "point" }
turns = { scalar = "u32", width = 4, indexes = ["lanes", "lanes", "lanes", ""] }

[types.roads]
order = 40
children."roads.lanes" = { type = "roads.lanes", single = true }
[types.roads.arrays]
"geo.corners" = { scalar = "f64", width = 2, length = 3, space = "point" }
"geo.coordinates" = { scalar = "f64", width = 2, length = 3 }
"geo.system" = { scalar = "text" }
"geo.degrees" = { scalar = "f64", width = 2 }
join_touching = { scalar = "bool", length = 1 }
"template.lane_counts" = { scalar = "u32", width = 2 }
"bridge.lane_counts" = { scalar = "u32", width = 2 }
nodes = { scalar = "f64", width = 3, space = "point" }
points = { scalar = "f64", width = 3, space = "point" }
edges = { scalar = "u32", width = 5, indexes = ["nodes", "nodes", "template.name", "points", ""] }
edge_spans = { scalar = "u32", width = 4, indexes = ["edges", "", "", ""] }
edge_setbacks = { scalar = "f64", width = 2 }
final_heights = { scalar = "bool", length = 1 }
crossfall = { scalar = "f64" }
"template.name" = { scalar = "texts" }
"template.width" = { scalar = "f64", length = "template.name" }
"bridge.name" = { scalar = "texts" }
"bridge.ends" = { scalar = "f64", width = 6, length = "bridge.name", space = "line" }
"bridge.width" = { scalar = "f64", length = "bridge.name" }
"finding.code" = { scalar = "texts" }
"finding.severity" = { scalar = "u32", length = "finding.code" }
"finding.position" = { scalar = "f64", width = 3, length = "finding.code", space = "point" }
"finding.message" = { scalar = "texts", length = "finding.code" }
"count.name" = { scalar = "texts" }
"count.value" = { scalar = "u64", length = "count.name" }

[types.railway]
order = 50
[types.railway.arrays]
gauge = { scalar = "f64", length = 1, required = true }
block_length = { scalar = "f64", length = 1, required = true }
end = { scalar = "f64", length = 1, required = true }
disposal = { scalar = "u32", length = 1 }
rails = { scalar = "u32", width = 3, required = true }
"event.key" = { scalar = "f64", width = 2 }
"event.link" = { scalar = "u32", width = 2, length = "event.key" }
"side_event.key" = { scalar = "f64", width = 2 }
"side_event.link" = { scalar = "u32", width = 2, length = "side_event.key" }
"side_event.rail" = { scalar = "u32", length = "side_event.key" }
aspect_speeds = { scalar = "f64", width = 2 }
brightness = { scalar = "f64", width = 2 }
fog = { scalar = "f64", width = 7 }
[types.railway.arrays.segments]
scalar = "f64"
width = 11
required = true
space = ["none", "none", "point", "heading", "none", "none", "none", "none", "none"]
[types.railway.children]
"railway.ambience" = { type = "railway.ambience", single = true, local = true }
"railway.background" = { type = "railway.background", local = true }
"railway.beacon" = { type = "railway.beacon" }
"railway.marker" = { type = "railway.marker" }
"railway.point_of_interest" = { type = "railway.point_of_interest" }
"railway.section" = { type = "railway.section" }
"railway.service" = { type = "railway.service", single = true }
"railway.signal" = { type = "railway.signal" }
"railway.sound" = { type = "railway.sound" }
"railway.station" = { type = "railway.station" }
"railway.switch" = { type = "railway.switch" }

[types."railway.beacon".arrays]
data = { scalar = "i32", length = 1 }
section = { scalar = "u32", length = 1 }
type = { scalar = "i32", length = 1 }

[types."railway.marker".arrays]
color = { scalar = "f32", width = 4, length = 1 }
text = { scalar = "text" }

[types."railway.point_of_interest".arrays]
text = { scalar = "text" }
track_position = { scalar = "f64", length = 1 }
view = { scalar = "f64", width = 12, length = 1, space = "transform" }

[types."railway.section".arrays]
aspects = { scalar = "u32", required = true }
rule = { scalar = "u32", length = 1 }
track_position = { scalar = "f64", length = 1 }

[types."railway.service".arrays]
description = { scalar = "text" }
other_train_speed = { scalar = "f64", length = 1 }
other_trains = { scalar = "f64" }
start_state = { scalar = "u32", length = 1 }
start_time = { scalar = "f64", length = 1 }
timetable_title = { scalar = "text" }
train = { scalar = "text" }

[types."railway.signal".arrays]
position = { scalar = "f64", width = 3, length = 1, space = "point" }
section = { scalar = "u32", length = 1 }
track_position = { scalar = "f64", length = 1 }

[types."railway.sound".arrays]
natural_speed = { scalar = "f64", length = 1 }
position = { scalar = "f64", width = 3, length = 1, space = "point" }

[types."railway.station".arrays]
arrival = { scalar = "f64", length = 1 }
calling = { scalar = "u32", length = 1 }
departure = { scalar = "f64", length = 1 }
doors = { scalar = "u32", length = 1 }
dwell = { scalar = "f64", length = 1 }
hidden = { scalar = "bool", length = 1 }
holds_signal = { scalar = "bool", length = 1 }
jump_to = { scalar = "u32", length = 1 }
load = { scalar = "f64", length = 1 }
name = { scalar = "text" }
onward = { scalar = "u32", length = 1 }
pass_alarm = { scalar = "bool", length = 1 }
safety_system = { scalar = "text" }
stops = { scalar = "f64", width = 4 }
track_position = { scalar = "f64", length = 1 }

[types."railway.switch".arrays]
branch = { scalar = "u32", length = 1 }
name = { scalar = "text" }
rail = { scalar = "u32", length = 1 }
setting = { scalar = "u32", length = 1 }
trailing = { scalar = "bool", length = 1 }

[types.tubes]
grid = true
order = 60
children.tube = { type = "tube" }
children.style = { type = "parameters", single = true }
[types.tubes.arrays]
width = { scalar = "f64", length = 1 }
sea_level = { scalar = "f64", length = 1, space = "height" }
airlocks = { scalar = "f64", width = 5, space = ["point", "heading", "none"] }
buildings = { scalar = "f64", width = 6, space = ["point", "none", "none", "heading"] }

[types.tube]
grid = true
children.object = { type = "object", single = true, local = true }
[types.tube.arrays]
state = { scalar = "u32", length = 1, required = true }
length = { scalar = "f64", length = 1, required = true }
work = { scalar = "u64", length = 1 }
cells = { scalar = "u32", width = 2 }
points = { scalar = "f64", width = 3, space = "line" }
crossings = { scalar = "f64", width = 3, space = "point" }
origin = { scalar = "f64", width = 3, length = "object", space = "point" }
"problem.message" = { scalar = "texts" }
"problem.position" = { scalar = "f64", width = 3, length = "problem.message", space = "point" }
)";

}  // namespace

const TypeTable& built_in_types() {
  static const TypeTable table = [] {
    TypeTable all;
    std::vector<Diagnostic> unknown_keys;
    for (const WrittenType& written : read_types(TomlTable::parse(built_in_manifest, "built-in"), true, unknown_keys)) {
      all.add(written.declaration);
    }
    return all;
  }();
  return table;
}

}  // namespace wayside::host
