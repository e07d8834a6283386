// The memory of sealed content.
#pragma once

#include <atomic>
#include <memory>

#include <wayside/builder.hpp>
#include <wayside/host/configuration.hpp>

namespace wayside::host {

/// A record and, in the same block after it, its tables, names and copied arrays.
struct Record : wayside_content {
  mutable std::atomic<std::uint64_t> references{1};
  std::uint64_t weight = 0;            ///< Bytes, with shared arrays and children counted each time that they are used.
  std::uint32_t nesting = 0;           ///< Levels of children below it.
  std::shared_ptr<const void> census;  ///< Its use count is that of the records that are being counted.
  mutable std::atomic<bool> hashed{false};
  mutable std::array<std::atomic<std::uint64_t>, 2> hash{};
};

/// Whether this library made the record. Nothing else may be treated as a Record.
bool is_record(const wayside_content* content);

inline const Record& record_of(const Content& content) { return *static_cast<const Record*>(content.record()); }

inline std::size_t byte_size(const wayside_array& array) {
  return array.count * array.components * scalar_size(array.scalar);
}

class TypeTable;

/// Makes records within limits, and as the plugins' `types` declare them.
class RecordStore final : public Store {
 public:
  explicit RecordStore(const Limits& limits, std::shared_ptr<const void> census = nullptr,
                       const TypeTable* types = nullptr)
      : limits_(limits), census_(std::move(census)), types_(types) {}
  Result<Allocation> allocate(std::uint64_t size) override;
  Result<Content> seal(const wayside_draft& draft) override;
  /// The same arrays with other children, which must be as valid in their places as the old ones. Throws Failure.
  Content with_children(const Content& content, std::span<const wayside_child> children);

 private:
  const Limits& limits_;
  std::shared_ptr<const void> census_;
  const TypeTable* types_;
};

/// Part of `bytes`, shared.
Bytes slice(Store& store, const Bytes& bytes, std::uint64_t offset, std::uint64_t size);

/// A "diagnostic" record.
Content make_diagnostic(Store& store, const Diagnostic& diagnostic);

}  // namespace wayside::host
