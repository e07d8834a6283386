// The rules that all of openBVE's formats share: space, numbers and paths.
#pragma once

#include <wayside/sdk/text_file.hpp>

namespace wayside::sdk::bve {

/// A point or a direction. openBVE's z runs forward, and Wayside's backward. A mesh also needs each face reversed.
template <class T>
constexpr Vec3<T> to_wayside(Vec3<T> v) {
  return {v.x, v.y, 0 - v.z};  // Not -z, which would make -0 of 0.
}

/// A frame in openBVE's space, as the transform that puts an object, already converted, in the same place.
constexpr Transform to_wayside(const Transform& frame) {
  return {to_wayside(frame.x), to_wayside(frame.y), Vec3d() - to_wayside(frame.z), to_wayside(frame.origin)};
}

/// An axis of rotation, such that angles about it keep their sign.
constexpr Vec3d axis_to_wayside(Vec3d axis) { return Vec3d() - to_wayside(axis); }

/// The longest decimal number at the start, once all blanks are gone: `- 4m` is -4 and `1.2.3` is 1.2. A leading en or
/// em dash is a minus. Nothing for an empty text, which takes an argument's default, and for one with no number, which
/// is an error.
std::optional<double> loose_number(std::string_view text);
/// A loose number, rounded with halves to even. Nothing also if it does not fit.
std::optional<std::int32_t> loose_integer(std::string_view text);

/// The path, for the host, of what a file calls `name`. `folder` is where names start from; if empty, the folder of
/// the call's source. A leading separator means nothing, a part of n dots climbs n - 1 folders, and `a ?? b` is `a` if
/// that exists. Only that last rule looks at files.
std::string path_in(v1::IHost& host, std::string_view folder, std::string_view name);
/// What path_in leads to, which must exist.
inline Result<Entry> find_in(v1::IHost& host, std::string_view folder, std::string_view name) {
  return host.find(path_in(host, folder, name));
}

/// What a `.csv` file holds.
enum class CsvKind {
  object,
  route,
  empty,  ///< Nothing but blanks and comments. Routes use such files as objects with no faces.
  other,
};

/// Whether the text of a .csv file is an object or a route.
CsvKind classify_csv(std::string_view text);
/// For a probe.
Result<CsvKind> classify_csv(v1::IHost& host, std::string_view path);

/// One line of a section, trimmed and without its comment.
struct Setting {
  std::string_view text;   ///< All of it.
  std::string_view key;    ///< Before the first `=`. Empty if there is none.
  std::string_view value;  ///< After it.
  std::uint32_t line = 0;
};

/// A `[Section]` of a file, with its `Key = Value` lines.
struct Section {
  std::string_view name;  ///< Without its brackets.
  std::uint32_t line = 0;
  std::vector<Setting> settings;
};

/// The `[Name]` sections of an `.animated` or `extensions.cfg` file, in order. `;` starts a comment. Lines before the
/// first section, and a missing bracket, are reported against `path`.
std::vector<Section> read_sections(v1::IHost& host, std::string_view path, std::string_view text);

}  // namespace wayside::sdk::bve
