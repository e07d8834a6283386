// Which lane may turn into which.
#include "lane_record.hpp"

namespace wayside::lanes {

namespace {

constexpr double most_for_straight = 40 * degree;

struct Exit {
  Carriageway lanes;
  double angle = 0;

  [[nodiscard]] TurnKind kind() const {
    if (std::abs(angle) <= most_for_straight) return TurnKind::straight;
    return angle > 0 ? TurnKind::right : TurnKind::left;
  }
};

/// Each lane keeps its place from the kerb. Where the counts differ, the innermost lanes merge or part.
void carry_on(Carriageway from, Carriageway to, TurnKind kind, LaneRecord& record) {
  for (std::uint32_t rank = 0; rank < std::max(from.count, to.count); ++rank) {
    record.add_turn(from.first + std::min(rank, from.count - 1), to.first + std::min(rank, to.count - 1), kind);
  }
}

/// All lanes take the straightest exit, if it is straight on or the only one. The others are taken from the lane on
/// their side, into any of their lanes.
void add_turns_from(Carriageway from, std::span<const Exit> exits, LaneRecord& record) {
  const Exit& straightest = *std::min_element(
      exits.begin(), exits.end(), [](const Exit& a, const Exit& b) { return std::abs(a.angle) < std::abs(b.angle); });
  const bool carries_on = exits.size() == 1 || straightest.kind() == TurnKind::straight;
  std::array<bool, LaneCounts::most> has_turn{};
  for (const Exit& exit : exits) {
    if (carries_on && &exit == &straightest) {
      carry_on(from, exit.lanes, exit.kind(), record);
      has_turn.fill(true);
      continue;
    }
    const bool to_the_right = exit.angle > (carries_on ? straightest.angle : 0);
    const std::uint32_t rank = to_the_right == record.left_hand() ? from.count - 1 : 0;
    has_turn[rank] = true;
    for (std::uint32_t to = 0; to < exit.lanes.count; ++to) {
      record.add_turn(from.first + rank, exit.lanes.first + to, exit.kind());
    }
  }
  for (std::uint32_t rank = 0; rank < from.count; ++rank) {
    if (has_turn[rank]) continue;
    const Carriageway to = straightest.lanes;
    record.add_turn(from.first + rank, to.first + std::min(rank, to.count - 1), straightest.kind());
  }
}

}  // namespace

void add_turns(const Junction& junction, LaneRecord& record) {
  for (const Arm& arm : junction.arms) {
    const Carriageway from = record.arriving(arm);
    if (from.count == 0) continue;
    std::vector<Exit> exits;
    bool others_arrive = false;
    for (const Arm& other : junction.arms) {
      if (&other == &arm) continue;
      others_arrive = others_arrive || record.arriving(other).count > 0;
      if (record.leaving(other).count == 0) continue;
      exits.push_back({record.leaving(other), angle_between(record.heading_in(arm), -record.heading_in(other))});
    }
    if (!exits.empty()) add_turns_from(from, exits, record);
    // Traffic turns round only where lanes would otherwise lead nowhere, or could not be reached.
    if (record.leaving(arm).count > 0 && (exits.empty() || !others_arrive)) {
      carry_on(from, record.leaving(arm), TurnKind::u_turn, record);
    }
  }
}

}  // namespace wayside::lanes
