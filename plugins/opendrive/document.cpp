#include "document.hpp"

#include <charconv>
#include <map>

#include <pugixml.hpp>

#include <wayside/sdk/text.hpp>

namespace wayside::opendrive {

namespace {

constexpr double mark_share = 1.0 / 28;  // Of a lane's width.

/// pugixml escapes markup, but would pass on characters that XML cannot hold.
std::string legal_text(std::string_view name) {
  std::string text = sdk::name_to_utf8(name);
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' '; }, ' ');
  for (const std::string_view illegal : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (std::size_t at = 0; (at = text.find(illegal, at)) != std::string::npos;) text[at + 2] = '\xBD';  // U+FFFD.
  }
  return text;
}

struct Attribute {
  Attribute(const char* key, std::string_view text) : name(key), value(text) {}
  Attribute(const char* key, double real) : name(key), value(number(real)) {}
  Attribute(const char* key, std::integral auto whole) : name(key), value(std::to_string(whole)) {}

  const char* name;
  std::string value;
};

pugi::xml_node add(pugi::xml_node parent, const char* name, std::initializer_list<Attribute> attributes = {}) {
  pugi::xml_node node = parent.append_child(name);
  for (const Attribute& each : attributes) node.append_attribute(each.name).set_value(each.value.c_str());
  return node;
}

void add_cubics(pugi::xml_node parent, const char* name, const char* start, const Profile& profile, double factor = 1) {
  for (const auto& [s, a, b, c, d] : profile) {
    add(parent, name, {{start, s}, {"a", a * factor}, {"b", b * factor}, {"c", c * factor}, {"d", d * factor}});
  }
}

void add_links(pugi::xml_node parent, const Road& road) {
  const pugi::xml_node link = add(parent, "link");
  for (const std::size_t end : {0U, 1U}) {
    const char* const name = end == 0 ? "predecessor" : "successor";
    if (road.inside != 0) {
      const Contact& other = road.contacts[end];
      add(link, name,
          {{"elementType", "road"}, {"elementId", other.road}, {"contactPoint", other.at_start ? "start" : "end"}});
    } else if (road.junctions[end] != 0) {
      add(link, name, {{"elementType", "junction"}, {"elementId", road.junctions[end]}});
    }
  }
}

void add_plan_view(pugi::xml_node parent, const Road& road) {
  const pugi::xml_node view = add(parent, "planView");
  for (const Geometry& piece : road.plan) {
    const pugi::xml_node geometry = add(
        view, "geometry",
        {{"s", piece.s}, {"x", piece.start.x}, {"y", piece.start.y}, {"hdg", piece.heading}, {"length", piece.length}});
    if (piece.start_curvature != piece.end_curvature) {
      add(geometry, "spiral", {{"curvStart", piece.start_curvature}, {"curvEnd", piece.end_curvature}});
    } else if (piece.start_curvature != 0) {
      add(geometry, "arc", {{"curvature", piece.start_curvature}});
    } else {
      add(geometry, "line");
    }
  }
}

/// A lane's mark lies on its outer edge, and that of lane 0 between the two directions.
void add_mark(pugi::xml_node lane, const Road& road, int id) {
  if (road.inside != 0) {
    add(lane, "roadMark", {{"sOffset", 0}, {"type", "none"}, {"color", "standard"}, {"laneChange", "none"}});
    return;
  }
  const bool broken = id == 0 ? road.left.size() == 1 && road.right.size() == 1
                              : std::abs(id) < std::ssize(id > 0 ? road.left : road.right);
  add(lane, "roadMark",
      {{"sOffset", 0},
       {"type", broken ? "broken" : "solid"},
       {"weight", "standard"},
       {"color", "white"},
       {"width", mark_share * (road.left.empty() ? road.right : road.left).front()},
       {"laneChange", broken ? "both" : "none"}});
}

void add_lane(pugi::xml_node side, const Road& road, int id, double width) {
  const pugi::xml_node lane = add(side, "lane", {{"id", id}, {"type", "driving"}, {"level", "false"}});
  if (road.inside != 0) {
    const pugi::xml_node link = add(lane, "link");
    add(link, "predecessor", {{"id", road.contacts[0].lane}});
    add(link, "successor", {{"id", road.contacts[1].lane}});
  }
  add_cubics(lane, "width", "sOffset", road.widening, width);
  add_mark(lane, road, id);
}

void add_lanes(pugi::xml_node parent, const Road& road) {
  const pugi::xml_node lanes = add(parent, "lanes");
  if (road.lane_offset() != 0) add_cubics(lanes, "laneOffset", "s", road.widening, road.lane_offset());
  const pugi::xml_node section = add(lanes, "laneSection", {{"s", 0}});
  const pugi::xml_node left = road.left.empty() ? pugi::xml_node() : add(section, "left");
  for (std::size_t i = road.left.size(); i > 0; --i) add_lane(left, road, static_cast<int>(i), road.left[i - 1]);
  add_mark(add(add(section, "center"), "lane", {{"id", 0}, {"type", "none"}, {"level", "false"}}), road, 0);
  const pugi::xml_node right = road.right.empty() ? pugi::xml_node() : add(section, "right");
  for (std::size_t i = 1; i <= road.right.size(); ++i) add_lane(right, road, -static_cast<int>(i), road.right[i - 1]);
}

