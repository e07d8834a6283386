#include "drivers.hpp"

#include <mutex>

#include <gdal_frmts.h>

namespace wayside::elevation {

namespace {

/// In the order of Format.
constexpr std::array<Driver, 16> drivers{{{"GTiff", "a GeoTIFF", "tif", GDALRegister_GTiff},
                                          {"SRTMHGT", "an SRTM tile", "hgt", GDALRegister_SRTMHGT},
                                          {"AAIGrid", "an ESRI ASCII grid", "asc", GDALRegister_AAIGrid},
                                          {"USGSDEM", "a USGS DEM", "dem", GDALRegister_USGSDEM},
                                          {"EHdr", "the ESRI grid that its .hdr describes", "bil", GDALRegister_EHdr},
                                          {"ENVI", "the ENVI grid that its .hdr describes", "bil", GDALRegister_ENVI},
                                          {"SAGA", "the SAGA grid that its .sgrd describes", "sdat", GDALRegister_SAGA},
                                          {"DTED", "a DTED tile", "dt1", GDALRegister_DTED},
                                          {"BT", "a Binary Terrain", "bt", GDALRegister_BT},
                                          {"Terragen", "a Terragen terrain", "ter", GDALRegister_Terragen},
                                          {"HF2", "an HF2 heightfield", "hf2", GDALRegister_HF2},
                                          {"GSBG", "a Surfer 6 grid", "grd", GDALRegister_GSBG},
                                          {"GS7BG", "a Surfer 7 grid", "grd", GDALRegister_GS7BG},
                                          {"GSAG", "a Surfer ASCII grid", "grd", GDALRegister_GSAG},
                                          {"GRASSASCIIGrid", "a GRASS ASCII grid", "asc", GDALRegister_GRASSASCIIGrid},
                                          {"XYZ", "a regular grid of x y z lines", "xyz", GDALRegister_XYZ}}};

}  // namespace

const Driver& driver_for(Format format) {
  // GDAL's list of drivers belongs to the process, and adding to it is not safe from two threads.
  static std::once_flag enrolled;
  std::call_once(enrolled, [] {
    for (const Driver& driver : drivers) driver.enroll();
  });
  return drivers[static_cast<std::size_t>(format)];
}

}  // namespace wayside::elevation
