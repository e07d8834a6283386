// The Track commands that shape the line, lay rails and place objects.
#include <wayside/sdk/bve.hpp>

#include "route.hpp"
#include "stock.hpp"

namespace bve_route {

namespace {

void curve(Route& route, const Command& command) {
  Block& block = route.line.block();
  block.radius = command.length(0);
  if (block.radius != 0 && std::abs(block.radius) < 0.001) {
    command.error("the radius is below a millimetre; the track runs straight");
    block.radius = 0;
  }
  const double cant = command.number(1) / 1000;
  const double inward = block.radius < 0 ? -1 : 1;
  const double unsigned_cant = block.radius == 0 ? 0 : std::abs(cant);
  block.cant = inward * (route.declared.signed_cant ? cant : unsigned_cant);
}

void pitch(Route& route, const Command& command) { route.line.block().gradient = command.number(0) / 1000; }
void turn(Route& route, const Command& command) { route.line.block().turn = command.number(0); }
void height(Route& route, const Command& command) { route.line.set_height(command.length(0)); }

const Cycle* find_cycle(const std::map<std::uint32_t, Cycle>& cycles, std::uint32_t index) {
  const auto found = cycles.find(index);
  return found == cycles.end() ? nullptr : &found->second;
}

void ground(Route& route, const Command& command) {
  const auto index = command.natural(0);
  if (!index) return;
  const Cycle* cycle = find_cycle(route.declared.ground_cycles, *index);
  if (cycle == nullptr && !route.declared.find(Structure::ground, *index)) {
    return command.skip(undeclared(Structure::ground, *index));
  }
  route.line.block().ground = *index;
  route.line.block().ground_cycle = cycle;
}

void set_type(Route& route, const Command& command, RailState& rail, std::size_t argument) {
  const auto type = command.natural(argument);
  if (!type) return;
  const Cycle* cycle = find_cycle(route.declared.rail_cycles, *type);
  if (cycle == nullptr && !route.declared.find(Structure::rail, *type)) {
    return command.error(undeclared(Structure::rail, *type) + "; the rail keeps its type");
  }
  rail.type = *type;
  rail.cycle = cycle;
  rail.cycle_start = route.line.block().number;
}

/// The rail that the first argument names, or null.
RailState* named_rail(Route& route, const Command& command) {
  const auto number = command.natural(0);
  return number ? &route.line.rail(*number) : nullptr;
}

RailState* named_side_rail(Route& route, const Command& command) {
  const std::int32_t number = command.integer(0);
  if (number > 0) return &route.line.rail(static_cast<std::uint32_t>(number));
  command.skip("the rail must be 1 or more, since rail 0 always runs and never moves");
  return nullptr;
}

void move_rail(Route& route, const Command& command, RailState& rail) {
  rail.ended = rail.ended || rail.moved;
  rail.running = rail.moved = true;
  if (command.has(1)) rail.start.x = command.length(1);
  if (command.has(2)) rail.start.y = command.length(2);
  if (!rail.ended) rail.end = rail.start;
  if (command.has(3)) set_type(route, command, rail, 3);
  // Often a remark stands here, which is no fault.
  rail.cant = sdk::bve::loose_number(command.text(4)) ? command.number(4) / 1000 : 0;
}

void rail(Route& route, const Command& command) {
  if (RailState* state = named_side_rail(route, command)) move_rail(route, command, *state);
}

void rail_start(Route& route, const Command& command) {
  RailState* state = named_side_rail(route, command);
  if (state == nullptr) return;
  if (state->running) command.error("rail " + std::string(command.text(0)) + " already runs; moved as by Track.Rail");
  move_rail(route, command, *state);
}

void rail_end(Route& route, const Command& command) {
  RailState* state = named_side_rail(route, command);
  if (state == nullptr) return;
  if (!state->running) return command.skip("rail " + std::string(command.text(0)) + " does not run here");
  state->running = state->moved = false;
  state->ended = true;
  if (command.has(1)) state->end.x = command.length(1);
  if (command.has(2)) state->end.y = command.length(2);
}

void rail_type(Route& route, const Command& command) {
  if (RailState* state = named_rail(route, command)) set_type(route, command, *state, 1);
}

void free_object(Route& route, const Command& command) {
  if (command.size() < 2) return command.skip("it needs a rail and an object's index");
  const std::int32_t rail = command.integer(0);
  if (rail < Item::ground) return command.skip("the rail must be 0 or more, or -1 for the ground");
  const auto index = command.natural(1);
  if (!index) return;
  const auto model = route.declared.find(Structure::free_object, *index);
  if (!model) return command.skip(undeclared(Structure::free_object, *index));
  route.add_item(command, model, local_frame(command, 2), Role::scenery).rail = rail;
}

template <Flanks RailState::* Which, Structure Left>
void start_flanks(Route& route, const Command& command) {
  RailState& state = route.line.rail(command.natural_or_zero(0));
  const auto side = command.side(1, Side::both);
  const std::uint32_t index = command.natural_or_zero(2);
  if (!command.has(1)) command.skip("it needs a side");
  if (!side || side == Side::none) return;
  const auto find = [&](bool right) -> std::optional<Model> {
    if (side == (right ? Side::left : Side::right)) return std::nullopt;
    const auto model = route.declared.find(on_side(Left, right), index);
    if (!model) command.skip(undeclared(on_side(Left, right), index));
    return model;
  };
  const Flanks flanks{find(false), find(true)};
  if (flanks.left || flanks.right) state.*Which = flanks;
}

template <Flanks RailState::* Which>
void end_flanks(Route& route, const Command& command) {
  if (RailState* state = named_rail(route, command)) state->*Which = {};
}

void pole(Route& route, const Command& command) {
  RailState* state = named_rail(route, command);
  if (state == nullptr) return;
  PoleRow poles = state->poles;
  const auto extra_rails = command.natural(1, poles.extra_rails);
  const auto index = command.natural(4, poles.index);
  if (!extra_rails || !index) return;
  poles.extra_rails = *extra_rails;
  poles.index = *index;
  poles.location = command.number(2, poles.location);
  if (command.has(3)) poles.interval = command.length(3, route.railway.block_length);
  if (poles.interval == 0.0) command.warn("an interval of 0 places no poles");

  const std::string extra = std::to_string(poles.extra_rails);
  if (const auto own = route.declared.poles.find({*extra_rails, *index}); own != route.declared.poles.end()) {
    poles.model = own->second;
    poles.role = Role::scenery;
  } else if (*index == 0 && *extra_rails <= 3) {
    poles.model = route.catalog.built_in("pole " + extra, [&] { return stock::pole(route.host, *extra_rails); });
    poles.role = Role::stock;
  } else {
    return command.skip("Structure.Pole(" + extra + "; " + std::to_string(*index) + ") is not declared");
  }
  state->poles = poles;
}

void pole_end(Route& route, const Command& command) {
  if (RailState* state = named_rail(route, command)) state->poles.model.reset();
}

/// The second argument of Track.Form, where -1 and -2 are other ways to write L and R.
std::int32_t second_rail(Dialect dialect, const Command& command) {
  if (command.is(1, "l")) return -1;
  if (command.is(1, "r")) return -2;
  const std::int32_t number = command.integer(1);
  if (dialect == Dialect::csv || command.is(1, "9x")) return number;
  return number == -9 ? -1 : number == 9 ? -2 : number;
}

void form(Route& route, const Command& command) {
  const std::int32_t other = second_rail(route.dialect, command);
  if (other < -2) return command.skip("the second rail must be 0 or more, L or R");
  const auto rail = command.natural(0);
  const auto roof = static_cast<std::uint32_t>(command.choice(2, 0, INT32_MAX));
  const auto index = command.natural(3);
  if (!rail || !index) return;
  constexpr std::array kinds{Span::Kind::form_right, Span::Kind::form_left, Span::Kind::form_edge,
                             Span::Kind::form_between};
  const std::int32_t from_zero = std::min(other, 1) + 2;
  const auto kind = static_cast<std::size_t>(from_zero);
  route.line.block().spans.push_back(
      {kinds[kind], *rail, static_cast<std::uint32_t>(std::max(other, 0)), *index, roof, command.place()});
}

void crack(Route& route, const Command& command) {
  const auto rail = command.natural(0);
  const auto other = command.natural(1);
  const auto index = command.natural(2);
  if (!rail || !other || !index) return;
  if (*rail == *other) return command.skip("it needs two different rails");
  for (const Structure kind : {Structure::crack_left, Structure::crack_right}) {
    if (!route.declared.find(kind, *index)) return command.skip(undeclared(kind, *index));
  }
  route.line.block().spans.push_back({Span::Kind::crack, *rail, *other, *index, 0, command.place()});
}

constexpr std::array scenery_table{CommandSpec{"Track.Curve", curve},
                                   CommandSpec{"Track.Pitch", pitch},
                                   CommandSpec{"Track.Turn", turn},
                                   CommandSpec{"Track.Height", height},
                                   CommandSpec{"Track.Ground", ground},
                                   CommandSpec{"Track.Rail", rail},
                                   CommandSpec{"Track.RailStart", rail_start},
                                   CommandSpec{"Track.RailEnd", rail_end},
                                   CommandSpec{"Track.RailType", rail_type},
                                   CommandSpec{"Track.FreeObj", free_object},
                                   CommandSpec{"Track.Wall", start_flanks<&RailState::wall, Structure::wall_left>},
                                   CommandSpec{"Track.WallEnd", end_flanks<&RailState::wall>},
                                   CommandSpec{"Track.Dike", start_flanks<&RailState::dike, Structure::dike_left>},
                                   CommandSpec{"Track.DikeEnd", end_flanks<&RailState::dike>},
                                   CommandSpec{"Track.Pole", pole},
                                   CommandSpec{"Track.PoleEnd", pole_end},
                                   CommandSpec{"Track.Form", form},
                                   CommandSpec{"Track.Crack", crack}};

}  // namespace

std::span<const CommandSpec> scenery_commands() { return scenery_table; }

}  // namespace bve_route
