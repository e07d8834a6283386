#include "x_mesh.hpp"

#include <bit>

namespace models {
namespace {

using wayside::Color;
using wayside::Shading;
using wayside::Vec3f;
using wayside::Wrap;

Vec3f to_point(XNumbers::Values values, std::size_t index) {
  return wayside::to_float({values[3 * index], values[3 * index + 1], values[3 * index + 2]});
}

std::uint32_t to_word(double value) {
  return std::abs(value) <= UINT32_MAX ? static_cast<std::uint32_t>(static_cast<std::int64_t>(value)) : 0;
}

/// Direct3D's D3DDECLTYPE and D3DDECLUSAGE, as far as they are read.
enum class ElementType : std::uint32_t { packed_color = 4 };  // Those below it are one to four floats.
enum class ElementUsage : std::uint32_t { normal = 3, coordinates = 5, color = 10 };

/// The 32-bit words of each D3DDECLTYPE.
constexpr std::array<std::size_t, 18> element_words{1, 2, 3, 4, 1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 1, 1, 2, 0};

class XMesh {
 public:
  XMesh(IHost& host, const XBlock& block) : host_(host), block_(block) {}

  wayside::MeshData read(const ModelBuilder& builder, XMaterials& materials) {
    if (!read_shape(builder)) return {};
    check_repeated_lists();
    for (const XBlock& part : block_.blocks) {
      host_.check_cancelled().value();
      read_or_report(host_, "the mesh is loaded without it", [&] {
        if (part.type == "meshnormals") read_normals(part);
        if (part.type == "meshtexturecoords") read_coordinates(part);
        if (part.type == "meshvertexcolors") read_colors(part);
        if (part.type == "meshmateriallist") read_material_list(part);
        if (part.type == "decldata") read_elements(part);
      });
    }
    settle_normals();
    add_triangles(materials);
    return std::move(mesh_);
  }

 private:
  struct Face {
    std::span<std::uint32_t> corners;
    std::span<Vec3f> normals{};  ///< For each corner, or none.
    const XBlock* material = nullptr;
    Shading shading = Shading::smooth;
  };

  /// Whether it has a triangle.
  bool read_shape(const ModelBuilder& builder) {
    XNumbers numbers(block_);
    const auto points = numbers.list(3, "vertices");
    const std::size_t count = points.size() / 3;
    if (count == 0) return false;
    builder.check_room(count, 0, block_.place);
    if (std::ranges::any_of(points, [](double value) { return !(std::abs(value) < 1e38); })) {
      numbers.reject("a vertex of this mesh has a position that is not a finite number");
    }
    mesh_.positions.resize(count);
    for (std::size_t i = 0; i < count; ++i) mesh_.positions[i] = to_point(points, i);

    std::size_t triangles = 0;
    corners_.reserve(numbers.left());    // Faces point into it, so it must never move.
    faces_.reserve(numbers.left() / 4);  // As many as there would be triangles.
    for (std::size_t left = numbers.count("faces"); left > 0; --left) {
      const auto corners = numbers.list(1, "faces");
      if (corners.empty() && numbers.left() == 0) break;  // Simulators take an empty face for the end of the list.
      triangles += std::max<std::size_t>(corners.size(), 2) - 2;
      if (!std::ranges::all_of(corners, [&](double corner) { return is_index(corner, count); })) {
        numbers.reject("face " + std::to_string(faces_.size()) + " uses none of the " + std::to_string(count) +
                       " vertices for one of its corners");
      }
      for (const double corner : corners) corners_.push_back(static_cast<std::uint32_t>(corner));
      faces_.push_back({std::span(corners_).last(corners.size())});
    }
    numbers.finish();
    builder.check_room(count, triangles, block_.place);
    return triangles != 0;
  }

  /// However short such a list is, it goes over every face.
  void check_repeated_lists() const {
    constexpr std::ptrdiff_t most = 100;
    const auto is_list = [](const XBlock& part) {
      return part.type == "meshnormals" || part.type == "meshmateriallist";
    };
    if (std::ranges::count_if(block_.blocks, is_list) <= most) return;
    fail("this mesh has over " + std::to_string(most) + " lists of normals and materials", block_.place);
  }

  void read_normals(const XBlock& block) {
    XNumbers numbers(block);
    const auto directions = numbers.list(3, "normals");
    const std::size_t count = directions.size() / 3;
    if (count == 0) return;
    std::vector<XNumbers::Values> lists(std::min(numbers.count("faces"), faces_.size()));
    for (std::size_t i = 0; i < lists.size(); ++i) {
      lists[i] = numbers.list(1, "faces");
      if (lists[i].size() != faces_[i].corners.size()) {
        numbers.reject("the faces in this list of normals are not those of its mesh");
      }
    }
    numbers.finish();

    bool sound = true;
    corner_normals_.resize(corners_.size());
    for (std::size_t i = 0, done = 0; i < lists.size(); ++i) {
      faces_[i].normals = std::span(corner_normals_).subspan(done, lists[i].size());
      for (const double index : lists[i]) {
        corner_normals_[done++] = is_index(index, count) ? unit(to_point(directions, to_word(index))) : Vec3f();
        if (is_index(index, count) || !std::exchange(sound, false)) continue;
        host_.warn("face " + std::to_string(i) + " uses none of the " + std::to_string(count) +
                       " normals for one of its corners; such corners have their face's own",
                   block.place);
      }
    }
  }

