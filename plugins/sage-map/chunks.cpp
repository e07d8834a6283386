// The chunk stream: a table of names, then chunks, of which roads need the height map and the objects.
#include <bit>
#include <map>

#include <wayside/sdk/text.hpp>

#include "map_file.hpp"

namespace wayside::sage {

namespace {

// Reads little-endian fields from one stretch of the stream, and fails with the offset at its end.
class Reader {
 public:
  explicit Reader(const Stream& stream)
      : bytes_(stream.bytes.data()), end_(bytes_.size()), unpacked_(stream.compression != "none") {}

  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] std::size_t left() const { return end_ - offset_; }

  [[noreturn]] void fail(std::size_t offset, Error error) const {
    if (unpacked_) error.message.insert(0, "in the unpacked map, ");
    error.location = Location::at_byte(offset);
    throw Failure(std::move(error));
  }
  void need(std::uint64_t size, std::string_view what) const {
    if (size <= left()) return;
    fail(offset_, failed(std::string(what) + " needs " + std::to_string(size) + " bytes, but " + std::string(name_) +
                         " has " + std::to_string(left()) + " left; the file is cut off or corrupt"));
  }

  std::span<const std::uint8_t> bytes(std::uint64_t size, std::string_view what) {
    need(size, what);
    return bytes_.subspan(std::exchange(offset_, offset_ + size), size);
  }
  std::uint32_t number(std::size_t size, std::string_view what) {
    const auto field = bytes(size, what);
    std::uint32_t value = 0;
    for (std::size_t i = size; i-- > 0;) value = value << 8U | field[i];
    return value;
  }
  float real(std::string_view what) { return std::bit_cast<float>(number(4, what)); }
  std::string_view text(std::size_t length_size, std::string_view what) {
    const auto field = bytes(number(length_size, what), what);
    return {reinterpret_cast<const char*>(field.data()), field.size()};
  }
  // A reader for the next `size` bytes, which this one skips.
  Reader part(std::size_t size, std::string_view name) {
    Reader inner = *this;
    bytes(size, name);
    inner.end_ = offset_;
    inner.name_ = name;
    return inner;
  }

 private:
  std::span<const std::uint8_t> bytes_;
  std::size_t offset_ = 0;
  std::size_t end_;
  bool unpacked_;
  std::string_view name_ = "the map";
};

using Names = std::map<std::uint32_t, std::string_view>;

struct Chunk {
  std::string_view name;
  std::uint32_t version;
  Reader payload;
};

Names read_names(Reader& in) {
  const auto signature = in.bytes(4, "the signature");
  if (!std::equal(signature.begin(), signature.end(), "CkMp")) in.fail(0, failed("the signature CkMp is missing"));
  const std::uint32_t count = in.number(4, "the size of the name table");
  constexpr std::uint64_t smallest_entry = 5;
  in.need(count * smallest_entry, "the name table");
  constexpr std::uint32_t most_names = 1'000'000;  // Real maps have some hundreds.
  if (count > most_names)
    in.fail(4, failed("the name table claims " + std::to_string(count) + " names; the file is corrupt"));
  Names names;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::string_view name = in.text(1, "a name in the table");
    names[in.number(4, "a name's number")] = name;
  }
  return names;
}

Chunk read_chunk(v1::IHost& host, Reader& in, const Names& names) {
  host.check_cancelled().value();
  constexpr std::string_view header = "a chunk's header";
  in.need(10, header);
  const auto known = names.find(in.number(4, header));
  const std::string_view name = known != names.end() ? known->second : "";
  const std::uint32_t version = in.number(2, header);
  const std::uint32_t size = in.number(4, header);
  if (size > in.left()) in.need(size, "the chunk " + sdk::quote(sdk::name_to_utf8(name)));
  return {name, version, in.part(size, name)};
}

