// `check`: loads each file and all that it refers to, and lists the problems.
#include <unordered_set>

#include "batch.hpp"
#include "cli/json_lines.hpp"
#include "commands.hpp"

namespace wayside::cli {

namespace {

/// Finds the files to check.
class Search {
 public:
  Search(Host& host, const Options& options) : host_(host), options_(options) {}

  /// A file that the user named is always checked. In a folder or an archive, only what some plugin claims is, which
  /// may be a whole folder, as a train is.
  void add_named(const std::string& path) { add(path, Origin::named, false); }

  [[nodiscard]] const Paths& files() const { return files_; }
  void warn_of_those_left_closed() const {
    for (const std::string& path : left_closed_) {
      print_line(stderr,
                 line_for({Severity::warning, "an archive in an archive is checked only if it is named", {path}}));
    }
  }

 private:
  enum class Origin { named, folder, archive };

  void add(const std::string& path, Origin origin, bool is_folder) {
    if (cancel_.stop_requested()) return;
    const bool claimed = host_.probe(options_.request(path)).status() != Status::declined;
    const auto listing = host_.list(path);
    const bool unreadable = !listing && (origin == Origin::named || is_folder || listing.status() != Status::not_found);
    if (claimed || unreadable) files_.push_back(path);
    if (!listing) return;
    // Entries may share their bytes, so a few nested archives can hold any number of files, or hold themselves.
    if (origin == Origin::archive && !is_folder) return left_closed_.push_back(path);
    // Links can lead back up.
    if (!visited_.insert(native_->real_path(path)).second) return;
    const bool plain =
        origin == Origin::named ? native_->status(path).type != FileType::file : origin == Origin::folder && is_folder;
    for (const ListedName& entry : listing->entries()) {
      if (entry.name.starts_with('.')) continue;
      add(path + (path.ends_with('/') ? "" : "/") + std::string(entry.name), plain ? Origin::folder : Origin::archive,
          entry.is_folder);
    }
  }

  Host& host_;
  const Options& options_;
  std::stop_token cancel_ = cancel_on_interrupt();
  std::shared_ptr<FileSystem> native_ = native_file_system();
  std::set<std::string> visited_;
  Paths files_;
  Paths left_closed_;
};

/// Loads every reference under `content`, textures and sounds too, each once.
void resolve_all(Host& host, const Content& content, const CallOptions& call, Account& account) {
  std::unordered_set<std::string> resolved;
  std::vector<Content> roots{content};
  while (!roots.empty() && !call.cancel.stop_requested()) {
    const Content root = std::move(roots.back());
    roots.pop_back();
    std::unordered_set<const wayside_content*> seen;
    for (std::vector<Content> open{root}; !open.empty();) {
      const Content record = std::move(open.back());
      open.pop_back();
      for (const wayside_child& child : record.children()) {
        if (seen.insert(child.content).second) open.push_back(Content::share(child.content));
      }
      const auto reference = record.as<Reference>();
      if (!reference || reference->wrapped() || !resolved.insert(digest(record)).second) continue;
      const auto loaded = host.resolve(*reference, {call.cancel});
      account.add(loaded.diagnostics());
      if (!loaded) {
        account.add(std::array{loaded.error().diagnostic()});
      } else if (!loaded->children().empty()) {
        roots.push_back(*loaded);
      }
    }
  }
}

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace

int check(const Options& options, const Paths& paths) {
  const auto host = options.make_host();
  Search search(*host, options);
  for (const std::string& path : paths) search.add_named(path);
  if (!options.quiet) search.warn_of_those_left_closed();

  const auto work = [&](const std::string& file, const CallOptions& call) {
    const auto loaded = host->load(options.request(file), call);
    Account account(loaded);
    if (!loaded) return account;
    if (loaded->find_array("placed.link") == nullptr || account.add(host->traverse(*loaded, call))) {
      resolve_all(*host, *loaded, call, account);
    }
    return account;
  };

  // A file that many others use has its problems listed once.
  std::set<std::string> listed;
  std::array<std::size_t, 3> counts{};
  const auto report = [&](const Account& account) {
    std::vector<Diagnostic> problems = account.diagnostics;
    if (account.error) problems.push_back(account.error->diagnostic());
    if (options.json) print_json(account);
    for (const Diagnostic& problem : problems) {
      Diagnostic resolved = problem;
      if (resolved.location.file == account.file && !account.source.empty()) resolved.location.file = account.source;
      if (!listed.insert(to_string(resolved)).second) continue;
      ++counts.at(static_cast<std::size_t>(problem.severity));
      if (!options.json && (problem.severity == Severity::error || !options.quiet))
        print_line(stdout, line_for(problem));
    }
    return counts[0] > 0 ? exit_no_result : exit_done;
  };
  const int status = for_each_file(options, search.files(), work, report);
  if (status != exit_interrupted && !options.quiet && !options.json) {
    print_line(stderr, counted(search.files().size(), "file") + " checked: " + counted(counts[0], "error") + ", " +
                           counted(counts[1], "warning") + ", " + counted(counts[2], "note"));
  }
  return status;
}

}  // namespace wayside::cli
