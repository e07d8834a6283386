// The separate networks of the graph, kept up to date through edits without looking at the whole grid.
#pragma once

#include <unordered_map>

#include "grid.hpp"

namespace wayside::tube {

/// Networks that an edit joins are merged at once. To find what it cut apart, floods spread from the cells that lost a
/// step until all but one have met or run dry, so the work is that of the smaller pieces.
class Networks {
 public:
  explicit Networks(const Grid& grid) : grid_(grid) { label_all(); }

  void update(std::span<const Change> changes);
  /// Goes on looking for what edits have cut apart.
  void settle(Budget& budget);
  [[nodiscard]] bool settled() const { return floods_.empty(); }

  /// Never false for cells that a route joins. Once settled, never true for others.
  [[nodiscard]] bool connected(Cell a, Cell b) {
    return a == b || (labels_[a] != alone && labels_[b] != alone && network(labels_[a]) == network(labels_[b]));
  }
  /// For each cell, its network's number from 1 in the order of their first cells, or 0 if it has no step. It must be
  /// settled.
  [[nodiscard]] std::vector<std::uint32_t> numbered();
  [[nodiscard]] std::size_t bytes() const {
    return (labels_.capacity() + parents_.capacity() + queue_.capacity()) * sizeof(Label);
  }

 private:
  using Label = std::uint32_t;
  static constexpr Label alone = 0;

  struct Flood {
    Label origin;           // The network that it started in.
    std::uint32_t waiting;  // Its cells in the queue. At 0 it has run dry, and is a network of its own.
    std::uint32_t* rivals;  // How many floods of that origin are still spreading.
  };

  Label fresh() { return parents_.emplace_back(static_cast<Label>(parents_.size())); }
  Label root(Label label) {
    while (parents_[label] != label) label = parents_[label] = parents_[parents_[label]];
    return label;
  }
  Label network(Label label) {
    label = root(label);
    const bool spreading = !settled() && label >= first_flood_ && flood(label).waiting > 0;
    return spreading ? flood(label).origin : label;
  }
  Flood& flood(Label label) { return floods_[label - first_flood_]; }
  void label_all();
  void start_floods();
  void spread(Cell cell);
  void end_floods();

  const Grid& grid_;
  std::vector<Label> labels_;
  std::vector<Label> parents_;  // Labels with one root are one network.
  std::vector<Cell> seeds_;
  Label first_flood_ = 0;
  std::vector<Flood> floods_;
  std::unordered_map<Label, std::uint32_t> spreading_;
  std::vector<Cell> queue_;
  std::size_t next_ = 0;
};

/// Looks for the cells of one network that are nearest, in plan, to a cell outside it.
class NearestCells {
 public:
  NearestCells(const Grid& grid, Networks& networks) : grid_(grid), networks_(networks) {}

  /// Goes on from the last call, if that had the same cells. The networks must be settled.
  [[nodiscard]] bool find(Cell start, Cell goal, Budget& budget);
  /// All are equally near.
  [[nodiscard]] std::span<const Cell> cells() const { return best_; }
  void forget() { question_.reset(); }

 private:
  [[nodiscard]] double distance(Spot from) const;
  int scan(int row, int way);

  const Grid& grid_;
  Networks& networks_;
  std::optional<std::pair<Cell, Cell>> question_;
  Spot goal_;
  int rows_away_ = 0;
  double bound_ = 0;
  std::vector<Cell> best_;
};

}  // namespace wayside::tube
