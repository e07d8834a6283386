// The block model. Track commands change the open block; closing blocks lays the rails and places the scenery.
#pragma once

#include "declarations.hpp"
#include "scenery.hpp"

namespace bve_route {

/// A wall or a dike.
struct Flanks {
  std::optional<Model> left;
  std::optional<Model> right;
};

struct PoleRow {
  std::optional<Model> model;  ///< Nothing while there are no poles.
  Role role = Role::scenery;
  std::uint32_t extra_rails = 0;
  std::uint32_t index = 0;
  double location = 0;
  std::optional<double> interval;  ///< In metres. Two blocks if unset.
};

struct RailState {
  bool running = false;
  bool moved = false;  ///< In this block, so `end` is settled once another command follows.
  bool ended = false;  ///< In this block, so `end` is settled.
  Vec2d start;         ///< Its offset from rail 0 at the start of this block.
  Vec2d end;           ///< Its offset at the same place, as the end of the block before.
  double cant = 0;
  std::uint32_t type = 0;
  const Cycle* cycle = nullptr;  ///< In place of `type`, counted from `cycle_start`.
  std::int64_t cycle_start = 0;
  Flanks wall;
  Flanks dike;
  PoleRow poles;
};

/// Something that stands once, at an exact position, in the frame of a rail or of the ground.
struct Item {
  static constexpr std::int64_t ground = -1;
  /// The part of the railway that is told where the item came to stand.
  enum class Feeds { nothing, signal, sound, point_of_interest };

  std::optional<Model> model;
  std::int64_t rail = 0;
  double position = 0;
  Transform local;  ///< Its turn, and its offset across and above the rail.
  Place place;
  Role role = Role::scenery;
  std::uint32_t tag = 0;
  Feeds feeds = Feeds::nothing;
  std::size_t index = 0;  ///< Of that part.
};

/// The turn and offset that the arguments `x; y; yaw; pitch; roll` give, from argument `first` on.
Transform local_frame(const Command& command, std::size_t first);

/// A platform or a strip of ground beside a rail, or between two.
struct Span {
  enum class Kind { crack, form_between, form_left, form_right, form_edge };
  Kind kind = Kind::crack;
  std::uint32_t rail = 0;
  std::uint32_t other_rail = 0;
  std::uint32_t index = 0;
  std::uint32_t roof = 0;
  Place place;
};

struct Block {
  std::int64_t number = 0;
  // These carry on to later blocks.
  double radius = 0;
  double cant = 0;
  double gradient = 0;
  std::uint32_t ground = 0;
  const Cycle* ground_cycle = nullptr;
  std::uint32_t weather = 0;
  // These do not.
  double turn = 0;
  std::vector<Item> items;
  std::vector<Span> spans;
};

class Line {
 public:
  Line(v1::IHost& host, Problems& problems, Catalog& catalog, const Declarations& declared, RailwayData& railway);

  [[nodiscard]] std::int64_t block_at(double position) const;
  [[nodiscard]] double start_of(std::int64_t block) const { return static_cast<double>(block) * railway_.block_length; }

  /// Opens the first block, which starts at the world's origin.
  void open(double first_position, double last_position);
  /// Closes blocks until the one that holds a position is open.
  void advance(double position);
  /// Throws Failure at `place` if the rails and objects that repeat from the open block up to a position would pass
  /// `limits.placements`. No command before that position may end any of them.
  void check_room(double position, Place place) const;
  /// Lays the blocks that are left, and places the scenery.
  void finish();

  /// Where the last block of scenery starts.
  [[nodiscard]] double scenery_end() const { return start_of(last_block_); }
  Block& block() { return open_; }
  [[nodiscard]] bool in_first_block() const { return open_.number == first_block_; }
  RailState& rail(std::uint32_t number);
  /// Sets rail 0's height above the ground at the open block.
  void set_height(double height);

 private:
  /// Where a block lies, in openBVE's space.
  struct Course {
    Vec3d origin;
    double heading = 0;
    double bend = 0;  ///< What the heading gains.
    double run = 0;
    double rise = 0;
    Vec3d chord{0, 0, 1};  ///< Level, and of length 1.

    [[nodiscard]] Vec3d right() const { return {chord.z, 0, -chord.x}; }
    [[nodiscard]] Vec3d beside(Vec2d offset) const { return origin + right() * offset.x + Vec3d{0, offset.y, 0}; }
  };
  /// A rail that runs in the block being laid.
  struct LaidRail {
    std::uint32_t number = 0;
    RailState state;
    Vec2d far_offset;
    Transform frame;
  };

  void close_block();
  [[nodiscard]] Course next_course() const;
  void lay_block(const Course& next);
  void lay_rail(LaidRail& rail, const Course& next);
  [[nodiscard]] std::array<std::optional<Model>, 5> repeated_on(const RailState& rail, std::uint32_t type) const;
  void note_rail_sounds(std::uint32_t type);
  void place_poles(const LaidRail& rail);
  void place_item(const Item& item);
  void place_span(const Span& span);
  void place_form_side(const Span& span, const LaidRail& rail, bool right, std::optional<Vec2d> width, bool center);
  void place_piece(const Span& span, Structure kind, const LaidRail& rail, std::optional<Vec2d> width);
  Placed& place(Model model, const Transform& transform);
  void mark_on_ground();
  [[nodiscard]] const LaidRail* laid_rail(std::int64_t number) const;
  void lower_ground();

  v1::IHost& host_;
  Problems& problems_;
  Catalog& catalog_;
  const Declarations& declared_;
  RailwayData& railway_;
  std::int64_t first_block_ = 0;
  std::int64_t last_block_ = 0;

  Block open_;
  std::map<std::uint32_t, RailState> live_rails_;  // Running, or touched in the open block.
  std::map<std::uint32_t, RailState> idle_rails_;

  // A block is laid when the one after it closes, since that says where its rails end.
  Block laid_;
  Course course_;
  std::vector<LaidRail> laid_rails_;

  std::deque<Placed> scenery_;
  std::vector<std::size_t> on_ground_;         // Among the scenery.
  std::vector<TrackKey<double>> heights_{{}};  // By block number.
  std::uint64_t segments_ = 0;
  std::uint32_t run_sound_ = 0;
  std::uint32_t flange_sound_ = 0;
};

}  // namespace bve_route
