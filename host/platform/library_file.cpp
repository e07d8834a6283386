#include "platform/library_file.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <wayside/request.hpp>

#include "platform/library.hpp"
#include "platform/message.hpp"
#include "platform/system.hpp"

namespace wayside::platform {

namespace {

/// What a file is that starts with these bytes and is no library of this system.
std::string what_else(std::string_view start) {
  const auto is_text = [](unsigned char c) { return c >= ' ' || c == '\t' || c == '\n' || c == '\r'; };
  const std::string advice = host::concat("; get the plugin's build for ", system_name);
  if (start.starts_with("version https://git-lfs")) {
    return "is a Git LFS pointer, not the library itself; fetch that with 'git lfs pull'";
  }
  if (start.starts_with("!<arch>\n")) return "is a static library; build it as a shared one";
  if (start.starts_with("\xCF\xFA\xED\xFE") || start.starts_with("\xCA\xFE\xBA\xBE")) {
    return "is built for macOS" + advice;
  }
  if (std::all_of(start.begin(), start.end(), is_text)) return "is a text file, not a shared library";
  if (start.starts_with("MZ")) return "is a Windows DLL or program" + advice;
  if (start.starts_with("\177ELF")) return "is built for Linux" + advice;
  return host::concat("is not a shared library for this system (invalid ", is_windows ? "PE" : "ELF", " header)");
}

}  // namespace

LibraryFile::LibraryFile(std::ifstream file, std::string_view signature) : file_(std::move(file)) {
  if (!file_ && errno == ENOENT) throw Failure({Status::not_found, "is missing"});
  if (!file_) throw Failure(failed("cannot be read: " + std::generic_category().message(errno)));
  size_ = static_cast<std::uint64_t>(file_.seekg(0, std::ios::end).tellg());
  if (size() == 0) throw Failure(failed("is empty; build or install it again"));
  if (const std::string start = bytes(0, 256); !start.starts_with(signature)) throw Failure(failed(what_else(start)));
}

std::string LibraryFile::bytes(std::uint64_t offset, std::uint64_t most) {
  if (offset > size()) cut_off();
  std::string text(std::min(most, size() - offset), '\0');
  fill(offset, text.data(), text.size());
  return text;
}

void LibraryFile::cut_off() { throw Failure(failed("is cut off; build or install it again")); }

void LibraryFile::fill(std::uint64_t offset, void* into, std::size_t count) {
  file_.seekg(static_cast<std::streamoff>(offset));
  if (!file_.read(static_cast<char*>(into), static_cast<std::streamsize>(count))) cut_off();
}

std::string choose_library(const std::string& named, const std::function<bool(const std::string&)>& exists) {
  if (!has_extension(named, "so") && !has_extension(named, "dll")) return named;
  const std::string_view folder = folder_of(named);
  const std::string_view stem = file_name(named).substr(0, file_name(named).rfind('.'));
  // Cargo and CMake put "lib" before a name on Linux, and on Windows mostly do not.
  const std::string other_stem = stem.starts_with("lib") ? std::string(stem.substr(3)) : host::concat("lib", stem);
  const auto names_for = [&](std::string_view extension) -> std::vector<std::string> {
    if (has_extension(named, extension.substr(1))) return {named};
    return {host::concat(folder, stem, extension), host::concat(folder, other_stem, extension)};
  };
  for (const std::string_view extension : {library_extension, std::string_view(is_windows ? ".so" : ".dll")}) {
    for (std::string& name : names_for(extension)) {
      if (exists(name)) return std::move(name);
    }
  }
  return names_for(library_extension).front();
}

}  // namespace wayside::platform
