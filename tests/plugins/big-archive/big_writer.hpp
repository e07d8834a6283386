// Writing BIG archives for tests.
#pragma once

#include <string>
#include <vector>

namespace wayside::testing {

inline std::string big_archive(const std::vector<std::pair<std::string, std::string>>& files,
                               const std::string& signature = "BIGF") {
  const auto big_endian = [](std::size_t value) {
    std::string bytes;
    for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(value >> shift);
    return bytes;
  };
  std::size_t index_end = 16;
  for (const auto& [name, bytes] : files) index_end += 8 + name.size() + 1;
  std::string index = signature + "size" + big_endian(files.size()) + big_endian(index_end);
  std::string data;
  for (const auto& [name, bytes] : files) {
    index.append(big_endian(index_end + data.size())).append(big_endian(bytes.size())).append(name).push_back('\0');
    data += bytes;
  }
  return index + data;
}

}  // namespace wayside::testing
