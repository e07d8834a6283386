// tinygltf is given the JSON alone. It would copy every buffer, decode every image, refuse a buffer's file that is
// longer than it needs, and refuse indices that are compressed or sparse.
#include "gltf_file.hpp"

#include <set>

#include <nlohmann/json.hpp>

#include <wayside/sdk/byte_reader.hpp>
#include <wayside/sdk/text_file.hpp>

namespace models {
namespace {

using Json = nlohmann::json;

Json parse_json(std::string_view text) try { return Json::parse(text); } catch (const Json::parse_error& error) {
  // Its text is "[number] parse error at line L, column C: cause; last read: token", and a token can be very long.
  std::string_view cause = error.what();
  cause.remove_prefix(cause.find(": ") + 2);
  Location place;
  for (const wayside::sdk::Line& line : wayside::sdk::Lines(text.substr(0, error.byte))) place.line = line.number;
  fail("the JSON is damaged or cut off: " + std::string(cause.substr(0, cause.find("; last read"))), place);
}

/// tinygltf recurses as deep as the JSON goes, and takes an index or offset that is no integer for a missing one.
void check_values(IHost& host, Json& value, std::size_t depth, bool in_extension) {
  static const std::set<std::string_view> integers{"bufferView", "byteOffset", "byteStride", "indices", "material",
                                                   "mesh",       "mode",       "scene",      "skin",    "source"};
  if (!value.is_structured()) return;
  host.check_limit(wayside::Limit::depth, depth, "levels of JSON").value();
  if (value.is_object()) value.erase("extras");
  for (const auto& entry : value.items()) {
    const Json& given = entry.value();
    if (!in_extension && given.is_primitive() && integers.contains(entry.key()) &&
        !(given.is_number_integer() && std::abs(given.get<double>()) <= INT32_MAX)) {
      fail("a '" + entry.key() + "' must be a whole number, but one is " + quote(given.dump()));
    }
    check_values(host, entry.value(), depth + 1, in_extension || entry.key() == "extensions");
  }
}

void check_needs(IHost& host, Json& json) {
  if (!json.is_object() || !json["asset"].is_object() || !json["asset"].value("version", "").starts_with("2.")) {
    fail("only glTF 2.0 is read, and this file does not give that as its asset.version");
  }
  constexpr std::array honoured{"EXT_mesh_gpu_instancing",
                                "KHR_draco_mesh_compression",
                                "KHR_materials_emissive_strength",
                                "KHR_materials_pbrSpecularGlossiness",
                                "KHR_materials_unlit",
                                "KHR_mesh_quantization",
                                "KHR_texture_transform"};
  constexpr std::array of_looks{"KHR_animation_", "KHR_lights_",  "KHR_materials_",
                                "KHR_texture_",   "EXT_texture_", "MSFT_texture_"};
  for (const Json& entry : json["extensionsRequired"]) {
    const std::string name = entry.is_string() ? entry.get<std::string>() : entry.dump();
    if (std::ranges::find(honoured, name) != honoured.end()) continue;
    const std::string cause = "it needs the extension " + quote(name) + ", which is not read";
    if (std::ranges::none_of(of_looks, [&](const char* start) { return name.starts_with(start); })) {
      fail(cause + "; export it without that");
    }
    host.warn(cause + "; it may not look as it should");
  }
}

wayside::Bytes read_buffer(IHost& host, const std::string& uri) {
  if (uri.empty()) return {};
  if (uri.starts_with("data:")) return *wayside::make_bytes(host, decode_data_uri(uri));
  const auto file = host.read(wayside::sdk::locate_companion(host, uri));
  if (file.status() == wayside::Status::not_found)
    fail("the file " + quote(uri) + ", which the model needs, is not found");
  return *file;
}

/// `binary` is the chunk that the first buffer stands for if it has no URI.
GltfFile read_json(IHost& host, std::string_view text, const wayside::Bytes& binary) try {
  Json json = parse_json(text);
  check_values(host, json, 1, false);
  check_needs(host, json);

  GltfFile file;
  for (const Json& buffer : json["buffers"]) {
    const std::string uri = buffer.value("uri", "");
    file.buffers.push_back(uri.empty() && file.buffers.empty() ? binary : read_buffer(host, uri));
    file.buffer_bytes += file.buffers.back().data().size();
    host.check_limit(wayside::Limit::file_bytes, file.buffer_bytes, "bytes of buffers").value();
  }
  for (const Json& stored : json["images"]) {
    tinygltf::Image& image = file.model.images.emplace_back();
    image.uri = stored.value("uri", "");
    image.mimeType = stored.value("mimeType", "");
    image.bufferView = stored.value("bufferView", -1);
  }
  for (const char* key : {"animations", "buffers", "cameras", "extensions", "images"}) json.erase(key);
  for (Json& skin : json["skins"]) skin.emplace("inverseBindMatrices", -1);
  for (Json& mesh : json["meshes"]) {
    for (Json& primitive : mesh["primitives"]) {
      if (primitive.contains("indices")) primitive["attributes"]["indices"] = std::exchange(primitive["indices"], -1);
    }
  }

  const std::string rest = json.dump();
  if (rest.size() > UINT32_MAX) fail("its JSON is over 4 GB");
  std::string faults;
  const bool read = tinygltf::TinyGLTF().LoadASCIIFromString(&file.model, &faults, nullptr, rest.data(),
                                                             static_cast<unsigned>(rest.size()), "");
  const std::string cause = "it is not valid glTF: " + faults.substr(0, faults.find('\n'));
  if (!read) fail(cause);
  if (!faults.empty()) host.error(cause);
  return file;
} catch (const Json::exception& error) {
  const std::string_view cause = error.what();
  fail("a value in the JSON is not of the kind that glTF has there: " + quote(cause.substr(cause.find("] ") + 2)));
}

}  // namespace

GltfFile read_gltf_file(IHost& host, const Request& request) {
  if (host.read(request.source, 0, 4)->chars() != "glTF") {
    return read_json(host, wayside::sdk::read_text(host, request.source, {request.parameters.text("encoding")})->text,
                     {});
  }
  // A header of three words, then chunks: a length, a type and the bytes.
  const wayside::Bytes file = *host.read(request.source);
  wayside::sdk::ByteReader whole(file.chars(), 4);
  if (whole.number(4) != 2) fail("only glTF 2.0 is read, and this file is of another version", Location::at_byte(4));
  const std::uint64_t size = whole.number(4);
  whole.bytes(size - whole.offset());
  wayside::sdk::ByteReader chunks(file.chars().substr(0, size), 12);
  const std::uint64_t text_size = chunks.number(4);
  if (chunks.bytes(4) != "JSON") fail("its first chunk is not JSON", Location::at_byte(16));
  const std::string text = wayside::sdk::name_to_utf8(chunks.bytes(text_size));
  chunks.bytes(std::min<std::uint64_t>((4 - text_size % 4) % 4, chunks.left()));
  if (chunks.left() < 8) return read_json(host, text, {});
  const std::uint64_t length = chunks.number(4);
  if (chunks.bytes(4) != std::string_view("BIN\0", 4)) return read_json(host, text, {});
  return read_json(host, text, *wayside::make_bytes(host, chunks.bytes(length)));
}

std::string_view GltfFile::view(int index) const {
  const tinygltf::BufferView& found = item(model.bufferViews, index, "bufferViews");
  const std::string_view buffer = item(buffers, found.buffer, "buffers").chars();
  if (found.byteOffset > buffer.size() || found.byteLength > buffer.size() - found.byteOffset) {
    fail(label("bufferViews", index) + " reaches past the end of its buffer, which may be cut off");
  }
  return buffer.substr(found.byteOffset, found.byteLength);
}

std::string decode_data_uri(std::string_view uri) {
  // tinygltf knows only a few media types.
  const std::size_t data = std::min(uri.find(";base64,"), uri.size());
  std::vector<unsigned char> bytes;
  std::string type;
  if (!tinygltf::DecodeDataURI(&bytes, type, "data:application/octet-stream" + std::string(uri.substr(data)), 0,
                               false)) {
    fail("the URI " + quote(uri) + " holds no base64 data");
  }
  return {bytes.begin(), bytes.end()};
}

const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const std::string& name) {
  static const tinygltf::Value none;
  const auto found = extensions.find(name);
  return found == extensions.end() ? none : found->second;
}

const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key) {
  static const tinygltf::Value none;
  return object.IsObject() ? object.Get(key) : none;
}

}  // namespace models
