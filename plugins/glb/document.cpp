#include "document.hpp"

#include <bit>
#include <map>

#include "json_text.hpp"

namespace glb {
namespace {

using wayside::Vec3d;
using wayside::Vec3f;

static_assert(std::endian::native == std::endian::little, "arrays are stored as they lie in memory");

constexpr std::string_view unlit_extension = "KHR_materials_unlit";

// glTF takes these numbers from OpenGL.
namespace gl {
constexpr int unsigned_short = 5123;
constexpr int unsigned_int = 5125;
constexpr int single_float = 5126;
constexpr int linear = 9729;
constexpr int linear_mipmap_linear = 9987;
constexpr int repeat = 10497;
constexpr int clamp_to_edge = 33071;
constexpr int mirrored_repeat = 33648;
constexpr int array_buffer = 34962;
constexpr int element_array_buffer = 34963;
}  // namespace gl

int to_gltf(wayside::Wrap wrap) {
  if (wrap == wayside::Wrap::clamp) return gl::clamp_to_edge;
  return wrap == wayside::Wrap::mirror ? gl::mirrored_repeat : gl::repeat;
}

template <class T>
std::string_view bytes_of(std::span<const T> elements) {
  return {reinterpret_cast<const char*>(elements.data()), elements.size_bytes()};
}

std::string word(std::size_t number) {
  const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(number));
  return {bytes.begin(), bytes.end()};
}

std::array<double, 3> numbers_of(Vec3d v) { return {v.x, v.y, v.z}; }

Members texture_use(int texture) { return Members().integer("index", texture); }

}  // namespace

struct Document::State {
  explicit State(wayside::v1::IHost& call) : host(call) {}

  wayside::v1::IHost& host;
  std::string buffer;
  std::multimap<std::size_t, std::size_t> offsets_by_hash;
  DistinctItems views, accessors, images, samplers, textures, materials, meshes;
  Items nodes;
  Items top_nodes;  // The indices of those that have no parent.
  bool has_unlit = false;

  void check_size(std::uint64_t size) const {
    host.check_limit(wayside::Limit::file_bytes, size, "bytes of glTF").value();
    if (size > UINT32_MAX) throw wayside::Failure(wayside::failed("a .glb file cannot hold more than 4 GiB"));
  }

  /// Gives where the bytes lie in the buffer. `use` tells apart equal bytes that need views of their own.
  std::size_t store(std::string_view bytes, std::string_view use) {
    const std::size_t hash = std::hash<std::string_view>()(bytes) ^ std::hash<std::string_view>()(use);
    for (auto [each, end] = offsets_by_hash.equal_range(hash); each != end; ++each) {
      if (std::string_view(buffer).substr(each->second, bytes.size()) == bytes) return each->second;
    }
    const std::size_t offset = buffer.size();
    const std::size_t padding = (4 - bytes.size() % 4) % 4;
    check_size(offset + bytes.size() + padding);
    buffer.append(bytes).append(padding, '\0');
    return offsets_by_hash.emplace(hash, offset)->second;
  }

  /// `view` has the members that say what the bytes are for.
  int add_view(std::string_view bytes, Members view) {
    const std::size_t offset = store(bytes, view.json());
    return views.add(view.integer("buffer", 0).integer("byteOffset", offset).integer("byteLength", bytes.size()));
  }

  template <class T>
  int add_accessor(const std::vector<T>& values, const Members& view, int component_type, Members accessor) {
    accessor.integer("bufferView", add_view(bytes_of<T>(values), view)).integer("componentType", component_type);
    return accessors.add(accessor.integer("count", values.size()));
  }

  template <class T>
  void add_attribute(Part& part, std::string_view name, const std::vector<T>& values, Members accessor = {}) {
    if (values.empty()) return;
    const Members view = Members().integer("target", gl::array_buffer).integer("byteStride", sizeof(T));
    accessor.text("type", "VEC" + std::to_string(sizeof(T) / 4));
    part.attributes.emplace_back(name, add_accessor(values, view, gl::single_float, std::move(accessor)));
  }

  template <class Index>
  int add_indices(const std::vector<Index>& indices, int component_type) {
    return add_accessor(indices, Members().integer("target", gl::element_array_buffer), component_type,
                        Members().text("type", "SCALAR"));
  }

  int add_node(Members node, std::string_view name, const Pose& pose) {
    if (!name.empty()) node.text("name", name);
    if (pose.translation != Vec3d()) node.numbers("translation", numbers_of(pose.translation));
    if (pose.rotation != no_turn) node.numbers("rotation", pose.rotation);
    if (pose.scale != Vec3d{1, 1, 1}) node.numbers("scale", numbers_of(pose.scale));
    return nodes.add(node.json());
  }

  /// The root object's members that are no long lists.
  Members header(std::string_view name, Vec3d origin) {
    Members scene;
    scene.text("name", name.empty() ? "scene" : name);
    if (!nodes.empty() && origin != Vec3d()) {
      const Members root = Members().raw("children", std::exchange(top_nodes, {}).json());
      top_nodes.add(std::to_string(add_node(root, "origin", {origin})));
    }
    if (!nodes.empty()) scene.raw("nodes", top_nodes.json());

    Members root;
    root.object("asset", Members().text("generator", "Wayside").text("version", "2.0"));
    root.integer("scene", 0).raw("scenes", '[' + scene.json() + ']');
    if (has_unlit) root.raw("extensionsUsed", "[\"" + std::string(unlit_extension) + "\"]");
    if (!buffer.empty()) root.raw("buffers", '[' + Members().integer("byteLength", buffer.size()).json() + ']');
    return root;
  }
};

Document::Document(wayside::v1::IHost& host) : state_(std::make_unique<State>(host)) {}

Document::~Document() = default;

