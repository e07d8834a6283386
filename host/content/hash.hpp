// The one hash: 128 bits of XXH3, over content and over cache keys.
#pragma once

#include <wayside/parameters.hpp>

namespace wayside::host {

struct Hash {
  std::uint64_t low = 0;
  std::uint64_t high = 0;
  friend bool operator==(const Hash&, const Hash&) = default;

  /// For unordered containers.
  struct Bucket {
    std::size_t operator()(const Hash& hash) const noexcept { return hash.low; }
  };
};

/// Hashes a sequence of fields. Each has a fixed size or gives its length, so different sequences differ.
class Hasher {
 public:
  Hasher& number(std::uint64_t value) { return raw(&value, sizeof value); }
  Hasher& flag(bool value) { return raw(&value, sizeof value); }
  Hasher& text(std::string_view value) { return number(value.size()).raw(value.data(), value.size()); }
  /// An empty handle too.
  Hasher& content(const Content& value);
  Hasher& parameters(const Parameters& values);
  [[nodiscard]] Hash finish() const;

 private:
  Hasher& raw(const void* data, std::size_t size) {
    if (size > buffer_.size() - used_) return fold(data, size);
    if (size > 0) std::memcpy(buffer_.data() + used_, data, size);
    used_ += size;
    return *this;
  }
  Hasher& fold(const void* data, std::size_t size);

  // A key fits in the buffer and is hashed in one call, which is several times quicker than XXH3's streaming form.
  std::array<char, 512> buffer_;
  std::size_t used_ = 0;
};

/// Worked out once for each record.
Hash hash_of(const Content& content);

/// Either may be an empty handle.
inline bool same_value(const Content& a, const Content& b) { return a == b || (a && b && hash_of(a) == hash_of(b)); }

}  // namespace wayside::host
