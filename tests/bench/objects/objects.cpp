// Loading the corpus's B3D and CSV objects on a cold host, against only reading their files.
#include <fstream>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <wayside/host.hpp>
#include <wayside/object.hpp>

#include "bench/ratio.hpp"
#include "support/paths.hpp"

namespace {

std::vector<std::string> listed_objects(const std::string& corpus) {
  std::ifstream table(corpus + "/bve/expected/objects.tsv");
  std::vector<std::string> paths;
  std::string row;
  std::getline(table, row);
  while (std::getline(table, row)) paths.push_back(corpus + "/bve/" + row.substr(0, row.find('\t')));
  return paths;
}

/// The fewest system calls that put a whole file in memory.
void read_whole(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  struct stat facts{};
  if (file < 0 || fstat(file, &facts) != 0) throw std::runtime_error("cannot open " + path);
  std::string bytes(static_cast<std::size_t>(facts.st_size), '\0');
  const bool whole = read(file, bytes.data(), bytes.size()) == facts.st_size;
  close(file);
  if (!whole) throw std::runtime_error("cannot read " + path);
  wayside::bench::keep(bytes);
}

}  // namespace

int main() try {
  const std::vector<std::string> paths = listed_objects(wayside::testing::corpus_folder());
  if (paths.empty()) {
    std::fputs("objects: skipped, as there is no corpus beside this checkout\n", stderr);
    return 0;
  }
  // Each round makes and fills a host of its own, so nothing is cached and no folder has been listed. As for routes,
  // unloading is not timed.
  double ours = wayside::Box::unbounded;
  double theirs = wayside::Box::unbounded;
  for (int round = 0; round < 30; ++round) {
    theirs = std::min(theirs, wayside::bench::seconds([&] { std::for_each(paths.begin(), paths.end(), read_whole); }));
    std::optional<wayside::Host> host;
    const auto load_all = [&] {
      host.emplace(wayside::HostOptions{.user_plugins = false, .configuration = wayside::Configuration()});
      for (const std::string& path : paths) {
        wayside::bench::keep(*host->load<wayside::Object>({.source = path, .plugin = "bve-object"}));
      }
    };
    ours = std::min(ours, wayside::bench::seconds(load_all));
  }
  wayside::bench::print_ratio("objects", ours * 1e3, theirs * 1e3, "ms");
  return 0;
} catch (const std::exception& problem) {
  std::fprintf(stderr, "objects: %s\n", problem.what());
  return 1;
}
