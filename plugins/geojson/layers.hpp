// The features of each kind of layer. They carry OpenStreetMap's tags, by which geojson-roads tells roads from the
// rest.
#pragma once

#include "collection.hpp"

namespace wayside::geojson_export {

void add_roads(Collection& collection, const Content& layer);
void add_railway(v1::IHost& host, Collection& collection, const Content& layer);
/// `layer` is a tubes layer or one tube. `ground` places a tube that has no mesh, and may be an empty handle.
void add_tubes(v1::IHost& host, Collection& collection, const Content& layer, const Heightfield& ground);

}  // namespace wayside::geojson_export
