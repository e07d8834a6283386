// The formats that are trees of chunks: Blitz3D and 3D Studio.
#include "byte_reader.hpp"
#include "screening.hpp"

namespace models {
namespace {

/// A chunk is four letters, the length of its body, and that body.
class Blitz {
 public:
  Blitz(wayside::v1::IHost& host, std::string& file) : host_(host), file_(file) {}

  void read_file(ByteReader reader) {
    reader.bytes(4);
    ByteReader body = reader.part(reader.number(4));
    body.bytes(4);
    read_chunks(body, 0);
    if (corners_ == 0) fail("it has no triangles");
  }

 private:
  void read_chunks(ByteReader reader, std::size_t depth) {
    host_.check_limit(wayside::Limit::depth, depth, "levels of nodes", reader.place()).value();
    while (reader.left() != 0) {
      const std::size_t start = reader.offset();
      const std::string_view tag = reader.bytes(4);
      ByteReader body = reader.part(reader.number(4));
      if (tag == "NODE" && depth == 0 && std::exchange(has_root_, true)) {
        host_.error("the file has a second root node, which is left out", Location::at_byte(start));
        hide(start);
      } else if (tag == "NODE") {
        body.skip_name();
        body.bytes(40);
        read_chunks(body, depth + 1);
      } else if (tag == "MESH" && depth != 0) {
        read_mesh(body);
      } else if (tag == "TEXS" && depth == 0) {
        read_textures(body);
      } else if (tag == "BRUS" && depth == 0) {
        read_brushes(body);
      } else {
        hide(start);
      }
    }
  }

  /// assimp skips a chunk whose tag it does not know.
  void hide(std::size_t start) { file_[start] = '-'; }

  void read_textures(ByteReader reader) {
    for (; reader.left() != 0; ++textures_) {
      reader.skip_name();
      reader.bytes(28);
    }
  }

  void read_brushes(ByteReader reader) {
    const std::uint64_t layers = reader.index(4, 9, "possible counts of textures");
    for (; reader.left() != 0; ++brushes_) {
      reader.skip_name();
      reader.bytes(28);
      for (std::uint64_t i = 0; i < layers; ++i) index_or_none(reader, textures_, "textures");
    }
  }

  void read_mesh(ByteReader reader) {
    const std::string_view mesh_brush = index_or_none(reader, brushes_, "brushes");
    std::uint64_t vertices = 0;
    while (reader.left() != 0) {
      const std::size_t start = reader.offset();
      const std::string_view tag = reader.bytes(4);
      ByteReader body = reader.part(reader.number(4));
      if (tag == "VRTS") {
        const std::uint64_t flags = body.number(4);
        const std::uint64_t sets = body.index(4, 5, "possible counts of texture coordinates");
        const std::uint64_t each = body.index(4, 5, "possible sizes of texture coordinates");
        vertices += body.left() / (12 + (flags & 1U) * 12 + (flags & 2U) * 8 + sets * each * 4);
      } else if (tag == "TRIS" && body.left() >= 16) {
        // Triangles with no brush have that of their mesh, which assimp ignores.
        if (index_or_none(body, brushes_, "brushes") == none) file_.replace(start + 8, 4, mesh_brush);
        for (; body.left() != 0; ++corners_) body.index(4, vertices, "vertices");
        host_.check_limit(wayside::Limit::vertices, corners_, "vertices", Location::at_byte(start)).value();
      } else {
        hide(start);
      }
    }
  }

  static std::string_view index_or_none(ByteReader& reader, std::uint64_t count, std::string_view what) {
    ByteReader before = reader;
    const std::string_view stored = reader.bytes(4);
    if (stored != none) before.index(4, count, what);
    return stored;
  }

  static constexpr std::string_view none = "\xFF\xFF\xFF\xFF";

