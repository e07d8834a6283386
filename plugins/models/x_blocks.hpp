// A DirectX .x file as nested blocks, `Type name { numbers, strings and blocks }`, whichever way it is stored.
#pragma once

#include <wayside/ihost.hpp>

namespace models {

struct XBlock {
  std::string type;  ///< In lower case. Empty for a reference to another block, `{ name }`.
  std::string name;
  wayside::Location place;
  std::vector<double> numbers;
  std::string text;                  ///< The first string.
  std::optional<std::string> stray;  ///< The first word that stood where a number could.
  wayside::Location stray_place;
  bool has_decimal_comma = false;  ///< Two of its numbers may be the halves of one.
  std::vector<XBlock> blocks;
};

/// The whole file as one block. It may be text or binary, plain or compressed. Throws wayside::Failure.
XBlock read_x_blocks(wayside::v1::IHost& host, const wayside::Request& request);

}  // namespace models
