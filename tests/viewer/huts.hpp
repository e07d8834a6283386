// A recipe to lay tubes in: level ground 200 m square, and a row of three placed huts across its middle.
#pragma once

#include <array>
#include <string>
#include <utility>

namespace wayside::viewer {

/// Names and bytes. The west hut has an airlock at (40, 100), and the east one at (160, 100), which is 3 m up.
inline std::array<std::pair<std::string, std::string>, 3> hut_files() {
  return {{{"flat.r16", std::string(std::size_t{2} * 21 * 21, '\0')},
           {"hut.csv", "CreateMeshBuilder\nCube, 10, 10, 10\n"},
           {"huts.toml", R"(format = 1
[[step]]
generate = "tube"
[step.parameters]
terrain = { source = "flat.r16", cell_size = [10, 10] }
width = 5
airlocks = [[4, 10, 1.5707963267948966], [16, 10, -1.5707963267948966]]
airlock_heights = [0, 3]
[[place]]
object = "hut.csv"
at = [[30, 100], [100, 100], [170, 100]]
)"}}};
}

}  // namespace wayside::viewer
