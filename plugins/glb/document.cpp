#include "document.hpp"

#include <bit>
#include <set>

#include "buffer.hpp"
#include "json_text.hpp"
#include "names.hpp"

namespace glb {
namespace {

using wayside::Vec3d;
using wayside::Vec3f;

static_assert(std::endian::native == std::endian::little, "arrays are stored as they lie in memory");

constexpr std::string_view unlit_extension = "KHR_materials_unlit";
constexpr std::string_view instancing_extension = "EXT_mesh_gpu_instancing";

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

std::string list_of(const std::vector<int>& indices) {
  Items list;
  for (const int index : indices) list.add(std::to_string(index));
  return list.json();
}

std::string in_quotes(std::string_view word) { return '"' + std::string(word) + '"'; }

}  // namespace

struct Document::State {
  explicit State(wayside::v1::IHost& call) : host(call) {}

  struct Animation {
    std::string name;
    DistinctItems samplers;
    Items channels;
  };

  wayside::v1::IHost& host;
  Buffer buffer;
  DistinctItems views, accessors, images, samplers, textures, materials, meshes;
  Items nodes;
  std::vector<Animation> animations;
  Names animation_names;
  std::set<std::string_view> extensions;

  void check_size(std::uint64_t size) const {
    host.check_limit(wayside::Limit::file_bytes, size, "bytes of glTF").value();
    if (size > UINT32_MAX) throw wayside::Failure(wayside::failed("a .glb file cannot hold more than 4 GiB"));
  }

