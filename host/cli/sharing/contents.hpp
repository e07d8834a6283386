// The names and sizes that a package may hold. Functions throw Failure.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include <wayside/result.hpp>

namespace wayside::cli {

constexpr std::uint64_t most_package_bytes = std::uint64_t{1} << 30U;

/// The name with single `/` separators and no `.`. It is an error if on some system it could lead out of a folder or
/// is not allowed. The error's message continues a sentence that starts with the name.
Result<std::string> plain_name(std::string_view name);

/// Whether it is, or lies in, something that a file manager or an interpreter leaves in folders unasked.
bool is_litter(std::string_view name);

/// Takes note of a package's entries one by one, before any is read.
class Contents {
 public:
  /// `place` is the archive or the folder, for messages.
  explicit Contents(std::string place) : place_(std::move(place)) {}

  /// Gives the plain name of a file, or nothing for a folder or litter.
  std::optional<std::string> add(const std::string& name, bool is_folder, std::uint64_t size);
  /// Refuses what unpacks to far more than any plugin does from an archive of that size.
  void check_ratio(std::uint64_t packed_bytes) const;

 private:
  [[noreturn]] void refuse(std::string message) const;
  /// Gives whether the name is new.
  bool claim(std::string_view name, bool is_folder);

  std::string place_;
  std::map<std::string, bool> is_folder_;  // By folded name.
  std::size_t entries_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace wayside::cli
