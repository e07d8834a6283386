// Bringing a file and its sidecars from the host into GDAL's memory file system, so that GDAL opens no real path.
#pragma once

#include <wayside/ihost.hpp>

namespace wayside::elevation {

enum class Format { geotiff, srtm, ascii_grid, usgs_dem };

/// By the file's first bytes, and for formats that have no signature by its name. Otherwise it declines.
Result<Format> recognize(v1::IHost& host, const Request& request);

/// The files are there while this lives.
class Staging {
 public:
  /// Throws Failure if the source cannot be of that format.
  Staging(v1::IHost& host, const Request& request, Format format);

  /// The source, as GDAL knows it.
  [[nodiscard]] std::string path() const { return folder_ + name_; }
  /// False for an SRTM tile whose name does not say where it lies.
  [[nodiscard]] bool is_located() const { return located_; }
  /// A message of GDAL's, with the user's name for the file in it.
  [[nodiscard]] std::string in_users_terms(std::string message) const;

 private:
  class File {
   public:
    File(std::string path, Bytes bytes);
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

   private:
    std::string path_;
    Bytes bytes_;
  };

  void add(const std::string& name, Bytes bytes);
  void add_sidecars(v1::IHost& host, const std::string& source);

  std::string folder_;
  std::string name_;
  std::string users_name_;
  bool located_ = true;
  std::vector<std::unique_ptr<File>> files_;
};

}  // namespace wayside::elevation
