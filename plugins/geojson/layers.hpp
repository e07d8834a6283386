// The features of each kind of layer. They carry OpenStreetMap's tags, by which geojson-roads tells roads from the
// rest.
#pragma once

#include "collection.hpp"

namespace wayside::geojson_export {

/// `next_edge` is the number of the layer's first edge, and is left at that of the next layer's. So is `next_tube`.
void add_roads(Collection& collection, const Content& layer, std::size_t& next_edge);
void add_railway(v1::IHost& host, Collection& collection, const Content& layer);
/// `layer` is a tubes layer or one tube. `ground` places a tube that has no mesh, and may be an empty handle.
void add_tubes(v1::IHost& host, Collection& collection, const Content& layer, const Heightfield& ground,
               std::size_t& next_tube);

}  // namespace wayside::geojson_export
