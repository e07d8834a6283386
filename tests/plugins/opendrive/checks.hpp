// What a driving simulator needs of a file, and how near the file is to the lanes that it was made from.
#pragma once

#include "plugins/lanes/fixture.hpp"
#include "reader.hpp"

namespace wayside::testing {

/// Within each road there is no step in position, heading, height, grade, roll or width. Each connecting road is listed
/// by its junction, and meets both its lanes edge to edge, in their direction of travel and at their grade.
::testing::AssertionResult is_continuous(const xodr::File& file);

/// The worst of each over a file.
struct Quality {
  double curvature_step = 0;  ///< Where two pieces or roads meet: beyond 5% of the curvature, times the lane's width.
  double tightness = 0;       ///< How far a lane lies inside a bend, over the bend's radius. Above 1 it folds back.
  double aside = 0;           ///< From a point of Wayside's lanes and turns to the file's, in plan and in lane widths.
  double above = 0;           ///< Likewise in height.
};

Quality quality_of(const xodr::File& file, const Lanes& lanes);

class OpenDriveTest : public LanesTest {
 protected:
  Outcome<Bytes> encode(const Content& content) { return host.encode({.source = "roads.xodr", .input = content}); }
  xodr::File exported(const Content& content) { return xodr::File(encode(content)->chars()); }
};

}  // namespace wayside::testing
