// Wavefront OBJ, through tinyobjloader. Each corner of a face becomes a vertex.
#include <sstream>

#include <tiny_obj_loader.h>

#include <wayside/sdk/text_file.hpp>

#include "obj_materials.hpp"
#include "obj_text.hpp"
#include "polygon.hpp"

namespace models {
namespace {

/// The statements of the format that have no bearing on a polygon's shape or colour.
constexpr std::string_view unused_statements =
    " o g s l p vp mg cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con bevel c_interp d_interp lod "
    "maplib usemap shadow_obj trace_obj ctech stech ";

constexpr std::size_t most_corners = 4096;

class ObjModel {
 public:
  ObjModel(IHost& host, const Request& request, ModelBuilder& builder)
      : host_(host), builder_(builder), materials_(host, request, builder) {}

  void add(const std::string& keyword, std::string_view rest, std::uint32_t line) {
    if (line % 4096 == 0) host_.check_cancelled().value();
    place_.line = line;
    if (keyword == "v" || keyword == "vt" || keyword == "vn") {
      add_point(keyword, without_remark(rest));
    } else if (keyword == "f" || keyword == "fo") {
      add_face(without_remark(rest));
    } else if (keyword == "mtllib") {
      materials_.add_libraries(rest, line);
    } else if (keyword == "usemtl") {
      choices_.push_back({std::string(rest), line});
    } else if (keyword == "#") {
      read_unit(rest);
    } else if (unused_statements.find(" " + keyword + " ") == std::string_view::npos && is_first("statement")) {
      host_.warn(quote(keyword) + " is no statement of an OBJ file; such lines are skipped", place_);
    }
  }

  void finish() {
    // Routes use a model with nothing in it for "no object".
    if (text_.empty() && reported_.empty()) return host_.warn("the model is empty", place_);
    parse();
    for (const Face& face : faces_) build(face);
    if (mesh_.triangles.empty())
      fail("it has no faces; it may be cut off, or have only points, lines or curves", place_);
    builder_.place(mesh_, {{unit_, 0, 0}, {0, unit_, 0}, {0, 0, unit_}});
  }

 private:
  /// A corner's indices are in this order. They count from 1, and 0 is none.
  enum List : std::size_t { positions, coordinates, normals };
  using Corner = std::array<std::int64_t, 3>;
  static constexpr std::array<std::string_view, 3> list_names{"vertices", "texture coordinates", "normals"};

  struct Face {
    std::size_t first;
    std::size_t count;
    std::size_t choice;
    std::uint32_t line;
  };
  struct Choice {
    std::string material;
    std::uint32_t line = 0;
  };

  /// Each kind of fault is told once.
  bool is_first(std::string_view fault) { return reported_.insert(fault).second; }

  /// SketchUp writes "# File units = millimeters".
  void read_unit(std::string_view remark) {
    if (!wayside::sdk::equals_ignoring_case(wayside::sdk::take_field(remark, '='), "file units")) return;
    const std::map<std::string, double> units{
        {"millimeters", 0.001}, {"centimeters", 0.01}, {"meters", 1}, {"inches", 0.0254}, {"feet", 0.3048}};
    remark = wayside::sdk::trim(remark);
    const auto found = units.find(wayside::sdk::to_lower(remark));
    if (found == units.end()) return host_.warn(quote(remark) + " is no known unit; it is taken for metres", place_);
    unit_ = found->second;
  }

  /// After a position comes a weight that only curves use, or a colour.
  void add_point(const std::string& keyword, std::string_view rest) {
    host_.check_limit(wayside::Limit::vertices, ++points_ / 3, "vertices", place_).value();
    text_ += keyword;
    std::array<float, 6> numbers{};
    std::size_t count = 0;
    for (; count < numbers.size() && !rest.empty(); ++count) {
      const std::string_view word = take_obj_word(rest);
      const auto number = to_real(word);
      if (!number && is_first("number")) host_.error(quote(word) + " is not a number; such words count as 0", place_);
      if (number && std::isnan(*number) && keyword == "v") fail("this vertex has a number that is not finite", place_);
      numbers[count] = number && !std::isnan(*number) ? *number : 0;
      if (count < 3) append_real(text_, numbers[count]);
    }
    if (count < (keyword == "vt" ? 1 : 3)) fail("this line has too few numbers; the file may be cut off", place_);
    text_ += '\n';
    if (keyword != "v") return;
    if (count == 6) {
      colors_.resize(vertices_, {1, 1, 1, 1});
      colors_.push_back(wayside::sdk::bounded_color(numbers[3], numbers[4], numbers[5]));
    }
    ++vertices_;
  }

  void add_face(std::string_view rest) {
    std::string statement = "f";
    std::size_t count = 0;
    for (; !rest.empty(); ++count) {
      std::string_view word = take_obj_word(rest);
      if (word.ends_with(',')) word.remove_suffix(1);
      for (const char separator : {' ', '/', '/'}) {
        const std::string_view field = wayside::sdk::take_field(word, '/');
        const std::int64_t index = field.empty() ? 0 : wayside::sdk::parse_integer(field).value_or(INT32_MAX);
        statement.append(1, separator).append(std::to_string(std::clamp<std::int64_t>(index, -INT32_MAX, INT32_MAX)));
      }
    }
    host_.check_limit(wayside::Limit::vertices, corner_count_ + count, "corners of faces", place_).value();
    if (count > most_corners) {
      fail("a face has " + std::to_string(count) + " corners, and at most " + std::to_string(most_corners) +
               " are read; export the model as triangles",
           place_);
    }
    if (count >= 3) {
      faces_.push_back({std::exchange(corner_count_, corner_count_ + count), count, choices_.size() - 1, place_.line});
      text_.append(statement).push_back('\n');
    } else if (is_first("corners")) {
      host_.error("this face has fewer than three corners; such faces are left out", place_);
    }
  }