  /// `view` has the members that say what the bytes are for.
  int add_view(std::string_view bytes, Members view) {
    const std::size_t offset = buffer.store(bytes, view.json());
    check_size(buffer.size());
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

  /// An accessor with one property of each pose.
  int add_property(std::span<const Pose> poses, Property property) {
    std::vector<float> values;
    const auto append = [&](std::span<const double> numbers) {
      for (const double number : numbers) {
        if (!(std::abs(number) <= std::numeric_limits<float>::max())) {
          throw wayside::Failure(wayside::failed("an instance or a moving part is too far away or too large"));
        }
        values.push_back(static_cast<float>(number));
      }
    };
    for (const Pose& pose : poses) {
      if (property == Property::rotation) {
        append(pose.rotation);
      } else {
        append(numbers_of(property == Property::scale ? pose.scale : pose.translation));
      }
    }
    Members accessor = Members().text("type", property == Property::rotation ? "VEC4" : "VEC3");
    accessor.integer("bufferView", add_view(bytes_of<float>(values), {})).integer("componentType", gl::single_float);
    return accessors.add(accessor.integer("count", poses.size()));
  }

  int add_node(Members node, std::string_view name, const Pose& pose) {
    check_size(buffer.size() + nodes.text().size());
    node.text("name", name);
    if (pose.translation != Vec3d()) node.numbers("translation", numbers_of(pose.translation));
    if (pose.rotation != no_turn) node.numbers("rotation", pose.rotation);
    if (pose.scale != Vec3d{1, 1, 1}) node.numbers("scale", numbers_of(pose.scale));
    return nodes.add(node.json());
  }

  /// The root object's members that are no long lists.
  [[nodiscard]] Members header(std::string_view name, const std::vector<int>& roots) const {
    Members scene;
    scene.text("name", name.empty() ? "scene" : name);
    if (!roots.empty()) scene.raw("nodes", list_of(roots));

    Members root;
    root.object("asset", Members().text("generator", "Wayside").text("version", "2.0"));
    root.integer("scene", 0).raw("scenes", '[' + scene.json() + ']');
    Items used;
    for (const std::string_view extension : extensions) used.add(in_quotes(extension));
    if (!used.empty()) root.raw("extensionsUsed", used.json());
    // A program that ignored it would show one tree of a forest, and say nothing.
    if (extensions.contains(instancing_extension)) {
      root.raw("extensionsRequired", '[' + in_quotes(instancing_extension) + ']');
    }
    if (buffer.size() > 0) root.raw("buffers", '[' + Members().integer("byteLength", buffer.size()).json() + ']');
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
    state_->extensions.insert(unlit_extension);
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

int Document::add_node(const Node& node) {
  Members holder;
  if (node.mesh) holder.integer("mesh", *node.mesh);
  if (!node.children.empty()) holder.raw("children", list_of(node.children));
  if (node.pose.inner_rotation) {
    const int inner = state_->add_node(holder, node.name, {.rotation = *node.pose.inner_rotation});
    holder = Members().raw("children", list_of({inner}));
  }
  return state_->add_node(std::move(holder), node.name, node.pose);
}

int Document::add_instances(std::string_view name, int mesh, std::span<const Pose> poses) {
  Members attributes = Members().integer("TRANSLATION", state_->add_property(poses, Property::translation));
  if (std::ranges::any_of(poses, [](const Pose& pose) { return pose.rotation != no_turn; })) {
    attributes.integer("ROTATION", state_->add_property(poses, Property::rotation));
  }
  if (std::ranges::any_of(poses, [](const Pose& pose) { return pose.scale != Pose().scale; })) {
    attributes.integer("SCALE", state_->add_property(poses, Property::scale));
  }
  state_->extensions.insert(instancing_extension);
  const Members extensions = Members().object(instancing_extension, Members().object("attributes", attributes));
  return state_->add_node(Members().integer("mesh", mesh).object("extensions", extensions), name, {});
}

int Document::add_animation(std::string_view name) {
  state_->animations.push_back({state_->animation_names.unique(name)});
  return static_cast<int>(state_->animations.size() - 1);
}

Sampler Document::add_sampler(int animation, const KeyFrames& frames) {
  Members times = Members().text("type", "SCALAR");
  times.numbers("min", std::array<double, 1>{frames.times.front()});
  times.numbers("max", std::array<double, 1>{frames.times.back()});
  Members sampler = Members().integer("input", state_->add_accessor(frames.times, {}, gl::single_float, times));
  sampler.integer("output", state_->add_property(frames.poses, frames.property));
  sampler.text("interpolation", frames.steps ? "STEP" : "LINEAR");
  return {animation, state_->animations[static_cast<std::size_t>(animation)].samplers.add(sampler), frames.property};
}

void Document::add_channel(const Sampler& sampler, int node) {
  constexpr std::array paths{"translation", "rotation", "scale"};
  const Members target =
      Members().integer("node", node).text("path", paths[static_cast<std::size_t>(sampler.property)]);
  state_->animations[static_cast<std::size_t>(sampler.animation)].channels.add(
      Members().integer("sampler", sampler.index).object("target", target).json());
}

/// The long lists and the buffer are copied once, straight into the file.
wayside::Bytes Document::finish(std::string_view name, const std::vector<int>& roots) {
  State& state = *state_;
  Items animations;
  for (const auto& [title, samplers, channels] : std::exchange(state.animations, {})) {
    animations.add(
        Members().text("name", title).raw("samplers", samplers.items().json()).raw("channels", channels.json()).json());
  }
  std::string opening = state.header(name, roots).json();
  opening.pop_back();
  std::vector<std::string_view> pieces{opening};
  const auto add_list = [&](std::string_view key, const Items& list) {
    if (!list.empty()) pieces.insert(pieces.end(), {",\"", key, "\":[", list.text(), "]"});
  };
  add_list("nodes", state.nodes);
  add_list("animations", animations);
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
  if (state.buffer.size() > 0) pieces.emplace_back(buffer_header);
  constexpr std::size_t header_size = 20;
  const std::size_t size = header_size + size_so_far() + state.buffer.size();
  state.check_size(size);
  const std::string header = "glTF" + word(2) + word(size) + word(text_size) + "JSON";

  const wayside::Allocation file = *state.host.allocate(size);
  auto into = std::copy(header.begin(), header.end(), file.data.begin());
  for (const std::string_view piece : pieces) into = std::copy(piece.begin(), piece.end(), into);
  state.buffer.move_into(file.data.last(state.buffer.size()));
  return file.owner;
}

}  // namespace glb
