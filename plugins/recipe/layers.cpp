// Choosing the layers that go into the world.
#include <map>
#include <set>

#include <wayside/equality.hpp>

#include "recipe.hpp"

namespace wayside::recipe {

namespace {

/// Gives one record for all that are equal: the cache may answer with an equal record in place of the expected one.
class Originals {
 public:
  const wayside_content* of(const Content& layer) {
    const auto [known, added] = by_record_.try_emplace(layer.record(), layer.record());
    if (!added) return known->second;
    std::vector<Content>& alike = by_hash_[hash(layer, 2)];
    for (const Content& other : alike) {
      if (equal_content(layer, other)) return known->second = other.record();
    }
    return alike.emplace_back(layer).record();
  }

 private:
  static std::size_t hash(const Content& content, int levels) {
    std::size_t sum = 0;
    for (const wayside_array& array : content.arrays()) {
      const auto bytes = raw_bytes(array);
      sum = sum * 31 + std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }
    if (levels == 1) return sum;
    for (const auto& child : content.children()) sum = sum * 31 + hash(Content::share(child.content), levels - 1);
    return sum;
  }

  std::unordered_map<const wayside_content*, const wayside_content*> by_record_;
  std::unordered_map<std::size_t, std::vector<Content>> by_hash_;
};

using Records = std::set<const wayside_content*>;
/// For each kind that some merged steps give, the layers that all of those steps give. Any other of that kind is
/// replaced if it went into them.
using Survivors = std::map<std::string_view, Records>;

void narrow(Survivors& survivors, const Survivors& others) {
  for (const auto& [kind, layers] : others) {
    const auto [own, added] = survivors.try_emplace(kind, layers);
    if (!added) std::erase_if(own->second, [&kept = layers](const auto* layer) { return !kept.contains(layer); });
  }
}

}  // namespace

std::vector<Content> merge_layers(v1::IHost& host, const Recipe& recipe, const std::vector<Content>& results,
                                  const std::vector<bool>& merged) {
  Originals originals;
  Records left_out;
  std::vector<Survivors> downstream(results.size());
  std::vector<std::size_t> order = running_order(recipe);
  std::reverse(order.begin(), order.end());
  for (const std::size_t step : order) {
    host.check_cancelled().value();
    Survivors survivors;
    if (merged[step]) {
      for (const Content& layer : layers_of(results[step])) survivors[layer.kind()].insert(originals.of(layer));
    }
    narrow(survivors, std::exchange(downstream[step], {}));
    for_each_link(recipe.steps[step], [&](const Link& link) {
      narrow(downstream[link.step], survivors);
      for (const Content& used : layers_of(follow(link, recipe, results))) {
        const auto kind = survivors.find(used.kind());
        if (kind != survivors.end() && !kind->second.contains(originals.of(used))) left_out.insert(originals.of(used));
      }
    });
  }

  std::vector<Content> layers;
  for (std::size_t step = 0; step < results.size(); ++step) {
    if (!merged[step] || is_model(results[step])) continue;
    for (const Content& layer : layers_of(results[step])) {
      if (left_out.insert(originals.of(layer)).second) layers.push_back(layer);
    }
  }
  return layers;
}

}  // namespace wayside::recipe
