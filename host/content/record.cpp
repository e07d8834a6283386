#include "content/record.hpp"

#include <cstdlib>
#include <new>

#include <wayside/ihost.hpp>

#include "content/validator.hpp"
#include "platform/message.hpp"

namespace wayside::host {

namespace {

using detail::from_abi;

// Releasing, hashing and serializing recurse through children.
constexpr std::uint32_t most_nesting = 256;
constexpr std::uint64_t most_names = 1U << 28U;
constexpr std::uint64_t longest_name = 1024;

constexpr std::size_t aligned(std::size_t size) { return (size + 15) & ~std::size_t{15}; }

std::uint64_t saturated_sum(std::uint64_t a, std::uint64_t b) { return a + b < a ? UINT64_MAX : a + b; }

// No scalar takes more than 8 bytes, and no pixel more than 16.
std::uint64_t largest_block(const Limits& limits) {
  constexpr std::uint64_t ceiling = 1ULL << 40U;
  return std::min(ceiling, std::max({limits.file_bytes, std::min(limits.samples, ceiling) * 16, Limits().file_bytes}));
}

void retain(const wayside_content* content) {
  static_cast<const Record*>(content)->references.fetch_add(1, std::memory_order_relaxed);
}

void release(const wayside_content* content) {
  const auto* record = static_cast<const Record*>(content);
  if (record->references.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  for (const wayside_array& array : std::span(record->arrays, record->array_count)) {
    if (array.owner != record) release(array.owner);
  }
  for (const wayside_child& child : std::span(record->children, record->child_count)) release(child.content);
  record->~Record();
  std::free(const_cast<Record*>(record));
}

Record* new_record(std::size_t size, const std::shared_ptr<const void>& census) {
  void* block = std::malloc(size);
  if (block == nullptr) throw Failure({Status::over_limit, concat("out of memory: cannot allocate ", size, " bytes")});
  auto* record = new (block) Record{};
  record->size = sizeof(wayside_content);
  record->retain = retain;
  record->release = release;
  record->weight = size;
  if (census) record->census = census;
  return record;
}

[[noreturn]] void reject(const wayside_draft& draft, std::string_view problem) {
  throw Failure({Status::invalid, concat("invalid content of type '", from_abi(draft.type), "': ", problem)});
}

[[noreturn]] void reject(const wayside_draft& draft, const wayside_array& array, std::string_view problem) {
  reject(draft, concat("array '", from_abi(array.name), "' ", problem));
}

bool is_name(wayside_string name) { return name.data != nullptr && name.size > 0 && name.size <= longest_name; }

/// The record whose own block holds a shared array, or null if the array lies outside what `owner` has.
const wayside_content* true_owner(const wayside_array& array, std::size_t size) {
  const auto start = reinterpret_cast<std::uintptr_t>(array.data);
  for (const wayside_array& held : std::span(array.owner->arrays, array.owner->array_count)) {
    const auto held_start = reinterpret_cast<std::uintptr_t>(held.data);
    if (start >= held_start && size <= byte_size(held) && start - held_start <= byte_size(held) - size) {
      return held.owner;
    }
  }
  return nullptr;
}

/// Checks one array of a draft, and gives the bytes that it needs in the record's block.
std::size_t measure(const wayside_draft& draft, wayside_array array, std::uint64_t largest) {
  if (!is_name(array.name)) reject(draft, "an array has no name, or one that is too long");
  const std::size_t scalar = scalar_size(array.scalar);
  if (scalar == 0) reject(draft, array, concat("has the unknown scalar type ", array.scalar));
  array.components = std::max(array.components, 1U);
  std::uint64_t size = 0;
  if (__builtin_mul_overflow(array.count, scalar * array.components, &size) || size > largest) {
    reject(draft, array, concat("claims ", array.count, " elements, which is more than the limits allow"));
  }
  if (size > 0 && array.data == nullptr) reject(draft, array, "has elements but no data");
  if (array.owner == nullptr || size == 0) return aligned(size);
  if (!is_record(array.owner) || true_owner(array, size) == nullptr) {
    reject(draft, array, "does not lie in the record that is named as its owner");
  }
  if (reinterpret_cast<std::uintptr_t>(array.data) % scalar != 0) reject(draft, array, "is not aligned");
  return 0;
}

/// Where the parts of a record's block start.
struct Layout {
  std::size_t children, data, names, end;
};

Layout measure(const wayside_draft& draft, std::uint64_t largest) {
  if (!is_name(draft.type))
    throw Failure({Status::invalid, "invalid content: it has no type, or one that is too long"});
  if (draft.array_count > longest_name * 64 || draft.child_count > most_names ||
      (draft.array_count > 0 && draft.arrays == nullptr) || (draft.child_count > 0 && draft.children == nullptr)) {
    reject(draft, "its table of arrays or of children is missing or absurdly long");
  }
  std::size_t data = 0;
  std::size_t names = draft.type.size;
  for (const wayside_array& array : std::span(draft.arrays, draft.array_count)) {
    data += measure(draft, array, largest);
    names += array.name.size;
  }
  for (const wayside_child& child : std::span(draft.children, draft.child_count)) {
    if (!is_name(child.name)) reject(draft, "a child has no name, or one that is too long");
    if (!is_record(child.content)) reject(draft, concat("child '", from_abi(child.name), "' is not sealed content"));
    if (static_cast<const Record*>(child.content)->nesting >= most_nesting) {
      reject(draft, concat("its children are nested more than ", most_nesting, " deep"));
    }
    names += child.name.size;
  }
  const std::size_t children = sizeof(Record) + draft.array_count * sizeof(wayside_array);
  const std::size_t start = aligned(children + draft.child_count * sizeof(wayside_child));
  return {children, start, start + data, start + data + names};
}

template <class Named>
void sort_by_name(std::span<Named> items) {
  const auto before = [](const Named& a, const Named& b) { return from_abi(a.name) < from_abi(b.name); };
  if (!std::is_sorted(items.begin(), items.end(), before)) std::stable_sort(items.begin(), items.end(), before);
}

Content assemble(const wayside_draft& draft, const Layout& layout, const std::shared_ptr<const void>& census) {
  Record* record = new_record(layout.end, census);
  char* const block = reinterpret_cast<char*>(record);
  char* data = block + layout.data;
  char* names = block + layout.names;
  const auto keep = [&](wayside_string name) {
    const wayside_string kept{names, name.size};
    names = std::copy_n(name.data, name.size, names);
    return kept;
  };
  record->type = keep(draft.type);

  const std::span arrays(reinterpret_cast<wayside_array*>(block + sizeof(Record)), draft.array_count);
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    wayside_array& array = arrays[i] = draft.arrays[i];
    array.name = keep(array.name);
    array.components = std::max(array.components, 1U);
    const std::size_t size = byte_size(array);
    if (array.owner != nullptr && size > 0) {
      array.owner = true_owner(array, size);
      retain(array.owner);
      record->weight = saturated_sum(record->weight, size);
    } else {
      if (size > 0) std::memcpy(data, array.data, size);
      array.data = std::exchange(data, data + aligned(size));
      array.owner = record;
    }
  }

  const std::span children(reinterpret_cast<wayside_child*>(block + layout.children), draft.child_count);
  for (std::size_t i = 0; i < children.size(); ++i) {
    const auto* child = static_cast<const Record*>(draft.children[i].content);
    children[i] = {keep(draft.children[i].name), child};
    retain(child);
    record->weight = saturated_sum(record->weight, child->weight);
    record->nesting = std::max(record->nesting, child->nesting + 1);
  }

  record->arrays = arrays.data();
  record->array_count = arrays.size();
  record->children = children.data();
  record->child_count = children.size();
  Content content = Content::adopt(record);
  sort_by_name(arrays);
  sort_by_name(children);
  return content;
}

}  // namespace

bool is_record(const wayside_content* content) { return content != nullptr && content->release == release; }

Result<Allocation> RecordStore::allocate(std::uint64_t size) try {
  if (size > largest_block(limits_)) {
    return over_limit(Limit::file_bytes, largest_block(limits_), size, "bytes in one array");
  }
  constexpr std::size_t header = aligned(sizeof(Record) + sizeof(wayside_array));
  Record* record = new_record(header + size, census_);
  auto* const block = reinterpret_cast<std::uint8_t*>(record);
  record->type = detail::to_abi(Bytes::type_name);
  record->arrays = new (block + sizeof(Record))
      wayside_array{WAYSIDE_LITERAL("data"), block + header, size, WAYSIDE_SCALAR_U8, 1, record};
  record->array_count = 1;
  return Allocation{Bytes(Content::adopt(record)), {block + header, size}};
} catch (const Failure& failure) {
  return failure.error();
}

Result<Content> RecordStore::seal(const wayside_draft& draft) try {
  Content content = assemble(draft, measure(draft, largest_block(limits_)), census_);
  validate(content, limits_, types_);
  return content;
} catch (const Failure& failure) {
  return failure.error();
}

Content RecordStore::with_children(const Content& content, std::span<const wayside_child> children) {
  const wayside_content& old = *content.record();
  const wayside_draft draft{sizeof draft, 0, old.type, old.arrays, old.array_count, children.data(), children.size()};
  return assemble(draft, measure(draft, UINT64_MAX), census_);
}

Bytes slice(Store& store, const Bytes& bytes, std::uint64_t offset, std::uint64_t size) {
  const auto all = bytes.data();
  offset = std::min<std::uint64_t>(offset, all.size());
  size = std::min<std::uint64_t>(size, all.size() - offset);
  if (size == all.size()) return bytes;
  wayside_array part = draft_array("data", all.subspan(offset, size));
  part.owner = bytes.record();
  return Bytes(*seal(store, Bytes::type_name, {&part, 1}));
}

Content make_diagnostic(Store& store, const Diagnostic& diagnostic) {
  const Location& at = diagnostic.location;
  const std::array arrays{
      draft_text("file", at.file),
      draft_array<std::uint32_t>("line", {&at.line, 1}),
      draft_text("message", diagnostic.message),
      draft_array("offset", at.offset ? std::span(&*at.offset, 1) : std::span<const std::uint64_t>()),
      draft_text("plugin", diagnostic.plugin),
      draft_array<Severity>("severity", {&diagnostic.severity, 1})};
  return *seal(store, "diagnostic", arrays);
}

}  // namespace wayside::host
