// Loading real routes, against only reading the files that they open: their objects on a new host, and the whole of
// one, with every texture decoded, in a new process.
#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <wayside/host.hpp>
#include <wayside/world.hpp>

#include "bench/ratio.hpp"
#include "bench/real_routes.hpp"
#include "support/paths.hpp"

namespace {

using namespace wayside;

/// The operating system's files, and a list of those that were opened.
class WatchedFiles final : public FileSystem {
 public:
  FileStatus status(const std::string& path) override { return native_->status(path); }
  Result<std::vector<FolderEntry>> list(const std::string& folder) override { return native_->list(folder); }
  Result<std::unique_ptr<OpenFile>> open(const std::string& path) override {
    auto file = native_->open(path);
    const std::scoped_lock lock(mutex_);
    if (file) opened_.insert(path);
    return file;
  }
  [[nodiscard]] const std::set<std::string>& opened() const { return opened_; }

 private:
  std::shared_ptr<FileSystem> native_ = native_file_system();
  std::mutex mutex_;
  std::set<std::string> opened_;
};

/// What a simulator holds once it has loaded a route.
struct Loaded {
  explicit Loaded(const std::string& route, std::shared_ptr<FileSystem> files = {})
      : host({.user_plugins = false, .configuration = Configuration(), .files = std::move(files)}),
        world(*host.load<World>(route)),
        objects(*host.traverse(world)) {}

  Host host;
  World world;
  Instances objects;
};

/// Everything that a route can show: also its backgrounds, its night textures, and each state of what is animated.
class WholeRoute {
 public:
  explicit WholeRoute(const std::string& route, std::shared_ptr<FileSystem> files = {})
      : loaded_(route, std::move(files)) {
    gather(loaded_.objects);
    gather(loaded_.world);
    std::atomic<std::size_t> next = 0;
    const auto decode = [&] {
      for (std::size_t i = next++; i < textures_.size(); i = next++) {
        if (const auto texture = loaded_.host.resolve(textures_[i].first)) textures_[i].second = *texture;
      }
    };
    const std::jthread second_thread(decode);
    decode();
  }

  [[nodiscard]] std::size_t texture_count() const {
    std::set<const wayside_content*> distinct;
    for (const auto& [reference, texture] : textures_) {
      if (texture) distinct.insert(texture.record());
    }
    return distinct.size();
  }

 private:
  void gather(const Content& content) {
    if (!seen_.insert(content.record()).second) return;
    held_.push_back(content);
    if (const auto reference = content.as<Reference>()) {
      if (reference->target_kind() == "texture") {
        textures_.emplace_back(*reference, Content());
      } else if (reference->target_kind() != "sound") {
        if (const auto target = loaded_.host.resolve(*reference)) gather(*target);
      }
      return;
    }
    for (const wayside_child& child : content.children()) gather(Content::share(child.content));
  }

  Loaded loaded_;
  std::set<const wayside_content*> seen_;
  std::vector<Content> held_;
  std::vector<std::pair<Reference, Content>> textures_;
};

/// Runs this program again, to load the whole route and exit.
void load_in_new_process(std::string route) {
  std::string self = "/proc/self/exe";
  const std::array<char*, 3> words{self.data(), route.data(), nullptr};
  pid_t child = 0;
  int status = 1;
  if (posix_spawn(&child, words[0], nullptr, nullptr, words.data(), environ) == 0) waitpid(child, &status, 0);
  if (status != 0) throw std::runtime_error("the route did not load in a new process");
}

/// Gives the number of bytes read.
std::size_t read_whole(const std::set<std::string>& paths) {
  std::size_t total = 0;
  std::vector<char> buffer;
  for (const std::string& path : paths) {
    const int file = open(path.c_str(), O_RDONLY);
    struct stat facts{};
    if (file < 0 || fstat(file, &facts) != 0) throw std::runtime_error("cannot open " + path);
    const auto size = static_cast<std::size_t>(facts.st_size);
    buffer.resize(std::max(buffer.size(), size));
    if (read(file, buffer.data(), size) != facts.st_size) throw std::runtime_error("cannot read " + path);
    close(file);
    total += size;
  }
  return total;
}

void route_without_textures(const char* name, const std::string& route) {
  const auto files = std::make_shared<WatchedFiles>();
  const std::size_t objects = Loaded(route, files).objects.placements().size();
  std::fprintf(stderr, "  %s: %zu objects placed, from %zu files of %zu bytes\n", name, objects, files->opened().size(),
               read_whole(files->opened()));

  // As bench::compare, but unloading is not timed.
  double ours = Box::unbounded;
  double theirs = Box::unbounded;
  for (int round = 0; round < 40; ++round) {
    theirs = std::min(theirs, bench::seconds([&] { bench::keep(read_whole(files->opened())); }));
    std::optional<Loaded> loaded;
    ours = std::min(ours, bench::seconds([&] { loaded.emplace(route); }));
  }
  bench::print_ratio(name, ours * 1e3, theirs * 1e3, "ms");
}

void whole_route(const std::string& route) {
  const auto files = std::make_shared<WatchedFiles>();
  const std::size_t textures = WholeRoute(route, files).texture_count();
  if (textures == 0) throw std::runtime_error("no texture was decoded");
  std::fprintf(stderr, "  whole_route: %zu textures decoded, with %zu files of %zu bytes in all\n", textures,
               files->opened().size(), read_whole(files->opened()));
  bench::compare(
      "whole_route", 10, 1, [&] { load_in_new_process(route); }, [&] { bench::keep(read_whole(files->opened())); });
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc == 2) {
    const WholeRoute loaded(argv[1]);
    _exit(0);  // Without unloading.
  }
  const std::string corpus = testing::corpus_folder();
  if (corpus.empty()) {
    std::fputs("  route: left out, since there is no corpus beside this checkout\n", stderr);
    return 0;
  }
  const std::string route = corpus + bench::cross_city_south;
  route_without_textures("route", route);
  whole_route(route);
  route_without_textures("bve5_route", corpus + bench::shiomi);
  return 0;
} catch (const std::exception& problem) {
  std::fprintf(stderr, "route: %s\n", problem.what());
  return 1;
}
