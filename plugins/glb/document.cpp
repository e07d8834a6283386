#include "document.hpp"

#include <bit>
#include <map>
#include <sstream>

#include <tiny_gltf.h>

#include "nodes.hpp"

namespace glb {
namespace {

using wayside::Vec3d;
using wayside::Vec3f;

static_assert(std::endian::native == std::endian::little, "arrays are stored as they lie in memory");

constexpr std::string_view unlit_extension = "KHR_materials_unlit";

/// The length of the well-formed UTF-8 character that `text` starts with, or 0.
std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return 1;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  std::uint32_t code = lead & (0x7FU >> length);
  for (const char next : text.substr(1, length - 1)) {
    if (std::countl_one(static_cast<std::uint8_t>(next)) != 1) return 0;
    code = code << 6U | (static_cast<std::uint8_t>(next) & 0x3FU);
  }
  constexpr std::array<std::uint32_t, 3> least{0x80, 0x800, 0x10000};
  return code >= least[length - 2] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? length : 0;
}

/// JSON holds only Unicode, and a file's name can be any bytes.
std::string to_unicode(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    valid += length == 0 ? "\uFFFD" : text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return valid;
}

template <class T>
int append(std::vector<T>& list, T item) {
  list.push_back(std::move(item));
  return static_cast<int>(list.size() - 1);
}

/// The number of the item that `key` stands for. The first time, `fill` makes it.
template <class Key, class T, class Fill>
int intern(std::map<Key, int>& known, const Key& key, std::vector<T>& list, const Fill& fill) {
  if (const auto found = known.find(key); found != known.end()) return found->second;
  T item;
  fill(item);
  return known[key] = append(list, std::move(item));
}

int to_gltf(wayside::Wrap wrap) {
  if (wrap == wayside::Wrap::clamp) return TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
  return wrap == wayside::Wrap::mirror ? TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT : TINYGLTF_TEXTURE_WRAP_REPEAT;
}

template <class T>
std::string_view bytes_of(std::span<const T> elements) {
  return {reinterpret_cast<const char*>(elements.data()), elements.size_bytes()};
}

std::string word(std::size_t number) {
  const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(number));
  return {bytes.begin(), bytes.end()};
}

}  // namespace

struct Document::State {
  explicit State(wayside::v1::IHost& call) : host(call) {}

  wayside::v1::IHost& host;
  tinygltf::Model model;
  std::vector<unsigned char> buffer;
  Nodes nodes;
  std::multimap<std::size_t, int> views_by_hash;
  std::map<std::array<int, 3>, int> accessors;
  std::map<int, int> images;
  std::map<std::array<int, 2>, int> samplers;
  std::map<std::array<int, 2>, int> textures;
  std::map<Look, int> materials;
  std::map<std::vector<Part>, int> meshes;

  void check_size(std::uint64_t size) const {
    host.check_limit(wayside::Limit::file_bytes, size, "bytes of glTF").value();
    if (size > UINT32_MAX) throw wayside::Failure(wayside::failed("a .glb file cannot hold more than 4 GiB"));
  }

  /// `stride` is that of a vertex array, and otherwise 0.
  int add_view(std::string_view bytes, int target, std::size_t stride = 0) {
    const std::size_t hash = std::hash<std::string_view>()(bytes);
    for (auto [each, end] = views_by_hash.equal_range(hash); each != end; ++each) {
      const tinygltf::BufferView& view = model.bufferViews[static_cast<std::size_t>(each->second)];
      const auto stored = bytes_of<unsigned char>(buffer).substr(view.byteOffset, view.byteLength);
      if (view.target == target && view.byteStride == stride && stored == bytes) return each->second;
    }
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = (buffer.size() + 3) / 4 * 4;
    view.byteLength = bytes.size();
    view.byteStride = stride;
    view.target = target;
    check_size(view.byteOffset + view.byteLength);
    buffer.resize(view.byteOffset);
    buffer.insert(buffer.end(), bytes.begin(), bytes.end());
    return views_by_hash.emplace(hash, append(model.bufferViews, std::move(view)))->second;
  }

  int add_accessor(int view, int component_type, int type, std::size_t count) {
    return intern(accessors, {view, component_type, type}, model.accessors, [&](tinygltf::Accessor& accessor) {
      accessor.bufferView = view;
      accessor.componentType = component_type;
      accessor.type = type;
      accessor.count = count;
    });
  }

  template <class T>
  void add_attribute(Part& part, std::string_view name, const std::vector<T>& values) {
    if (values.empty()) return;
    constexpr int type = std::array{TINYGLTF_TYPE_VEC2, TINYGLTF_TYPE_VEC3, TINYGLTF_TYPE_VEC4}[sizeof(T) / 4 - 2];
    const int view = add_view(bytes_of<T>(values), TINYGLTF_TARGET_ARRAY_BUFFER, sizeof(T));
    part.attributes.emplace_back(name, add_accessor(view, TINYGLTF_COMPONENT_TYPE_FLOAT, type, values.size()));
  }

  void add_positions(Part& part, const std::vector<Vec3f>& positions) {
    add_attribute(part, "POSITION", positions);
    wayside::Box box;
    for (const Vec3f& position : positions) box.add(to_double(position));
    tinygltf::Accessor& accessor = model.accessors[static_cast<std::size_t>(part.attributes.back().second)];
    accessor.minValues = {box.min.x, box.min.y, box.min.z};
    accessor.maxValues = {box.max.x, box.max.y, box.max.z};
  }

