// The finished roads layer: graph, centre lines, meshes, bridges, findings and counts.
#pragma once

#include "drape.hpp"

namespace wayside::sage {

Roads make_road_layer(v1::IHost& host, const Heightfield& terrain, const Layout& layout, const TemplateSet& definitions,
                      DrapeRule rule, std::vector<RoadFinding> findings);

}  // namespace wayside::sage