HeightMap read_height_map(v1::IHost& host, Chunk& chunk) {
  Reader& in = chunk.payload;
  const std::size_t start = in.offset();
  HeightMap map{chunk.version};
  if (map.version < 1 || map.version > 6) {
    in.fail(start - 6, failed("HeightMapData has version " + std::to_string(map.version) + "; 1 to 6 are known"));
  }
  map.width = in.number(4, "the width");
  map.height = in.number(4, "the height");
  if (map.version >= 3) map.border = in.number(4, "the border");
  if (map.version >= 4) {
    const std::uint64_t boundaries = in.number(4, "the number of boundaries");
    in.bytes(boundaries * (map.version >= 6 ? 16 : 8), "the list of boundaries");
  }
  const std::uint64_t count = std::uint64_t{map.width} * map.height;
  if (const auto within = host.check_limit(Limit::samples, count, "heights"); !within) in.fail(start, within.error());
  const std::uint32_t stored = in.number(4, "the number of heights");
  if (stored != count || count == 0) {
    in.fail(in.offset() - 4,
            failed("a height map of " + std::to_string(map.width) + " x " + std::to_string(map.height) + " has " +
                   std::to_string(stored) + " heights; the file is corrupt"));
  }
  if (map.border > std::max(map.width, map.height)) {
    in.fail(start + 8, failed("a border of " + std::to_string(map.border) +
                              " samples is wider than the height map; the file is corrupt"));
  }
  map.samples = in.bytes(count * (map.version >= 5 ? 2 : 1), "the list of heights");
  return map;
}

void read_objects(v1::IHost& host, Reader& list, const Names& names, MapFile& map) {
  const std::uint64_t most = host.limit(Limit::placements);
  while (list.left() != 0) {
    Chunk chunk = read_chunk(host, list, names);
    if (chunk.name != "Object") continue;
    Reader& in = chunk.payload;
    if (++map.stored_objects > most) in.fail(in.offset(), over_limit(Limit::placements, most, most + 1, "objects"));
    MapObject object{{in.real("a position"), in.real("a position")}};
    const float z = in.real("a position");
    in.real("an angle");
    object.flags = in.number(4, "the flags");
    object.name = in.text(2, "a name");
    const bool discarded = chunk.version > 2 && (z < -1000 || z > 1593.75F);
    if (!discarded) map.objects.push_back(object);
  }
}

// Version 1 has cells of half the size, and the game keeps every second sample.
std::uint32_t stride_of(const HeightMap& map) { return map.version == 1 ? 2 : 1; }

}  // namespace

MapFile read_chunks(v1::IHost& host, const Stream& stream) {
  Reader in(stream);
  const Names names = read_names(in);
  MapFile map;
  bool has_objects = false;
  while (in.left() != 0) {
    Chunk chunk = read_chunk(host, in, names);
    if (chunk.name == "HeightMapData") {
      map.heights = read_height_map(host, chunk);
    } else if (chunk.name == "ObjectsList") {
      read_objects(host, chunk.payload, names, map);
      has_objects = true;
    }
  }
  const auto require = [&](bool found, const std::string& name) {
    if (!found) in.fail(in.offset(), failed("there is no " + name + " up to the end; the file is cut off or no map"));
  };
  require(!map.heights.samples.empty(), "HeightMapData");
  // The table names only chunks that were written, which gives away a file that is cut off between two of them.
  require(
      has_objects || std::none_of(names.begin(), names.end(), [](auto& name) { return name.second == "ObjectsList"; }),
      "ObjectsList");
  return map;
}

HeightGrid grid_of(const HeightMap& map) {
  const std::uint32_t width = (map.width - 1) / stride_of(map) + 1;
  const std::uint32_t height = (map.height - 1) / stride_of(map) + 1;
  const double border = map.border;
  return {width, height, cell_size, cell_size, (0 - border) * cell_size, (border + 1 - height) * cell_size};
}

Heightfield make_terrain(Store& store, const HeightMap& map) {
  const HeightGrid grid = grid_of(map);
  const std::size_t stride = stride_of(map);
  HeightfieldBuilder builder(store, grid);
  for (std::uint32_t row = 0; row < grid.height; ++row) {
    const auto out = builder.heights().subspan(grid.index(0, row), grid.width);
    const std::size_t first = (grid.height - 1 - row) * stride * map.width;
    if (map.version >= 5) {
      const std::uint8_t* in = &map.samples[first * 2];
      for (std::size_t i = 0; i < out.size(); ++i) {
        out[i] = static_cast<float>(in[2 * i] | in[2 * i + 1] << 8) * 0.0390625F;
      }
    } else {
      const std::uint8_t* in = &map.samples[first];
      for (std::size_t i = 0; i < out.size(); ++i) out[i] = static_cast<float>(in[i * stride]) * 0.625F;
    }
  }
  return *builder.seal();
}

}  // namespace wayside::sage
