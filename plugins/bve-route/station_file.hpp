// The XML file of a Track.StationXML, which says by name what Track.Sta says by position.
#pragma once

#include "problems.hpp"

namespace bve_route {

/// The element that stands for each argument of Track.Sta.
inline constexpr std::array<std::string_view, 12> station_elements{
    "Name",   "ArrivalTime",  "DepartureTime", "PassAlarm",      "Doors",          "ForcedRedSignal",
    "System", "ArrivalSound", "StopDuration",  "PassengerRatio", "DepartureSound", "TimetableIndex"};

struct StationFile {
  std::array<std::string, station_elements.size()> arguments;  ///< As Track.Sta would spell them.
  bool request_stop = false;
  Place place;  ///< Of the Station element.
};

/// Fails, with the line in its message, if the file is not well formed. Also if it holds no station, or is far too
/// large.
Result<StationFile> read_station_file(v1::IHost& host, Problems& problems, std::string_view path,
                                      std::string_view encoding);

}  // namespace bve_route
