// A ZIP archive, put together byte by byte. Link ZLIB::ZLIB.
#pragma once

#include <zlib.h>

#include "support/binary.hpp"

namespace wayside::testing {

struct ZipEntry {
  std::string name;
  std::string data;
  int flags = 0;
  bool is_link = false;
};

inline std::string stored_zip(const std::vector<ZipEntry>& files, const std::string& extra = {}) {
  std::string body;
  std::string directory;
  for (const ZipEntry& file : files) {
    const auto checksum =
        static_cast<std::int64_t>(crc32_z(0, reinterpret_cast<const Bytef*>(file.data.data()), file.data.size()));
    const std::string shared = little(2, {20, file.flags, 0, 0, 33}) +
                               little(4, {checksum, std::ssize(file.data), std::ssize(file.data)}) +
                               little(2, {std::ssize(file.name)});
    directory += "PK\1\2" + bytes({20, file.is_link ? 3 : 0}) + shared + little(2, {0, 0, 0, 0}) +
                 little(4, {file.is_link ? 0xA1FF0000 : 0, std::ssize(body)}) + file.name;
    body.append("PK\3\4").append(shared).append(little(2, {std::ssize(extra)})).append(file.name + extra + file.data);
  }
  return body + directory + "PK\5\6" + little(2, {0, 0, std::ssize(files), std::ssize(files)}) +
         little(4, {std::ssize(directory), std::ssize(body)}) + little(2, {0});
}

}  // namespace wayside::testing
