// Which sounds would play. A real simulator resolves each reference, and gives the samples to its mixer.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "physics.hpp"

namespace simulator {

class Soundtrack {
 public:
  using Print = std::function<void(const std::string&)>;
  Soundtrack(const TrainSounds& sounds, std::vector<MotorTable> motor_tables, Print print);

  /// Plays a sound of the route once, unless the reference is empty.
  void play(std::string_view purpose, const Reference& sound) const;
  /// Plays a sound of the train once, if it has that one.
  void play(const std::string& purpose, std::uint32_t index = 0) const;
  void move_doors(Doors doors, bool open) const;
  void move_handles(const Physics& train, Handles from, Handles to) const;
  void pass(const Railway& railway, const TrackEvent& event);
  /// Starts and stops the sounds that loop.
  void update(const Physics& train, Handles handles, double curvature);

 private:
  using Key = std::pair<std::string, std::uint32_t>;  // A purpose and an index.
  void announce(std::string_view verb, const Key& key) const;

  std::map<Key, Reference> sounds_;
  std::vector<MotorTable> motor_tables_;
  Print print_;
  std::uint32_t run_sound_ = 0;
  std::uint32_t flange_sound_ = 0;
  std::set<Key> looping_;
};

}  // namespace simulator
