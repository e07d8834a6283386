// DirectX frames and meshes, as text. assimp refuses punctuation that simulators accept.
#include <charconv>
#include <map>

#include <wayside/sdk/text.hpp>

#include "screening.hpp"
#include "x_blocks.hpp"

namespace models {
namespace {

using Values = std::span<const double>;

/// Takes a block's numbers in turn. Each `what` is a plural.
class Numbers {
 public:
  explicit Numbers(const XBlock& block) : block_(block), rest_(block.numbers) {
    if (block.stray) {
      throw wayside::Failure(
          wayside::failed(wayside::sdk::quote(*block.stray) + " is not a number", block.stray_place));
    }
  }

  [[noreturn]] void fail(std::string cause) const {
    if (block_.has_decimal_comma) cause += "; it seems to have decimal commas, which must be points";
    throw wayside::Failure(wayside::failed(std::move(cause), block_.place));
  }

  Values take(std::size_t count, std::string_view what) {
    if (count > rest_.size()) fail("this block ends before all its " + std::string(what) + " are given");
    return std::exchange(rest_, rest_.subspan(count)).first(count);
  }

  /// After the last. Spare numbers do no harm, unless they come of splitting others.
  void finish() const {
    if (!rest_.empty() && block_.has_decimal_comma) fail("this block has too many numbers");
  }
  Values take_last(std::size_t count, std::string_view what) {
    const Values values = take(count, what);
    finish();
    return values;
  }

  std::size_t count(std::string_view what) {
    const double value = take(1, what)[0];
    if (!is_index(value, UINT32_MAX)) fail("the number of " + std::string(what) + " is not a whole number from 0 up");
    return static_cast<std::size_t>(value);
  }

  /// A count, then as many items of `size` numbers each.
  Values list(std::size_t size, std::string_view what) { return take(count(what) * size, what); }

  std::vector<Values> faces(std::size_t points, std::string_view what) {
    std::vector<Values> all;
    for (std::size_t left = count("faces"); left > 0; --left) {
      for (const double corner : all.emplace_back(list(1, "faces"))) {
        if (is_index(corner, points)) continue;
        fail("face " + std::to_string(all.size() - 1) + " uses none of the " + std::to_string(points) + " " +
             std::string(what) + " for one of its corners");
      }
    }
    finish();
    return all;
  }

  static bool is_index(double value, std::size_t count) {
    return value >= 0 && value < static_cast<double>(count) && value == std::floor(value);
  }

 private:
  const XBlock& block_;
  Values rest_;
};

const XBlock* find(const XBlock& parent, std::string_view type) {
  const auto found =
      std::find_if(parent.blocks.begin(), parent.blocks.end(), [&](const XBlock& block) { return block.type == type; });
  return found == parent.blocks.end() ? nullptr : &*found;
}

class Writer {
 public:
  explicit Writer(wayside::v1::IHost& host) : host_(host) {}

  std::string write(const XBlock& file) {
    index_materials(file);
    frame(file);
    return std::move(text_);
  }

 private:
  struct Shape {
    std::size_t vertices = 0;
    std::vector<Values> faces;
  };

  void index_materials(const XBlock& parent) {
    for (const XBlock& block : parent.blocks) {
      if (block.type == "material") materials_.try_emplace(block.name, &block);
      index_materials(block);
    }
  }

  template <class Number>
  void put(Number number) {
    std::array<char, 32> digits{};
    text_.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr).push_back(';');
  }
  void put_reals(Values values) {
    for (const double value : values) {
      put(std::abs(value) <= std::numeric_limits<float>::max() ? static_cast<float>(value) : 0.0F);
    }
  }
  void put_indices(Values values) {
    put(values.size());
    for (const double value : values) put(static_cast<std::size_t>(value));
  }
  void put_shape(Values points, const std::vector<Values>& faces) {
    put(points.size() / 3);
    put_reals(points);
    put(faces.size());
    for (const Values face : faces) put_indices(face);
  }

  void frame(const XBlock& parent) {
    text_ += "Frame frame {";
    if (const XBlock* matrix = find(parent, "frametransformmatrix")) {
      text_ += "FrameTransformMatrix {";
      put_reals(Numbers(*matrix).take_last(16, "16 numbers"));
      text_ += ";}";
    }
    for (const XBlock& block : parent.blocks) {
      if (block.type == "frame") frame(block);
      if (block.type == "mesh") mesh(block);
    }
    text_ += "}\n";
  }

  void mesh(const XBlock& block) {
    host_.check_cancelled().value();
    Numbers numbers(block);
    const Values points = numbers.list(3, "vertices");
    if (points.empty()) return;
    if (std::any_of(points.begin(), points.end(), [](double v) { return !(std::abs(v) < 1e38); })) {
      numbers.fail("a vertex of this mesh has a position that is not a finite number");
    }
    const Shape shape{points.size() / 3, numbers.faces(points.size() / 3, "vertices")};
    if (shape.faces.empty()) return;
    for (const Values face : shape.faces) corners_ += face.size();
    host_.check_limit(wayside::Limit::vertices, corners_, "corners of faces", block.place).value();

    text_ += "Mesh mesh {";
    put_shape(points, shape.faces);
    part(block, "meshnormals", &Writer::normals, shape);
    part(block, "meshtexturecoords", &Writer::coordinates, shape);
    part(block, "meshvertexcolors", &Writer::colors, shape);
    if (!part(block, "meshmateriallist", &Writer::material_list, shape)) {
      text_ += "MeshMaterialList {1;1;0;";
      plain_material();
      text_ += '}';
    }
    text_ += "}\n";
  }