  wayside::v1::IHost& host_;
  std::string& file_;
  bool has_root_ = false;
  std::uint64_t textures_ = 0;
  std::uint64_t brushes_ = 0;
  std::uint64_t corners_ = 0;
};

/// A chunk is a 16-bit tag, its whole length, and its body.
class Studio {
 public:
  Studio(wayside::v1::IHost& host, std::string& file) : host_(host), file_(file) {}

  void read_file(ByteReader reader) {
    if (ByteReader(reader).number(2) != whole) fail("it does not start as a 3D Studio model does");
    const Chunk root = take_chunk(reader);
    file_.resize(reader.offset());
    for (const Chunk& part : chunks(root.body)) {
      if (part.tag != objects) continue;
      for (Chunk& object : chunks(part.body)) {
        if (object.tag == named_object) read_object(object.body);
      }
    }
    if (corners_ == 0) fail("it has no triangles");
  }

 private:
  static constexpr std::size_t header_bytes = 6;
  static constexpr std::uint64_t whole = 0x4D4D;
  static constexpr std::uint64_t objects = 0x3D3D;
  static constexpr std::uint64_t named_object = 0x4000;
  static constexpr std::uint64_t mesh = 0x4100;
  static constexpr std::uint64_t vertex_list = 0x4110;
  static constexpr std::uint64_t face_list = 0x4120;
  static constexpr std::uint64_t coordinate_list = 0x4140;

  struct Chunk {
    std::size_t start;
    std::uint64_t tag;
    ByteReader body;
  };

  static Chunk take_chunk(ByteReader& reader) {
    const std::size_t start = reader.offset();
    const std::uint64_t tag = reader.number(2);
    return {start, tag, reader.part(reader.number(4) - header_bytes)};
  }
  static std::vector<Chunk> chunks(ByteReader reader) {
    std::vector<Chunk> all;
    while (reader.left() >= header_bytes) all.push_back(take_chunk(reader));
    return all;
  }
  /// assimp skips a chunk whose tag it does not know.
  void hide(const Chunk& chunk) { file_.replace(chunk.start, 2, 2, '\x7F'); }

  void read_object(ByteReader reader) {
    reader.skip_name();
    for (const Chunk& chunk : chunks(reader)) {
      if (chunk.tag != mesh || !read_mesh(chunks(chunk.body))) hide(chunk);
    }
  }

  /// Whether it has faces.
  bool read_mesh(std::vector<Chunk> parts) {
    const std::uint64_t before = corners_;
    std::uint64_t vertices = 0;
    for (Chunk& part : parts) {
      if (part.tag != vertex_list) continue;
      const std::uint64_t count = part.body.number(2);
      part.body.bytes(count * 12);
      vertices += count;
    }
    for (Chunk& part : parts) {
      if (part.tag == face_list) {
        for (auto left = part.body.number(2); left > 0; --left) {
          for (int i = 0; i < 3; ++i, ++corners_) part.body.index(2, vertices, "vertices");
          part.body.bytes(2);
        }
        host_.check_limit(wayside::Limit::vertices, corners_, "vertices", Location::at_byte(part.start)).value();
      } else if (part.tag == coordinate_list) {
        if (const std::uint64_t count = part.body.number(2); count == 0 || count >= vertices) continue;
        host_.error("this mesh has fewer texture coordinates than vertices; it is loaded without them",
                    Location::at_byte(part.start));
        hide(part);
      }
    }
    return corners_ != before;
  }

  wayside::v1::IHost& host_;
  std::string& file_;
  std::uint64_t corners_ = 0;
};

template <class Reader>
Screened screen(wayside::v1::IHost& host, const wayside::Request& request) {
  const wayside::Bytes bytes = *host.read(request.source);
  Screened screened{std::string(bytes.chars())};
  Reader(host, screened.file).read_file({bytes.chars(), 0});
  return screened;
}

}  // namespace

Screened screen_b3d(wayside::v1::IHost& host, const wayside::Request& request) { return screen<Blitz>(host, request); }
Screened screen_3ds(wayside::v1::IHost& host, const wayside::Request& request) { return screen<Studio>(host, request); }

}  // namespace models
