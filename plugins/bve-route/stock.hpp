// The built-in posts, poles and signal heads. Each stands at its origin, and faces +Z, toward the driver.
#pragma once

#include <wayside/object.hpp>

namespace bve_route::stock {

inline constexpr double signal_post_height = 4.8;

/// A mast on the left with an arm over the track or, with extra rails, a portal over them all.
wayside::Object pole(wayside::Store& store, std::uint32_t extra_rails);
wayside::Object stop_post(wayside::Store& store);
/// A speed of up to three digits, or 0 for the end of a limit. A course of -1 or 1 adds an arrow to that side.
wayside::Object limit_post(wayside::Store& store, std::uint32_t speed, int course);
wayside::Object transponder(wayside::Store& store, bool ats_p);
wayside::Object signal_post(wayside::Store& store);
/// A head with the lamps that `aspects` need, centred on its origin, as it shows one of them.
wayside::Object lamps(wayside::Store& store, std::span<const std::uint32_t> aspects, std::uint32_t shown);
/// A round head with a row of three white lamps, at an angle in radians from level.
wayside::Object lamp_row(wayside::Store& store, double angle);

}  // namespace bve_route::stock
