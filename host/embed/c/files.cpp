#include "embed/c/files.hpp"

namespace wayside::c_api {

namespace {

Result<void> outcome_of(const char* cause) { return cause != nullptr ? failed(cause) : Result<void>(); }

FileType file_type(std::uint32_t type) { return type <= WAYSIDE_FILE_TYPE_FOLDER ? FileType(type) : FileType::other; }

class EmbeddersFile final : public OpenFile {
 public:
  EmbeddersFile(const wayside_file_system& files, std::string path, FileStatus status)
      : files_(files), path_(std::move(path)), status_(status) {}

  [[nodiscard]] FileStatus status() const override { return status_; }
  Result<void> read(std::uint64_t offset, std::span<std::uint8_t> into) override {
    if (into.empty()) return {};
    return outcome_of(files_.read(files_.context, to_abi(path_), offset, into.data(), into.size()));
  }

 private:
  wayside_file_system files_;
  std::string path_;
  FileStatus status_;
};

class EmbeddersFiles final : public FileSystem {
 public:
  explicit EmbeddersFiles(const wayside_file_system& files) : files_(files) {}

  FileStatus status(const std::string& path) override {
    wayside_file_status found{};
    files_.status(files_.context, to_abi(path), &found);
    return {file_type(found.type), found.size, found.version};
  }

  Result<std::vector<FolderEntry>> list(const std::string& folder) override {
    Result<std::vector<FolderEntry>> entries = std::vector<FolderEntry>();
    const char* cause = files_.list(files_.context, to_abi(folder), add, &entries);
    return cause != nullptr ? failed(cause) : entries;
  }

  Result<std::unique_ptr<OpenFile>> open(const std::string& path) override {
    const FileStatus found = status(path);
    if (found.type == FileType::missing) return Error{Status::not_found, "no such file"};
    if (found.type != FileType::file) return failed("it is not a regular file");
    return std::unique_ptr<OpenFile>(std::make_unique<EmbeddersFile>(files_, path, found));
  }

  Result<void> write(const std::string& path, std::span<const std::uint8_t> bytes) override {
    if (files_.write == nullptr) return FileSystem::write(path, bytes);
    return outcome_of(files_.write(files_.context, to_abi(path), bytes.data(), bytes.size()));
  }

 private:
  static void add(void* listing, wayside_string name, std::uint32_t type) noexcept {
    auto& entries = *static_cast<Result<std::vector<FolderEntry>>*>(listing);
    try {
      entries->push_back({std::string(host::read_text(name)), file_type(type)});
    } catch (...) {
      entries = host::current_error();
    }
  }

  wayside_file_system files_;
};

}  // namespace

std::shared_ptr<FileSystem> make_file_system(const wayside_file_system& files) {
  if (files.status == nullptr || files.list == nullptr || files.read == nullptr) {
    reject_argument("'files' needs the functions 'status', 'list' and 'read'");
  }
  return std::make_shared<EmbeddersFiles>(files);
}

}  // namespace wayside::c_api
