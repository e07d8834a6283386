#include "content/serializer.hpp"

#include <bit>

#include <wayside/host.hpp>

#include "content/record.hpp"
#include "platform/message.hpp"

namespace wayside {

namespace host {

static_assert(std::endian::native == std::endian::little);

std::optional<std::uint64_t> RecordTable::find(const Content& content) {
  for (; indexed_ < records_.size(); ++indexed_) numbers_.try_emplace(hash_of(records_[indexed_]), indexed_);
  const auto found = numbers_.find(hash_of(content));
  return found != numbers_.end() ? std::optional(found->second) : std::nullopt;
}

Encoder& Encoder::raw(const void* data, std::size_t size) {
  const auto* first = static_cast<const std::uint8_t*>(data);
  bytes_.insert(bytes_.end(), first, first + size);
  return *this;
}

Encoder& Encoder::content(const Content& root) {
  const std::size_t count_at = bytes_.size();
  const std::size_t before = table_.size();
  number(0);
  const std::uint64_t root_number = root ? record(root) + 1 : 0;
  const std::uint64_t count = table_.size() - before;
  std::memcpy(&bytes_[count_at], &count, sizeof count);
  return number(root_number);
}

std::uint64_t Encoder::record(const Content& content) {
  if (const auto known = table_.find(content)) return *known;
  std::vector<std::uint64_t> children;
  for (const wayside_child& child : content.children()) children.push_back(record(Content::share(child.content)));

  text(content.type()).number(content.arrays().size()).number(children.size());
  for (const wayside_array& array : content.arrays()) {
    text(detail::from_abi(array.name)).number(array.scalar).number(array.components).number(array.count);
    raw(array.data, byte_size(array));
  }
  for (std::size_t i = 0; i < children.size(); ++i)
    text(detail::from_abi(content.children()[i].name)).number(children[i]);
  table_.add(content);
  return table_.size() - 1;
}

void Decoder::reject(std::string problem) const {
  throw Failure({Status::invalid, std::move(problem), Location::at_byte(at_)});
}

std::string_view Decoder::raw(std::uint64_t size) {
  if (size > bytes_.size() - at_) reject("the content is cut off");
  return {reinterpret_cast<const char*>(bytes_.data()) + std::exchange(at_, at_ + size), size};
}

std::uint64_t Decoder::number(std::uint64_t most) {
  std::uint64_t value = 0;
  raw(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
  if (value > most) reject(concat("the number ", value, " is out of range"));
  return value;
}

Content Decoder::content() {
  for (std::uint64_t left = number(); left > 0; --left) table_.add(record());
  const std::uint64_t root = number(table_.size());
  return root == 0 ? Content() : table_[root - 1];
}

wayside_array Decoder::array() {
  wayside_array array{detail::to_abi(text())};
  array.scalar = static_cast<std::uint32_t>(number(WAYSIDE_SCALAR_TEXTS));
  array.components = std::max(1U, static_cast<std::uint32_t>(number(UINT32_MAX)));
  array.count = number(bytes_.size() / array.components);
  array.data = raw(byte_size(array)).data();
  return array;
}

Content Decoder::record() {
  const std::string_view type = text();
  const std::uint64_t array_count = number();
  const std::uint64_t child_count = number();
  std::vector<wayside_array> arrays;
  arrays.reserve(std::min<std::uint64_t>(array_count, 16));
  while (arrays.size() < array_count) arrays.push_back(array());
  std::vector<wayside_child> children;
  while (children.size() < child_count) {
    const std::string_view name = text();
    const std::uint64_t index = number();
    if (index >= table_.size()) reject("a child is not among the records before it");
    children.push_back({detail::to_abi(name), table_[index].record()});
  }
  auto sealed = seal(store_, type, arrays, children);
  if (!sealed) throw Failure({sealed.status(), sealed.error().message, Location::at_byte(at_)});
  return *std::move(sealed);
}

}  // namespace host

namespace {
constexpr std::string_view signature = "WAYSIDE\x01";
}

std::vector<std::uint8_t> serialize(const Content& content) {
  std::vector<std::uint8_t> bytes(signature.begin(), signature.end());
  host::RecordTable table;
  host::Encoder(bytes, table).content(content);
  return bytes;
}

Result<Content> deserialize(Store& store, std::span<const std::uint8_t> bytes) try {
  host::RecordTable table;
  host::Decoder decoder(bytes, table, store);
  if (decoder.raw(signature.size()) != signature) decoder.reject("this is not serialized content of a known version");
  Content content = decoder.content();
  if (!decoder.at_end()) decoder.reject("bytes follow the content");
  return content;
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace wayside