  /// Simulators take a list that is shorter than the mesh's vertices, and leave the rest at 0.
  void read_coordinates(const XBlock& block) {
    XNumbers numbers(block);
    const auto given = numbers.list(2, "texture coordinates");
    numbers.finish();
    mesh_.uvs.resize(mesh_.positions.size());
    for (std::size_t i = 0; i < std::min(given.size() / 2, mesh_.uvs.size()); ++i) {
      mesh_.uvs[i] = {static_cast<float>(given[2 * i]), static_cast<float>(given[2 * i + 1])};
    }
  }

  void set_color(std::size_t vertex, const Color& color) {
    mesh_.colors.resize(mesh_.positions.size(), {1, 1, 1, 1});
    mesh_.colors[vertex] = color;
  }

  void read_colors(const XBlock& block) {
    XNumbers numbers(block);
    auto rest = numbers.list(5, "colours");
    numbers.finish();
    for (bool sound = true; !rest.empty(); rest = rest.subspan(5)) {
      if (is_index(rest[0], mesh_.positions.size())) {
        set_color(to_word(rest[0]), wayside::sdk::bounded_color(rest[1], rest[2], rest[3], rest[4]));
      } else if (std::exchange(sound, false)) {
        host_.warn("a colour in this list is for no vertex of its mesh; such colours are left out", block.place);
      }
    }
  }

  /// Faces past the end of the list have its last entry, as in Direct3D.
  void read_material_list(const XBlock& block) {
    XNumbers numbers(block);
    numbers.count("materials");
    const auto given = numbers.list(1, "faces");
    std::vector<const XBlock*> listed;
    for (const XBlock& each : block.blocks) {
      if (each.type == "material" || each.type.empty()) listed.push_back(&each);
    }
    bool sound = true;
    for (std::size_t i = 0; i < faces_.size() && !listed.empty(); ++i) {
      const double choice = given.empty() ? 0 : given[std::min(i, given.size() - 1)];
      faces_[i].material = is_index(choice, listed.size()) ? listed[to_word(choice)] : nullptr;
      sound = sound && faces_[i].material != nullptr;
    }
    if (!sound) host_.error("a face uses a material that this list lacks; it is plain white", block.place);
  }

  /// Elements of a type, a method, a usage and that usage's set, then the bits of each vertex's elements as words.
  void read_elements(const XBlock& block) {
    XNumbers numbers(block);
    const auto elements = numbers.list(4, "elements");
    const auto words = numbers.list(1, "data");
    std::vector<std::size_t> starts{0};
    for (std::size_t i = 0; i < elements.size(); i += 4) {
      if (!is_index(elements[i], element_words.size())) numbers.reject("an element of this block has an unknown type");
      starts.push_back(starts.back() + element_words[to_word(elements[i])]);
    }
    const std::size_t stride = starts.back();
    if (stride * mesh_.positions.size() > words.size()) numbers.reject("this block lacks the data of some vertices");
    for (std::size_t i = 0; i < elements.size() / 4; ++i) {
      const std::size_t size = starts[i + 1] - starts[i];
      if (size == 0 || elements[4 * i + 3] != 0) continue;
      for (std::size_t vertex = 0; vertex < mesh_.positions.size(); ++vertex) {
        set_element(vertex, static_cast<ElementType>(to_word(elements[4 * i])),
                    static_cast<ElementUsage>(to_word(elements[4 * i + 2])),
                    words.subspan(vertex * stride + starts[i], size), block.place);
      }
    }
  }

  void set_element(std::size_t vertex, ElementType type, ElementUsage usage, XNumbers::Values words,
                   const Location& place) {
    if (usage != ElementUsage::normal && usage != ElementUsage::coordinates && usage != ElementUsage::color) return;
    if (type > ElementType::packed_color) fail("an element of this block is packed in a way that is not read", place);
    std::array<float, 4> value{0, 0, 0, 1};
    std::ranges::transform(words, value.begin(), [](double word) { return std::bit_cast<float>(to_word(word)); });
    if (type == ElementType::packed_color) {
      const auto channel = [&](unsigned shift) { return static_cast<float>(to_word(words[0]) >> shift & 0xFFU) / 255; };
      value = {channel(16), channel(8), channel(0), channel(24)};
    }
    if (usage == ElementUsage::normal) {
      mesh_.normals.resize(mesh_.positions.size());
      mesh_.normals[vertex] = unit(Vec3f{value[0], value[1], value[2]});
    } else if (usage == ElementUsage::coordinates) {
      mesh_.uvs.resize(mesh_.positions.size());
      mesh_.uvs[vertex] = {value[0], value[1]};
    } else {
      set_color(vertex, wayside::sdk::bounded_color(value[0], value[1], value[2], value[3]));
    }
  }

