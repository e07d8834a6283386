// What a map's lists declare: structures, stations, signals and sounds.
#pragma once

#include <map>
#include <set>

#include <wayside/railway.hpp>

#include "statement.hpp"

namespace bve5 {

/// The rows of all the lists of one kind.
template <class Row>
class List {
 public:
  explicit List(std::string_view kind) : kind_(kind) {}

  /// A repeated key takes its last row.
  Row& add(std::string_view key, Row row) { return rows_[folded(key)] = std::move(row); }
  /// Says that a list could not be read. That explains every key that is missing, so they are not reported.
  void mark_incomplete() { complete_ = false; }

  /// Null for an empty key, and for an unknown one, which is reported the first time.
  Row* find(std::string_view key, Sources& sources, Place place) {
    std::string name = folded(key);
    if (const auto found = rows_.find(name); found != rows_.end()) return &found->second;
    if (complete_ && !name.empty() && reported_.insert(std::move(name)).second) {
      sources.error(place, "no " + std::string(kind_) + " list has the key " + sdk::quote(key) +
                               "; it is left out wherever it is used");
    }
    return nullptr;
  }

 private:
  std::string_view kind_;
  std::map<std::string, Row> rows_;
  std::set<std::string> reported_;
  bool complete_ = true;
};

struct StationRow {
  Station station;
  std::optional<double> start_time;  ///< Of a run that starts there.
  std::string arrival_sound;         ///< A key.
  std::string departure_sound;
  Place place;
};

struct SignalRow {
  /// The keys of structures, for each aspect from 0.
  struct Keys {
    std::vector<std::string> by_aspect;
    Place place;
  };
  std::vector<Keys> layers;          ///< The head, and then its glows.
  std::optional<Reference> model{};  ///< Made when it is first placed. Empty if it has nothing to show.
};

/// How a structure is asked for. Unlike its forerunners, BVE5 shows the black in a texture.
inline Request structure_request(std::string source = {}) {
  return {.source = std::move(source), .kind = "object", .parameters = {{"black_is_clear", false}}, .hints = true};
}

/// The reference to a missing file is empty.
struct Lists {
  List<Reference> structures{"structure"};
  List<StationRow> stations{"station"};
  List<SignalRow> signals{"signal"};
  List<Reference> sounds{"sound"};
  List<Reference> fixed_sounds{"3D sound"};
  std::uint64_t bytes_read = 0;

  void mark_incomplete() {
    for (List<Reference>* each : {&structures, &sounds, &fixed_sounds}) each->mark_incomplete();
    stations.mark_incomplete();
    signals.mark_incomplete();
  }
};

}  // namespace bve5
