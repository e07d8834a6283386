// The operating system's files, by POSIX calls.
#include <climits>
#include <random>
#include <system_error>
#include <tuple>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <wayside/host/file_system.hpp>

#include "platform/message.hpp"
#include "platform/path.hpp"

namespace wayside {

namespace {

Error last_error(std::string_view doing) {
  const int code = errno;
  return {code == ENOENT ? Status::not_found : Status::failed,
          host::concat("cannot ", doing, ": ", std::generic_category().message(code))};
}

class Descriptor {
 public:
  Descriptor() = default;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  [[nodiscard]] int number() const { return number_; }
  bool open(const std::string& path, int flags) {
    close();
    do {
      number_ = ::open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, 0666);
    } while (number_ < 0 && errno == EINTR);
    return number_ >= 0;
  }
  /// Linux has closed the file even if it was interrupted.
  bool close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0 || errno == EINTR; }

 private:
  int number_ = -1;
};

FileStatus status_of(const struct stat& facts) {
  const FileType type = S_ISREG(facts.st_mode)   ? FileType::file
                        : S_ISDIR(facts.st_mode) ? FileType::folder
                                                 : FileType::other;
  // The change time catches a copy that restores the modification time, and the inode a file renamed into place.
  std::uint64_t version = facts.st_ino;
  for (const auto part : {facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec, facts.st_ctim.tv_sec, facts.st_ctim.tv_nsec}) {
    version = version * 0x9E3779B97F4A7C15ULL + static_cast<std::uint64_t>(part);
  }
  return {type, static_cast<std::uint64_t>(facts.st_size), version};
}

class NativeFile final : public OpenFile {
 public:
  Result<void> open(const std::string& path) {
    struct stat facts{};
    // Without O_NONBLOCK, opening a pipe would wait for a writer.
    if (!file_.open(path, O_RDONLY | O_NONBLOCK) || fstat(file_.number(), &facts) != 0) return last_error("open it");
    status_ = status_of(facts);
    if (status_.type != FileType::file) return failed("it is not a regular file");
    return {};
  }

  [[nodiscard]] FileStatus status() const override { return status_; }

  Result<void> read(std::uint64_t offset, std::span<std::uint8_t> into) override {
    while (!into.empty()) {
      const ssize_t got = pread(file_.number(), into.data(), into.size(), static_cast<off_t>(offset));
      if (got < 0 && errno == EINTR) continue;
      if (got < 0) return last_error("read it");
      if (got == 0) return failed("it became shorter while it was being read");
      into = into.subspan(static_cast<std::size_t>(got));
      offset += static_cast<std::uint64_t>(got);
    }
    return {};
  }

 private:
  Descriptor file_;
  FileStatus status_;
};

/// The next contents of a file, beside it. Where the file system allows, it has no name until it is whole, so that even
/// a process that is killed leaves nothing behind.
class Draft {
 public:
  explicit Draft(std::string target) : target_(std::move(target)) {
    std::random_device random;
    name_ = host::child_of(host::parent_of(target_), host::concat(".wayside-", random(), random()));
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    if (named_) unlink(name_.c_str());
  }

  Result<void> open() {
    const std::string folder(host::parent_of(target_));
    if (file_.open(folder, O_WRONLY | O_TMPFILE) && access(link().c_str(), F_OK) == 0) return {};
    named_ = file_.open(name_, O_WRONLY | O_CREAT | O_EXCL);
    if (!named_) return last_error("write in its folder");
    return {};
  }

  /// As far as this user and this file system can.
  void take_rights_of(const struct stat& old) {
    std::ignore = fchown(file_.number(), geteuid() == 0 ? old.st_uid : geteuid(), old.st_gid);
    fchmod(file_.number(), old.st_mode & 0777U);
  }

  Result<void> replace_with(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
      const ssize_t put = ::write(file_.number(), bytes.data(), bytes.size());
      if (put < 0 && errno == EINTR) continue;
      if (put < 0) return last_error("write it");
      bytes = bytes.subspan(static_cast<std::size_t>(put));
    }
    // Some file systems report a full disk only at fsync or at close.
    while (fsync(file_.number()) != 0 && errno != EINVAL) {
      if (errno != EINTR) return last_error("write it");
    }
    named_ = named_ || linkat(AT_FDCWD, link().c_str(), AT_FDCWD, name_.c_str(), AT_SYMLINK_FOLLOW) == 0;
    if (!named_ || !file_.close()) return last_error("write it");
    if (rename(name_.c_str(), target_.c_str()) != 0) return last_error("replace it");
    named_ = false;
    return {};
  }

 private:
  [[nodiscard]] std::string link() const { return host::concat("/proc/self/fd/", file_.number()); }

  std::string target_;
  std::string name_;
  bool named_ = false;
  Descriptor file_;
};

class NativeFileSystem final : public FileSystem {
 public:
  FileStatus status(const std::string& path) override {
    struct stat facts{};
    return stat(path.c_str(), &facts) == 0 ? status_of(facts) : FileStatus();
  }

  Result<std::vector<FolderEntry>> list(const std::string& folder) override {
    const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(folder.c_str()), closedir);
    if (!listing) return last_error("list it");
    std::vector<FolderEntry> entries;
    while (true) {
      errno = 0;  // Only this tells a failure from the end.
      const dirent* entry = readdir(listing.get());
      if (entry == nullptr && errno != 0) return last_error("list it");
      if (entry == nullptr) return entries;
      const std::string_view name = entry->d_name;
      if (name == "." || name == "..") continue;
      const FileType type = entry->d_type == DT_REG   ? FileType::file
                            : entry->d_type == DT_DIR ? FileType::folder
                                                      : status(host::child_of(folder, name)).type;
      entries.push_back({std::string(name), type});
    }
  }

  Result<std::unique_ptr<OpenFile>> open(const std::string& path) override {
    auto file = std::make_unique<NativeFile>();
    if (auto opened = file->open(path); !opened) return opened.error();
    return file;
  }

  Result<void> write(const std::string& path, std::span<const std::uint8_t> bytes) override {
    // Writing to a link replaces the file that it leads to, and keeps the link.
    const std::string target = real_path(path);
    if (target.empty()) return failed("cannot write it: the links in its path cannot be followed");
    struct stat old{};
    const bool replacing = stat(target.c_str(), &old) == 0;
    if (replacing && !S_ISREG(old.st_mode)) return failed("cannot write it: it is not a regular file");
    if (replacing && access(target.c_str(), W_OK) != 0) return last_error("write it");

    Draft draft(target);
    if (auto opened = draft.open(); !opened) return opened;
    if (replacing) draft.take_rights_of(old);
    return draft.replace_with(bytes);
  }

  std::string real_path(const std::string& path) override {
    std::string real(PATH_MAX, '\0');
    if (realpath(path.c_str(), real.data()) != nullptr) return real.erase(real.find('\0'));
    // The kernel follows links that spell out to more than PATH_MAX. realpath does not, and they may lead anywhere.
    return status(path).type == FileType::missing ? path : std::string();
  }

  std::string working_folder() override {
    std::string folder(PATH_MAX, '\0');
    return getcwd(folder.data(), folder.size()) != nullptr ? folder.erase(folder.find('\0')) : "/";
  }
};

}  // namespace

std::shared_ptr<FileSystem> native_file_system() { return std::make_shared<NativeFileSystem>(); }

}  // namespace wayside
