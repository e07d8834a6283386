wayside_add_sdk_library(geometry
  SOURCES append.cpp boxes.cpp checks.cpp decal.cpp drape.cpp extrude.cpp frames.cpp normals.cpp outline.cpp
          resample.cpp sweep.cpp triangulate.cpp
  LIBRARIES Wayside::terrain)
