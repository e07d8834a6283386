// RAW heightmaps: rows of samples from the north, and no header. A .r32 has floats, and the others unsigned 16 bits.
#include <bit>

#include "formats.hpp"

namespace wayside::heightmap {

namespace {

/// The length of a row, in a file of `count` samples.
Result<std::uint32_t> row_length(std::uint64_t count, std::uint64_t columns) {
  if (columns == 0) {
    const auto side = static_cast<std::uint32_t>(std::llround(std::sqrt(static_cast<double>(count))));
    if (std::uint64_t{side} * side == count) return side;
    return failed("its " + std::to_string(count) +
                  " samples make no square; if the file is whole, give the length of a row with columns=N");
  }
  if (count % columns != 0 || count / columns > UINT32_MAX) {
    return failed("its " + std::to_string(count) + " samples do not fill rows of " + std::to_string(columns) +
                  "; check the parameter 'columns'");
  }
  return static_cast<std::uint32_t>(columns);
}

}  // namespace

bool is_raw(std::string_view path) {
  return has_extension(path, "r16") || has_extension(path, "r32") || has_extension(path, "raw");
}

Result<Heightfield> load_raw(v1::IHost& host, const Request& request) {
  const Bytes file = *host.read(request.source);
  const auto bytes = file.data();
  const bool floats = has_extension(request.source, "r32");
  const std::size_t size = floats ? 4 : 2;
  if (bytes.empty()) return failed("the file is empty");
  if (bytes.size() % size != 0) {
    return failed("the file ends inside a sample of " + std::to_string(size) + " bytes",
                  Location::at_byte(bytes.size() - bytes.size() % size));
  }
  const std::size_t count = bytes.size() / size;
  const std::optional<Legend> legend = find_legend(host, request.source);
  const auto columns = static_cast<std::uint64_t>(request.parameters.integer("columns"));
  if (legend && count != legend->grid.size()) {
    return failed("it has " + std::to_string(count) + " samples, but '" + std::string(file_name(request.source)) +
                  ".toml' describes " + std::to_string(legend->grid.size()) +
                  "; if the file is whole, correct or remove that one");
  }
  const std::uint32_t width = *row_length(count, columns == 0 && legend ? legend->grid.width : columns);
  const bool big_endian = request.parameters.text("byte_order") == "big";

  const auto read_row = [&](std::uint32_t column, std::uint32_t row, std::span<double> raw) {
    std::size_t at = (std::size_t{row} * width + column) * size;
    for (double& sample : raw) {
      std::uint32_t bits = 0;
      for (std::size_t i = 0; i < size; ++i) bits = bits << 8U | bytes[at + (big_endian ? i : size - 1 - i)];
      sample = floats ? double{std::bit_cast<float>(bits)} : static_cast<double>(bits);
      at += size;
    }
  };
  return read_samples(host, request, {width, static_cast<std::uint32_t>(count / width), !floats, read_row}, legend);
}

}  // namespace wayside::heightmap
