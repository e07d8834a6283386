// Wavefront OBJ, as one object with every number and index spelt plainly. assimp drops a vertex that it cannot count
// the numbers of, such as "v .5 0 0", and every later index then means another.
#include <wayside/sdk/text_file.hpp>

#include "byte_reader.hpp"
#include "obj_materials.hpp"
#include "screening.hpp"
#include "words.hpp"

namespace models {
namespace {

using wayside::sdk::quote;

/// The statements of the format that have no bearing on a polygon's shape or colour.
constexpr std::string_view unused =
    " o g s l p vp mg cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con bevel c_interp d_interp lod "
    "maplib usemap shadow_obj trace_obj ctech stech ";

/// A corner's indices are in this order.
enum List : std::size_t { positions, coordinates, normals };
constexpr std::array<std::string_view, 3> list_names{"vertices", "texture coordinates", "normals"};

class Model {
 public:
  Model(wayside::v1::IHost& host, const wayside::Request& request) : host_(host), materials_(host, request) {}

  void add(const std::string& keyword, std::string_view rest, std::uint32_t line) {
    if (line % 4096 == 0) host_.check_cancelled().value();
    place_.line = line;
    if (keyword == "v") {
      add_vertex(rest);
    } else if (keyword == "vt" || keyword == "vn") {
      add_point(keyword == "vt" ? coordinates : normals, rest);
    } else if (keyword == "f" || keyword == "fo") {
      add_face(rest);
    } else if (keyword == "mtllib") {
      materials_.add_libraries(rest, line);
    } else if (keyword == "usemtl") {
      choices_.push_back({std::string(rest), faces_.size(), line});
    } else if (unused.find(" " + keyword + " ") == std::string_view::npos && !std::exchange(warned_, true)) {
      host_.warn(quote(keyword) + " is no statement of an OBJ file; such lines are skipped", place_);
    }
  }

  Screened finish() {
    if (faces_.empty()) fail("it has no faces; it may be cut off, or have only points, lines or curves", place_);
    text_.append("mtllib ").append(material_library).push_back('\n');
    write_points();
    auto choice = choices_.begin();
    for (std::size_t i = 0; i < faces_.size(); ++i) {
      const Choice* latest = nullptr;
      while (choice != choices_.end() && choice->first_face == i) latest = &*choice++;
      if (latest != nullptr) text_.append("usemtl ").append(materials_.use(latest->name, latest->line)).push_back('\n');
      write_face(faces_[i]);
    }
    return {std::move(text_), materials_.text()};
  }

 private:
  using Point = std::array<float, 3>;
  /// Counted from 1. 0 for none.
  using Corner = std::array<std::uint32_t, 3>;
  struct Face {
    std::size_t first;
    std::uint32_t count;
    std::uint32_t line;
  };
  struct Choice {
    std::string name;
    std::size_t first_face;
    std::uint32_t line;
  };

  void read_numbers(std::string_view rest, std::size_t least) {
    numbers_.clear();
    rest = rest.substr(0, rest.starts_with('#') ? 0 : std::min(rest.find(" #"), rest.find("\t#")));
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
      const auto number = to_real(word);
      if (!number) fail(quote(word) + " is not a number", place_);
      numbers_.push_back(*number);
    }
    if (numbers_.size() < least) fail("this line has too few numbers; the file may be cut off", place_);
  }

  /// A position, then a weight that only curves use, or a colour.
  void add_vertex(std::string_view rest) {
    read_numbers(rest, 3);
    if (std::any_of(numbers_.begin(), numbers_.end(), [](float number) { return std::isnan(number); })) {
      fail("this vertex has a number that is not finite", place_);
    }
    if (numbers_.size() >= 6) {
      colors_.resize(lists_[positions].size(), white);
      colors_.push_back({numbers_[3], numbers_[4], numbers_[5]});
    }
    append(positions);
  }

  void add_point(List list, std::string_view rest) {
    read_numbers(rest, list == normals ? 3 : 1);
    numbers_.resize(3);
    std::replace_if(numbers_.begin(), numbers_.end(), [](float number) { return std::isnan(number); }, 0.0F);
    append(list);
  }

  void append(List list) {
    host_.check_limit(wayside::Limit::vertices, lists_[list].size() + 1, list_names[list], place_).value();
    lists_[list].push_back({numbers_[0], numbers_[1], numbers_[2]});
  }

