// The lines of train.dat: its signature, and the numbers in its sections.
#pragma once

#include <wayside/sdk/bve.hpp>

#include "plan.hpp"

namespace bve_train {

/// The first line that is not blank, and the version that it names.
struct Signature {
  explicit Signature(std::string_view file_text);

  /// Of BVE 1 to 4.
  [[nodiscard]] bool is_legacy() const;
  [[nodiscard]] bool is_bve1() const;
  [[nodiscard]] bool is_known() const { return is_legacy() || openbve.has_value(); }

  std::string_view text;
  std::uint32_t line = 0;
  std::optional<std::int32_t> openbve;  ///< The number after OPENBVE, or 0 if it has none.
};

/// A train.dat that has been decoded.
struct TrainDat {
  IHost& host;
  std::string path;
  std::string_view text;
  bool compatibility = true;
};

/// The lines of one section, whose order alone says what each is. Places count from 1. A line that is wrong is
/// reported, and gives `otherwise` as a blank one does. A repeated section replaces the values that it gives.
class Values {
 public:
  Values(const TrainDat& file, std::initializer_list<std::string_view> names);

  /// The line of a value, or else of the heading.
  [[nodiscard]] wayside::Location at(std::size_t place) const;
  [[nodiscard]] std::string_view text(std::size_t place) const;
  [[nodiscard]] bool is_zero(std::size_t place) const;

  [[nodiscard]] double any(std::size_t place, std::string_view what, double otherwise) const;
  [[nodiscard]] double positive(std::size_t place, std::string_view what, double otherwise) const;
  [[nodiscard]] double from_zero(std::size_t place, std::string_view what, double otherwise) const;
  [[nodiscard]] std::size_t count(std::size_t place, std::string_view what) const;
  /// A whole number from `least` to `most`.
  [[nodiscard]] int choice(std::size_t place, std::string_view what, int least, int most, int otherwise) const;
  [[nodiscard]] bool flag(std::size_t place, std::string_view what) const { return any(place, what, 0) == 1; }

  /// For a section that is a table: its lines, up to the last that is not blank. A repeated table replaces the first.
  [[nodiscard]] std::span<const wayside::sdk::Line> rows() const { return rows_; }

 private:
  [[nodiscard]] double read(std::size_t place, std::string_view what, double otherwise, double least, double most,
                            const std::string& range) const;

  const TrainDat& file_;
  std::vector<wayside::sdk::Line> lines_;
  std::vector<wayside::sdk::Line> rows_;
  std::uint32_t heading_ = 0;
};

/// The numbers between the commas of a row. One that is blank is nothing, and so is one that is wrong, which is
/// reported. With more than `most` there is a warning, and they are dropped.
std::vector<std::optional<double>> numbers_in(const TrainDat& file, const wayside::sdk::Line& row, std::size_t most);

/// Whether a text has the signature or the section that makes it a train.dat.
bool is_train_dat(std::string_view text);

}  // namespace bve_train
