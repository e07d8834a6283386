#include "station_file.hpp"

#include <pugixml.hpp>

#include <wayside/sdk/text_file.hpp>

namespace bve_route {

namespace {

pugi::xml_node element(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node each) { return sdk::equals_ignoring_case(each.name(), name); });
}

/// An element's text. That of a sound may be in a FileName within it.
std::string element_text(pugi::xml_node parent, std::string_view name) {
  const pugi::xml_node found = element(parent, name);
  const pugi::xml_node file = element(found, "FileName");
  return std::string(sdk::trim((file.empty() ? found : file).text().get()));
}

/// Such as "T:" or "J:2:", which Track.Sta has before the time of departure.
std::string onward_code(pugi::xml_node station) {
  const std::string type = sdk::to_lower(element_text(station, "Type"));
  const std::string jump = element_text(station, "JumpIndex");
  if (!jump.empty()) return "J:" + jump + ":";
  if (type == "j" || type == "jump") return "J:0:";
  if (type == "c" || type == "changeends") return "C:";
  return type == "t" || type == "terminal" ? "T:" : "";
}

std::string station_argument(pugi::xml_node station, std::string_view name) {
  std::string text = element_text(station, name);
  if (name == "DepartureTime") return onward_code(station) + text;
  if (name == "PassAlarm" || name == "ForcedRedSignal") {
    return text == "1" || sdk::equals_ignoring_case(text, "true") ? "1" : "0";
  }
  if (name == "Doors" && text.empty()) return "none";
  return text;
}

std::uint32_t line_at(std::string_view text, std::ptrdiff_t offset) {
  std::uint32_t number = 1;
  for (const sdk::Line& line : sdk::Lines(text.substr(0, static_cast<std::size_t>(offset) + 1))) number = line.number;
  return number;
}

}  // namespace

Result<StationFile> read_station_file(v1::IHost& host, Problems& problems, std::string_view path,
                                      std::string_view encoding) {
  // It is read again for each command that names it. A real one has a few hundred bytes.
  constexpr std::uint64_t most_bytes = 65536;
  if (const auto beyond = host.read(path, most_bytes, 1); beyond && !beyond->data().empty()) {
    return failed("a station's file may have at most " + std::to_string(most_bytes) + " bytes");
  }
  const auto file = sdk::read_text(host, path, {encoding});
  if (!file) return file.error();
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(file->text.data(), file->text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) {
    return failed("line " + std::to_string(line_at(file->text, parsed.offset)) +
                  " is not well-formed XML: " + parsed.description());
  }
  const pugi::xml_node station = element(element(document, "openBVE"), "Station");
  if (station.empty()) return failed("it has no <Station> inside an <openBVE>");

  StationFile result;
  std::transform(station_elements.begin(), station_elements.end(), result.arguments.begin(),
                 [&](std::string_view name) { return station_argument(station, name); });
  result.request_stop = !element(station, "RequestStop").empty();
  result.place = {problems.add_file(path), line_at(file->text, station.offset_debug())};
  return result;
}

}  // namespace bve_route
