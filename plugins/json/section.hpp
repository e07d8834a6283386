// What the report says about each type of content.
#pragma once

#include "report.hpp"

namespace wayside::json {

/// Serves content of `type` and its subtypes.
struct Section {
  std::string_view type;
  void (*summarize)(v1::IHost& host, const Content& content, Json& summary);
  /// Left out of `inspect`.
  void (*list)(v1::IHost& host, const Content& content, Lists& lists) = nullptr;
};

/// One number or flag of an array, counting along its elements and their components.
Json scalar_at(const wayside_array& array, std::size_t index);

std::vector<Section> object_sections();
std::vector<Section> train_sections();

/// Adds what the sections, generators named `summary` and declarations say about the content, and about each of its
/// layers.
void add_layers(v1::IHost& host, const Request& request, Summary& summary, Lists& lists);

/// Adds what plugins declare of a layer's type, with keys that start with `name`. `lists` may be null.
void add_declared(v1::IHost& host, const Content& layer, const std::string& name, Summary& summary, Lists* lists);

}  // namespace wayside::json
