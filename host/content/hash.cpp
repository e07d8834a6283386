#include "content/hash.hpp"

#include <xxhash.h>

#include <wayside/host.hpp>

#include "content/record.hpp"

namespace wayside::host {

namespace {

Hash hash_bytes(const void* data, std::size_t size) {
  const XXH128_hash_t hash = XXH3_128bits(data, size);
  return {hash.low64, hash.high64};
}

std::string_view bytes_of(const void* data, std::size_t size) { return {static_cast<const char*>(data), size}; }

}  // namespace

Hasher& Hasher::fold(const void* data, std::size_t size) {
  const std::array hashes{finish(), hash_bytes(data, size)};
  std::memcpy(buffer_.data(), hashes.data(), sizeof hashes);
  used_ = sizeof hashes;
  return *this;
}

Hash Hasher::finish() const { return hash_bytes(buffer_.data(), used_); }

Hasher& Hasher::content(const Content& value) {
  const Hash hash = value ? hash_of(value) : Hash();
  return number(hash.low).number(hash.high);
}

Hasher& Hasher::parameters(const Parameters& values) {
  number(values.size());
  for (const auto& [name, value] : values) {
    text(name).number(value.variant().index());
    std::visit(
        [&]<class T>(const T& held) {
          if constexpr (std::is_arithmetic_v<T>) {
            raw(&held, sizeof held);
          } else if constexpr (std::is_same_v<T, Numbers>) {
            number(held.columns).text(bytes_of(held.values.data(), held.values.size() * sizeof(double)));
          } else if constexpr (std::is_same_v<T, Texts>) {
            number(held.size());
            for (const std::string& each : held) text(each);
          } else if constexpr (std::is_same_v<T, Content>) {
            content(held);
          } else {
            text(held);
          }
        },
        value.variant());
  }
  return *this;
}

Hash hash_of(const Content& content) {
  const Record& record = record_of(content);
  if (record.hashed.load(std::memory_order_acquire)) {
    return {record.hash[0].load(std::memory_order_relaxed), record.hash[1].load(std::memory_order_relaxed)};
  }
  Hasher hasher;
  hasher.text(content.type()).number(record.array_count).number(record.child_count);
  for (const wayside_array& array : content.arrays()) {
    hasher.text(detail::from_abi(array.name)).number(std::uint64_t{array.scalar} << 32U | array.components);
    hasher.text(bytes_of(array.data, byte_size(array)));
  }
  for (const wayside_child& child : content.children()) {
    hasher.text(detail::from_abi(child.name)).content(Content::share(child.content));
  }
  // Threads that race here store the same numbers.
  const Hash hash = hasher.finish();
  record.hash[0].store(hash.low, std::memory_order_relaxed);
  record.hash[1].store(hash.high, std::memory_order_relaxed);
  record.hashed.store(true, std::memory_order_release);
  return hash;
}

}  // namespace wayside::host

std::string wayside::digest(const Content& content) {
  const host::Hash hash = content ? host::hash_of(content) : host::Hash();
  std::string digits;
  for (const std::uint64_t half : {hash.high, hash.low}) {
    for (unsigned shift = 64; shift > 0; shift -= 4) digits += "0123456789abcdef"[half >> (shift - 4) & 15U];
  }
  return digits;
}
