// The real routes that are timed, as paths in the corpus.
#pragma once

namespace wayside::bench {

inline constexpr const char* cross_city_south =
    "/bve/content/cross-city-south/Railway/Route/Birmingham_Cross-City_South/Day/323_Summer_2002_0931_Dry_Clear.csv";
inline constexpr const char* chennai = "/bve/content/chennai/Route/Chennai/West Line/West Line.csv";
inline constexpr const char* shiomi = "/addons/content/shiomi/shiomi_day.txt";

}  // namespace wayside::bench
