// A small glTF file to vary.
#pragma once

#include "models_test.hpp"

namespace wayside::testing {

/// The board as a fan, with the buffer that `Gltf` writes.
inline std::string gltf(const std::string& nodes = R"({"mesh": 0})") {
  return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [)" + nodes + R"(],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
{"bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 4, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 52}], "buffers": [{"uri": "board.bin", "byteLength": 52}]})";
}

inline std::string gltf_buffer() { return reals({0, 0, -5, 2, 0, -5, 2, 3, -5, 0, 3, -5}) + bytes({0, 1, 2, 9}); }

class Gltf : public Models {
 protected:
  Gltf() { host.write("/objects/board.bin", gltf_buffer()); }
  Outcome<Object> changed(const std::string& from, const std::string& to) {
    return load("a.gltf", replaced(gltf(), from, to));
  }

  /// The board with more `attributes`, and with `members` more in the file. Accessors from 2 on are in `more.bin`.
  std::string with(const std::string& attributes, const std::string& members, const std::string& accessors = {},
                   const std::string& bytes = "none") {
    host.write("/objects/more.bin", bytes);
    const std::string size = std::to_string(bytes.size());
    std::string text = replaced(gltf(), R"("POSITION": 0)", R"("POSITION": 0)" + attributes);
    text = replaced(text, R"("SCALAR"})", R"("SCALAR"})" + accessors);
    text = replaced(text, R"(52}], )", R"(52}, {"buffer": 1, "byteLength": )" + size + "}], ");
    return replaced(text, "52}]}", R"(52}, {"uri": "more.bin", "byteLength": )" + size + "}]" + members + "}");
  }
  static std::string accessor(int offset, int component_type, int count, const std::string& type,
                              const std::string& members = {}) {
    return R"(, {"bufferView": 1, "byteOffset": )" + std::to_string(offset) + R"(, "componentType": )" +
           std::to_string(component_type) + R"(, "count": )" + std::to_string(count) + R"(, "type": ")" + type + '"' +
           members + "}";
  }
};

}  // namespace wayside::testing