  template <class Index>
  int add_indices(const std::vector<Index>& indices, int component_type) {
    const int view = add_view(bytes_of<Index>(indices), TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
    return add_accessor(view, component_type, TINYGLTF_TYPE_SCALAR, indices.size());
  }
};

Document::Document(wayside::v1::IHost& host) : state_(std::make_unique<State>(host)) {}

Document::~Document() = default;

int Document::add_image(std::string_view name, std::span<const std::uint8_t> png) {
  const int view = state_->add_view(bytes_of(png), 0);
  return intern(state_->images, view, state_->model.images, [&](tinygltf::Image& image) {
    image.name = to_unicode(name);
    image.mimeType = "image/png";
    image.bufferView = view;
  });
}

int Document::add_texture(int image, wayside::Wrap wrap_u, wayside::Wrap wrap_v) {
  const std::array wraps{to_gltf(wrap_u), to_gltf(wrap_v)};
  const int sampler = intern(state_->samplers, wraps, state_->model.samplers, [&](tinygltf::Sampler& made) {
    made.magFilter = TINYGLTF_TEXTURE_FILTER_LINEAR;
    made.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
    made.wrapS = wraps[0];
    made.wrapT = wraps[1];
  });
  return intern(state_->textures, {image, sampler}, state_->model.textures, [&](tinygltf::Texture& texture) {
    texture.source = image;
    texture.sampler = sampler;
  });
}

int Document::add_material(const Look& look) {
  return intern(state_->materials, look, state_->model.materials, [&](tinygltf::Material& material) {
    material.name = to_unicode(look.name);
    material.pbrMetallicRoughness.baseColorFactor.assign(look.color.begin(), look.color.end());
    material.pbrMetallicRoughness.baseColorTexture.index = look.texture.value_or(-1);
    material.pbrMetallicRoughness.metallicFactor = 0;
    material.emissiveFactor.assign(look.emissive.begin(), look.emissive.end());
    if (look.emissive != Look().emissive) material.emissiveTexture.index = look.texture.value_or(-1);
    material.occlusionTexture.index = look.light_map.value_or(-1);
    material.occlusionTexture.texCoord = 1;
    material.alphaMode = std::array{"OPAQUE", "MASK", "BLEND"}[static_cast<std::size_t>(look.alpha)];
    material.doubleSided = look.two_sided;
    if (look.unlit) {
      material.extensions.emplace(unlit_extension, tinygltf::Value(tinygltf::Value::Object()));
      state_->model.extensionsUsed = {std::string(unlit_extension)};
    }
  });
}

Part Document::add_part(const Primitive& primitive, int material) {
  Part part{.material = material};
  state_->add_positions(part, primitive.positions);
  state_->add_attribute(part, "NORMAL", primitive.normals);
  state_->add_attribute(part, "TEXCOORD_0", primitive.uvs);
  state_->add_attribute(part, "TEXCOORD_1", primitive.light_uvs);
  state_->add_attribute(part, "COLOR_0", primitive.colors);
  // glTF forbids the index 65535 in a 16-bit list, since some graphics libraries take it for a break.
  if (primitive.positions.size() <= UINT16_MAX) {
    const std::vector<std::uint16_t> narrow(primitive.indices.begin(), primitive.indices.end());
    part.indices = state_->add_indices(narrow, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
  } else {
    part.indices = state_->add_indices(primitive.indices, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
  }
  return part;
}

int Document::add_mesh(std::string_view name, const std::vector<Part>& parts) {
  return intern(state_->meshes, parts, state_->model.meshes, [&](tinygltf::Mesh& mesh) {
    mesh.name = to_unicode(name);
    for (const Part& part : parts) {
      tinygltf::Primitive& primitive = mesh.primitives.emplace_back();
      for (const auto& [attribute, accessor] : part.attributes) primitive.attributes.emplace(attribute, accessor);
      primitive.indices = part.indices;
      primitive.material = part.material;
      primitive.mode = TINYGLTF_MODE_TRIANGLES;
    }
  });
}

void Document::add_node(std::string_view name, int mesh, const Pose& pose) {
  state_->nodes.add(to_unicode(name), mesh, pose);
  state_->check_size(state_->buffer.size() + state_->nodes.text_size());
}

/// tinygltf writes all but the nodes and the buffer, of which it would make three copies.
wayside::Bytes Document::finish(std::string_view name, Vec3d origin) {
  tinygltf::Model& model = state_->model;
  model.asset.version = "2.0";
  model.asset.generator = "Wayside";
  tinygltf::TinyGLTF writer;
  writer.SetImageWriter(nullptr, nullptr);
  std::ostringstream stream;
  if (!writer.WriteGltfSceneToStream(&model, stream, false, false) || !stream) {
    throw wayside::Failure(wayside::failed("the glTF file could not be put together in memory"));
  }
  std::vector<unsigned char>& buffer = state_->buffer;
  buffer.resize((buffer.size() + 3) / 4 * 4);
  const std::string scene = state_->nodes.finish(name.empty() ? "scene" : to_unicode(name), origin);
  std::string rest = std::move(stream).str().substr(1);
  if (!buffer.empty()) rest.insert(0, R"("buffers":[{"byteLength":)" + std::to_string(buffer.size()) + "}],");
  while ((1 + scene.size() + rest.size()) % 4 != 0) rest += ' ';

  const std::size_t text_size = 1 + scene.size() + rest.size();
  if (!buffer.empty()) rest.append(word(buffer.size())).append("BIN").push_back('\0');
  const std::size_t size = 20 + 1 + scene.size() + rest.size() + buffer.size();
  state_->check_size(size);
  const std::string header = "glTF" + word(2) + word(size) + word(text_size) + "JSON{";
  const wayside::Allocation file = *state_->host.allocate(size);
  auto into = file.data.begin();
  for (const std::string_view piece :
       std::array<std::string_view, 4>{header, scene, rest, bytes_of<unsigned char>(buffer)}) {
    into = std::copy(piece.begin(), piece.end(), into);
  }
  return file.owner;
}

}  // namespace glb
