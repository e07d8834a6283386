wayside_add_benchmark(scaling scaling SOURCES scaling.cpp
                      PLUGINS animated-textures bve-animated bve-object bve-route color-key elevation glb image json models
                              recipe sage-map svg terrain terrain-model)
