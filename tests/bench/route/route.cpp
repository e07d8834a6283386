// A new host loading a real route with all its objects, against only reading the files that it opens.
#include <mutex>
#include <set>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <wayside/host.hpp>
#include <wayside/world.hpp>

#include "bench/ratio.hpp"
#include "support/paths.hpp"

namespace {

using namespace wayside;

constexpr const char* cross_city_south =
    "/bve/content/cross-city-south/Railway/Route/Birmingham_Cross-City_South/Day/323_Summer_2002_0931_Dry_Clear.csv";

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

}  // namespace

int main() try {
  const std::string corpus = testing::corpus_folder();
  if (corpus.empty()) {
    std::fputs("  route: left out, since there is no corpus beside this checkout\n", stderr);
    return 0;
  }
  const std::string route = corpus + cross_city_south;
  const auto files = std::make_shared<WatchedFiles>();
  const std::size_t objects = Loaded(route, files).objects.placements().size();
  std::fprintf(stderr, "  route: %zu objects placed, from %zu files of %zu bytes\n", objects, files->opened().size(),
               read_whole(files->opened()));

  // As bench::compare, but unloading is not timed.
  double ours = Box::unbounded;
  double theirs = Box::unbounded;
  for (int round = 0; round < 40; ++round) {
    theirs = std::min(theirs, bench::seconds([&] { bench::keep(read_whole(files->opened())); }));
    std::optional<Loaded> loaded;
    ours = std::min(ours, bench::seconds([&] { loaded.emplace(route); }));
  }
  bench::print_ratio("route", ours * 1e3, theirs * 1e3, "ms");
  return 0;
} catch (const std::exception& problem) {
  std::fprintf(stderr, "route: %s\n", problem.what());
  return 1;
}
