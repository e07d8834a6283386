#include "dispatch/sources.hpp"

#include "dispatch/dispatch.hpp"
#include "engine.hpp"
#include "files/path.hpp"
#include "message.hpp"

namespace wayside::host {

namespace {

// A probe's few bytes cost as much to read as this many, and the load then needs no second reading.
constexpr std::uint64_t read_whole_below = 64 * 1024;

Error at_path(Error error, std::string_view path) {
  if (error.location.file.empty()) error.location.file = path;
  return error;
}

Error missing(std::string_view path) {
  return {Status::not_found, "there is no such file or folder", {std::string(path)}};
}

void depend_on_contents(Call& call, const Found& found, FileStatus contents) {
  call.job().engine().resolver().watch({found.lookup, contents});
  call.depend({found.lookup, contents});
}

/// Declined if no plugin takes the file for an archive.
Result<AnswerPtr> list_archive(Call& call, const std::string& path) {
  AnswerPtr answer =
      dispatch(call, {.operation = Operation::list_archive, .request = {.source = path}, .optional = true});
  if (const auto& result = call.absorb(*answer); !result) return result.error();
  return answer;
}

/// Follows `inside` from the archive `found`, through archives within it too.
Result<Found> descend(Call& call, Found found, std::string inside, std::string_view asked) {
  while (!inside.empty()) {
    auto archive = list_archive(call, found.path());
    if (!archive) return archive.status() == Status::declined ? missing(asked) : archive.error();
    const ArchiveIndex& index = *(*archive)->archive;
    std::string_view reached = inside;
    std::optional<ArchiveIndex::Item> nearest;
    while (!(nearest = index.find(reached))) reached = parent_of(reached);
    const ArchiveIndex::Item& item = *nearest;
    if (reached != inside && item.type != FileType::file) return missing(asked);
    found = {{found.lookup, found.path() + item.path}, item.type, *archive, item.number};
    inside.erase(0, reached.size());
  }
  return found;
}

Result<Bytes> unpack(Call& call, const Found& found) {
  const Request request{
      .source = found.archive->source.path(), .plugin = found.archive->plugin, .input = *found.archive->result};
  const AnswerPtr answer =
      dispatch(call, {.operation = Operation::read_archive, .request = request, .entry = found.number});
  const auto& result = call.absorb(*answer);
  if (!result) return result.error();
  Bytes bytes(*result);
  if (const auto most = call.job().limits().file_bytes; bytes.data().size() > most) {
    return over_limit(Limit::file_bytes, most, bytes.data().size(), "bytes", {found.path()});
  }
  return bytes;
}

/// Reads from the file system, and keeps the bytes in `source` if that was all of them.
Result<Bytes> read_file(Call& call, Source& source, std::uint64_t offset, std::uint64_t size) {
  Job& job = call.job();
  auto file = job.engine().resolver().files().open(source.path());
  if (!file) return at_path(file.error(), source.path());
  const FileStatus status = (*file)->status();
  depend_on_contents(call, source, status);

  const bool whole =
      status.size <= std::min(read_whole_below, job.limits().file_bytes) || (offset == 0 && size >= status.size);
  const std::uint64_t start = whole ? 0 : std::min(offset, status.size);
  const std::uint64_t count = whole ? status.size : std::min(size, status.size - start);
  if (count > job.limits().file_bytes) {
    return over_limit(Limit::file_bytes, job.limits().file_bytes, count, "bytes", {source.path()});
  }
  auto memory = job.store().allocate(count);
  if (!memory) return at_path(memory.error(), source.path());
  if (auto read = (*file)->read(start, memory->data); !read) return at_path(read.error(), source.path());
  if (!whole) return memory->owner;

  const std::scoped_lock lock(source.mutex);
  source.bytes = memory->owner;
  source.contents = status;
  return slice(job.store(), source.bytes, offset, size);
}

Result<std::vector<FolderEntry>> entries_of(Call& call, const Found& found) {
  if (found.type == FileType::file) {
    auto archive = list_archive(call, found.path());
    if (archive) return (*archive)->archive->list("/");
    if (archive.status() != Status::declined) return archive.error();
    return Error{Status::not_found, "it is neither a folder nor an archive", {found.path()}};
  }
  if (found.archive) return found.archive->archive->list(found.path().substr(found.archive->source.path().size()));
  auto entries = call.job().engine().resolver().files().list(found.path());
  if (!entries) return at_path(entries.error(), found.path());
  depend_on_contents(call, found, status_of_listing(*entries));
  return entries;
}

/// The call's own source, if that is what `path` names.
Source* own_source(const Call& call, std::string_view path) {
  return call.task() != nullptr && call.task()->source != nullptr && call.task()->name == path ? call.task()->source
                                                                                               : nullptr;
}

}  // namespace

ArchiveIndex::ArchiveIndex(const Listing& listing) {
  by_folded_["/"] = {"/"};
  const auto entries = listing.entries();
  for (std::size_t number = 0; number < entries.size(); ++number) {
    // Made absolute, a name cannot climb out of its archive.
    const std::string path = absolute_path("/", entries[number].name);
    if (path == "/") continue;
    by_folded_[fold_case(path)] = {path, entries[number].is_folder ? FileType::folder : FileType::file, number};
  }
}

std::optional<ArchiveIndex::Item> ArchiveIndex::find(std::string_view path) const {
  std::string folded = fold_case(path);
  if (const auto listed = by_folded_.find(folded); listed != by_folded_.end()) return listed->second;
  const auto under = by_folded_.lower_bound(folded += '/');
  if (under == by_folded_.end() || !under->first.starts_with(folded)) return std::nullopt;
  return Item{under->second.path.substr(0, path.size())};
}

std::vector<FolderEntry> ArchiveIndex::list(std::string_view folder) const {
  const std::string prefix = child_of(fold_case(folder), "");
  std::vector<FolderEntry> entries;
  for (auto at = by_folded_.upper_bound(prefix); at != by_folded_.end() && at->first.starts_with(prefix);) {
    const std::size_t slash = at->first.find('/', prefix.size());
    std::string name(file_name(std::string_view(at->second.path).substr(0, slash)));
    if (slash == std::string::npos) {
      entries.push_back({std::move(name), (at++)->second.type});
      continue;
    }
    const std::string implied = at->first.substr(0, slash);
    if (!by_folded_.contains(implied)) entries.push_back({std::move(name), FileType::folder});
    at = by_folded_.lower_bound(implied + static_cast<char>('/' + 1));
  }
  return entries;
}

void Source::remember_acceptance(const Task& probe, Evidence evidence) {
  auto accepted = std::make_unique<Acceptance>(
      Acceptance{probe.candidate.capability, probe.guessing, probe.parameters, std::move(evidence)});
  const std::scoped_lock lock(mutex);
  acceptance_ = std::move(accepted);
}

bool Source::recall_acceptance(const Task& probe, Call& scope) {
  const std::scoped_lock lock(mutex);
  if (!acceptance_ || acceptance_->capability != probe.candidate.capability ||
      acceptance_->guessing != probe.guessing || !same_value(acceptance_->parameters, probe.parameters)) {
    return false;
  }
  scope.evidence().add(acceptance_->evidence);
  return true;
}

Result<Found> locate(Call& call, std::string_view path) {
  Resolver& resolver = call.job().engine().resolver();
  Found found{{resolver.find(path)}};
  const Lookup& lookup = *found.lookup;
  call.depend({found.lookup});
  if (lookup.outside_root) {
    return Error{Status::not_found, concat("it lies outside the root folder ", resolver.root()), {lookup.asked}};
  }
  if (lookup.type == FileType::missing) return missing(path);
  if (lookup.type == FileType::other) return failed("it is neither a regular file nor a folder", {lookup.asked});
  found.type = lookup.type;
  if (lookup.inside.empty()) return found;
  return descend(call, std::move(found), "/" + lookup.inside, path);
}

Result<Bytes> read_source(Call& call, Source& source, std::uint64_t offset, std::uint64_t size) {
  if (size == 0) size = UINT64_MAX;
  if (source.type != FileType::file) return failed("it is a folder, where a file is needed", {source.path()});
  if (source.archive) {
    // Each call takes on the archive's dependencies, so none may use what another has unpacked without them.
    call.absorb(*source.archive);
  }
  std::unique_lock lock(source.mutex);
  Bytes bytes = source.bytes;
  const FileStatus contents = source.contents;
  lock.unlock();

  if (!bytes && !source.archive) return read_file(call, source, offset, size);
  if (!bytes) {
    auto unpacked = unpack(call, source);
    if (!unpacked) return unpacked;
    lock.lock();
    bytes = source.bytes = *unpacked;
  } else if (source.lookup) {
    call.depend({source.lookup, contents});
  }
  return slice(call.job().store(), bytes, offset, size);
}

Result<Content> find_path(Call& call, std::string_view path) {
  const std::string absolute = call.absolute(path);
  const Source* own = own_source(call, absolute);
  const Result<Found> found = own != nullptr ? Result<Found>(static_cast<const Found&>(*own)) : locate(call, absolute);
  if (!found) return found.error();
  const bool folder = found->type == FileType::folder;
  const std::array arrays{draft_array<bool>("folder", {&folder, 1}), draft_text("path", found->path())};
  return seal(call.job().store(), Entry::type_name, arrays);
}

Result<Bytes> read_path(Call& call, std::string_view path, std::uint64_t offset, std::uint64_t size) {
  if (Source* own = own_source(call, path)) return read_source(call, *own, offset, size);
  const std::string absolute = call.absolute(path);
  if (Source* own = own_source(call, absolute)) return read_source(call, *own, offset, size);
  auto found = locate(call, absolute);
  if (!found) return found.error();
  Source source(*std::move(found));
  return read_source(call, source, offset, size);
}

Result<Content> list_path(Call& call, std::string_view path) {
  const auto found = locate(call, call.absolute(path));
  if (!found) return found.error();
  auto entries = entries_of(call, *found);
  if (!entries) return entries.error();
  std::erase_if(*entries, [](const FolderEntry& e) { return e.type != FileType::file && e.type != FileType::folder; });
  std::sort(entries->begin(), entries->end(), [](const auto& a, const auto& b) { return a.name < b.name; });

  std::vector<std::string_view> names;
  for (const FolderEntry& entry : *entries) names.push_back(entry.name);
  Builder builder = listing_builder(call.job().store(), names);
  const auto folders = builder.allocate<bool>("folders", names.size());
  for (std::size_t i = 0; i < names.size(); ++i) folders[i] = (*entries)[i].type == FileType::folder;
  return builder.seal();
}

}  // namespace wayside::host