  static bool alike(Vec3f a, Vec3f b) { return length(a - b) < 2e-3F; }

  /// Whether its normals only say which way it faces.
  [[nodiscard]] bool is_flat(const Face& face) const {
    const Vec3f normal = face.normals[0];
    if (!std::ranges::all_of(face.normals, [&](Vec3f each) { return alike(each, normal); })) return false;
    const auto point = [&](std::size_t i) { return mesh_.positions[face.corners[i]]; };
    for (std::size_t i = 2; i < face.corners.size() && normal != Vec3f(); ++i) {
      if (dot(unit(cross(point(i - 1) - point(0), point(i) - point(0)), normal), normal) < 0.999F) return false;
    }
    return true;
  }

  /// A vertex has one normal, and the first face to ask sets it. Flat faces ask last, because where they cannot have
  /// their way they can be shaded flat. Any other face gets a copy of the vertex.
  void settle_normals() {
    has_normal_.resize(mesh_.positions.size());
    for (const bool flat : {false, true}) {
      for (Face& face : faces_) {
        if (!face.normals.empty() && is_flat(face) == flat) settle_face(face, flat);
      }
    }
  }

  void settle_face(Face& face, bool flat) {
    mesh_.normals.resize(mesh_.positions.size());
    for (std::size_t i = 0; i < face.corners.size(); ++i) {
      std::uint32_t& vertex = face.corners[i];
      if (!has_normal_[vertex]) mesh_.normals[vertex] = face.normals[i];
      has_normal_[vertex] = true;
      if (alike(mesh_.normals[vertex], face.normals[i])) continue;
      if (flat) {
        face.shading = Shading::flat;
      } else {
        vertex = copy_vertex(vertex, face.normals[i]);
      }
    }
  }

  std::uint32_t copy_vertex(std::uint32_t vertex, Vec3f normal) {
    const auto next = static_cast<std::uint32_t>(mesh_.positions.size());
    const auto [copy, is_new] = copies_.try_emplace({vertex, normal.x, normal.y, normal.z}, next);
    if (is_new) {
      mesh_.positions.push_back(mesh_.positions[vertex]);
      mesh_.normals.push_back(normal);
      if (!mesh_.uvs.empty()) mesh_.uvs.push_back(mesh_.uvs[vertex]);
      if (!mesh_.colors.empty()) mesh_.colors.push_back(mesh_.colors[vertex]);
    }
    return copy->second;
  }

  /// A texture repeats along an axis only if a coordinate of its faces leaves 0 to 1 there.
  [[nodiscard]] Wrap wrap(const std::vector<const Face*>& faces, float wayside::Vec2f::* axis) const {
    const auto leaves = [&](std::uint32_t vertex) {
      return mesh_.uvs[vertex].*axis < 0 || mesh_.uvs[vertex].*axis > 1;
    };
    const auto tiles = [&](const Face* face) { return std::ranges::any_of(face->corners, leaves); };
    return !mesh_.uvs.empty() && std::ranges::any_of(faces, tiles) ? Wrap::repeat : Wrap::clamp;
  }

  /// Material by material, in the order of their first use.
  void add_triangles(XMaterials& materials) {
    std::map<const XBlock*, std::size_t> numbers;
    std::vector<std::vector<const Face*>> groups;
    for (const Face& face : faces_) {
      if (face.corners.size() < 3) continue;
      const std::size_t number = numbers.try_emplace(face.material, groups.size()).first->second;
      groups.resize(numbers.size());
      groups[number].push_back(&face);
    }
    for (std::vector<const Face*>& group : groups) {
      const std::uint32_t material =
          materials.add(group[0]->material, wrap(group, &wayside::Vec2f::x), wrap(group, &wayside::Vec2f::y));
      if (!std::ranges::is_sorted(group, {}, &Face::shading)) std::ranges::stable_sort(group, {}, &Face::shading);
      for (const Face* face : group) {
        for (std::size_t i = 2; i < face->corners.size(); ++i) {
          mesh_.add_triangle({face->corners[0], face->corners[i - 1], face->corners[i]}, material, face->shading);
        }
      }
    }
  }

  IHost& host_;
  const XBlock& block_;
  wayside::MeshData mesh_;
  std::vector<std::uint32_t> corners_;  // Of all faces, in their order.
  std::vector<Vec3f> corner_normals_;
  std::vector<Face> faces_;
  std::vector<bool> has_normal_;  // For each of the file's vertices.
  std::map<std::tuple<std::uint32_t, float, float, float>, std::uint32_t> copies_;
};

}  // namespace

wayside::MeshData read_x_mesh(IHost& host, const XBlock& block, const ModelBuilder& builder, XMaterials& materials) {
  return XMesh(host, block).read(builder, materials);
}

}  // namespace models
