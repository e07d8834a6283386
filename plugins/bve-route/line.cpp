#include "line.hpp"

#include <wayside/sdk/bve.hpp>

namespace bve_route {

namespace {

/// How far the scenery runs on beyond the last command, in metres.
constexpr double run_on = 600;
/// A last curve that is tighter than this, in metres, would lead that scenery back into view.
constexpr double tightest_run_on = 300;
/// The step in which poles move sideways, in metres.
constexpr double track_spacing = 3.8;

/// Turns axis `a` toward axis `b`.
void turn_toward(Vec3d& a, Vec3d& b, double radians) {
  if (radians == 0) return;
  const double c = std::cos(radians);
  const double s = std::sin(radians);
  const Vec3d turned = a * c + b * s;
  b = b * c - a * s;
  a = turned;
}

Transform frame_along(Vec3d origin, Vec3d forward, Vec3d usual_right) {
  const Vec3d x = unit(Vec3d{forward.z, 0, -forward.x}, usual_right);
  return {x, cross(forward, x), forward, origin};
}

/// Full cant holds all through a curve, so it builds up in the block before and eases in the block after.
void join_cant(std::vector<TrackSegment>& segments) {
  for (std::size_t i = 1; i < segments.size(); ++i) {
    if (segments[i - 1].end != segments[i].start) continue;
    double& before = segments[i - 1].end_cant;
    double& after = segments[i].start_cant;
    const double larger = std::abs(before) > std::abs(after) ? before : after;
    before = after = before * after < 0 ? (before + after) / 2 : larger;
  }
}

}  // namespace

Transform local_frame(const Command& command, std::size_t first) {
  Transform frame = Transform::translation({command.length(first), command.length(first + 1), 0});
  turn_toward(frame.z, frame.x, command.angle(first + 2));
  turn_toward(frame.z, frame.y, command.angle(first + 3));
  turn_toward(frame.y, frame.x, command.angle(first + 4));
  return frame;
}

Line::Line(v1::IHost& host, Problems& problems, Catalog& catalog, const Declarations& declared, RailwayData& railway)
    : host_(host), problems_(problems), catalog_(catalog), declared_(declared), railway_(railway) {
  live_rails_[0].running = true;
}

std::int64_t Line::block_at(double position) const {
  return static_cast<std::int64_t>(std::floor(position / railway_.block_length + 0.001));
}

void Line::open(double first_position, double last_position) {
  open_.number = first_block_ = block_at(first_position);
  course_.heading = declared_.first_heading;
  if (const auto zero = declared_.ground_cycles.find(0); zero != declared_.ground_cycles.end()) {
    open_.ground_cycle = &zero->second;
  }
  last_block_ = block_at(last_position + run_on) + 1;
  railway_.end = start_of(block_at(last_position) + 1);
}

void Line::advance(double position) {
  for (const std::int64_t target = block_at(position); open_.number < target;) close_block();
}

void Line::check_room(double position, Place place) const {
  constexpr std::uint64_t most_on_a_rail = 5;
  const auto blocks = static_cast<std::uint64_t>(std::max<std::int64_t>(block_at(position) - open_.number, 0));
  const std::uint64_t at_most =
      std::max<std::uint64_t>(segments_, scenery_.size()) + blocks * (2 + most_on_a_rail * live_rails_.size());
  if (at_most <= host_.limit(Limit::placements)) return;

  std::uint64_t rails = 0;
  std::uint64_t objects = declared_.find(Structure::ground, open_.ground) ? 1 : 0;
  objects += declared_.find(Structure::weather, open_.weather) ? 1U : 0U;
  for (const auto& [number, state] : live_rails_) {
    if (!state.running) continue;
    ++rails;
    for (const auto& model : repeated_on(state, state.type)) objects += model ? 1U : 0U;
  }
  const Location at = problems_.locate(place);
  host_.check_limit(Limit::placements, segments_ + blocks * rails, "pieces of rail", at).value();
  host_.check_limit(Limit::placements, scenery_.size() + blocks * objects, "placements", at).value();
}

std::array<std::optional<Model>, 5> Line::repeated_on(const RailState& rail, std::uint32_t type) const {
  return {declared_.find(Structure::rail, type), rail.wall.left, rail.wall.right, rail.dike.left, rail.dike.right};
}

void Line::finish() {
  advance(*railway_.end - railway_.block_length);
  if (std::abs(open_.radius) < tightest_run_on) open_.radius = 0;
  while (open_.number <= last_block_ + 1) close_block();
  lower_ground();
  const auto last_section = static_cast<std::uint32_t>(railway_.sections.size() - 1);
  for (Placed& placed : scenery_) placed.tag = std::min(placed.tag, last_section);
  for (auto& [number, segments] : railway_.rails) join_cant(segments);
  place_scenery(host_, catalog_, scenery_, railway_.disposal, railway_.block_length);
}

RailState& Line::rail(std::uint32_t number) {
  if (const auto live = live_rails_.find(number); live != live_rails_.end()) return live->second;
  live_rails_.insert(idle_rails_.extract(number));
  return live_rails_[number];
}

void Line::set_height(double height) {
  const auto number = static_cast<double>(open_.number);
  if (heights_.back().position == number) heights_.pop_back();
  heights_.push_back({number, height});
}

Line::Course Line::next_course() const {
  Course next;
  if (!in_first_block()) {
    const double chord = course_.bend == 0 ? course_.run : 2 * laid_.radius * std::sin(course_.bend / 2);
    next.origin = course_.origin + course_.chord * chord + Vec3d{0, course_.rise, 0};
  }
  next.heading = course_.heading + course_.bend + std::atan(open_.turn);
  next.run = railway_.block_length / std::sqrt(1 + open_.gradient * open_.gradient);
  next.rise = next.run * open_.gradient;
  next.bend = open_.radius == 0 ? 0 : next.run / open_.radius;
  next.chord = {std::sin(next.heading + next.bend / 2), 0, std::cos(next.heading + next.bend / 2)};
  return next;
}

void Line::close_block() {
  const Course next = next_course();
  if (!in_first_block()) lay_block(next);
  course_ = next;
  laid_ = open_;
  open_.items.clear();
  open_.spans.clear();
  open_.turn = 0;
  ++open_.number;

  laid_rails_.clear();
  for (auto each = live_rails_.begin(); each != live_rails_.end();) {
    RailState& state = each->second;
    state.end = state.start;
    state.moved = state.ended = false;
    if (state.running) {
      laid_rails_.push_back({each++->first, state});
    } else {
      idle_rails_.insert(live_rails_.extract(each++));
    }
  }

  segments_ += laid_rails_.size();
  host_.check_limit(Limit::placements, segments_, "pieces of rail").value();
  host_.check_limit(Limit::placements, scenery_.size(), "placements").value();
  if (open_.number % 64 == 0) {
    const double done =
        static_cast<double>(open_.number - first_block_) / static_cast<double>(last_block_ + 2 - first_block_);
    host_.progress(0.2 + 0.3 * done, "track").value();
  }
}

Placed& Line::place(Model model, const Transform& transform) {
  return scenery_.emplace_back(Placed{transform, start_of(laid_.number), laid_.number, {0, 0, 1}, model});
}

void Line::mark_on_ground() { on_ground_.push_back(scenery_.size() - 1); }

void Line::lower_ground() {
  for (const std::size_t index : on_ground_) {
    Placed& placed = scenery_[index];
    placed.transform.origin.y -=
        value_at<double>(heights_, static_cast<double>(placed.block), 0) + declared_.ground_depth;
  }
}

void Line::lay_block(const Course& next) {
  const Cycle* cycle = laid_.ground_cycle;
  const std::uint32_t ground =
      cycle != nullptr ? (*cycle)[static_cast<std::size_t>(laid_.number) % cycle->size()] : laid_.ground;
  if (const auto model = declared_.find(Structure::ground, ground)) {
    place(*model, frame_along(course_.origin, course_.chord, course_.right()));
    mark_on_ground();
  }
  if (const auto model = declared_.find(Structure::weather, laid_.weather)) {
    place(*model, frame_along(course_.origin, course_.chord, course_.right()));
  }
  for (LaidRail& rail : laid_rails_) lay_rail(rail, next);
  for (const Span& span : laid_.spans) place_span(span);
  for (const Item& item : laid_.items) place_item(item);
}

void Line::lay_rail(LaidRail& rail, const Course& next) {
  const RailState& state = rail.state;
  TrackSegment segment{start_of(laid_.number),
                       start_of(laid_.number + 1),
                       {},
                       course_.heading,
                       course_.bend,
                       course_.run,
                       course_.rise,
                       laid_.cant,
                       laid_.cant};
  Vec3d stride = course_.chord * course_.run + Vec3d{0, course_.rise, 0};
  const Vec3d origin = course_.beside(state.start);
  if (rail.number != 0) {
    rail.far_offset = live_rails_.at(rail.number).end;
    stride = next.beside(rail.far_offset) - origin;
    segment = {segment.start,
               segment.end,
               {},
               std::atan2(stride.x, stride.z),
               0,
               std::sqrt(stride.x * stride.x + stride.z * stride.z),
               stride.y,
               state.cant,
               state.cant};
  }
  segment.origin = sdk::bve::to_wayside(origin);
  railway_.rails[rail.number].push_back(segment);
  rail.frame = frame_along(origin, unit(stride, course_.chord), course_.right());

  const std::uint32_t type =
      state.cycle != nullptr
          ? (*state.cycle)[static_cast<std::size_t>(laid_.number - state.cycle_start) % state.cycle->size()]
          : state.type;
  if (rail.number == 0) note_rail_sounds(type);
  for (const auto& model : repeated_on(state, type)) {
    if (model) place(*model, rail.frame);
  }
  if (state.poles.model) place_poles(rail);
}

void Line::note_rail_sounds(std::uint32_t type) {
  const auto note = [&](const auto& sounds, std::uint32_t& playing, EventKind kind) {
    const auto found = sounds.find(type);
    const std::uint32_t sound = found == sounds.end() ? 0 : found->second;
    if (std::exchange(playing, sound) != sound) railway_.events.push_back({start_of(laid_.number), kind, sound});
  };
  note(declared_.run_sounds, run_sound_, EventKind::run_sound);
  note(declared_.flange_sounds, flange_sound_, EventKind::flange_sound);
}

void Line::place_poles(const LaidRail& rail) {
  const PoleRow& poles = rail.state.poles;
  const double intervals = start_of(laid_.number) / poles.interval.value_or(2 * railway_.block_length);
  if (!(std::abs(intervals - std::round(intervals)) <= 0.01)) return;
  Transform frame = rail.frame;
  if (poles.extra_rails > 0) {
    frame.origin = frame.origin - course_.right() * (track_spacing * poles.location);
  } else if (poles.location > 0) {
    frame.x = Vec3d() - frame.x;
  }
  place(*poles.model, frame).role = poles.role;
}

const Line::LaidRail* Line::laid_rail(std::int64_t number) const {
  const auto found = std::partition_point(laid_rails_.begin(), laid_rails_.end(),
                                          [&](const LaidRail& rail) { return rail.number < number; });
  return found != laid_rails_.end() && found->number == number ? &*found : nullptr;
}

void Line::place_item(const Item& item) {
  const LaidRail* rail = laid_rail(item.rail);
  if (rail == nullptr && item.rail != Item::ground) {
    problems_.warn(item.place, "rail " + std::to_string(item.rail) + " does not run here, so nothing is placed on it");
    if (item.feeds == Item::Feeds::nothing) return;
  }
  Transform local = item.local;
  local.origin.z = item.position - start_of(laid_.number);
  const Transform world =
      (rail != nullptr ? rail->frame : frame_along(course_.origin, course_.chord, course_.right())) * local;
  if (item.model) {
    const Vec3f along = to_float({local.x.z, local.y.z, local.z.z});
    scenery_.push_back({world, item.position, laid_.number, along, *item.model, item.role, item.tag});
    if (rail == nullptr) mark_on_ground();
  }
  if (item.feeds == Item::Feeds::signal) {
    railway_.signals[item.index].position = sdk::bve::to_wayside(world.origin);
  } else if (item.feeds == Item::Feeds::sound) {
    railway_.sounds[item.index].position = sdk::bve::to_wayside(world.origin);
  } else if (item.feeds == Item::Feeds::point_of_interest) {
    railway_.points_of_interest[item.index].view = sdk::bve::to_wayside(world);
  }
}

void Line::place_piece(const Span& span, Structure kind, const LaidRail& rail, std::optional<Vec2d> width) {
  const bool roof = kind == Structure::roof_left || kind == Structure::roof_right ||
                    kind == Structure::roof_center_left || kind == Structure::roof_center_right;
  const std::uint32_t index = roof ? span.roof : span.index;
  if (roof && index == 0) return;
  const auto model = declared_.find(kind, index);
  if (!model) return problems_.error(span.place, "Track.Form: " + undeclared(kind, index) + "; that piece is left out");
  const Result<Model> fitted = width ? catalog_.stretched(*model, width->x, width->y) : *model;
  if (!fitted) throw Failure({fitted.status(), fitted.error().message, problems_.locate(span.place)});
  place(*fitted, rail.frame);
}

void Line::place_form_side(const Span& span, const LaidRail& rail, bool right, std::optional<Vec2d> width,
                           bool center) {
  place_piece(span, on_side(Structure::form_left, right), rail, {});
  place_piece(span, on_side(Structure::roof_left, right), rail, {});
  if (!center) return;
  place_piece(span, on_side(Structure::form_center_left, right), rail, width);
  place_piece(span, on_side(Structure::roof_center_left, right), rail, width);
}

void Line::place_span(const Span& span) {
  const bool two_rails = span.kind == Span::Kind::crack || span.kind == Span::Kind::form_between;
  const LaidRail* rail = laid_rail(span.rail);
  const LaidRail* other = two_rails ? laid_rail(span.other_rail) : rail;
  if (rail == nullptr || other == nullptr) {
    return problems_.warn(span.place, "rail " + std::to_string(rail == nullptr ? span.rail : span.other_rail) +
                                          " does not run here, so nothing is placed beside it");
  }
  if (!two_rails) {
    return place_form_side(span, *rail, span.kind == Span::Kind::form_right, {}, span.kind != Span::Kind::form_edge);
  }
  const Vec2d width{other->state.start.x - rail->state.start.x, other->far_offset.x - rail->far_offset.x};
  const bool right = width.x > 0;
  if (span.kind == Span::Kind::crack) {
    if (width.x != 0) place_piece(span, on_side(Structure::crack_left, right), *rail, width);
    return;
  }
  if (width.x != 0) place_form_side(span, *rail, right, width, true);
  place_form_side(span, *other, !right, {}, false);
}

}  // namespace bve_route
