// Loading and exporting at ten times the usual size, against the usual size.
#include <wayside/host.hpp>

#include "bench/apart.hpp"
#include "plugins/sage-map/map_writer.hpp"
#include "support/paths.hpp"

namespace {

using namespace wayside;
using std::to_string;

template <class Line>
std::string repeated(int count, Line line) {
  std::string text;
  for (int i = 0; i < count; ++i) text += line(i);
  return text;
}

std::string object(int boxes) {
  return repeated(boxes, [](int i) {
    return "CreateMeshBuilder\nCube, 1\nTranslate, " + to_string(3 * i) + ", 0, 0\nSetColor, " + to_string(i % 200) +
           ", 0, 0\n";
  });
}

/// Both sizes have the same speeds, since a part that turns in under a millisecond costs a glTF export far more.
std::string animated(int parts) {
  return repeated(parts, [](int i) {
    return "[Object]\nStates = box.csv\nPosition = " + to_string(i) + ", 0, 0\nRotateYFunction = time * " +
           to_string(i % 2'000) + "\n";
  });
}

std::string route(int kilometres) {
  const std::string head = "With Structure\n.Rail(0) box.csv\n.Ground(0) box.csv\n.FreeObj(0) box.csv\nWith Track\n";
  return head + "0, .RailStart 1; 4\n" + repeated(kilometres * 40, [](int block) {
           std::string line = to_string(25 * block) + ", .FreeObj 0; 0; -5, .FreeObj 1; 0; 5";
           if (block % 20 == 0) line += block % 40 == 0 ? ", .Curve 900" : ", .Curve -900";
           if (block % 40 == 10) line += ", .Section 0; 2; 4, .SigF 3; 0; -3; -1";
           if (block % 80 == 0) line += ", .Sta Halt " + to_string(block) + ", .Stop 1";
           return line + "\n";
         });
}

/// A town of ten streets that run north, with a crossing every 200 units.
std::string sage_map(int rows) {
  testing::MapWriter map{.width = 225, .height = static_cast<std::uint32_t>(20 * rows + 25)};
  map.sample = [](std::uint32_t i, std::uint32_t j) { return 16 + (i * i + j * j) % 3; };
  for (int i = 0; i < 10 * rows; ++i) {
    const std::div_t place = std::div(i, 10);
    const testing::RoadPoint at{static_cast<float>(200 * place.rem + 50), static_cast<float>(200 * place.quot + 50)};
    map.road("Street", {{at.x + 200, at.y}, at, {at.x, at.y + 200}});
  }
  return map.bytes();
}

std::string wavefront(int squares) {
  return repeated(squares, [](int i) {
    const std::string x = "v " + to_string(i);
    return x + " 0 0\n" + x + " 1 0\n" + x + " 1 1\n" + x + " 0 1\nf -4 -3 -2 -1\n";
  });
}

std::string bitmap(int rows) {
  constexpr int width = 1024;
  std::string file = "BM";
  for (const int field : {0, 0, 54, 40, width, rows, 24 * 65536 + 1, 0, 0, 0, 0, 0, 0}) {
    file += testing::little_endian(static_cast<std::uint64_t>(field));
  }
  return file + repeated(rows * width * 3, [](int i) { return static_cast<char>(i / 7 + i / 5000); });
}

std::string ascii_grid(int rows) {
  return "ncols 513\nnrows " + to_string(rows) + "\nxllcorner 0\nyllcorner 0\ncellsize 10\n" +
         repeated(513 * rows, [](int i) { return to_string(i % 997) + (i % 513 == 512 ? "\n" : " "); });
}

std::string forest(int rows) {
  return "format = 1\n[[step]]\ngenerate = 'terrain'\nparameters = { relief = 20, height = " + to_string(rows) +
         " }\n[[place]]\nobject = 'box.csv'\nscatter = { count = " + to_string(40 * rows) + " }\n";
}

struct Case {
  std::string name;
  std::string (*write)(int size);
  int usual_size;
  std::string extension;
  Texts exports;
};

void measure(const Case& each, const testing::ScratchFolder& scratch) {
  const auto written = [&](int size) {
    std::string path = scratch / (each.name + to_string(size) + each.extension);
    std::ofstream(path, std::ios::binary) << each.write(size);
    return path;
  };
  Host host({.user_plugins = false, .configuration = Configuration{.limits = {.threads = 1}}});
  const auto convert = [&](const std::string& path) {
    const auto loaded = host.load(path);
    for (const std::string& name : each.exports) {
      bench::keep(host.encode({.source = name, .input = *loaded}, loaded).value());
    }
  };
  // The warm-up opens the plugins, which is no part of the work that scales.
  const auto cost = [&, least = written(2)](const std::string& path) {
    return bench::cost_apart([&] { convert(least); }, [&] { convert(path); });
  };
  const std::string usual = written(each.usual_size);
  const std::string tenfold = written(10 * each.usual_size);
  bench::Cost small;
  bench::Cost large;
  for (int round = 0; round < 5; ++round) {
    small.keep_best(cost(usual));
    large.keep_best(cost(tenfold));
  }
  bench::print_ratio((each.name + "_scaling").c_str(), large.seconds, small.seconds, "s");
  bench::print_ratio((each.name + "_scaling_memory").c_str(), large.megabytes, small.megabytes, "MiB");
}

}  // namespace

int main() try {
  const testing::ScratchFolder scratch;
  std::ofstream(scratch / "box.csv") << object(1);
  for (const Case& each : {Case{"object", object, 5'000, ".csv", {"a.glb", "a.json"}},
                           {"animated", animated, 2'000, ".animated", {"a.glb", "a.json"}},
                           {"route", route, 50, ".csv", {"a.glb", "a.json", "a.svg"}},
                           {"sage", sage_map, 15, ".map", {"a.glb", "a.json"}},
                           {"model", wavefront, 20'000, ".obj", {"a.glb"}},
                           {"image", bitmap, 1'024, ".bmp", {"a.png"}},
                           {"elevation", ascii_grid, 513, ".asc", {"a.glb"}},
                           {"recipe", forest, 257, ".toml", {"a.glb", "a.json"}}}) {
    measure(each, scratch);
  }
} catch (const std::exception& problem) {
  std::fprintf(stderr, "scaling: %s\n", problem.what());
  return 1;
}
