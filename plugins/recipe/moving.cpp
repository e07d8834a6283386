// Moving a step's result. A layer keeps positions in its data as well as in its placements, and both must move. Its
// declaration says which numbers those are.
#include <set>

#include <wayside/types.hpp>

#include "recipe.hpp"

namespace wayside::recipe {

namespace {

bool has_no_place(const Content& content) {
  constexpr std::array<std::string_view, 6> kinds{"bytes", "material", "parameters", "reference", "sound", "texture"};
  return std::find(kinds.begin(), kinds.end(), content.kind()) != kinds.end();
}

/// Its vertices are about its own origin, and only a placement says where that is.
bool is_placed_whole(const Content& content) { return is_model(content) || content.is("mesh"); }

/// Text, flags and one whole number cannot be.
bool could_be_in_space(const wayside_array& array) {
  const bool real = array.scalar == WAYSIDE_SCALAR_F32 || array.scalar == WAYSIDE_SCALAR_F64;
  return array.scalar < WAYSIDE_SCALAR_BOOL && array.count * array.components > (real ? 0U : 1U);
}

class Mover {
 public:
  Mover(v1::IHost& host, const Move& move) : host_(host), move_(move), transform_(standing(move.offset, move.yaw)) {}

  Content operator()(const Content& from) {
    if (const auto known = moved_.find(from.record()); known != moved_.end()) return known->second;
    host_.check_cancelled().value();
    const TypeDeclaration type = declaration_of(host_, from.type());
    if (type.on_grid() && move_.yaw != 0) {
      reject(move_.line, "'" + std::string(from.type()) +
                             "' lies on a grid, which cannot turn; remove 'yaw', keep another layer alone with "
                             "'layer', or turn what is drawn with [[place]]");
    }
    Builder to(host_, from.type());
    const auto declared = type.declared_arrays();
    for (const wayside_array& array : from.arrays()) move_array(from, array, declared, to);
    move_children(from, type, to);
    auto sealed = to.seal();
    if (!sealed) reject(move_.line, "this moves it too far: " + sealed.error().message);
    return moved_[from.record()] = *std::move(sealed);
  }

 private:
  void move_array(const Content& from, const wayside_array& array, const std::vector<ArrayDeclaration>& all,
                  Builder& to) {
    static constexpr std::array placement{SpatialField{0, Spatial::transform}};
    const std::string_view name = from_abi(array.name);
    const auto declared = std::find_if(all.begin(), all.end(), [&](const ArrayDeclaration& each) {
      return each.name() == name && each.scalar() == array.scalar && each.width() == array.components;
    });
    std::span<const SpatialField> fields;
    if (declared != all.end()) {
      fields = declared->fields();
    } else if (name == "placed.transform") {
      fields = placement;
    } else if (name != "placed.link" && name != "placed.track" && could_be_in_space(array)) {
      warn("the array '" + std::string(name) + "' of '" + std::string(from.type()) +
           "' is not declared, so it stays as it was; declare it in its plugin's manifest, with the 'space' that it "
           "has");
    }

    if (array.count == 0 ||
        std::none_of(fields.begin(), fields.end(), [&](SpatialField field) { return changes(field); })) {
      to.share(name, array);
    } else if (array.scalar == WAYSIDE_SCALAR_F32) {
      to.share(name, moved_copy<float>(array, fields));
    } else {
      to.share(name, moved_copy<double>(array, fields));
    }
  }

  [[nodiscard]] bool changes(SpatialField field) const {
    return field.meaning != Spatial::height || move_.offset.y != 0;
  }

  /// The copy lives until the next one is made.
  template <class T>
  wayside_array moved_copy(wayside_array array, std::span<const SpatialField> fields) {
    const auto old = raw_bytes(array);
    copy_ = *host_.allocate(old.size());
    std::copy(old.begin(), old.end(), copy_.data.begin());
    T* const numbers = reinterpret_cast<T*>(copy_.data.data());
    for (std::size_t element = 0; element < array.count; ++element) {
      for (const SpatialField field : fields)
        move_field(field.meaning, numbers + element * array.components + field.column);
    }
    array.data = numbers;
    array.owner = copy_.owner.record();
    return array;
  }

  template <class T>
  void move_field(Spatial meaning, T* at) const {
    const auto change = [&](T& x, T& y, T& z, bool shifts) {
      const Vec3d old{x, y, z};
      // The turn is about Y, so a height that is NaN need not spoil x and z.
      const Vec3d level = transform_.direction({old.x, 0, old.z});
      const Vec3d now = Vec3d{level.x, old.y, level.z} + (shifts ? move_.offset : Vec3d());
      x = static_cast<T>(now.x);
      y = static_cast<T>(now.y);
      z = static_cast<T>(now.z);
    };
    T no_height = 0;
    switch (meaning) {
      case Spatial::point:
      case Spatial::direction:
        return change(at[0], at[1], at[2], meaning == Spatial::point);
      case Spatial::plan_point:
      case Spatial::plan_direction:
        return change(at[0], no_height, at[1], meaning == Spatial::plan_point);
      case Spatial::height:
        *at += static_cast<T>(move_.offset.y);
        return;
      case Spatial::heading:
        *at -= static_cast<T>(move_.yaw);  // Headings run clockwise.
        return;
      case Spatial::transform:
        for (std::size_t i = 0; i < 12; i += 3) change(at[i], at[i + 1], at[i + 2], i == 9);
    }
  }

  void move_children(const Content& from, const TypeDeclaration& type, Builder& to) {
    std::set<std::string_view> local;
    for (const ChildDeclaration& declared : type.declared_children()) {
      if (declared.local()) local.insert(declared.name());
    }
    for (const wayside_child& each : from.children()) {
      const std::string_view name = from_abi(each.name);
      const Content child = Content::share(each.content);
      if (!local.contains(name) && is_placed_whole(child)) {
        warn("the " + std::string(child.kind()) + " in the child '" + std::string(name) + "' of '" +
             std::string(from.type()) +
             "' stays where it was; its plugin should place it, or declare the child 'local'");
      }
      to.add(name, local.contains(name) || is_placed_whole(child) || has_no_place(child) ? child : (*this)(child));
    }
  }

  void warn(std::string message) {
    if (warned_.insert(message).second) host_.warn(std::move(message), Location::at_line(move_.line));
  }

  v1::IHost& host_;
  Move move_;
  Transform transform_;
  Allocation copy_;
  std::unordered_map<const wayside_content*, Content> moved_;  // Records may be shared, and many times over.
  std::set<std::string> warned_;
};

}  // namespace

Content moved(v1::IHost& host, const Content& content, const Move& move) {
  if (is_placed_whole(content) || has_no_place(content)) {
    reject(move.line, "a step can move only a world or a layer, and this is of type '" + std::string(content.type()) +
                          "'; give it a name, and put it there with [[place]]");
  }
  return Mover(host, move)(content);
}

}  // namespace wayside::recipe
