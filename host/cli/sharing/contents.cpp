#include "sharing/contents.hpp"

#include <algorithm>
#include <array>

#include <wayside/notation/names.hpp>

#include "cli/terminal.hpp"
#include "platform/message.hpp"
#include "platform/path.hpp"

namespace wayside::cli {

namespace {

constexpr std::size_t most_entries = 50'000;
constexpr std::size_t longest_name = 1024;

std::vector<std::string_view> parts_of_name(std::string_view name) {
  std::vector<std::string_view> parts;
  while (!name.empty()) {
    const std::string_view part = name.substr(0, name.find_first_of("/\\"));
    name.remove_prefix(std::min(name.size(), part.size() + 1));
    if (!part.empty() && part != ".") parts.push_back(part);
  }
  return parts;
}

}  // namespace

Result<std::string> plain_name(std::string_view name) {
  if (host::is_absolute(name) || name.find(':') == 1) return failed("is an absolute name");
  const std::vector<std::string_view> parts = parts_of_name(name);
  // Windows drops the dots and spaces at the end of a name.
  const auto leads_up = [](std::string_view part) { return part.find_first_not_of(". ") == std::string_view::npos; };
  if (std::any_of(parts.begin(), parts.end(), leads_up)) return failed("leads out of its folder");
  if (printable(name) != name) return failed("is not UTF-8, or has a control character");
  if (std::any_of(parts.begin(), parts.end(), host::is_reserved_on_windows)) {
    return failed("is a name that Windows does not allow");
  }
  return host::join(parts, "/");
}

bool is_litter(std::string_view name) {
  constexpr std::array<std::string_view, 6> litter{"__MACOSX",  ".DS_Store",   "Icon\r",
                                                   "Thumbs.db", "desktop.ini", "__pycache__"};
  const std::vector<std::string_view> parts = parts_of_name(name);
  return std::any_of(parts.begin(), parts.end(), [&](std::string_view part) {
    return part.starts_with("._") || std::find(litter.begin(), litter.end(), part) != litter.end();
  });
}

std::optional<std::string> Contents::add(const std::string& name, bool is_folder, std::uint64_t size) {
  if (++entries_ > most_entries || is_folder_.size() > most_entries) {
    refuse(host::concat("it has more than ", most_entries, " files and folders, which is the most for a package"));
  }
  if (size > most_package_bytes - bytes_) refuse("its files come to more than 1 GiB, which is the most for a package");
  bytes_ += size;
  if (name.size() > longest_name) {
    refuse(host::concat("the name that starts '", name.substr(0, 40), "' is longer than ", longest_name, " bytes"));
  }
  if (is_litter(name)) return std::nullopt;
  const Result<std::string> plain = plain_name(name);
  if (!plain) refuse(host::concat("'", name, "' ", plain.error().message, ", so it cannot be in a package"));
  if (is_folder) return std::nullopt;
  if (plain->empty()) refuse("one of its files has no name that can be read");
  claim(*plain, false);
  // Above a folder that is known, all are.
  for (std::string_view folder = *plain; folder.find('/') != std::string_view::npos;) {
    folder = folder.substr(0, folder.rfind('/'));
    if (!claim(folder, true)) break;
  }
  return *plain;
}

void Contents::check_ratio(std::uint64_t packed_bytes) const {
  constexpr std::uint64_t harmless = std::uint64_t{64} << 20U;
  constexpr std::uint64_t most_ratio = 200;
  if (bytes_ <= harmless || bytes_ / most_ratio <= packed_bytes) return;
  refuse(host::concat("its ", bytes_, " bytes pack into only ", packed_bytes,
                      ", as a ZIP bomb's do; past 64 MiB, a package may unpack to ", most_ratio, " times its size"));
}

void Contents::refuse(std::string message) const { throw Failure(failed(std::move(message), {place_})); }

bool Contents::claim(std::string_view name, bool is_folder) {
  const auto [before, is_new] = is_folder_.try_emplace(fold_name(name), is_folder);
  if (is_new || (is_folder && before->second)) return is_new;
  refuse(host::concat("it has '", name, "' twice; in a package, names must differ by more than their case"));
}

}  // namespace wayside::cli