  /// A negative index counts back from the latest. One that reaches nothing is kept as too large.
  [[nodiscard]] Corner to_corner(std::string_view word) const {
    Corner corner{};
    std::string_view rest = word.substr(0, word.size() - (word.ends_with(',') ? 1 : 0));
    for (const List list : {positions, coordinates, normals}) {
      const std::string_view field = wayside::sdk::take_field(rest, '/');
      if (field.empty() && list != positions) continue;
      const auto given = wayside::sdk::parse_integer(field);
      if (!given) fail(quote(word) + " is not a corner such as 1, 1/2, 1//3 or 1/2/3", place_);
      const std::int64_t index = *given < 0 ? std::ssize(lists_[list]) + 1 + *given : *given;
      corner[list] = index < 1 || index > UINT32_MAX ? UINT32_MAX : static_cast<std::uint32_t>(index);
    }
    return corner;
  }

  void add_face(std::string_view rest) {
    Face face{corners_.size(), 0, place_.line};
    rest = rest.substr(0, rest.find('#'));
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest), ++face.count) {
      host_.check_limit(wayside::Limit::vertices, corners_.size() + 1, "corners of faces", place_).value();
      corners_.push_back(to_corner(word));
    }
    if (face.count >= 3) return faces_.push_back(face);
    if (!std::exchange(reported_[positions], true)) {
      host_.error("this face has fewer than three corners; such faces are left out", place_);
    }
  }

  void write_points() {
    if (!colors_.empty()) colors_.resize(lists_[positions].size(), white);
    for (const List list : {positions, coordinates, normals}) {
      for (std::size_t i = 0; i < lists_[list].size(); ++i) {
        text_ += std::array{"v", "vt", "vn"}[list];
        for (const float number : lists_[list][i]) append_real(text_, number);
        for (std::size_t k = 0; k < 3 && list == positions && !colors_.empty(); ++k) append_real(text_, colors_[i][k]);
        text_ += '\n';
      }
    }
  }

  /// Whether every corner has an entry of the list.
  bool uses(const Face& face, List list) {
    const auto corners = std::span(corners_).subspan(face.first, face.count);
    const auto has_none = [&](const Corner& corner) { return corner[list] == 0; };
    const auto is_bad = [&](const Corner& corner) { return has_none(corner) || corner[list] > lists_[list].size(); };
    if (std::none_of(corners.begin(), corners.end(), is_bad)) return true;
    if (reported_[list] && list != positions) return false;
    if (std::all_of(corners.begin(), corners.end(), has_none)) return false;
    const std::string cause = "a corner of this face uses none of the " + std::to_string(lists_[list].size()) + " " +
                              std::string(list_names[list]);
    if (list == positions) fail(cause, Location::at_line(face.line));
    reported_[list] = true;
    host_.error(cause + "; such faces are loaded without them", Location::at_line(face.line));
    return false;
  }

  void write_face(const Face& face) {
    uses(face, positions);
    const bool textured = uses(face, coordinates);
    const bool shaded = uses(face, normals);
    text_ += 'f';
    for (const Corner& corner : std::span(corners_).subspan(face.first, face.count)) {
      text_.append(" ").append(std::to_string(corner[positions]));
      if (textured) text_.append("/").append(std::to_string(corner[coordinates]));
      if (shaded) text_.append(textured ? "/" : "//").append(std::to_string(corner[normals]));
    }
    text_ += '\n';
  }

  static constexpr Point white{1, 1, 1};

  wayside::v1::IHost& host_;
  ObjMaterials materials_;
  Location place_;
  std::vector<float> numbers_;
  std::array<std::vector<Point>, 3> lists_;
  std::vector<Point> colors_;
  std::vector<Corner> corners_;
  std::vector<Face> faces_;
  std::vector<Choice> choices_;
  std::array<bool, 3> reported_{};  // A fault of each list is told once.
  bool warned_ = false;
  std::string text_;
};

}  // namespace

Screened screen_obj(wayside::v1::IHost& host, const wayside::Request& request) {
  const auto file = *wayside::sdk::read_text(host, request.source, {request.parameters.text("encoding")});
  Model model(host, request);
  for_each_statement(file.text, [&](const std::string& keyword, std::string_view rest, std::uint32_t line) {
    model.add(keyword, rest, line);
  });
  return model.finish();
}

}  // namespace models
