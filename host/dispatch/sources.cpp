#include "dispatch/sources.hpp"

#include "dispatch/dispatch.hpp"
#include "dispatch/engine.hpp"
#include "platform/message.hpp"
#include "platform/path.hpp"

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

void depend_on_contents(CallContext& call, const Found& found, FileStatus contents) {
  call.tree().engine().resolver().watch({found.lookup, contents});
  call.depend({found.lookup, contents});
}

/// The plugin in whose folder a path lies, or the inner one if those are nested. Null if there is none.
const Plugin* owner_of(const CallContext& call, const std::string& path) {
  FileSystem& files = call.tree().engine().resolver().files();
  const std::string real = files.real_path(path);
  const Plugin* owner = nullptr;
  std::size_t longest = 0;
  for (const auto& plugin : call.tree().registry().plugins()) {
    const std::string& manifest = plugin->info().manifest;
    const std::string folder = manifest.empty() ? "" : files.real_path(std::string(parent_of(manifest)));
    if (folder.size() <= longest || !is_within(real, folder)) continue;
    owner = plugin.get();
    longest = folder.size();
  }
  return owner;
}

/// A plugin's folder is open to that plugin, to whoever is loading a file in it, and to a reference made by either.
bool may_leave_root(const CallContext& call, const Lookup& lookup, const Content& reference) {
  const Plugin* owner = owner_of(call, lookup.name());
  if (owner == nullptr) return false;
  if (reference.value<bool>("of_plugin")) return true;
  const ChainLink* link = call.link();
  if (link == nullptr) return false;
  const bool loads_file = link->source != nullptr && link->source->lookup;
  return link->candidate.plugin.get() == owner || (loads_file && owner_of(call, link->source->lookup->path) == owner);
}

