// glTF 2.0, as JSON or in its binary wrapping, with only what a still mesh needs.
#include <nlohmann/json.hpp>

#include <wayside/sdk/text_file.hpp>

#include "node_graph.hpp"
#include "screening.hpp"

namespace models {
namespace {

using Json = nlohmann::json;
using wayside::Limit;

constexpr std::uint64_t floats = 5126;

/// An object of the file, with its name for messages, such as "accessors[3]".
struct Item {
  Json& json;
  std::string path;

  [[noreturn]] void reject(const std::string& cause) const { fail((path.empty() ? "the file" : path) + " " + cause); }
  [[nodiscard]] bool has(const std::string& key) const { return json.contains(key); }
  [[nodiscard]] std::string path_of(const std::string& key) const { return path.empty() ? key : path + "." + key; }
  void erase(std::initializer_list<const char*> keys) const {
    for (const char* key : keys) json.erase(key);
  }

  [[nodiscard]] std::uint64_t number(const std::string& key, std::optional<std::uint64_t> usual = {}) const {
    if (!has(key) && usual) return *usual;
    if (!has(key) || !json[key].is_number_unsigned() || json[key].get<std::uint64_t>() > UINT32_MAX) {
      reject("needs a whole number from 0 to 4294967295 as its '" + key + "'");
    }
    return json[key].get<std::uint64_t>();
  }
  [[nodiscard]] std::string text(const std::string& key) const {
    return has(key) && json[key].is_string() ? json[key].get<std::string>() : "";
  }
  [[nodiscard]] Item object(const std::string& key) const {
    if (!has(key) || !json[key].is_object()) reject("needs an object as its '" + key + "'");
    return {json[key], path_of(key)};
  }
  [[nodiscard]] std::size_t size(const std::string& list) const {
    if (has(list) && !json[list].is_array()) reject("needs a list as its '" + list + "'");
    return has(list) ? json[list].size() : 0;
  }
  [[nodiscard]] Item at(const std::string& list, std::uint64_t index) const {
    const std::string name = path_of(list) + "[" + std::to_string(index) + "]";
    if (index >= size(list) || !json[list][index].is_object()) fail(name + " is used, but there is no such object");
    return {json[list][index], name};
  }
};

struct Cost {
  std::uint64_t vertices = 0;
  std::uint64_t triangles = 0;
};

class Document {
 public:
  Document(wayside::v1::IHost& host, Json& json) : host_(host), root_{json, ""} {}

  /// Gives the number of triangles in the meshes that the scene uses.
  std::uint64_t screen() {
    check_needs();
    check_copied_bytes();
    root_.erase({"animations", "cameras", "skins"});
    const NodeGraph graph = link_nodes();
    std::map<std::uint64_t, Cost> meshes;
    Cost placed;
    std::uint64_t stored_triangles = 0;
    for (std::size_t i = 0; i < root_.size("nodes"); ++i) {
      const Item node = root_.at("nodes", i);
      node.erase({"camera", "extensions", "extras", "skin"});
      if (graph.uses(i) == 0 || !node.has("mesh")) continue;
      const auto [mesh, is_new] = meshes.try_emplace(node.number("mesh"));
      Cost& cost = mesh->second;
      if (is_new) stored_triangles += (cost = screen_mesh(root_.at("meshes", mesh->first))).triangles;
      if (cost.triangles == 0) node.erase({"mesh"});
      add(placed, {cost.vertices * graph.uses(i), cost.triangles * graph.uses(i)});
    }
    if (!meshes.empty() && placed.triangles == 0) host_.warn("the model has only points and lines, which are left out");
    return stored_triangles;
  }

 private:
  void add(Cost& sum, const Cost& more) const {
    host_.check_limit(Limit::vertices, sum.vertices += more.vertices, "vertices").value();
    host_.check_limit(Limit::vertices, (sum.triangles += more.triangles) / 2, "pairs of faces").value();
  }

  void check_needs() const {
    if (!root_.has("asset") || !root_.object("asset").text("version").starts_with("2.")) {
      fail("only glTF 2.0 is read, and this file does not give that as its asset.version");
    }
    for (std::size_t i = 0; i < root_.size("extensionsRequired"); ++i) {
      const Json& entry = root_.json["extensionsRequired"][i];
      const std::string name = entry.is_string() ? entry.get<std::string>() : entry.dump();
      constexpr std::array known{"KHR_draco_", "KHR_lights_", "KHR_materials_", "KHR_texture_", "EXT_texture_"};
      if (std::any_of(known.begin(), known.end(), [&](const char* start) { return name.starts_with(start); })) continue;
      fail("it needs the extension " + wayside::sdk::quote(name) + ", which is not read; export it without that");
    }
  }

