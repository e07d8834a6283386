// The rules of the known content types, which the validator holds each record to on sealing.
#pragma once

#include <wayside/content.hpp>
#include <wayside/host/configuration.hpp>
#include <wayside/ihost.hpp>

namespace wayside::host {

/// One record under inspection. Each function throws Failure, naming the type and the array, if its rule is broken.
///
/// Before a type's own rule runs, every float array of the record is known to be finite, unless the rule allows NaN.
class Inspection {
 public:
  Inspection(const Content& content, const Limits& limits) : content_(content), limits_(limits) {}

  [[nodiscard]] const Content& content() const { return content_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }

  [[noreturn]] void reject(std::string_view problem) const;
  void require(bool holds, std::string_view problem) const {
    if (!holds) reject(problem);
  }
  void within(Limit which, std::uint64_t amount, std::string_view what) const;

  /// An array that, if present, must be of T. Empty if absent.
  template <class T>
  [[nodiscard]] std::span<const T> array(std::string_view name) const {
    check_shape(name, Element<T>::scalar, Element<T>::components);
    return content_.array<T>(name);
  }
  /// An array of T that must have exactly `count` elements.
  template <class T>
  std::span<const T> exactly(std::string_view name, std::uint64_t count) const {
    const auto found = array<T>(name);
    check_count(name, found.size(), count);
    return found;
  }
  /// An array of T that is absent, empty, or has exactly `count` elements.
  template <class T>
  std::span<const T> optional(std::string_view name, std::uint64_t count = 1) const {
    const auto found = array<T>(name);
    if (!found.empty()) check_count(name, found.size(), count);
    return found;
  }
  template <class T>
  T value(std::string_view name) const {
    return exactly<T>(name, 1).front();
  }
  /// Each of these, if present, must be text, or a list of texts.
  void text(std::string_view name) const { check_shape(name, WAYSIDE_SCALAR_TEXT, 1); }
  std::size_t texts(std::string_view name) const;

  /// Children of that name must be of that type, and at most `most` in number. Gives their number.
  std::size_t children(std::string_view name, std::string_view type, std::size_t most = SIZE_MAX) const;
  /// As `children`, for references to content of that kind.
  std::size_t references(std::string_view name, std::string_view kind, std::size_t most = SIZE_MAX) const;
  /// `index`, found in the array of that name, must be below `count`.
  void index(std::string_view name, std::uint64_t index, std::uint64_t count) const {
    if (index >= count) reject_index(name, index, count);
  }

  /// The array, if present, must have that scalar and that many components.
  void check_shape(std::string_view name, std::uint32_t scalar, std::uint32_t components) const;

 private:
  void check_count(std::string_view name, std::uint64_t count, std::uint64_t expected) const;
  [[noreturn]] void reject_index(std::string_view name, std::uint64_t index, std::uint64_t count) const;

  const Content& content_;
  const Limits& limits_;
};

/// Applies to records of `type` and of its subtypes.
struct Rule {
  std::string_view type;
  void (*check)(const Inspection& record);
  std::string_view nan_array;  ///< The one array in which NaN has a meaning.
};

// Each file in rules/ defines one of these.
std::vector<Rule> animation_rules();
std::vector<Rule> core_rules();
std::vector<Rule> lanes_rules();
std::vector<Rule> object_rules();
std::vector<Rule> railway_rules();
std::vector<Rule> terrain_rules();
std::vector<Rule> territories_rules();
std::vector<Rule> train_rules();
std::vector<Rule> tubes_rules();

}  // namespace wayside::host
