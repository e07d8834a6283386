#include "network.hpp"

namespace wayside::water {

Network::Network(const TerritoryMap& map, MapWrap wrap, std::uint32_t max_hops)
    : sea_(map, wrap),
      graph_(map.graph()),
      data_{.map = map, .wrap = wrap, .max_hops = max_hops},
      continent_count_(graph_.size()),
      seen_in_(graph_.size()) {
  for (std::uint32_t territory = 0; territory < graph_.size(); ++territory) {
    continent_.push_back(territory);
    members_.push_back({territory});
  }
  for (const auto& [a, b] : map.borders()) join(a, b);
}

void Network::join(std::uint32_t a, std::uint32_t b) {
  std::uint32_t kept = continent_[a];
  std::uint32_t merged = continent_[b];
  if (kept == merged) return;
  if (members_[kept].size() < members_[merged].size()) std::swap(kept, merged);
  for (const std::uint32_t member : std::exchange(members_[merged], {})) {
    continent_[member] = kept;
    members_[kept].push_back(member);
  }
  --continent_count_;
}

std::size_t Network::look_from(std::uint32_t territory) {
  seen_in_[territory] = ++looks_;
  near_.assign(1, territory);
  std::size_t next = 0;
  for (std::uint32_t hops = 0; hops < data_.max_hops && next < near_.size(); ++hops) {
    for (const std::size_t end = near_.size(); next < end; ++next) {
      for (const std::uint32_t neighbor : graph_.neighbors(near_[next])) {
        if (std::exchange(seen_in_[neighbor], looks_) != looks_) near_.push_back(neighbor);
      }
    }
  }
  return near_.size();
}

bool Network::is_plainly_within_reach() const {
  if (graph_.size() == 0) return true;
  const std::vector<std::uint32_t> hops = graph_.hops_from(0);
  return *std::max_element(hops.begin(), hops.end()) <= data_.max_hops / 2;
}

void Network::add(const Course& course, Level level, bool locked) {
  const std::vector<MapCell> cells = sea_.cells(course);
  const std::uint32_t from = sea_.map().at(cells.front());
  const std::uint32_t to = sea_.map().at(cells.back());
  data_.routes.push_back({from, to, static_cast<std::uint32_t>(data_.cells.size()),
                          static_cast<std::uint32_t>(cells.size()),
                          static_cast<std::uint32_t>(std::min(level, Level::winding)),
                          continent_[from] == continent_[to] ? 1U : 0U, locked ? 1U : 0U});
  data_.cells.insert(data_.cells.end(), cells.begin(), cells.end());
  sea_.lay(course);
  graph_.join(from, to);
  join(from, to);
}

void Network::report_continents(v1::IHost& host) const {
  constexpr std::size_t most_named = 10;
  const std::vector<Territory> territories = data_.map.territories();
  std::string names;
  std::size_t named = 0;
  for (const auto& members : members_) {
    if (members.empty() || ++named > most_named) continue;
    names.append(named > 1 ? ", '" : "'").append(territories[*std::min_element(members.begin(), members.end())].name);
    names.append(members.size() > 1 ? "' with " + std::to_string(members.size() - 1) + " more" : "'");
  }
  host.warn(std::to_string(continent_count_) + " continents are still apart, since no route within max_level joins " +
            "them: " + names + (named > most_named ? ", and others" : "") + " [continents_apart]");
}

void Network::report_far_pairs(v1::IHost& host) {
  constexpr std::size_t most_listed = 10000;
  const auto count = static_cast<std::uint32_t>(graph_.size());
  std::uint64_t twice_over = 0;
  for (std::uint32_t a = 0; a < count; ++a) {
    if (a % 64 == 0) host.check_cancelled().value();
    const std::size_t far = count - look_from(a);
    twice_over += far;
    for (std::uint32_t b = a + 1; far > 0 && b < count && data_.far_pairs.size() < most_listed; ++b) {
      if (is_far(b)) data_.far_pairs.push_back({a, b});
    }
  }
  data_.far_pair_count = twice_over / 2;
  if (twice_over == 0) return;
  host.report(
      {Severity::note, "pairs of territories still more than " + std::to_string(data_.max_hops) +
                           " hops apart, with no valid route between them: " + std::to_string(data_.far_pair_count) +
                           "; see 'far_pairs' in a .json export [far_pairs]"});
}

WaterRoutesData Network::finish(v1::IHost& host) && {
  const auto fallbacks = std::count_if(data_.routes.begin(), data_.routes.end(),
                                       [](const WaterRoute& route) { return route.level > 0 && route.locked == 0; });
  if (fallbacks > 0) {
    host.report({Severity::note, "routes that needed a fallback level: " + std::to_string(fallbacks) + " of " +
                                     std::to_string(data_.routes.size()) + " [fallback_routes]"});
  }
  if (continent_count_ > 1) report_continents(host);
  if (data_.max_hops > 0 && !is_plainly_within_reach()) report_far_pairs(host);
  return std::move(data_);
}

}  // namespace wayside::water
