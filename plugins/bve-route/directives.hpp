// The `$` directives that paste text: $Chr, $Rnd and $Sub.
#pragma once

#include <map>

#include <wayside/sdk/random.hpp>

#include "problems.hpp"

namespace bve_route {

enum class Directive { none, character, random, slot, include, start_if, else_if, otherwise, end_if };

/// The directive that `text` starts with.
Directive directive_at(std::string_view text);
constexpr bool is_conditional(Directive directive) { return directive >= Directive::start_if; }

class Directives {
 public:
  Directives(Problems& problems, const Parameters& parameters, std::uint64_t file_bytes);

  /// The text with each directive replaced, innermost first.
  std::string expand(std::string_view text, Place place);
  /// What stands between the parentheses of the directive that `text` starts with, expanded.
  std::string arguments(std::string_view text, Place place);
  /// An index, drawn by weight. There must be a weight.
  std::size_t draw(std::span<const double> weights);
  /// Counts text that the route repeats, and throws Failure once that is more than any real route does.
  void charge(std::uint64_t bytes, Place place);

 private:
  std::string paste(Directive directive, std::string_view arguments, Place place);
  std::string character(std::string_view arguments, Place place);
  std::string random_number(std::string_view arguments, Place place);
  std::string slot(std::string_view arguments, Place place);
  void assign(std::string_view index, std::string_view text, Place place);

  Problems& problems_;
  sdk::Random random_;
  bool lowest_;
  std::uint64_t allowance_;
  std::uint64_t repeated_ = 0;
  std::map<std::int32_t, std::string> slots_;
};

}  // namespace bve_route