void add_structures(pugi::xml_node parent, const Road& road) {
  if (road.structures.empty()) return;
  const pugi::xml_node objects = add(parent, "objects");
  std::size_t count = 0;
  for (const SpanKind kind : {SpanKind::tunnel, SpanKind::bridge}) {  // In the schema's order.
    for (const Structure& each : road.structures) {
      if (each.kind != kind) continue;
      add(objects, kind == SpanKind::tunnel ? "tunnel" : "bridge",
          {{"s", each.from},
           {"length", each.to - each.from},
           {"id", std::to_string(road.id) + "_" + std::to_string(++count)},
           {"type", kind == SpanKind::tunnel ? "standard" : "concrete"}});
    }
  }
}

void add_road(pugi::xml_node parent, const Road& road) try {
  const pugi::xml_node node = add(parent, "road",
                                  {{"name", legal_text(road.name)},
                                   {"length", road.length},
                                   {"id", road.id},
                                   {"junction", road.inside != 0 ? std::to_string(road.inside) : "-1"},
                                   {"rule", road.left_hand ? "LHT" : "RHT"}});
  add_links(node, road);
  add_plan_view(node, road);
  add_cubics(add(node, "elevationProfile"), "elevation", "s", road.elevation);
  add_cubics(add(node, "lateralProfile"), "superelevation", "s", road.superelevation);
  add_lanes(node, road);
  add_structures(node, road);
} catch (const Failure& failure) {
  throw Failure(failed("road " + std::to_string(road.id) + " cannot be written: " + failure.error().message));
}

void add_junction(pugi::xml_node parent, Id id, std::span<const Road* const> roads) {
  const pugi::xml_node junction = add(parent, "junction", {{"id", id}, {"name", ""}});
  std::size_t count = 0;
  for (const Road* const road : roads) {
    const Contact& from = road->contacts[0];
    const pugi::xml_node connection =
        add(junction, "connection",
            {{"id", count++}, {"incomingRoad", from.road}, {"connectingRoad", road->id}, {"contactPoint", "start"}});
    add(connection, "laneLink", {{"from", from.lane}, {"to", road->own_lane()}});
  }
}

void add_header(pugi::xml_node parent, const Box& extent, std::string_view title, const std::string& projection) {
  const pugi::xml_node header = add(parent, "header",
                                    {{"revMajor", 1},
                                     {"revMinor", 6},
                                     {"name", legal_text(title)},
                                     {"north", -extent.min.z},
                                     {"south", -extent.max.z},
                                     {"east", extent.max.x},
                                     {"west", extent.min.x},
                                     {"vendor", "Wayside"}});
  if (!projection.empty()) add(header, "geoReference").append_child(pugi::node_cdata).set_value(projection.c_str());
}

/// Gathers the text in blocks, since one string would be copied each time that it grew, and once more for the host.
class TextWriter final : public pugi::xml_writer {
 public:
  void write(const void* data, std::size_t size) override { add({static_cast<const char*>(data), size}); }
  void add(std::string_view text) {
    // Allocators give a block of the largest size straight back to the system when it is freed.
    constexpr std::size_t smallest_block = std::size_t{64} << 10U;
    constexpr std::size_t largest_block = std::size_t{32} << 20U;
    if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < text.size()) {
      blocks_.emplace_back().reserve(std::clamp(size_, smallest_block, largest_block));
    }
    blocks_.back().append(text);
    size_ += text.size();
  }
  [[nodiscard]] std::size_t size() const { return size_; }

  Bytes take(Store& store) {
    const Allocation file = *store.allocate(size_);
    auto* end = reinterpret_cast<char*>(file.data.data());
    for (std::string& each : blocks_) {
      const std::string block = std::move(each);
      end += block.copy(end, block.size());
    }
    return file.owner;
  }

 private:
  std::vector<std::string> blocks_;
  std::size_t size_ = 0;
};

}  // namespace

std::string number(double value) {
  if (!std::isfinite(value)) throw Failure(failed("its shape or its place gives a number that is not finite"));
  std::array<char, 32> digits{};
  char* const first = digits.data();
  return {first,
          std::to_chars(first, first + digits.size(), value == 0 ? 0 : value, std::chars_format::general, 12).ptr};
}

Bytes write_document(v1::IHost& host, const Network& network, std::string_view title, const std::string& projection) {
  TextWriter out;
  out.add("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<OpenDRIVE>\n");
  // One element at a time, since a tree of them all would take several times the file's size.
  pugi::xml_document element;
  const auto flush = [&] {
    element.first_child().print(out, " ", pugi::format_indent, pugi::encoding_utf8, 1);
    element.reset();
    host.check_limit(Limit::file_bytes, out.size(), "bytes of OpenDRIVE").value();
    host.check_cancelled().value();
  };
  add_header(element, network.extent, title, projection);
  flush();
  std::map<Id, std::vector<const Road*>> junctions;
  for (const Road& road : network.roads) {
    if (road.inside != 0) junctions[road.inside].push_back(&road);
    add_road(element, road);
    flush();
  }
  for (const auto& [id, roads] : junctions) {
    add_junction(element, id, roads);
    flush();
  }
  out.add("</OpenDRIVE>\n");
  return out.take(host);
}

}  // namespace wayside::opendrive