/// Follows `inside` from the archive `found`, through archives within it too.
Result<Found> descend(CallContext& call, Found found, std::string inside, std::string_view asked) {
  const std::uint64_t most = call.tree().limits().depth;
  for (std::uint64_t depth = 1; !inside.empty(); ++depth) {
    if (depth > most) return over_limit(Limit::depth, most, depth, "archives inside one another", {found.path()});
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

Result<Bytes> unpack(CallContext& call, const Found& found) {
  const Request request{
      .source = found.archive->source.path(), .plugin = found.archive->plugin, .input = *found.archive->result};
  const AnswerPtr answer = dispatch(call, {.operation = Operation::read_archive,
                                           .request = request,
                                           .entry = found.number,
                                           .unpacked = found.archive->unpacked});
  const auto& result = call.absorb(*answer);
  if (!result) return result.error();
  Bytes bytes(*result);
  if (const auto most = call.tree().limits().file_bytes; bytes.data().size() > most) {
    return over_limit(Limit::file_bytes, most, bytes.data().size(), "bytes", {found.path()});
  }
  return bytes;
}

/// Reads from the file system, and keeps the bytes in `source` if that was all of them.
Result<Bytes> read_file(CallContext& call, Source& source, std::uint64_t offset, std::uint64_t size) {
  RequestTree& tree = call.tree();
  auto file = tree.engine().resolver().files().open(source.path());
  if (!file) {
    // Its status changes when it becomes readable. A want of descriptors shows in no status, so nothing is cached.
    depend_on_contents(call, source, tree.engine().resolver().files().status(source.path()));
    call.taint();
    return at_path(file.error(), source.path());
  }
  const FileStatus status = (*file)->status();
  depend_on_contents(call, source, status);

  const bool whole =
      status.size <= std::min(read_whole_below, tree.limits().file_bytes) || (offset == 0 && size >= status.size);
  const std::uint64_t start = whole ? 0 : std::min(offset, status.size);
  const std::uint64_t count = whole ? status.size : std::min(size, status.size - start);
  if (count > tree.limits().file_bytes) {
    return over_limit(Limit::file_bytes, tree.limits().file_bytes, count, "bytes", {source.path()});
  }
  auto memory = tree.store().allocate(count);
  if (!memory) return at_path(memory.error(), source.path());
  if (auto read = (*file)->read(start, memory->data); !read) return at_path(read.error(), source.path());
  if (!whole) return memory->owner;

  const std::scoped_lock lock(source.mutex);
  source.bytes = memory->owner;
  source.contents = status;
  return slice(tree.store(), source.bytes, offset, size);
}

Result<std::vector<FolderEntry>> entries_of(CallContext& call, const Found& found) {
  if (found.type == FileType::file) {
    auto archive = list_archive(call, found.path());
    if (archive) return (*archive)->archive->list("/");
    if (archive.status() != Status::declined) return archive.error();
    return Error{Status::not_found, "it is neither a folder nor an archive", {found.path()}};
  }
  if (found.archive) return found.archive->archive->list(found.path().substr(found.archive->source.path().size()));
  auto entries = call.tree().engine().resolver().files().list(found.path());
  depend_on_contents(call, found, status_of_listing(entries));
  if (!entries) return at_path(entries.error(), found.path());
  return entries;
}

/// The call's own source, if that is what `path` names.
Source* own_source(const CallContext& call, std::string_view path) {
  return call.link() != nullptr && call.link()->source != nullptr && call.link()->name == path ? call.link()->source
                                                                                               : nullptr;
}

}  // namespace

RequestSource::RequestSource(const CallContext& scope, const DispatchRequest& asked) {
  if (asked.operation != Operation::read_archive) input = asked.request.input;
  if (!asked.has_source()) return;
  path = scope.absolute(asked.request.source);
  Source* own = own_source(scope, path);
  if (own == nullptr) return;
  const bool in_memory = !own->lookup;
  if (!input && in_memory) input = own->bytes;
  if (!input || (in_memory && input == own->bytes)) callers = own;
}

Result<AnswerPtr> list_archive(CallContext& call, const std::string& path) {
  AnswerPtr answer =
      dispatch(call, {.operation = Operation::list_archive, .request = {.source = path}, .optional = true});
  if (const auto& result = call.absorb(*answer); !result) return result.error();
  return answer;
}

void Source::remember_acceptance(const ChainLink& probe, Evidence evidence) {
  auto accepted = std::make_unique<Acceptance>(
      Acceptance{probe.candidate.capability, probe.guessing, probe.parameters, std::move(evidence)});
  const std::scoped_lock lock(mutex);
  acceptance_ = std::move(accepted);
}

bool Source::recall_acceptance(const ChainLink& probe, CallContext& scope) {
  const std::scoped_lock lock(mutex);
  if (!acceptance_ || acceptance_->capability != probe.candidate.capability ||
      acceptance_->guessing != probe.guessing || !same_value(acceptance_->parameters, probe.parameters)) {
    return false;
  }
  scope.evidence().add(acceptance_->evidence);
  return true;
}

Result<Found> locate(CallContext& call, std::string_view path, const Content& reference) {
  Resolver& resolver = call.tree().engine().resolver();
  Found found{{resolver.find(path)}};
  const Lookup& lookup = *found.lookup;
  call.depend({found.lookup});
  if (lookup.outside_root && !may_leave_root(call, lookup, reference)) {
    return Error{Status::not_found, concat("it lies outside the root folder ", resolver.root()), {lookup.asked}};
  }
  if (lookup.type == FileType::missing) return missing(path);
  if (lookup.type == FileType::other) return failed("it is neither a regular file nor a folder", {lookup.asked});
  found.type = lookup.type;
  if (lookup.inside.empty()) return found;
  return descend(call, std::move(found), "/" + lookup.inside, path);
}

Result<Bytes> read_source(CallContext& call, Source& source, std::uint64_t offset, std::uint64_t size) {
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
  return slice(call.tree().store(), bytes, offset, size);
}

Result<Content> find_path(CallContext& call, std::string_view path) {
  const std::string absolute = call.absolute(path);
  const Source* own = own_source(call, absolute);
  const Result<Found> found = own != nullptr ? Result<Found>(static_cast<const Found&>(*own)) : locate(call, absolute);
  if (!found) return found.error();
  const bool folder = found->type == FileType::folder;
  const std::array arrays{draft_array<bool>("folder", {&folder, 1}), draft_text("path", found->path())};
  return seal(call.tree().store(), Entry::type_name, arrays);
}

Result<Bytes> read_path(CallContext& call, std::string_view path, std::uint64_t offset, std::uint64_t size) {
  if (Source* own = own_source(call, path)) return read_source(call, *own, offset, size);
  const std::string absolute = call.absolute(path);
  if (Source* own = own_source(call, absolute)) return read_source(call, *own, offset, size);
  auto found = locate(call, absolute);
  if (!found) return found.error();
  Source source(*std::move(found));
  return read_source(call, source, offset, size);
}

Result<Content> list_path(CallContext& call, std::string_view path) {
  const auto found = locate(call, call.absolute(path));
  if (!found) return found.error();
  auto entries = entries_of(call, *found);
  if (!entries) return entries.error();
  std::erase_if(*entries, [](const FolderEntry& e) { return e.type != FileType::file && e.type != FileType::folder; });
  std::sort(entries->begin(), entries->end(), [](const auto& a, const auto& b) { return a.name < b.name; });

  std::vector<std::string_view> names;
  for (const FolderEntry& entry : *entries) names.push_back(entry.name);
  Builder builder = listing_builder(call.tree().store(), names);
  const auto folders = builder.allocate<bool>("folders", names.size());
  for (std::size_t i = 0; i < names.size(); ++i) folders[i] = (*entries)[i].type == FileType::folder;
  return builder.seal();
}

}  // namespace wayside::host
