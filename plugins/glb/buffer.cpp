#include "buffer.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace glb {

std::size_t Buffer::store(std::string_view bytes, std::string_view use) {
  const std::size_t hash = std::hash<std::string_view>()(bytes) ^ std::hash<std::string_view>()(use);
  for (auto [each, end] = by_hash_.equal_range(hash); each != end; ++each) {
    if (each->second.bytes == bytes) return each->second.offset;
  }

  // Allocators give a block of the largest size straight back to the system when it is freed.
  constexpr std::size_t smallest_block = std::size_t{64} << 10U;
  constexpr std::size_t largest_block = std::size_t{32} << 20U;
  const std::size_t padded = (bytes.size() + 3) / 4 * 4;
  if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < padded) {
    blocks_.emplace_back().reserve(std::max(padded, std::clamp(size_, smallest_block, largest_block)));
  }
  std::vector<char>& block = blocks_.back();
  const std::size_t start = block.size();
  block.insert(block.end(), bytes.begin(), bytes.end());
  block.resize(start + padded);
  by_hash_.emplace(hash, Stored{size_, {block.data() + start, bytes.size()}});
  return std::exchange(size_, size_ + padded);
}

void Buffer::move_into(std::span<std::uint8_t> file) {
  by_hash_.clear();
  for (std::vector<char>& each : blocks_) {
    const std::vector<char> block = std::move(each);
    std::memcpy(file.data(), block.data(), block.size());
    file = file.subspan(block.size());
  }
}

}  // namespace glb
