#include "gltf_values.hpp"

#include <cstring>

#include <draco/compression/decode.h>

namespace models {
namespace {

template <class Stored>
double component(const char* at, bool normalized) {
  Stored value{};
  std::memcpy(&value, at, sizeof value);
  if (!normalized || std::is_floating_point_v<Stored>) return value;
  return std::max(static_cast<double>(value) / std::numeric_limits<Stored>::max(), -1.0);
}

/// Where and how elements lie in a buffer view.
struct Layout {
  int view;
  std::size_t offset;
  int component_type;
  bool normalized;
  std::size_t width;
};

std::vector<double> read_view(const GltfFile& file, const Layout& layout, std::size_t count, const std::string& name) {
  const std::map<int, double (*)(const char*, bool)> readers{
      {TINYGLTF_COMPONENT_TYPE_BYTE, component<std::int8_t>},
      {TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, component<std::uint8_t>},
      {TINYGLTF_COMPONENT_TYPE_SHORT, component<std::int16_t>},
      {TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, component<std::uint16_t>},
      {TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, component<std::uint32_t>},
      {TINYGLTF_COMPONENT_TYPE_FLOAT, component<float>}};
  const auto reader = readers.find(layout.component_type);
  if (reader == readers.end()) fail(name + " has an unknown 'componentType'");
  const auto each = static_cast<std::size_t>(tinygltf::GetComponentSizeInBytes(static_cast<unsigned>(reader->first)));
  const std::size_t size = each * layout.width;

  const std::string_view bytes = file.view(layout.view);
  const std::size_t stated = item(file.model.bufferViews, layout.view, "bufferViews").byteStride;
  const std::size_t stride = stated == 0 ? size : stated;
  if (count == 0 || count > bytes.size() || stride < size || layout.offset > bytes.size() ||
      (count - 1) * stride + size > bytes.size() - layout.offset) {
    fail(name + " is empty, or does not fit its buffer view");
  }
  std::vector<double> numbers(count * layout.width);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const std::size_t at = layout.offset + i / layout.width * stride + i % layout.width * each;
    numbers[i] = reader->second(&bytes[at], layout.normalized);
  }
  return numbers;
}

std::size_t width_of(const tinygltf::Accessor& accessor, std::size_t least, const std::string& name) {
  const auto width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<unsigned>(accessor.type)));
  if (width < least || width > std::max<std::size_t>(least, 4)) fail(name + " has the wrong 'type' for its use");
  return width;
}

/// An accessor with no buffer view is all zeros, but for its sparse part. A few bytes could ask for gigabytes of them.
void check_backed(const GltfFile& file, const tinygltf::Accessor& accessor, const std::string& name) {
  constexpr std::uint64_t always_allowed = 65'536;
  if (accessor.bufferView >= 0 || accessor.count <= std::max(file.buffer_bytes, always_allowed)) return;
  fail(name + " has no 'bufferView', and more elements than the model's buffers have bytes");
}

}  // namespace

GltfValues read_accessor(const GltfFile& file, int index, std::size_t count, std::size_t least_width) {
  const tinygltf::Accessor& stored = item(file.model.accessors, index, "accessors");
  const std::string name = label("accessors", index);
  if (stored.count != count) {
    fail(name + " has " + std::to_string(stored.count) + " elements where " + std::to_string(count) + " are needed");
  }
  check_backed(file, stored, name);
  const std::size_t width = width_of(stored, least_width, name);
  Layout layout{stored.bufferView, stored.byteOffset, stored.componentType, stored.normalized, width};
  GltfValues values{layout.view < 0 ? std::vector<double>(count * width) : read_view(file, layout, count, name), width};
  if (!stored.sparse.isSparse) return values;

  const auto& [listed, given] = std::tie(stored.sparse.indices, stored.sparse.values);
  const auto changes = static_cast<std::size_t>(stored.sparse.count);
  if (changes > count) fail(name + " replaces more elements than it has");
  const auto places =
      read_view(file, {listed.bufferView, static_cast<std::size_t>(listed.byteOffset), listed.componentType, false, 1},
                changes, name);
  layout.view = given.bufferView;
  layout.offset = static_cast<std::size_t>(given.byteOffset);
  const std::vector<double> replacements = read_view(file, layout, changes, name);
  for (std::size_t i = 0; i < changes; ++i) {
    if (!is_index(places[i], count)) fail(name + " replaces an element that it lacks");
    std::copy_n(&replacements[i * width], width, &values.numbers[static_cast<std::size_t>(places[i]) * width]);
  }
  return values;
}