  /// Any number of buffers and images can name the same bytes, and assimp makes a copy for each.
  void check_copied_bytes() const {
    std::uint64_t buffers = 0;
    for (std::size_t i = 0; i < root_.size("buffers"); ++i) buffers += root_.at("buffers", i).number("byteLength");
    host_.check_limit(Limit::file_bytes, buffers, "bytes of buffers").value();
    std::uint64_t images = 0;
    for (std::size_t i = 0; i < root_.size("images"); ++i) {
      if (const Item image = root_.at("images", i); image.has("bufferView")) images += view_size(image);
    }
    host_.check_limit(Limit::file_bytes, images, "bytes of images").value();
  }

  [[nodiscard]] NodeGraph link_nodes() const {
    const std::size_t count = root_.size("nodes");
    NodeGraph graph(count);
    const auto link = [&](std::size_t number, const Item& parent, const std::string& list) {
      for (std::size_t i = 0; i < parent.size(list); ++i) {
        const Json& child = parent.json[list][i];
        if (!child.is_number_unsigned() || child.get<std::uint64_t>() >= count) {
          parent.reject("has an entry in '" + list + "' that is none of the " + std::to_string(count) + " nodes");
        }
        graph.link(number, child.get<std::size_t>());
      }
    };
    for (std::size_t i = 0; i < count; ++i) link(i, root_.at("nodes", i), "children");
    if (root_.size("scenes") == 0) fail("it has no scene to show");
    link(count, root_.at("scenes", root_.number("scene", 0)), "nodes");
    graph.unfold(host_);
    return graph;
  }

  [[nodiscard]] Cost screen_mesh(const Item& mesh) const {
    host_.check_cancelled().value();
    if (mesh.text("name").size() > 256) mesh.erase({"name"});  // assimp appends to it, in an array of fixed size.
    Cost cost;
    Json kept = Json::array();
    for (std::size_t i = 0; i < mesh.size("primitives"); ++i) {
      const Item primitive = mesh.at("primitives", i);
      const Cost more = screen_primitive(primitive);
      add(cost, more);
      if (more.triangles != 0) kept.push_back(std::move(primitive.json));
    }
    mesh.json["primitives"] = std::move(kept);
    return cost;
  }

  [[nodiscard]] Cost screen_primitive(const Item& primitive) const {
    constexpr std::uint64_t triangle_list = 4;
    constexpr std::uint64_t triangle_fan = 6;
    const std::uint64_t mode = primitive.number("mode", triangle_list);
    const Item attributes = primitive.object("attributes");
    if (mode > triangle_fan) primitive.reject("has an unknown 'mode'");
    if (mode < triangle_list || !attributes.has("POSITION")) return {};

    const Item positions = accessor(attributes, "POSITION");
    if (positions.number("componentType") != floats || positions.text("type") != "VEC3") {
      positions.reject("holds positions that are not three floats each; export the model without quantisation");
    }
    const std::uint64_t vertices = positions.number("count");
    keep_usable(primitive, vertices);
    const std::uint64_t corners = primitive.has("indices") ? accessor(primitive, "indices").number("count") : vertices;
    if (corners < 3) return {};
    return {vertices, mode == triangle_list ? corners / 3 : corners - 2};
  }

  void keep_usable(const Item& primitive, std::uint64_t vertices) const {
    const Item attributes = primitive.object("attributes");
    Json kept{{"POSITION", attributes.number("POSITION")}};
    const auto keep = [&](const std::string& name) {
      if (!attributes.has(name)) return false;
      const Item values = accessor(attributes, name);
      if (values.number("count") == vertices && (name == "COLOR_0" || values.number("componentType") == floats)) {
        kept[name] = attributes.number(name);
        return true;
      }
      host_.error(attributes.path_of(name) + " is not floats for each vertex; the mesh is loaded without it");
      return false;
    };
    keep("NORMAL");
    keep("COLOR_0");
    for (int set = 0; set < 8 && keep("TEXCOORD_" + std::to_string(set));) ++set;
    attributes.json = std::move(kept);
    primitive.erase({"targets"});

    if (!primitive.has("extensions") || !primitive.object("extensions").has("KHR_draco_mesh_compression")) return;
    const Item draco = primitive.object("extensions").object("KHR_draco_mesh_compression");
    if (view_size(draco) == 0) draco.reject("is empty");
    Json& packed = draco.object("attributes").json;
    for (auto each = packed.begin(); each != packed.end();) {
      each = attributes.has(each.key()) ? std::next(each) : packed.erase(each);
    }
  }

  [[nodiscard]] std::uint64_t view_size(const Item& user) const {
    const Item view = root_.at("bufferViews", user.number("bufferView"));
    if (view.number("byteOffset", 0) + view.number("byteLength") >
        root_.at("buffers", view.number("buffer")).number("byteLength")) {
      view.reject("reaches past the end of its buffer");
    }
    return view.number("byteLength");
  }