  void parse() {
    static constexpr auto self = [](void* model) { return static_cast<ObjModel*>(model); };
    tinyobj::callback_t take;
    take.vertex_cb = [](void* m, float x, float y, float z, float) { self(m)->lists_[positions].push_back({x, y, z}); };
    take.texcoord_cb = [](void* m, float u, float v, float) { self(m)->lists_[coordinates].push_back({u, v, 0}); };
    take.normal_cb = [](void* m, float x, float y, float z) { self(m)->lists_[normals].push_back({x, y, z}); };
    take.index_cb = [](void* m, tinyobj::index_t* corners, int count) {
      std::for_each_n(corners, count, [&](const tinyobj::index_t& corner) { self(m)->add_corner(corner); });
    };
    std::istringstream stream(std::move(text_));
    tinyobj::LoadObjWithCallback(stream, take, this);
    if (!colors_.empty()) colors_.resize(vertices_, {1, 1, 1, 1});
  }

  /// A negative index counts back from the latest. One that reaches nothing stays negative.
  void add_corner(const tinyobj::index_t& given) {
    Corner corner{given.vertex_index, given.texcoord_index, given.normal_index};
    // Some programs write "v/n" where there are no texture coordinates.
    if (lists_[coordinates].empty() && !lists_[normals].empty() && corner[normals] == 0) {
      std::swap(corner[coordinates], corner[normals]);
    }
    for (const List list : {positions, coordinates, normals}) {
      const std::int64_t count = std::ssize(lists_[list]);
      if (corner[list] < 0 && -corner[list] <= count) corner[list] += count + 1;
    }
    corners_.push_back(corner);
  }

  /// Null if the corner has none.
  const wayside::Vec3f* entry(const Corner& corner, List list, std::uint32_t line) {
    const std::int64_t index = corner[list];
    if (index > 0 && index <= std::ssize(lists_[list])) return &lists_[list][static_cast<std::size_t>(index - 1)];
    if ((index != 0 || list == positions) && is_first(list_names[list])) {
      host_.error("a corner of this face uses none of the " + std::to_string(lists_[list].size()) + " " +
                      std::string(list_names[list]) +
                      (list == positions ? "; such faces are left out" : "; such corners have none"),
                  Location::at_line(line));
    }
    return nullptr;
  }

  void build(const Face& face) {
    if (face.count > 4 || face.line % 4096 == 0) host_.check_cancelled().value();
    const auto corners = std::span(corners_).subspan(face.first, face.count);
    if (!std::ranges::all_of(corners, [&](const Corner& c) { return entry(c, positions, face.line) != nullptr; }))
      return;
    const ObjLook& look = materials_.use(choices_[face.choice].material, choices_[face.choice].line);
    const auto first = static_cast<std::uint32_t>(mesh_.positions.size());
    for (const Corner& corner : corners) {
      if (const wayside::Vec3f* uv = entry(corner, coordinates, face.line)) {
        mesh_.uvs.resize(mesh_.positions.size());
        // The format counts v from the bottom.
        mesh_.uvs.push_back(
            {uv->x * look.uv_scale.x + look.uv_offset.x, 1 - (uv->y * look.uv_scale.y + look.uv_offset.y)});
      }
      if (const wayside::Vec3f* normal = entry(corner, normals, face.line)) {
        mesh_.normals.resize(mesh_.positions.size());
        mesh_.normals.push_back(*normal);
      }
      const auto vertex = static_cast<std::size_t>(corner[positions] - 1);
      if (!colors_.empty()) mesh_.colors.push_back(colors_[vertex]);
      mesh_.positions.push_back(lists_[positions][vertex]);
    }
    for (const auto& [a, b, c] : triangulate(std::span(mesh_.positions).subspan(first))) {
      mesh_.add_triangle({first + a, first + b, first + c}, look.material);
    }
  }

  IHost& host_;
  ModelBuilder& builder_;
  ObjMaterials materials_;
  Location place_;
  std::set<std::string_view> reported_;

  // The text for tinyobjloader, and what it does not pass on.
  std::string text_;
  std::size_t points_ = 0;
  std::size_t vertices_ = 0;
  std::size_t corner_count_ = 0;
  double unit_ = 1;  // In metres.
  std::vector<wayside::Color> colors_;
  std::vector<Face> faces_;
  std::vector<Choice> choices_{Choice()};

  std::array<std::vector<wayside::Vec3f>, 3> lists_;
  std::vector<Corner> corners_;
  wayside::MeshData mesh_;
};

}  // namespace

void read_obj(IHost& host, const Request& request, ModelBuilder& builder) {
  const auto file = *wayside::sdk::read_text(host, request.source, {request.parameters.text("encoding")});
  ObjModel model(host, request, builder);
  for_each_statement(file.text, std::bind_front(&ObjModel::add, &model));
  model.finish();
}

}  // namespace models
