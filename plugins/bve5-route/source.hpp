// Opening BVE5's text files. Each names its kind, version and encoding in its first line.
#pragma once

#include <wayside/sdk/bve.hpp>
#include <wayside/sdk/bve/problems.hpp>

namespace bve5 {

using namespace wayside;
using sdk::bve::Place;

struct Header {
  std::string kind;  ///< In lower case, such as "map" or "station list".
  double version = 2;
  std::string encoding;
};

/// From the first line that is not blank, such as `BveTs Map 2.02:shift_jis`.
std::optional<Header> read_header(std::string_view text);

struct Source {
  sdk::TextFile file;
  std::string path;
  std::uint32_t number = 0;  ///< For a Place.
  double version = 2;
  std::string_view body;  ///< What follows the header, from the end of its line on.
  std::uint32_t lines_before = 0;

  [[nodiscard]] Place place(std::uint32_t line_of_body) const { return {number, lines_before + line_of_body}; }
};

/// Opens the files of one route, and takes the reports about them.
class Sources : public sdk::bve::Problems {
 public:
  Sources(v1::IHost& host, const Parameters& parameters)
      : Problems(host), host_(host), encoding_(parameters.text("encoding")) {}

  /// With no folder, `name` is a path for the host.
  /// Fails if the file is of another kind than `kind`, such as "Station List". One with no header gets a warning.
  Result<Source> open(std::string_view folder, std::string_view name, std::string_view kind);
  /// Reports that the file `name` could not be had, and `outcome`. Throws Failure if the load cannot go on.
  void report_file(Place place, const Error& cause, std::string_view name, std::string_view outcome);

 private:
  v1::IHost& host_;
  std::string encoding_;
};

}  // namespace bve5
