// What one .animated file says, with its formulas compiled and the files that it includes not yet read.
#pragma once

#include <map>
#include <variant>

#include <wayside/animated_object.hpp>
#include <wayside/ihost.hpp>

namespace bve_animated {

using wayside::v1::IHost;

/// What all the files of one load share.
struct Context {
  IHost& host;
  wayside::Parameters parameters;  ///< For each object: those that it does not inherit.
  std::string_view encoding;
  bool compatibility;
  wayside::AnimationBuilder animation;
  std::map<std::string, wayside::Error, std::less<>> failures;  ///< By source. The host would try each again.
};

struct LoadedPart {
  wayside::Part part;
  wayside::Object first_state;  ///< Empty if there is none.
  wayside::Location at;
  wayside::Transform rest_turn{};  ///< What its rotations by plain numbers do, before its own transform.
};

/// Whether it always looks as it does at rest, and makes no sound.
bool is_still(const LoadedPart& loaded);

/// Another .animated file, which exists.
struct Include {
  std::string path;
  wayside::Vec3d offset;
  wayside::Location at;
};

using Definition = std::vector<std::variant<LoadedPart, Include>>;

/// `folder` is where the file's names start from. Faults are reported and skipped.
Definition read_definition(Context& context, std::string_view path, std::string_view folder, std::string_view text);

}  // namespace bve_animated
