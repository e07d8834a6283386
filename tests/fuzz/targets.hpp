// The fuzz targets. Each gives an input to a group of parsers, says whether they took it, and ends the process if they
// misbehave. docs/fuzzing.md lists them.
#pragma once

#include <array>
#include <string_view>

namespace wayside::fuzz {

bool read_object(std::string_view input);
bool read_model(std::string_view input);
bool read_route(std::string_view input);
bool read_rw(std::string_view input);
bool read_add_on(std::string_view input);
bool read_bve5(std::string_view input);
bool read_animated(std::string_view input);
bool read_train(std::string_view input);
bool read_panel(std::string_view input);
bool read_map(std::string_view input);
bool read_templates(std::string_view input);
bool read_geojson(std::string_view input);
bool read_archive(std::string_view input);
bool read_image(std::string_view input);
bool read_grid(std::string_view input);
bool read_toml(std::string_view input);
bool read_content(std::string_view input);
bool read_wayside_json(std::string_view input);
bool read_messages(std::string_view input);

struct Target {
  std::string_view name;  ///< Also that of its folders under seeds/ and findings/.
  bool (*run)(std::string_view input);
};

constexpr auto targets = std::to_array<Target>({
    {"object", read_object},       {"model", read_model},
    {"route", read_route},         {"rw", read_rw},
    {"add-on", read_add_on},       {"bve5", read_bve5},
    {"animated", read_animated},   {"train", read_train},
    {"panel", read_panel},         {"map", read_map},
    {"templates", read_templates}, {"geojson", read_geojson},
    {"archive", read_archive},     {"image", read_image},
    {"grid", read_grid},           {"toml", read_toml},
    {"content", read_content},     {"wayside-json", read_wayside_json},
    {"messages", read_messages},
});

}  // namespace wayside::fuzz
