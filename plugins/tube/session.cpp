#include "session.hpp"

#include <wayside/spelling.hpp>

#include "pictures.hpp"

namespace wayside::tube {
namespace {

// What a query can be for. It is the first of these that all its keys allow.
constexpr unsigned for_edit = 1;
constexpr unsigned for_link = 2;
constexpr unsigned for_path = 4;
constexpr unsigned for_networks = 8;

bool is_flag(const Value& value) { return value.get<bool>() != nullptr; }
bool is_whole(const Value& value) { return value.get<std::int64_t>() != nullptr; }
bool is_count(const Value& value) { return is_whole(value) && *value.get<std::int64_t>() >= 0; }
bool is_true(const Value& value) { return is_flag(value) && *value.get<bool>(); }
bool is_number(const Value& value) {
  return is_whole(value) || (value.get<double>() != nullptr && std::isfinite(*value.get<double>()));
}
bool is_height(const Value& value) {
  const double metres = Parameters{{"height", value}}.number("height", -1);
  return metres >= 0 && metres <= 1e6;
}
bool is_heightfield(const Value& value) {
  return value.get<Content>() != nullptr && value.get<Content>()->is(Heightfield::type_name);
}
/// One row may also come as a plain list.
template <std::uint32_t Columns>
bool is_table(const Value& value) {
  const auto* table = value.get<Numbers>();
  return table != nullptr && (table->columns == Columns || (table->columns == 1 && table->values.size() == Columns)) &&
         std::all_of(table->values.begin(), table->values.end(), [](double each) { return std::isfinite(each); });
}
bool is_cell(const Value& value) { return is_table<2>(value) && value.get<Numbers>()->values.size() == 2; }

struct Key {
  std::string_view name;
  unsigned uses;
  bool (*fits)(const Value&);
  std::string_view wanted;
};

constexpr std::array keys{
    Key{"goal", for_link, is_cell, "[column, row]"},
    Key{"start", for_link | for_networks, is_cell, "[column, row]"},
    Key{"mesh", for_link | for_path, is_flag, "true or false"},
    Key{"partial", for_link, is_flag, "true or false"},
    Key{"budget", for_link | for_edit, is_count, "a whole number, at least 0"},
    Key{"start_facing", for_link | for_networks, is_number, "a number of radians"},
    Key{"goal_facing", for_link, is_number, "a number of radians"},
    Key{"start_height", for_link | for_networks, is_height, "a number of metres, from 0 to 1e6"},
    Key{"goal_height", for_link, is_height, "a number of metres, from 0 to 1e6"},
    Key{"place", for_link | for_path | for_edit, is_whole, "a whole number"},
    Key{"path", for_path, is_table<3>, "rows of [x, y, z]"},
    Key{"buildings", for_edit, is_table<5>, "rows of [x, z, width, depth, facing]"},
    Key{"remove", for_edit, is_whole, "a whole number"},
    Key{"patch", for_edit, is_heightfield, "a heightfield"},
    Key{"networks", for_networks, is_true, "true"},
};

[[noreturn]] void reject_key(std::string_view name, std::string_view problem, std::string_view more = {}) {
  throw Failure({Status::invalid, std::string("the query's '").append(name).append("' ").append(problem).append(more)});
}

unsigned uses_of(const Parameters& query) {
  unsigned uses = for_edit | for_link | for_path | for_networks;
  for (const Parameters::Item& item : query) {
    const auto* key = std::find_if(keys.begin(), keys.end(), [&](const Key& each) { return each.name == item.first; });
    if (key == keys.end()) {
      Texts names;
      for (const Key& each : keys) names.emplace_back(each.name);
      reject_key(item.first, "is unknown", suggestion(item.first, names));
    }
    if (!key->fits(item.second)) reject_key(key->name, "must be ", key->wanted);
    uses &= key->uses;
    if (uses == 0) reject_key(key->name, "does not go with its other keys: ask for one link, path, edit or picture");
  }
  return uses;
}

Numbers table(const Parameters& query, std::string_view name, std::uint32_t columns) {
  return {query.numbers(name).values, columns};
}

}  // namespace

Session::Session(v1::IHost& host, const Parameters& parameters)
    : site_(host, parameters, true),
      works_(site_, parameters),
      defaults_{parameters.boolean("partial"), parameters.boolean("mesh"), parameters.integer("budget")} {}

Order Session::order_of(const Parameters& query) const {
  return {query.boolean("partial", defaults_.partial), query.boolean("mesh", defaults_.mesh),
          query.integer("budget", defaults_.budget),
          query.contains("place") ? std::optional(query.integer("place")) : std::nullopt};
}

End Session::end_of(const Parameters& query, std::string_view name, std::string_view facing,
                    std::string_view height) const {
  const Value* value = query.find(name);
  if (value == nullptr) reject_key(name, "is missing: a link needs a 'start' and a 'goal'");
  End end = site_.end_at(value->get<Numbers>()->values, [&] {
    return "the " + std::string(name) + " of the link from " + spell(query.numbers("start").values) + " to " +
           spell(query.numbers("goal").values);
  });
  if (query.contains(facing)) end.facing = query.number(facing);
  end.height = query.number(height, end.height);
  return end;
}

Result<Content> Session::edit(v1::IHost& host, const Parameters& query) {
  Router& router = site_.router();
  const Order order = order_of(query);
  if (query.contains("buildings") && !order.place) reject_key("buildings", "need a number to be known by, in 'place'");
  if (order.place && !query.contains("buildings")) reject_key("place", "needs a link, a 'path' or 'buildings'");
  const std::vector<Footprint> buildings = site_.footprints_of(host, table(query, "buildings", 5));
  if (query.contains("remove") && !router.obstacles().contains(query.integer("remove"))) {
    reject_key("remove", "names an obstacle that is not there: ", std::to_string(query.integer("remove")));
  }

  // The patch goes first, since it alone can still be refused.
  if (query.contains("patch")) router.set_heights(query.content<Heightfield>("patch"));
  if (query.contains("remove")) site_.remove(query.integer("remove"));
  if (order.place) site_.add(*order.place, "building " + std::to_string(*order.place), buildings);
  Budget budget{order.budget > 0 ? order.budget : INT64_MAX};
  const std::int64_t allowed = budget.left;
  router.catch_up(budget);
  return Parameters{{"bytes", router.bytes()}, {"pending", !router.caught_up()}, {"work", allowed - budget.left}}.seal(
      host);
}

Result<Content> Session::query(v1::IHost& host, const Parameters& query) {
  const unsigned uses = uses_of(query);
  if ((uses & for_edit) != 0) return edit(host, query);
  const auto start = [&] { return end_of(query, "start", "start_facing", "start_height"); };
  if ((uses & for_link) != 0) {
    const End from = start();
    return works_.link(host, from, end_of(query, "goal", "goal_facing", "goal_height"), order_of(query));
  }
  if ((uses & for_path) != 0) return works_.follow(host, table(query, "path", 3), order_of(query));
  if (!query.contains("start")) return network_picture(host, site_.router());
  return network_picture(host, site_.router(), site_.router().way_out(works_.as_built(start())));
}

}  // namespace wayside::tube
