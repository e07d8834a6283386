// A DirectX .x file as nested blocks, `Type name { numbers, strings and blocks }`, whichever way it is stored.
#pragma once

#include "formats.hpp"

namespace models {

/// Names and strings of a binary or compressed file are its bytes, in whatever code page.
struct XBlock {
  std::string type;  ///< In lower case. Empty for a reference to another block, `{ name }`.
  std::string name;
  Location place;
  std::vector<double> numbers;
  std::string text;                  ///< The first string.
  std::optional<std::string> stray;  ///< The first word that stood where a number could.
  Location stray_place;
  bool has_decimal_comma = false;  ///< Two of its numbers may be the halves of one.
  std::vector<XBlock> blocks;

  /// The first of a type among its own blocks, or null.
  [[nodiscard]] const XBlock* find(std::string_view wanted) const {
    const auto found = std::ranges::find(blocks, wanted, &XBlock::type);
    return found == blocks.end() ? nullptr : &*found;
  }
};

/// The whole file as one block. It may be text or binary, plain or compressed. Throws wayside::Failure.
XBlock read_x_blocks(IHost& host, const Request& request);

/// Takes a block's numbers in turn. Each `what` is a plural.
class XNumbers {
 public:
  using Values = std::span<const double>;

  explicit XNumbers(const XBlock& block) : block_(block), rest_(block.numbers) {
    if (block.stray) fail(quote(*block.stray) + " is not a number", block.stray_place);
  }

  [[noreturn]] void reject(std::string cause) const {
    if (block_.has_decimal_comma) cause += "; it seems to have decimal commas, which must be points";
    fail(std::move(cause), block_.place);
  }

  [[nodiscard]] std::size_t left() const { return rest_.size(); }

  Values take(std::size_t count, std::string_view what) {
    if (count > rest_.size()) reject("this block ends before all its " + std::string(what) + " are given");
    return std::exchange(rest_, rest_.subspan(count)).first(count);
  }

  std::size_t count(std::string_view what) {
    const double value = take(1, what)[0];
    if (!is_index(value, UINT32_MAX)) reject("the number of " + std::string(what) + " is not a whole number from 0 up");
    return static_cast<std::size_t>(value);
  }

  /// A count, then as many items of `size` numbers each.
  Values list(std::size_t size, std::string_view what) { return take(count(what) * size, what); }

  /// After the last. Spare numbers do no harm, unless they come of splitting others.
  void finish() const {
    if (!rest_.empty() && block_.has_decimal_comma) reject("this block has too many numbers");
  }

 private:
  const XBlock& block_;
  Values rest_;
};

}  // namespace models
