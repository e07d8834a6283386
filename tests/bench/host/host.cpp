// The cost of the host itself: against OpenSceneGraph's osgDB, a plain hash map, and toml++ alone.
#include <fstream>
#include <mutex>
#include <random>
#include <unordered_map>

#include <osg/Image>
#include <osg/Node>
#include <osgDB/FileNameUtils>
#include <osgDB/ReadFile>
#include <osgDB/Registry>
#include <toml++/toml.h>

#include <wayside/host.hpp>
#include <wayside/plugin.hpp>
#include <wayside/texture.hpp>

#include "bench/ratio.hpp"
#include "support/paths.hpp"

namespace wayside::bench {

namespace {

constexpr int rounds = 15;

/// Both null readers touch no file and make one new, empty result.
class NullLoader final : public v1::IPlugin {
  Result<Content> load(v1::IHost& host, const Request& /*request*/) override { return seal(host, "node", {}); }
};

class NullReader final : public osgDB::ReaderWriter {
 public:
  NullReader() { supportsExtension("null", "Nothing"); }
  using osgDB::ReaderWriter::readNode;
  ReadResult readNode(const std::string& name, const Options* /*options*/) const override {
    if (!acceptsExtension(osgDB::getLowerCaseFileExtension(name))) return ReadResult::FILE_NOT_HANDLED;
    return new osg::Node;
  }
};

/// With the bundled plugins beside the null one, as in real use.
HostOptions host_options() {
  const std::string manifest = R"(
      format = 1
      id = "null"
      version = "1"
      concurrent = true
      [[loader]]
      kind = "node"
      extensions = ["null"])";
  return {.linked_plugins = {{manifest, plugin_entry<NullLoader>}},
          .user_plugins = false,
          .configuration = Configuration()};
}

void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

void dispatch(const testing::ScratchFolder& scratch) {
  constexpr int requests = 20'000;
  Host host(host_options());
  const Request request{.source = scratch / "thing.null", .kind = "node"};
  std::ofstream(request.source).put('\n');
  const CallOptions uncached{.cache = false};
  compare(
      "dispatch", rounds, requests,
      [&] {
        for (int i = 0; i < requests; ++i) keep(host.load(request, uncached).value());
      },
      [&] {
        for (int i = 0; i < requests; ++i)
          require(osgDB::readRefNodeFile(request.source).valid(), "osgDB gave no node");
      });
}

/// The least that a cache shared between threads can be. It does not notice that a file has changed.
class PlainCache {
 public:
  void add(const std::string& path) { entries_[path] = std::make_shared<int>(); }
  std::shared_ptr<const int> find(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    return entries_.at(path);
  }

 private:
  std::mutex mutex_;
  std::unordered_map<std::string, std::shared_ptr<const int>> entries_;
};

void cache_hit(const testing::ScratchFolder& scratch) {
  constexpr int entries = 10'000;
  constexpr int passes = 10;
  Host host(host_options());
  PlainCache plain;
  std::vector<Request> requests;
  for (int i = 0; i < entries; ++i) {
    const Request& request = requests.emplace_back(Request{scratch / ("thing" + std::to_string(i) + ".null"), "node"});
    std::ofstream(request.source).put('\n');
    keep(host.load(request).value());
    plain.add(request.source);
  }
  // NOLINTNEXTLINE(bugprone-random-generator-seed): every run must measure the same order.
  std::shuffle(requests.begin(), requests.end(), std::mt19937(1));
  require(*host.load(requests.front()) == *host.load(requests.front()), "Wayside missed its cache");
  const auto ask_all = [&](auto ask) {
    for (int pass = 0; pass < passes; ++pass) {
      for (const Request& request : requests) keep(ask(request));
    }
  };
  compare(
      "cache_hit", rounds, passes * entries,
      [&] { ask_all([&](const Request& request) { return host.load(request).value(); }); },
      [&] { ask_all([&](const Request& request) { return plain.find(request.source); }); });
}

void small_file(const testing::ScratchFolder& scratch) {
  constexpr int loads = 2'000;
  const Request request{.source = scratch / "tile.bmp"};
  // After "BM": the file's size, 0, the pixels' offset; then the 40-byte header of a 4x4 picture with 24-bit pixels.
  const std::array<std::uint32_t, 25> fields{102, 0, 54, 40, 4, 4, 1U | 24U << 16U, 0, 48};
  std::ofstream(request.source, std::ios::binary)
      .write("BM", 2)
      .write(reinterpret_cast<const char*>(fields.data()), sizeof fields);
  Host host(host_options());
  const CallOptions uncached{.cache = false};
  compare(
      "small_file", rounds, loads,
      [&] {
        for (int i = 0; i < loads; ++i) require(host.load<Texture>(request, uncached)->width() == 4, "a wrong texture");
      },
      [&] {
        for (int i = 0; i < loads; ++i) require(osgDB::readRefImageFile(request.source).valid(), "osgDB gave no image");
      });
}

void discovery(const testing::ScratchFolder& scratch) {
  constexpr std::size_t plugins = 1'000;
  std::vector<std::string> manifests;
  for (std::size_t i = 0; i < plugins; ++i) {
    const std::string id = "plugin-" + std::to_string(i);
    std::filesystem::create_directories(scratch / ("plugins/" + id));
    std::ofstream(manifests.emplace_back(scratch / ("plugins/" + id + "/plugin.toml")))
        << "format = 1\nid = \"" << id
        << "\"\nversion = \"1.0.0\"\ndescription = \"Loads the models of one modeller\"\n"
        << "library = \"" << id << ".so\"\n\n[[loader]]\nkind = \"object\"\nextensions = [\"m" << i
        << "\", \"model\"]\n"
        << "magic = [\"4D 4F 44 4C\"]\npriority = " << i % 7 << "\n\n[parameters.scale]\ntype = \"number\"\n"
        << "default = 1.0\nmin = 0.001\nunit = \"metres\"\nhelp = \"The length of one unit of the file\"\n";
  }
  const HostOptions options{.plugin_folders = {scratch / "plugins"},
                            .user_plugins = false,
                            .bundled_plugins = false,
                            .configuration = Configuration()};
  require(Host(options).plugins().size() == plugins, "some plugins were not found");
  compare(
      "discovery", rounds, 1, [&] { keep(Host(options)); },
      [&] {
        for (const std::string& manifest : manifests) keep(toml::parse_file(manifest));
      });
}

}  // namespace

}  // namespace wayside::bench

int main() try {
  using namespace wayside::bench;
  const wayside::testing::ScratchFolder scratch;
  osgDB::Registry::instance()->addReaderWriter(new NullReader);
  dispatch(scratch);
  cache_hit(scratch);
  small_file(scratch);
  discovery(scratch);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
