// Bringing a file and its sidecars from the host into GDAL's memory file system, so that GDAL opens no real path.
#pragma once

#include "formats.hpp"

namespace wayside::elevation {

/// The files are there while this lives.
class Staging {
 public:
  /// Throws Failure if the source cannot be of that format.
  Staging(v1::IHost& host, const Request& request, Format format);
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  /// The source, as GDAL knows it.
  [[nodiscard]] std::string path() const { return folder_ + name_; }
  [[nodiscard]] std::size_t size() const { return size_; }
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
  void add_header(v1::IHost& host, const std::string& source, Format format);
  void add_sidecars(v1::IHost& host, const std::string& source);

  std::string folder_;
  std::string name_;
  std::string users_name_;
  std::size_t size_ = 0;
  bool located_ = true;
  std::vector<std::unique_ptr<File>> files_;
};

}  // namespace wayside::elevation
