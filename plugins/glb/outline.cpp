// `traverse` keeps the order of what it flattens, and nothing else of its structure. So it is given a copy of the
// content with an empty object for each mark. Loading, limits and errors then stay the host's, in one traversal.
#include "outline.hpp"

#include <wayside/equality.hpp>
#include <wayside/object.hpp>
#include <wayside/railway.hpp>
#include <wayside/train.hpp>
#include <wayside/world.hpp>

#include "names.hpp"

namespace glb {
namespace {

using wayside::Content;
using wayside::Placement;
using wayside::Reference;
using Kind = Mark::Kind;

constexpr std::string_view mark_array = "glb.mark";

/// As in a recipe.
std::string_view name_of_layer(const Content& layer) {
  if (layer.is(wayside::Heightfield::type_name)) return "terrain";
  return layer.is("water-routes") ? "water" : layer.kind();
}

bool is_vehicle(const Content& content) {
  return content.is(wayside::Consist::type_name) || content.is(wayside::Car::type_name);
}

class Marker {
 public:
  Marker(wayside::v1::IHost& host, bool simplifies) : host_(host), simplifies_(simplifies), end_(add({})) {}

  Outline outline(const Content& content) {
    const Content copy = marked(content);
    Outline outline{host_.traverse(copy && !is_tangled_ ? copy : content)->placements()};
    for (std::size_t i = 0; i < outline.placements.reference_count(); ++i) {
      const auto number = outline.placements.reference(i).wrapped().value<std::uint64_t>(mark_array, UINT64_MAX);
      outline.marks.push_back(number < marks_.size() ? std::optional(marks_[number]) : std::nullopt);
    }
    return outline;
  }

 private:
  /// A placed group: its opening mark, and the marked content.
  struct Group {
    Reference mark;
    Reference content;
  };

  Reference add(Mark mark) {
    const std::uint64_t number = marks_.size();
    marks_.push_back(std::move(mark));
    return *make_reference(host_,
                           *wayside::Builder(host_, wayside::Object::type_name).value(mark_array, number).seal());
  }

  /// Empty for content that needs no marks.
  Content marked(const Content& content) {
    if (content.is(wayside::Object::type_name) || content.is(Reference::type_name)) return {};
    if (content.is(wayside::Car::type_name)) return content;
    if (content.is(wayside::Consist::type_name)) return marked_train(wayside::Consist(content));
    if (!content.is(wayside::World::type_name)) return marked_world(*make_world(host_, {.layers = {content}}));

    const auto is_same = [&](const Content& above) { return equal_content(above, content); };
    is_tangled_ =
        is_tangled_ || path_.size() > host_.limit(wayside::Limit::depth) || std::ranges::any_of(path_, is_same);
    if (is_tangled_) return {};
    path_.push_back(content);
    Content copy = marked_world(wayside::World(content));
    path_.pop_back();
    return copy;
  }

  Content marked_train(const wayside::Consist& train) {
    const wayside::Placements own = train.placements();
    std::vector<Placement> placements;
    for (std::size_t i = 0; i < own.size(); ++i) {
      if (i >= train.car_count()) {
        placements.push_back(own[i]);
        continue;
      }
      const Reference car = add({Kind::vehicle, "car " + std::to_string(i)});
      placements.insert(placements.end(), {{car, own.transform(i)}, own[i], {end_}});
    }
    return *make_world(host_, {.placements = placements});
  }

  Content marked_world(const wayside::World& world) {
    wayside::Builder copy(host_, world);
    const bool has_groups = mark_placements(world.placements(), copy);
    const std::vector<Content> layers = world.layers();
    if (layers.empty()) return has_groups ? *copy.seal() : Content();

    // The marks are layers too. A railway gets a model or not by its world's scenery, so it must stay in that world.
    copy.remove("layer").add("layer", add({Kind::collect, "objects"}).wrapped());
    Names names;
    for (const Content& layer : layers) {
      const auto ground = layer.as<wayside::Heightfield>();
      const std::string name = names.unique(name_of_layer(layer));
      copy.add("layer", add({Kind::group, name, ground ? std::optional(ground->grid()) : std::nullopt}).wrapped());
      copy.add("layer", ground && simplifies_ ? draped_model(layer, layers) : layer);
      if (const auto railway = layer.as<wayside::Railway>()) copy.add("layer", stations_of(*railway));
      copy.add("layer", end_.wrapped());
    }
    return *copy.seal();
  }