int Document::add_image(std::string_view name, std::span<const std::uint8_t> png) {
  const int view = state_->add_view(bytes_of(png), {});
  return state_->images.add(Members().integer("bufferView", view).text("mimeType", "image/png"), name);
}

int Document::add_texture(int image, wayside::Wrap wrap_u, wayside::Wrap wrap_v) {
  Members sampler;
  sampler.integer("magFilter", gl::linear).integer("minFilter", gl::linear_mipmap_linear);
  sampler.integer("wrapS", to_gltf(wrap_u)).integer("wrapT", to_gltf(wrap_v));
  return state_->textures.add(Members().integer("sampler", state_->samplers.add(sampler)).integer("source", image));
}

int Document::add_material(const Look& look) {
  Members surface;
  if (look.color != Look().color) surface.numbers("baseColorFactor", look.color);
  if (look.texture) surface.object("baseColorTexture", texture_use(*look.texture));
  Members material;
  if (!look.name.empty()) material.text("name", look.name);
  material.object("pbrMetallicRoughness", surface.integer("metallicFactor", 0));
  if (look.emissive != Look().emissive) {
    material.numbers("emissiveFactor", look.emissive);
    if (look.texture) material.object("emissiveTexture", texture_use(*look.texture));
  }
  if (look.light_map) material.object("occlusionTexture", texture_use(*look.light_map).integer("texCoord", 1));
  if (look.alpha != AlphaMode::opaque) material.text("alphaMode", look.alpha == AlphaMode::mask ? "MASK" : "BLEND");
  if (look.two_sided) material.raw("doubleSided", "true");
  if (look.unlit) {
    material.object("extensions", Members().object(unlit_extension, {}));
    state_->has_unlit = true;
  }
  return state_->materials.add(std::move(material));
}

Part Document::add_part(const Primitive& primitive, int material) {
  wayside::Box box;
  for (const Vec3f& position : primitive.positions) box.add(to_double(position));
  Part part{.material = material};
  state_->add_attribute(part, "POSITION", primitive.positions,
                        Members().numbers("min", numbers_of(box.min)).numbers("max", numbers_of(box.max)));
  state_->add_attribute(part, "NORMAL", primitive.normals);
  state_->add_attribute(part, "TEXCOORD_0", primitive.uvs);
  state_->add_attribute(part, "TEXCOORD_1", primitive.light_uvs);
  state_->add_attribute(part, "COLOR_0", primitive.colors);
  // glTF forbids the index 65535 in a 16-bit list, since some graphics libraries take it for a break.
  if (primitive.positions.size() <= UINT16_MAX) {
    const std::vector<std::uint16_t> narrow(primitive.indices.begin(), primitive.indices.end());
    part.indices = state_->add_indices(narrow, gl::unsigned_short);
  } else {
    part.indices = state_->add_indices(primitive.indices, gl::unsigned_int);
  }
  return part;
}

int Document::add_mesh(std::string_view name, const std::vector<Part>& parts) {
  constexpr int triangles = 4;
  Items primitives;
  for (const Part& part : parts) {
    Members attributes;
    for (const auto& [attribute, accessor] : part.attributes) attributes.integer(attribute, accessor);
    Members primitive;
    primitive.object("attributes", attributes).integer("indices", part.indices).integer("material", part.material);
    primitives.add(primitive.integer("mode", triangles).json());
  }
  return state_->meshes.add(Members().raw("primitives", primitives.json()), name);
}

void Document::add_node(std::string_view name, int mesh, const Pose& pose) {
  Members node = Members().integer("mesh", mesh);
  if (pose.inner_rotation) {
    const int inner = state_->add_node(node, {}, {.rotation = *pose.inner_rotation});
    node = Members().raw("children", '[' + std::to_string(inner) + ']');
  }
  state_->top_nodes.add(std::to_string(state_->add_node(std::move(node), name, pose)));
  state_->check_size(state_->buffer.size() + state_->nodes.text().size() + state_->top_nodes.text().size());
}

/// The long lists and the buffer are copied once, straight into the file.
wayside::Bytes Document::finish(std::string_view name, Vec3d origin) {
  State& state = *state_;
  std::string opening = state.header(name, origin).json();
  opening.pop_back();
  std::vector<std::string_view> pieces{opening};
  const auto add_list = [&](std::string_view key, const Items& list) {
    if (!list.empty()) pieces.insert(pieces.end(), {",\"", key, "\":[", list.text(), "]"});
  };
  add_list("nodes", state.nodes);
  add_list("meshes", state.meshes.items());
  add_list("materials", state.materials.items());
  add_list("textures", state.textures.items());
  add_list("samplers", state.samplers.items());
  add_list("images", state.images.items());
  add_list("accessors", state.accessors.items());
  add_list("bufferViews", state.views.items());
  pieces.emplace_back("}");

  const auto size_so_far = [&] {
    std::size_t size = 0;
    for (const std::string_view piece : pieces) size += piece.size();
    return size;
  };
  pieces.emplace_back("   ", (4 - size_so_far() % 4) % 4);
  const std::size_t text_size = size_so_far();
  const std::string buffer_header = word(state.buffer.size()) + "BIN" + '\0';
  if (!state.buffer.empty()) pieces.insert(pieces.end(), {buffer_header, state.buffer});
  constexpr std::size_t header_size = 20;
  const std::size_t size = header_size + size_so_far();
  state.check_size(size);
  const std::string header = "glTF" + word(2) + word(size) + word(text_size) + "JSON";

  const wayside::Allocation file = *state.host.allocate(size);
  auto into = std::copy(header.begin(), header.end(), file.data.begin());
  for (const std::string_view piece : pieces) into = std::copy(piece.begin(), piece.end(), into);
  return file.owner;
}

}  // namespace glb
