// Values that change along the line.
#pragma once

#include <optional>
#include <vector>

namespace bve5 {

/// The longest piece of rail, in metres, in a transition or an arc. It keeps the rail within a few mm of its line.
inline constexpr double finest_piece = 5;

/// A curvature, cant or gradient: it holds, jumps, or ramps from one value to the next. It is 0 before the first.
/// Statements must come in the order of their distances.
class Profile {
 public:
  enum class Shape { jump, linear, half_sine };
  struct Sample {
    double value = 0;
    double integral = 0;  ///< From the start of the line.
  };

  explicit Profile(Shape ramps = Shape::linear) : ramps_(ramps) {}

  void set_shape(Shape ramps) { ramps_ = ramps; }
  /// Marks where the ramp to the next value starts.
  void mark(double distance) { mark_ = distance; }
  void jump(double distance, double value) { add(distance, value, Shape::jump); }
  /// Ramps from the mark, or else jumps.
  void begin(double distance, double value);
  /// Ramps from the mark, or else from the value before.
  void interpolate(double distance, double value);

  [[nodiscard]] bool empty() const { return points_.empty(); }
  [[nodiscard]] double first() const { return empty() ? 0 : points_.front().value; }
  [[nodiscard]] double last() const { return empty() ? 0 : points_.back().value; }
  /// At a jump, the value after it.
  [[nodiscard]] Sample at(double distance) const { return at(distance, piece_at(distance)); }
  /// The same with no search, given the piece that holds the distance. A piece reaches from one statement to the next.
  [[nodiscard]] Sample at(double distance, std::size_t piece) const;
  [[nodiscard]] std::size_t piece_at(double distance) const;
  /// Adds the distances at which a rail must be cut to follow this.
  void add_cuts(std::vector<double>& cuts) const;

 private:
  struct Point {
    double distance = 0;
    double value = 0;
    double integral = 0;
    Shape arrival = Shape::jump;
  };

  static Sample between(const Point& from, const Point& to, double distance);
  void add(double distance, double value, Shape arrival);

  std::vector<Point> points_;
  std::optional<double> mark_;
  Shape ramps_;
};

/// How far another track is from the own one, to the side or upward: lines and circular arcs between points.
class Offset {
 public:
  struct Sample {
    double value = 0;
    double slope = 0;
  };

  /// The radius shapes the way to the next point. What is not given repeats the point before.
  void add(double distance, std::optional<double> value, std::optional<double> radius);

  /// At a step, the value after it.
  [[nodiscard]] Sample at(double distance) const;
  /// Adds the distances at which a rail must be cut to follow this.
  void add_cuts(std::vector<double>& cuts) const;

 private:
  struct Point {
    double distance = 0;
    double value = 0;
    double radius = 0;
    std::optional<double> sine{};  ///< Of the angle at which an arc leaves. Nothing for a line.
  };

  std::vector<Point> points_;
};

}  // namespace bve5
