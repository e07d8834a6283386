// The one serializer. The form is little-endian:
//
//   "WAYSIDE" 0x01, u64 records, then each record, children before parents and the root last:
//   text type, u64 arrays, u64 children
//   for each array: text name, u64 scalar, u64 components, u64 count, the data
//   for each child: text name, u64 number of its record
//
// A text is a u64 length and its bytes.
#include <bit>

#include <wayside/host.hpp>

#include "content/hash.hpp"
#include "content/record.hpp"
#include "message.hpp"

namespace wayside {

namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::string_view signature = "WAYSIDE\x01";

class Writer {
 public:
  std::vector<std::uint8_t> write(const Content& root) && {
    raw(signature.data(), signature.size());
    number(0);
    const std::uint64_t count = root ? record(root) + 1 : 0;
    std::memcpy(bytes_.data() + signature.size(), &count, sizeof count);
    return std::move(bytes_);
  }

 private:
  void raw(const void* data, std::size_t size) {
    const auto* first = static_cast<const std::uint8_t*>(data);
    bytes_.insert(bytes_.end(), first, first + size);
  }
  void number(std::uint64_t value) { raw(&value, sizeof value); }
  void text(wayside_string value) {
    number(value.size);
    raw(value.data, value.size);
  }

  // Records are told apart by hash, so that equal content gives equal bytes however it happens to be shared.
  std::uint64_t record(const Content& content) {
    const host::Hash hash = host::hash_of(content);
    if (const auto known = numbers_.find(hash); known != numbers_.end()) return known->second;
    std::vector<std::uint64_t> children;
    for (const wayside_child& child : content.children()) children.push_back(record(Content::share(child.content)));

    text(content.record()->type);
    number(content.arrays().size());
    number(children.size());
    for (const wayside_array& array : content.arrays()) {
      text(array.name);
      number(array.scalar);
      number(array.components);
      number(array.count);
      raw(array.data, host::byte_size(array));
    }
    for (std::size_t i = 0; i < children.size(); ++i) {
      text(content.children()[i].name);
      number(children[i]);
    }
    return numbers_.emplace(hash, numbers_.size()).first->second;
  }

  std::vector<std::uint8_t> bytes_;
  std::unordered_map<host::Hash, std::uint64_t, host::Hash::Bucket> numbers_;
};

class Reader {
 public:
  Reader(Store& store, std::span<const std::uint8_t> bytes) : store_(store), bytes_(bytes) {}

  Content read() && {
    if (std::string_view(raw(signature.size()), signature.size()) != signature) {
      reject("this is not serialized content of a version that is known here");
    }
    for (std::uint64_t left = number(); left > 0; --left) records_.push_back(record());
    if (at_ != bytes_.size()) reject("bytes follow the last record");
    return records_.empty() ? Content() : records_.back();
  }

 private:
  [[noreturn]] void reject(std::string problem) const {
    throw Failure({Status::invalid, std::move(problem), Location::at_byte(at_)});
  }
  const char* raw(std::uint64_t size) {
    if (size > bytes_.size() - at_) reject("the content is cut off");
    return reinterpret_cast<const char*>(bytes_.data()) + std::exchange(at_, at_ + size);
  }
  std::uint64_t number(std::uint64_t most = UINT64_MAX) {
    std::uint64_t value = 0;
    std::memcpy(&value, raw(sizeof value), sizeof value);
    if (value > most) reject(host::concat("the number ", value, " is out of range"));
    return value;
  }
  wayside_string text() {
    const std::uint64_t size = number();
    return {raw(size), size};
  }

  wayside_array array() {
    wayside_array array{text()};
    array.scalar = static_cast<std::uint32_t>(number(WAYSIDE_SCALAR_TEXTS));
    array.components = std::max(1U, static_cast<std::uint32_t>(number(UINT32_MAX)));
    array.count = number(bytes_.size() / array.components);
    array.data = raw(host::byte_size(array));
    return array;
  }

  Content record() {
    const wayside_string type = text();
    const std::uint64_t array_count = number();
    const std::uint64_t child_count = number();
    std::vector<wayside_array> arrays;
    while (arrays.size() < array_count) arrays.push_back(array());
    std::vector<wayside_child> children;
    while (children.size() < child_count) {
      const wayside_string name = text();
      const std::uint64_t index = number();
      if (index >= records_.size()) reject("a child is not among the records before it");
      children.push_back({name, records_[index].record()});
    }
    auto sealed = seal(store_, detail::from_abi(type), arrays, children);
    if (!sealed) throw Failure({sealed.status(), sealed.error().message, Location::at_byte(at_)});
    return *std::move(sealed);
  }

  Store& store_;
  std::span<const std::uint8_t> bytes_;
  std::size_t at_ = 0;
  std::vector<Content> records_;
};

}  // namespace

std::vector<std::uint8_t> serialize(const Content& content) { return Writer().write(content); }

Result<Content> deserialize(Store& store, std::span<const std::uint8_t> bytes) try {
  return Reader(store, bytes).read();
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace wayside
