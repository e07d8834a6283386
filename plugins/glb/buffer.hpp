// The binary chunk of the file being made. It grows in blocks, so that its bytes are never in memory twice.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace glb {

class Buffer {
 public:
  /// Gives the bytes' offset, a multiple of 4. Equal bytes are stored once for each `use`.
  std::size_t store(std::string_view bytes, std::string_view use);
  [[nodiscard]] std::size_t size() const { return size_; }
  /// Frees each block as it is copied. `file` has size() bytes. Call it last.
  void move_into(std::span<std::uint8_t> file);

 private:
  struct Stored {
    std::size_t offset;
    std::string_view bytes;
  };

  std::vector<std::vector<char>> blocks_;  // None grows past its first capacity, so views of them stay valid.
  std::multimap<std::size_t, Stored> by_hash_;
  std::size_t size_ = 0;
};

}  // namespace glb