  void check_range(const Item& user, std::uint64_t count, std::uint64_t size, std::uint64_t stride) const {
    if (count == 0 || stride < size || stride > 252 ||
        user.number("byteOffset", 0) + (count - 1) * stride + size > view_size(user)) {
      user.reject("is empty, or does not fit its buffer view");
    }
  }

  static std::uint64_t component_bytes(const Item& item) {
    const std::uint64_t type = item.number("componentType");
    if (type < 5120 || type > floats || type == 5124) item.reject("has an unknown 'componentType'");
    return type < 5122 ? 1 : type < 5124 ? 2 : 4;
  }

  /// The one that `user` names under `key`, once it is known to lie within its buffers.
  [[nodiscard]] Item accessor(const Item& user, const std::string& key) const {
    Item found = root_.at("accessors", user.number(key));
    constexpr std::array<std::string_view, 4> types{"SCALAR", "VEC2", "VEC3", "VEC4"};
    const auto* type = std::find(types.begin(), types.end(), found.text("type"));
    if (type == types.end()) found.reject("has a 'type' that a mesh cannot use");
    const std::uint64_t size = component_bytes(found) * static_cast<std::uint64_t>(type - types.begin() + 1);
    std::uint64_t stride = size;
    if (found.has("bufferView")) {
      const std::uint64_t stated = root_.at("bufferViews", found.number("bufferView")).number("byteStride", 0);
      stride = stated == 0 ? size : stated;
      check_range(found, found.number("count"), size, stride);
    }
    if (found.has("sparse")) {
      if (stride != size) found.reject("is both sparse and interleaved, which is not read");
      const Item sparse = found.object("sparse");
      const std::uint64_t index_bytes = component_bytes(sparse.object("indices"));
      check_range(sparse.object("indices"), sparse.number("count"), index_bytes, index_bytes);
      check_range(sparse.object("values"), sparse.number("count"), size, size);
    }
    return found;
  }

  wayside::v1::IHost& host_;
  Item root_;
};

/// Writing JSON recurses, as assimp's reading does.
void check_nesting(wayside::v1::IHost& host, const Json& value, std::size_t depth) {
  if (!value.is_structured()) return;
  host.check_limit(Limit::depth, depth, "levels of JSON").value();
  for (const Json& each : value) check_nesting(host, each, depth + 1);
}

Json parse(std::string_view text) try { return Json::parse(text); } catch (const Json::parse_error& error) {
  // Its text is "[number] parse error at line L, column C: cause; last read: token", and a token can be very long.
  std::string_view cause = error.what();
  cause.remove_prefix(cause.find(": ") + 2);
  Location place;
  for (const wayside::sdk::Line& line : wayside::sdk::Lines(text.substr(0, error.byte))) place.line = line.number;
  fail("the JSON is damaged or cut off: " + std::string(cause.substr(0, cause.find("; last read"))), place);
} catch (const Json::out_of_range&) {
  fail("a number in the JSON is too large");
}

Screened screen_json(wayside::v1::IHost& host, std::string_view text) {
  Json json = parse(text);
  check_nesting(host, json, 1);
  const std::uint64_t triangles = Document(host, json).screen();
  return {.file = json.dump(), .triangles = triangles};
}

}  // namespace

Screened screen_gltf(wayside::v1::IHost& host, const wayside::Request& request) {
  return screen_json(host, wayside::sdk::read_text(host, request.source, {request.parameters.text("encoding")})->text);
}

/// A header of three words, then chunks: a length, a type and the bytes.
Screened screen_glb(wayside::v1::IHost& host, const wayside::Request& request) {
  const wayside::Bytes file = *host.read(request.source);
  ByteReader whole(file.chars(), 4);
  if (whole.number(4) != 2) fail("only glTF 2.0 is read, and this file is of another version", Location::at_byte(4));
  const std::uint64_t size = whole.number(4);
  ByteReader chunks = whole.part(size - whole.offset());
  const std::uint64_t text_size = chunks.number(4);
  if (chunks.bytes(4) != "JSON") fail("its first chunk is not JSON", Location::at_byte(16));
  Screened screened = screen_json(host, wayside::sdk::name_to_utf8(chunks.bytes(text_size)));
  chunks.bytes(std::min<std::uint64_t>((4 - text_size % 4) % 4, chunks.left()));

  std::string_view binary;
  if (ByteReader next = chunks; next.left() >= 8) {
    const std::uint64_t length = next.number(4);
    if (next.bytes(4) == std::string_view("BIN\0", 4)) binary = chunks.bytes(8 + length);
  }
  screened.file.resize((screened.file.size() + 3) / 4 * 4, ' ');
  std::string header = "glTF";
  for (const std::size_t word : {std::size_t{2}, 20 + screened.file.size() + binary.size(), screened.file.size()}) {
    append_word(header, word);
  }
  screened.file.insert(0, header + "JSON").append(binary);
  return screened;
}

}  // namespace models
