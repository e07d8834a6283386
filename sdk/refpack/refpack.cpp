#include <algorithm>
#include <cstring>

#include <wayside/sdk/refpack.hpp>

namespace wayside::sdk {

namespace {

constexpr std::size_t best_ratio = 257;  // A command of 4 bytes repeats at most 1028.
constexpr std::size_t block = 16;
constexpr std::size_t stop = 0xFC;

// First `literals` bytes that follow the command, then `count` bytes from `distance` before the output's end.
struct Command {
  std::size_t literals = 0;
  std::size_t count = 0;
  std::size_t distance = 0;
};

std::size_t command_size(std::size_t first) {
  if (first < 0xC0) return first < 0x80 ? 2 : 3;
  return first < 0xE0 ? 4 : 1;
}

Command decode(const std::uint8_t* in) {
  const std::size_t a = in[0];
  if (a >= 0xE0) return {a >= stop ? a & 3U : ((a & 0x1FU) + 1) * 4};
  const std::size_t b = in[1];
  if (a < 0x80) return {a & 3U, ((a >> 2U) & 7U) + 3, ((a & 0x60U) << 3U) + b + 1};
  if (a < 0xC0) return {b >> 6U, (a & 0x3FU) + 4, ((b & 0x3FU) << 8U) + in[2] + 1};
  return {a & 3U, ((a & 0x0CU) << 6U) + in[3] + 5, ((a & 0x10U) << 12U) + (b << 8U) + in[2] + 1};
}

// Copies in whole blocks, which may run past `count`, where there is `room` for that.
void copy_apart(std::uint8_t* to, const std::uint8_t* from, std::size_t count, std::size_t room) {
  if (count <= block && room >= block) {
    std::memcpy(to, from, block);
  } else if (count != 0) {
    std::memcpy(to, from, count);
  }
}

void repeat(std::uint8_t* to, std::size_t count, std::size_t distance, std::size_t room) {
  const std::uint8_t* from = to - distance;
  // A match may overlap its own output. Each copy doubles the stretch that can be copied next.
  while (count > distance) {
    std::memcpy(to, from, distance);
    to += distance;
    room -= distance;
    count -= distance;
    distance *= 2;
  }
  copy_apart(to, from, count, std::min(room, distance));
}

}  // namespace

bool RefPack::detect(std::span<const std::uint8_t> bytes) {
  return bytes.size() >= 2 && (bytes[0] & 0x7EU) == 0x10 && bytes[1] == 0xFB;
}

Result<RefPack> RefPack::open(std::span<const std::uint8_t> bytes, std::uint64_t offset) {
  const auto cut_off = [&] {
    return failed("the RefPack header is cut off", Location::at_byte(offset + bytes.size()));
  };
  if (bytes.size() < 2) return cut_off();
  if (!detect(bytes)) return failed("there is no RefPack signature here", Location::at_byte(offset));
  const std::size_t width = (bytes[0] & 0x80U) != 0 ? 4 : 3;
  const std::size_t size_at = (bytes[0] & 1U) != 0 ? 2 + width : 2;
  if (bytes.size() < size_at + width) return cut_off();
  std::size_t size = 0;
  for (const std::uint8_t byte : bytes.subspan(size_at, width)) size = size << 8U | byte;
  const auto commands = bytes.subspan(size_at + width);
  if (size / best_ratio > commands.size()) {
    return failed(std::to_string(commands.size()) + " bytes of RefPack cannot unpack to the " + std::to_string(size) +
                      " that they claim; the file is cut off or corrupt",
                  Location::at_byte(offset + size_at));
  }
  return RefPack(commands, offset + size_at + width, size);
}

Result<void> RefPack::unpack(std::span<std::uint8_t> out) const {
  std::size_t read = 0;
  std::size_t written = 0;
  const auto corrupt = [&](const std::string& what) {
    return failed("the RefPack data " + what + "; the file is corrupt", Location::at_byte(offset_ + read));
  };
  while (read < commands_.size()) {
    const std::uint8_t* in = commands_.data() + read;
    const std::size_t size = command_size(*in);
    const std::size_t left = commands_.size() - read;
    if (size > left) break;
    const auto [literals, count, distance] = decode(in);
    if (literals > left - size) break;
    const std::size_t room = out.size() - written;
    if (literals + count > room)
      return corrupt("holds more than its declared " + std::to_string(out.size()) + " bytes");
    if (distance > written + literals) return corrupt("refers to bytes before its start");
    copy_apart(out.data() + written, in + size, literals, std::min(room, left - size));
    if (count != 0) repeat(out.data() + written + literals, count, distance, room - literals);
    written += literals + count;
    if (*in >= stop) {
      if (written == out.size()) return {};
      return corrupt("stops after " + std::to_string(written) + " of " + std::to_string(out.size()) + " bytes");
    }
    read += size + literals;
  }
  return failed("the RefPack data ends before its stop command; the file is cut off",
                Location::at_byte(offset_ + commands_.size()));
}

}  // namespace wayside::sdk
