// What a reviewer of the map should look at, gathered by the stages that come across it.
#pragma once

#include <map>

#include <wayside/heightfield.hpp>
#include <wayside/ihost.hpp>
#include <wayside/roads.hpp>

namespace wayside::sage {

/// With at most `digits` significant digits.
std::string decimal(double value, int digits = 6);
/// In the map's own coordinates, as its editor shows them.
std::string coordinates(Vec2d at);

/// In order of rank: what vanishes, then broken crossings and connections, then clutter, then the looks of corners.
enum class Code {
  bad_position,
  over_limit,
  many_arms,
  zero_length,
  unknown_template,
  near_miss,
  duplicate,
  stray_point,
  unnamed,
  changed_corner,
  mitre,
};

class Findings {
 public:
  struct Entry {
    Severity severity;
    Code code;
    std::string subject;  ///< The name of its template, or of what is over a limit.
    Vec2d at;
    std::string message;
  };

  /// Beyond 10,000 of one code, they are only counted.
  void add(Entry entry);
  /// The game copes, but the map may not look as it was meant to.
  void note(Code code, std::string subject, Vec2d at, std::string message) {
    add({Severity::note, code, std::move(subject), at, std::move(message)});
  }

  /// Reports them by rank, with one message for all that share a severity, a code and a template if `grouped`. Gives
  /// every one of them in that order.
  std::vector<RoadFinding> report(v1::IHost& host, const Heightfield& terrain, bool grouped) const;

 private:
  std::map<Code, std::size_t> counts_;
  std::vector<Entry> entries_;
};

}  // namespace wayside::sage
