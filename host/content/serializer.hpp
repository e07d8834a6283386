// The one serializer. Numbers are little-endian u64, and a text is its length and its bytes. Content is:
//
//   the number of new records, then each, children before parents:
//     type, number of arrays, number of children
//     for each array: name, scalar, components, count, the data
//     for each child: name, the number of its record
//   the number of the root's record plus 1, or 0 for an empty handle
#pragma once

#include <unordered_map>

#include "content/hash.hpp"

namespace wayside::host {

/// The records that a writer and its reader have both met, by number. Each is written once, however often it is used.
/// They are told apart by hash, so that equal content gives equal bytes however it happens to be shared.
class RecordTable {
 public:
  [[nodiscard]] std::optional<std::uint64_t> find(const Content& content);
  void add(Content content) { records_.push_back(std::move(content)); }
  [[nodiscard]] std::size_t size() const { return records_.size(); }
  const Content& operator[](std::size_t number) const { return records_[number]; }

 private:
  std::vector<Content> records_;
  std::unordered_map<Hash, std::uint64_t, Hash::Bucket> numbers_;
  std::size_t indexed_ = 0;
};

/// Appends to `bytes`.
class Encoder {
 public:
  Encoder(std::vector<std::uint8_t>& bytes, RecordTable& table) : bytes_(bytes), table_(table) {}

  Encoder& raw(const void* data, std::size_t size);
  Encoder& number(std::uint64_t value) { return raw(&value, sizeof value); }
  Encoder& text(std::string_view value) { return number(value.size()).raw(value.data(), value.size()); }
  Encoder& content(const Content& root);

 private:
  std::uint64_t record(const Content& content);

  std::vector<std::uint8_t>& bytes_;
  RecordTable& table_;
};

/// Trusts nothing: content goes through the validator, and each function throws Failure with the byte offset.
class Decoder {
 public:
  Decoder(std::span<const std::uint8_t> bytes, RecordTable& table, Store& store)
      : bytes_(bytes), table_(table), store_(store) {}

  std::string_view raw(std::uint64_t size);
  std::uint64_t number(std::uint64_t most = UINT64_MAX);
  /// It lies in the bytes.
  std::string_view text() { return raw(number()); }
  Content content();
  [[nodiscard]] bool at_end() const { return at_ == bytes_.size(); }
  [[noreturn]] void reject(std::string problem) const;

 private:
  wayside_array array();
  Content record();

  std::span<const std::uint8_t> bytes_;
  std::size_t at_ = 0;
  RecordTable& table_;
  Store& store_;
};

}  // namespace wayside::host
