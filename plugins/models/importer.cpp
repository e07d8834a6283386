#include "importer.hpp"

#include <map>

#include <assimp/BaseImporter.h>
#include <assimp/IOStream.hpp>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <wayside/sdk/text.hpp>

#include "byte_reader.hpp"
#include "uri.hpp"

namespace models {

/// One import's view of the files. The model has a bare name, so what it refers to is relative to its source.
struct Job {
  wayside::v1::IHost* host = nullptr;
  std::string name;
  Screened model;
  /// By bare name, since assimp tries each file in several folders. No error once one try has succeeded.
  std::map<std::string, std::optional<wayside::Error>> companions;
};

namespace {

class MemoryStream final : public Assimp::IOStream {
 public:
  explicit MemoryStream(std::string_view bytes) : bytes_(bytes) {}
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

class HostFiles final : public Assimp::IOSystem {
 public:
  explicit HostFiles(Job& job) : job_(job) {}

  bool Exists(const char* path) const override { return path == job_.name || job_.host->find(path); }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }

  Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
    if (path == job_.name) return new MemoryStream(job_.model.file);
    if (path == material_library) return new MemoryStream(job_.model.materials);
    const std::string real = job_.host->find(path) ? path : without_percent_escapes(path);
    const auto file = job_.host->read(real);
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
  return std::string(name.substr(0, name.rfind('.'))) + "." + std::string(format.extension);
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
    const aiImporterDesc& about = *assimp.GetImporterInfo(i);
    const auto extensions = wayside::sdk::split(about.mFileExtensions, ' ');
    const bool is_gltf_1 = std::string_view(about.mName) == "glTF Importer";
    if (!is_gltf_1 && std::any_of(extensions.begin(), extensions.end(), Format::named)) continue;
    const std::unique_ptr<Assimp::BaseImporter> reader(assimp.GetImporter(i));
    assimp.UnregisterLoader(reader.get());
  }
}

/// Cutting a polygon into triangles takes time by the square of its corners.
constexpr unsigned most_corners = 4096;

void check_faces(const Job& job, const aiScene& scene) {
  std::uint64_t count = 0;
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    count += mesh->mNumFaces;
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
      if (face.mNumIndices <= most_corners) continue;
      fail("a face has " + std::to_string(face.mNumIndices) + " corners, and at most " + std::to_string(most_corners) +
           " are read; export the model as triangles");
    }
  }
  if (count < job.model.triangles.value_or(0)) {
    job.host->error(std::to_string(*job.model.triangles - count) +
                    " triangles use vertices that their mesh lacks; they are left out");
  }
}

}  // namespace

struct Importer::State {
  State() {
    remove_other_readers(assimp);
    assimp.SetIOHandler(new HostFiles(job));  // The importer owns it.
    assimp.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    for (const char* unused : {AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
                               AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_FBX_READ_WEIGHTS}) {
      assimp.SetPropertyBool(unused, false);
    }
  }

  Job job;
  Assimp::Importer assimp;
};

Importer::Importer() = default;
Importer::~Importer() = default;

Importer::Scene Importer::import(wayside::v1::IHost& host, const wayside::Request& request, const Format& format) {
  if (!state_) state_ = std::make_unique<State>();
  Assimp::Importer& assimp = state_->assimp;
  Job& job = state_->job;
  job = {&host, name_for(request.source, format), format.screen(host, request)};
  // A .x file has been screened throughout, and simulators draw its polygons as fans.
  Scene scene(assimp.ReadFile(job.name, format.is_directx() ? 0U : aiProcess_ValidateDataStructure),
              [&assimp](const aiScene*) { assimp.FreeScene(); });
  std::string().swap(job.model.file);
  report_missing(job);
  if (scene && !format.is_directx()) {
    check_faces(job, *scene);
    host.check_cancelled().value();
    if (assimp.ApplyPostProcessing(aiProcess_Triangulate) == nullptr) scene.reset();
  }
  if (scene) return scene;
  const std::string cause = wayside::sdk::name_to_utf8(wayside::sdk::trim(assimp.GetErrorString()));
  state_.reset();  // A reader that gave up keeps parts of that scene, and frees them twice if it is used again.
  fail("it cannot be read as a ." + std::string(format.extension) + " model: " + cause);
}

}  // namespace models
