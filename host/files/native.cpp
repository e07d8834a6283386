// The operating system's files, by POSIX calls.
#include <climits>
#include <random>
#include <system_error>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <wayside/host/file_system.hpp>

#include "files/path.hpp"
#include "message.hpp"

namespace wayside {

namespace {

Error last_error(std::string_view doing) {
  const int code = errno;
  return {code == ENOENT ? Status::not_found : Status::failed,
          host::concat("cannot ", doing, ": ", std::generic_category().message(code))};
}

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  [[nodiscard]] int number() const { return number_; }
  bool close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

 private:
  int number_;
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
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  explicit NativeFile(const std::string& path) : file_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {}

  Result<void> start() {
    struct stat facts{};
    if (file_.number() < 0 || fstat(file_.number(), &facts) != 0) return last_error("open it");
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

Result<void> write_whole(Descriptor& file, std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t put = ::write(file.number(), bytes.data(), bytes.size());
    if (put < 0 && errno == EINTR) continue;
    if (put < 0) return last_error("write it");
    bytes = bytes.subspan(static_cast<std::size_t>(put));
  }
  // Some file systems report a full disk only here.
  if ((fsync(file.number()) != 0 && errno != EINVAL) || !file.close()) return last_error("write it");
  return {};
}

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
    while (const dirent* entry = readdir(listing.get())) {
      const std::string_view name = entry->d_name;
      if (name == "." || name == "..") continue;
      const FileType type = entry->d_type == DT_REG   ? FileType::file
                            : entry->d_type == DT_DIR ? FileType::folder
                                                      : status(host::child_of(folder, name)).type;
      entries.push_back({std::string(name), type});
    }
    return entries;
  }

  Result<std::unique_ptr<OpenFile>> open(const std::string& path) override {
    auto file = std::make_unique<NativeFile>(path);
    if (auto started = file->start(); !started) return started.error();
    return file;
  }

  Result<void> write(const std::string& path, std::span<const std::uint8_t> bytes) override {
    // Writing to a link replaces the file that it leads to, and keeps the link.
    const std::string target = real_path(path);
    struct stat old{};
    const bool replacing = stat(target.c_str(), &old) == 0;
    if (replacing && !S_ISREG(old.st_mode)) return failed("cannot write it: it is not a regular file");
    if (replacing && access(target.c_str(), W_OK) != 0) return last_error("write it");

    std::random_device random;
    const std::string draft = host::child_of(host::parent_of(target), host::concat(".wayside-", random(), random()));
    Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file.number() < 0) return last_error("write in its folder");
    if (replacing) fchmod(file.number(), old.st_mode & 0777U);
    Result<void> written = write_whole(file, bytes);
    if (written && rename(draft.c_str(), target.c_str()) != 0) written = last_error("replace it");
    if (!written) unlink(draft.c_str());
    return written;
  }

  std::string real_path(const std::string& path) override {
    std::string real(PATH_MAX, '\0');
    return realpath(path.c_str(), real.data()) != nullptr ? real.erase(real.find('\0')) : path;
  }

  std::string working_folder() override {
    std::string folder(PATH_MAX, '\0');
    return getcwd(folder.data(), folder.size()) != nullptr ? folder.erase(folder.find('\0')) : "/";
  }
};

}  // namespace

Result<void> FileSystem::write(const std::string& /*path*/, std::span<const std::uint8_t> /*bytes*/) {
  return Error{Status::unsupported, "cannot write it: this file system is read-only"};
}

std::shared_ptr<FileSystem> native_file_system() { return std::make_shared<NativeFileSystem>(); }

}  // namespace wayside
