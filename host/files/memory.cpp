// A file system in memory.
#include <algorithm>
#include <map>
#include <mutex>

#include <wayside/host/file_system.hpp>

#include "platform/path.hpp"

namespace wayside {

namespace {

struct MemoryNode {
  FileStatus status;
  std::shared_ptr<const std::vector<std::uint8_t>> bytes;
};

class MemoryFile final : public OpenFile {
 public:
  explicit MemoryFile(MemoryNode node) : node_(std::move(node)) {}

  [[nodiscard]] FileStatus status() const override { return node_.status; }
  Result<void> read(std::uint64_t offset, std::span<std::uint8_t> into) override {
    if (offset > node_.status.size || into.size() > node_.status.size - offset) return failed("it ends before that");
    std::copy_n(node_.bytes->data() + offset, into.size(), into.data());
    return {};
  }

 private:
  MemoryNode node_;
};

class MemoryFileSystem final : public FileSystem {
 public:
  FileStatus status(const std::string& path) override { return node(path).status; }

  Result<std::vector<FolderEntry>> list(const std::string& folder) override {
    if (status(folder).type != FileType::folder) return Error{Status::not_found, "there is no such folder"};
    const std::scoped_lock lock(mutex_);
    const std::string prefix = host::child_of(folder, "");
    std::vector<FolderEntry> entries;
    for (auto at = nodes_.upper_bound(prefix); at != nodes_.end() && at->first.starts_with(prefix); ++at) {
      if (host::parent_of(at->first) == folder)
        entries.push_back({at->first.substr(prefix.size()), at->second.status.type});
    }
    return entries;
  }

  Result<std::unique_ptr<OpenFile>> open(const std::string& path) override {
    MemoryNode found = node(path);
    if (found.status.type != FileType::file) return Error{Status::not_found, "there is no such file"};
    return std::make_unique<MemoryFile>(std::move(found));
  }

  Result<void> write(const std::string& path, std::span<const std::uint8_t> bytes) override {
    const std::string file = host::absolute_path("/", path);
    const std::scoped_lock lock(mutex_);
    if (has(file, FileType::folder)) return failed("cannot write it: it is a folder");
    for (auto folder = host::parent_of(file); folder != "/"; folder = host::parent_of(folder)) {
      if (has(folder, FileType::file)) return failed("cannot write it: a file stands where its folder should be");
    }
    ++version_;
    for (std::string_view made = file; !nodes_.contains(made); made = host::parent_of(made)) {
      nodes_[std::string(made)].status = {FileType::folder, 0, version_};
      if (const auto parent = nodes_.find(host::parent_of(made)); parent != nodes_.end()) {
        parent->second.status.version = version_;
      }
    }
    nodes_[file] = {{FileType::file, bytes.size(), version_},
                    std::make_shared<const std::vector<std::uint8_t>>(bytes.begin(), bytes.end())};
    return {};
  }

 private:
  MemoryNode node(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    const auto found = nodes_.find(path);
    return found != nodes_.end() ? found->second : MemoryNode();
  }
  [[nodiscard]] bool has(std::string_view path, FileType type) const {
    const auto found = nodes_.find(path);
    return found != nodes_.end() && found->second.status.type == type;
  }

  std::mutex mutex_;
  std::map<std::string, MemoryNode, std::less<>> nodes_{{"/", {{FileType::folder}}}};
  std::uint64_t version_ = 0;
};

}  // namespace

std::shared_ptr<FileSystem> memory_file_system() { return std::make_shared<MemoryFileSystem>(); }

}  // namespace wayside
