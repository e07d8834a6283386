// A PNG with one channel of 16 bits, which is what engines take as a heightmap. A texture always has colours.
#include <zlib.h>

#include "export.hpp"

namespace wayside::heightmap {

namespace {

std::string big_endian(std::uint32_t number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
          static_cast<char>(number)};
}

void add_chunk(std::string& file, std::string_view type, std::string_view data) {
  file += big_endian(static_cast<std::uint32_t>(data.size()));
  const std::size_t start = file.size();
  file.append(type).append(data);
  const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(&file[start]), file.size() - start);
  file += big_endian(static_cast<std::uint32_t>(sum));
}

/// Deflates rows into chunks of the type IDAT.
class RowPacker {
 public:
  explicit RowPacker(std::string& file) : file_(file) {
    if (deflateInit(&stream_, Z_DEFAULT_COMPRESSION) != Z_OK) throw std::bad_alloc();
  }
  RowPacker(const RowPacker&) = delete;
  RowPacker& operator=(const RowPacker&) = delete;
  ~RowPacker() { deflateEnd(&stream_); }

  void add(std::vector<Bytef>& row, bool is_last) {
    stream_.next_in = row.data();
    stream_.avail_in = static_cast<uInt>(row.size());
    do {
      stream_.next_out = reinterpret_cast<Bytef*>(packed_.data());
      stream_.avail_out = static_cast<uInt>(packed_.size());
      deflate(&stream_, is_last ? Z_FINISH : Z_NO_FLUSH);
      const std::size_t size = packed_.size() - stream_.avail_out;
      if (size > 0) add_chunk(file_, "IDAT", {packed_.data(), size});
    } while (stream_.avail_out == 0);
  }

 private:
  std::string& file_;
  z_stream stream_{};
  std::string packed_ = std::string(65536, '\0');
};

}  // namespace

std::string grey_png(v1::IHost& host, const Levels& levels) {
  using namespace std::string_literals;
  const HeightGrid& grid = levels.legend.grid;
  std::string file = "\x89PNG\r\n\x1A\n";
  add_chunk(file, "IHDR", big_endian(grid.width) + big_endian(grid.height) + "\x10\0\0\0\0"s);
  if (levels.legend.zero_is_no_data) add_chunk(file, "tRNS", "\0\0"s);
  RowPacker packer(file);
  // Filter 1 stores each byte less that of the sample to its left.
  std::vector<Bytef> bytes(1 + 2 * std::size_t{grid.width}, 1);
  for (std::uint32_t row = 0; row < grid.height; ++row) {
    if (row % 64 == 0) host.progress(static_cast<double>(row) / grid.height, "heights").value();
    unsigned left = 0;
    for (std::uint32_t column = 0; column < grid.width; ++column) {
      const unsigned sample = levels.samples[grid.index(column, row)];
      bytes[1 + 2 * std::size_t{column}] = static_cast<Bytef>((sample >> 8U) - (left >> 8U));
      bytes[2 + 2 * std::size_t{column}] = static_cast<Bytef>(sample - left);
      left = sample;
    }
    packer.add(bytes, row + 1 == grid.height);
  }
  add_chunk(file, "IEND", "");
  return file;
}

}  // namespace wayside::heightmap
