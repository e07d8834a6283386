// RefPack, the LZ77 compression of Electronic Arts' games.
#pragma once

#include <span>

#include <wayside/result.hpp>

namespace wayside::sdk {

/// A packed stream whose header has been read. It borrows the bytes.
class RefPack {
 public:
  /// Whether `bytes` start with a RefPack signature.
  static bool detect(std::span<const std::uint8_t> bytes);
  /// `offset` is where `bytes` lie in their file, for errors. It fails if they could not unpack to the size that they
  /// claim, so unpacked_size() is at most 257 times their own.
  static Result<RefPack> open(std::span<const std::uint8_t> bytes, std::uint64_t offset = 0);

  [[nodiscard]] std::size_t unpacked_size() const { return unpacked_size_; }
  /// Fills `out`, which has unpacked_size() bytes. Any input is safe.
  [[nodiscard]] Result<void> unpack(std::span<std::uint8_t> out) const;

 private:
  RefPack(std::span<const std::uint8_t> commands, std::uint64_t offset, std::size_t unpacked_size)
      : commands_(commands), offset_(offset), unpacked_size_(unpacked_size) {}

  std::span<const std::uint8_t> commands_;
  std::uint64_t offset_;
  std::size_t unpacked_size_;
};

}  // namespace wayside::sdk