  /// Whether the mesh has that part, and it is sound.
  bool part(const XBlock& mesh, std::string_view type, void (Writer::*put_part)(const XBlock&, const Shape&),
            const Shape& shape) {
    const XBlock* block = find(mesh, type);
    if (block == nullptr) return false;
    const std::size_t start = text_.size();
    try {
      (this->*put_part)(*block, shape);
      return true;
    } catch (const wayside::Failure& failure) {
      if (failure.error().status != wayside::Status::failed) throw;
      text_.resize(start);
      host_.error(failure.error().message + "; the mesh is loaded without it", failure.error().location);
      return false;
    }
  }

  void normals(const XBlock& block, const Shape& shape) {
    Numbers numbers(block);
    const Values directions = numbers.list(3, "normals");
    if (directions.empty()) return;
    const std::vector<Values> faces = numbers.faces(directions.size() / 3, "normals");
    if (!std::equal(faces.begin(), faces.end(), shape.faces.begin(), shape.faces.end(),
                    [](Values a, Values b) { return a.size() == b.size(); })) {
      numbers.fail("the faces in this list of normals are not those of its mesh");
    }
    text_ += "MeshNormals {";
    put_shape(directions, faces);
    text_ += '}';
  }

  /// Simulators take a list that is shorter than the mesh's vertices, and leave the rest at 0.
  void coordinates(const XBlock& block, const Shape& shape) {
    Numbers numbers(block);
    const Values given = numbers.list(2, "texture coordinates");
    numbers.finish();
    std::vector<double> all(given.begin(), given.end());
    all.resize(shape.vertices * 2);
    text_ += "MeshTextureCoords {";
    put(shape.vertices);
    put_reals(all);
    text_ += '}';
  }

  void colors(const XBlock& block, const Shape& shape) {
    Numbers numbers(block);
    std::vector<double> all(shape.vertices * 4, 1);
    for (Values rest = numbers.list(5, "colours"); !rest.empty(); rest = rest.subspan(5)) {
      if (!Numbers::is_index(rest[0], shape.vertices))
        numbers.fail("a colour in this list is for no vertex of its mesh");
      std::copy_n(&rest[1], 4, &all[static_cast<std::size_t>(rest[0]) * 4]);
    }
    text_ += "MeshVertexColors {";
    put(shape.vertices);
    for (std::size_t i = 0; i < shape.vertices; ++i) {
      put(i);
      put_reals(Values(all).subspan(i * 4, 4));
    }
    text_ += '}';
  }

  /// Faces past the end of the list have its last entry, as in Direct3D. Only the materials in use are written.
  void material_list(const XBlock& block, const Shape& shape) {
    Numbers numbers(block);
    numbers.count("materials");
    const Values given = numbers.list(1, "faces");
    std::vector<const XBlock*> listed;
    for (const XBlock& each : block.blocks) {
      if (each.type == "material" || each.type.empty()) listed.push_back(&each);
    }

    std::map<std::size_t, double> used;
    std::vector<double> choices;
    for (std::size_t face = 0; face < shape.faces.size(); ++face) {
      const double choice = given.empty() ? 0 : given[std::min(face, given.size() - 1)];
      const std::size_t index = Numbers::is_index(choice, listed.size()) ? static_cast<std::size_t>(choice) : SIZE_MAX;
      choices.push_back(used.try_emplace(index, static_cast<double>(used.size())).first->second);
    }
    std::vector<std::size_t> in_order(used.size());
    for (const auto& [index, number] : used) in_order[static_cast<std::size_t>(number)] = index;

    text_ += "MeshMaterialList {";
    put(used.size());
    put_indices(choices);
    for (const std::size_t index : in_order) {
      if (index < listed.size()) {
        material(*listed[index]);
        continue;
      }
      if (!listed.empty()) host_.error("a face uses a material that this list lacks; it is plain white", block.place);
      plain_material();
    }
    text_ += '}';
  }

  void material(const XBlock& listed) {
    const auto named = materials_.find(listed.name);
    if (listed.type.empty() && named == materials_.end()) {
      host_.error("there is no material " + wayside::sdk::quote(listed.name) + "; its faces are plain white",
                  listed.place);
      plain_material();
      return;
    }
    const XBlock& block = listed.type.empty() ? *named->second : listed;
    text_.append("Material ").append(block.name.empty() ? "material" : without(block.name, " ;,{}#/\"")).append(" {");
    put_reals(Numbers(block).take_last(11, "colours"));
    if (const XBlock* texture = find(block, "texturefilename"); texture != nullptr && !texture->text.empty()) {
      text_.append("TextureFilename {\"").append(without(texture->text, "\"")).append("\";}");
    }
    text_ += "}\n";
    host_.check_limit(wayside::Limit::file_bytes, text_.size(), "bytes of meshes and materials").value();
  }

  void plain_material() { text_ += "Material material {1;1;1;1;0;0;0;0;0;0;0;}"; }

  /// A binary file can hold characters that would end a name in a text one. assimp keeps up to 1,023 bytes.
  static std::string without(const std::string& name, std::string_view marks) {
    std::string kept = name.substr(0, std::min<std::size_t>(name.find('\0', 1), 1023));
    const auto is_mark = [&](char c) { return static_cast<unsigned char>(c) < ' ' || marks.find(c) != marks.npos; };
    std::replace_if(kept.begin(), kept.end(), is_mark, '_');
    return kept;
  }

  wayside::v1::IHost& host_;
  std::map<std::string_view, const XBlock*> materials_;
  std::uint64_t corners_ = 0;
  std::string text_ = "xof 0303txt 0032\n";
};

}  // namespace

Screened screen_x(wayside::v1::IHost& host, const wayside::Request& request) {
  return {Writer(host).write(read_x_blocks(host, request))};
}

}  // namespace models