  /// False if none of them is a group, and `copy` keeps them as they are.
  bool mark_placements(const wayside::Placements& own, wayside::Builder& copy) {
    std::vector<Group> groups;
    groups.reserve(own.reference_count());
    for (std::size_t i = 0; i < own.reference_count(); ++i) groups.push_back(group_for(own.reference(i)));
    if (std::ranges::none_of(groups, [](const Group& group) { return static_cast<bool>(group.mark); })) return false;
    std::vector<Placement> placements;
    for (std::size_t i = 0; i < own.size(); ++i) {
      Placement placement = own[i];
      if (const Group& group = groups[own.reference_index(i)]; group.mark) {
        placement.reference = group.content;
        placements.insert(placements.end(), {{group.mark, placement.transform}, placement, {end_}});
      } else {
        placements.push_back(placement);
      }
    }
    set_placements(copy, placements);
    return true;
  }

  /// Empty for what is no group, or fails to load, which the traversal will report.
  Group group_for(const Reference& reference) {
    const Content wrapped = reference.wrapped();
    if (reference.target_kind() == wayside::Object::type_name || wrapped.is(wayside::Object::type_name)) return {};
    auto& alike = groups_[{std::string(reference.source()), wrapped.record()}];
    for (const auto& [known, group] : alike) {
      if (equal_content(known, reference)) return group;
    }
    const wayside::Result<Content> content = wrapped ? wrapped : host_.resolve(reference);
    Group group;
    if (const Content copy = content ? marked(*content) : Content()) {
      const std::string_view file = wayside::file_name(reference.source());
      group = {
          add({is_vehicle(*content) ? Kind::vehicle : Kind::group, std::string(file.empty() ? content->kind() : file)}),
          *make_reference(host_, copy, reference.source())};
    }
    return alike.emplace_back(reference, group).second;
  }

  Content stations_of(const wayside::Railway& railway) {
    std::vector<Placement> placements{{add({Kind::group, "stations"})}};
    const wayside::Rail rail = railway.rail(0);
    for (const wayside::Station& station : railway.stations()) {
      placements.push_back({add({Kind::point, station.name.empty() ? "station" : station.name}),
                            rail.at(station.track_position).transform()});
    }
    placements.push_back({end_});
    return *make_world(host_, {.placements = placements});
  }

  /// Simplified ground would rise through the roads that lie on it, so a world's terrain is modelled here, where its
  /// other layers are known.
  Content draped_model(const Content& terrain, std::vector<Content> layers) {
    std::erase_if(layers, [](const Content& layer) { return layer.is(wayside::Heightfield::type_name); });
    if (layers.empty()) return terrain;
    const Content draped = *make_world(host_, {.layers = layers});
    const auto model =
        host_.generate({.kind = "model", .parameters = {{"content", terrain}, {"draped", draped}}, .hints = true});
    // Any other failure is left for the traversal, which knows what to report and go on from.
    if (model.status() == wayside::Status::over_limit) throw wayside::Failure(model.error());
    return model ? *model : terrain;
  }

  wayside::v1::IHost& host_;
  bool simplifies_;
  std::vector<Mark> marks_;
  Reference end_;
  /// By source and wrapped content.
  std::map<std::pair<std::string, const wayside_content*>, std::vector<std::pair<Reference, Group>>> groups_;
  std::vector<Content> path_;  // The worlds that are being marked.
  /// Worlds place themselves, or lie too deep. The host judges that on the content as it is.
  bool is_tangled_ = false;
};

}  // namespace

Outline outline_of(wayside::v1::IHost& host, const Content& content, bool simplifies) {
  return Marker(host, simplifies).outline(content);
}

}  // namespace glb
