// The files of an archive, with what it takes to reach each one later.
#pragma once

#include "reader.hpp"

namespace wayside::archives {

/// One of the listing's array "extents", for the name at the same place.
struct Extent {
  using Scalar = std::uint64_t;
  /// In a ZIP archive, where the entry's header is. In a 7z, the unpacked bytes of all the entries before it.
  std::uint64_t offset;
  std::uint64_t size;    ///< Unpacked.
  std::uint64_t number;  ///< Among all the entries, folders too.
  EntryKind kind;
  std::uint64_t end = UINT64_MAX;  ///< In a ZIP archive, where the next entry's header ends.
};

/// The error for an entry of a 7z archive that ends `end` unpacked bytes into it, if that is too far.
Result<void> check_reach(const v1::IHost& host, std::uint64_t end);

Listing list_entries(v1::IHost& host, const Request& request, Layout layout);

}  // namespace wayside::archives