GltfPrimitive::GltfPrimitive(const GltfFile& file, const tinygltf::Primitive& stored, const ModelBuilder& builder)
    : file_(file),
      stored_(stored),
      compression_(extension(stored.extensions, "KHR_draco_mesh_compression")),
      vertices_(accessor("POSITION").count),
      corners_(has("indices") ? accessor("indices").count : vertices_) {
  builder.check_room(vertices_, stored.mode == TINYGLTF_MODE_TRIANGLES ? corners_ / 3 : corners_);
  if (!compression_.IsObject()) {
    check_backed(file, accessor("POSITION"), label("accessors", stored.attributes.at("POSITION")));
    return;
  }
  const int view = to_index(member(compression_, "bufferView"));
  const std::string_view packed = file.view(view);
  draco::DecoderBuffer buffer;
  buffer.Init(packed.data(), packed.size());
  auto mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!mesh.ok()) fail(label("bufferViews", view) + " holds damaged Draco data: " + mesh.status().error_msg_string());
  unpacked_ = std::move(mesh).value();
  vertices_ = unpacked_->num_points();
  builder.check_room(vertices_, unpacked_->num_faces());
}

const tinygltf::Accessor& GltfPrimitive::accessor(const std::string& attribute) const {
  return item(file_.model.accessors, stored_.attributes.at(attribute), "accessors");
}

GltfValues GltfPrimitive::read(const std::string& attribute, std::size_t least_width) const {
  const int id = to_index(member(member(compression_, "attributes"), attribute));
  if (id < 0) return read_accessor(file_, stored_.attributes.at(attribute), vertices_, least_width);

  draco::PointAttribute* packed = nullptr;
  const int number = unpacked_->GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id));
  if (number >= 0) packed = unpacked_->attribute(number);
  const std::size_t width = width_of(accessor(attribute), least_width, attribute);
  if (packed == nullptr || static_cast<std::size_t>(packed->num_components()) != width) {
    fail("the Draco data lacks its " + attribute);
  }
  packed->set_normalized(accessor(attribute).normalized);
  GltfValues values{std::vector<double>(vertices_ * width), width};
  for (std::uint32_t i = 0; i < vertices_; ++i) {
    const draco::AttributeValueIndex at = packed->mapped_index(draco::PointIndex(i));
    if (at.value() >= packed->size() || !packed->ConvertValue(at, &values.numbers[i * width])) {
      fail("the Draco data of " + attribute + " is damaged");
    }
  }
  return values;
}

std::vector<wayside::Triangle> GltfPrimitive::triangles() const {
  std::vector<wayside::Triangle> all;
  if (unpacked_) {
    for (draco::FaceIndex i(0); i < unpacked_->num_faces(); ++i) {
      const auto& [a, b, c] = unpacked_->face(i);
      all.push_back({a.value(), b.value(), c.value()});
    }
    return all;
  }
  if (corners_ < 3) return all;
  const GltfValues given =
      has("indices") ? read_accessor(file_, stored_.attributes.at("indices"), corners_, 1) : GltfValues();
  const auto corner = [&](std::size_t i) {
    const double index = given.numbers.empty() ? static_cast<double>(i) : given[i][0];
    return is_index(index, UINT32_MAX) ? static_cast<std::uint32_t>(index) : UINT32_MAX;
  };
  const bool is_strip = stored_.mode == TINYGLTF_MODE_TRIANGLE_STRIP;
  const bool is_fan = stored_.mode == TINYGLTF_MODE_TRIANGLE_FAN;
  for (std::size_t i = 0; i + 2 < corners_; i += is_strip || is_fan ? 1 : 3) {
    const std::size_t turned = is_strip ? i % 2 : 0;
    all.push_back({corner(is_fan ? 0 : i), corner(i + 1 + turned), corner(i + 2 - turned)});
  }
  return all;
}

}  // namespace models
