// Generated textures, laid out like the atlas, for templates whose own are missing.
#pragma once

#include <map>
#include <set>

#include "templates.hpp"

namespace wayside::sage {

/// How many road widths a template's texture covers. A stand-in covers more than the usual 4 if its tiles would
/// overlap.
double atlas_span(const Template& road);

/// Templates that look alike share a texture, and those of one span the costly part of making it.
class StandIns {
 public:
  /// What a pixel is to the road that its tile shows. Each field runs from 0 to 255.
  struct Mark {
    std::uint8_t offset = 255;  ///< From the nearest centre line, up to half a road width.
    std::uint8_t center_line = 0;
    std::uint8_t joint = 0;
    std::uint8_t fade = 0;
  };

  Reference texture(Store& store, const Template& road);

 private:
  std::map<double, std::vector<Mark>> marks_;
  std::set<std::pair<std::string, double>> lettered_;
  std::map<std::tuple<Look, double, std::string>, Reference> textures_;
};

}  // namespace wayside::sage
