#include "importer.hpp"

#include <map>

#include <assimp/BaseImporter.h>
#include <assimp/IOStream.hpp>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>

#include <wayside/sdk/text_file.hpp>

#include "uri.hpp"
#include "x_screening.hpp"

namespace models {
namespace {

class MemoryStream final : public Assimp::IOStream {
 public:
  explicit MemoryStream(wayside::Bytes file) : file_(std::move(file)), bytes_(file_.chars()) {}

  std::size_t Read(void* into, std::size_t size, std::size_t count) override {
    if (size == 0) return 0;
    count = std::min(count, (bytes_.size() - at_) / size);
    at_ += bytes_.copy(static_cast<char*>(into), count * size, at_);
    return count;
  }
  aiReturn Seek(std::size_t offset, aiOrigin origin) override {
    const std::size_t to = offset + (origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? at_ : bytes_.size());
    if (to > bytes_.size()) return aiReturn_FAILURE;
    at_ = to;
    return aiReturn_SUCCESS;
  }
  [[nodiscard]] std::size_t Tell() const override { return at_; }
  [[nodiscard]] std::size_t FileSize() const override { return bytes_.size(); }
  std::size_t Write(const void* /*from*/, std::size_t /*size*/, std::size_t /*count*/) override { return 0; }
  void Flush() override {}

 private:
  wayside::Bytes file_;
  std::string_view bytes_;
  std::size_t at_ = 0;
};

/// One import's view of the files. The model has a bare name, so what it refers to is relative to its source.
struct Job {
  wayside::v1::IHost* host = nullptr;
  std::string name;
  std::string_view encoding;
  wayside::Bytes model;
  /// By bare name, since assimp tries each file in several folders. No error once one try has succeeded.
  std::map<std::string, std::optional<wayside::Error>> companions;
};

/// assimp's text readers know only UTF-8 with no byte order mark, and its OBJ reader loses indented lines.
wayside::Result<wayside::Bytes> read_as_plain_text(const Job& job, std::string_view path) {
  const auto file = wayside::sdk::read_text(*job.host, path, {job.encoding});
  if (!file) return file.error();
  std::string plain;
  for (const wayside::sdk::Line& line : wayside::sdk::Lines(file->text)) {
    plain.append(wayside::sdk::trim(line.text)).push_back('\n');
  }
  return wayside::make_bytes(*job.host, plain);
}

class HostFiles final : public Assimp::IOSystem {
 public:
  explicit HostFiles(Job& job) : job_(job) {}

  bool Exists(const char* path) const override { return path == job_.name || job_.host->find(path); }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }

  Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
    if (path == job_.name) return new MemoryStream(job_.model);
    const std::string real = job_.host->find(path) ? path : without_percent_escapes(path);
    const auto file = wayside::has_extension(real, "mtl") ? read_as_plain_text(job_, real) : job_.host->read(real);
    const std::string name(wayside::file_name(real));
    if (!file) {
      job_.companions.try_emplace(name, file.error());
      return nullptr;
    }
    job_.companions[name].reset();
    return new MemoryStream(*file);
  }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  bool CreateDirectory(const std::string& /*path*/) override { return false; }
  bool ChangeDirectory(const std::string& /*path*/) override { return false; }
  bool DeleteFile(const std::string& /*path*/) override { return false; }

 private:
  Job& job_;
};

std::string name_for(std::string_view source, const Format& format) {
  const std::string_view name = wayside::file_name(source);
  return std::string(name.substr(0, name.rfind('.'))) + "." + format.extension;
}

wayside::Bytes prepare(const Job& job, const wayside::Request& request, const Format& format) {
  wayside::v1::IHost& host = *job.host;
  if (format.is_directx()) return *wayside::make_bytes(host, screen_x(host, read_x_blocks(host, request)));
  if (format.is_text()) return *read_as_plain_text(job, request.source);
  return *host.read(request.source);
}

/// assimp tells only its process-wide log that it went on without a file.
void report_missing(const Job& job) {
  for (const auto& [name, error] : job.companions) {
    if (!error || name.empty()) continue;
    job.host->error(
        "the file " + wayside::sdk::quote(name) + ", which the model needs, " +
        (error->status == wayside::Status::not_found ? "is not found" : "cannot be read: " + error->message));
  }
}

/// Where a name leaves it in doubt, assimp tries every reader that it has, and some of those crash on a damaged file.
void remove_other_readers(Assimp::Importer& assimp) {
  for (std::size_t i = assimp.GetImporterCount(); i-- > 0;) {
    const auto extensions = wayside::sdk::split(assimp.GetImporterInfo(i)->mFileExtensions, ' ');
    if (std::any_of(extensions.begin(), extensions.end(), Format::is_known)) continue;
    const std::unique_ptr<Assimp::BaseImporter> reader(assimp.GetImporter(i));
    assimp.UnregisterLoader(reader.get());
  }
}

}  // namespace

struct Importer::State {
  Job job;
  Assimp::Importer assimp;
};

Importer::Importer() : state_(std::make_unique<State>()) {
  remove_other_readers(state_->assimp);
  state_->assimp.SetIOHandler(new HostFiles(state_->job));  // The importer owns it.
  state_->assimp.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
}

Importer::~Importer() = default;

Importer::Scene Importer::import(wayside::v1::IHost& host, const wayside::Request& request, const Format& format) {
  Assimp::Importer& assimp = state_->assimp;
  Job& job = state_->job;
  job = {&host, name_for(request.source, format), request.parameters.text("encoding")};
  job.model = prepare(job, request, format);
  // A .x file has been screened already, and simulators draw its polygons as fans.
  const unsigned steps =
      format.is_directx() ? 0U : aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GlobalScale;
  Scene scene(assimp.ReadFile(job.name, steps), [&assimp](const aiScene*) { assimp.FreeScene(); });
  job.model = {};
  host.check_cancelled().value();
  report_missing(job);
  if (!scene) {
    throw wayside::Failure(wayside::failed("it cannot be read as a ." + format.extension +
                                           " model: " + std::string(wayside::sdk::trim(assimp.GetErrorString()))));
  }
  return scene;
}

}  // namespace models
