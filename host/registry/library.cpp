#include "registry/library.hpp"

#include <random>

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>
#include <link.h>

#include "message.hpp"

namespace wayside::host {

namespace dll = boost::dll;

namespace {

/// The dynamic loader maps whatever the headers describe, and a library that its linker is still writing would then
/// end the process with SIGBUS. The table of sections comes last in the file.
bool is_cut_off(OpenFile& file) {
  ElfW(Ehdr) header{};
  if (!file.read(0, {reinterpret_cast<std::uint8_t*>(&header), sizeof header})) return true;
  return std::memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
         header.e_shoff + std::uint64_t{header.e_shnum} * header.e_shentsize > file.status().size;
}

/// Beside the original if it can, where the libraries that it names by $ORIGIN are still found.
Result<std::string> unique_copy(const std::string& path) {
  std::random_device random;
  const std::string name = concat(".wayside-", random(), random(), ".so");
  std::error_code error;
  std::error_code ignored;
  for (const auto& folder :
       {std::filesystem::path(path).parent_path(), std::filesystem::temp_directory_path(ignored)}) {
    if (folder.empty()) continue;
    if (std::filesystem::copy_file(path, folder / name, error)) return (folder / name).string();
    std::filesystem::remove(folder / name, ignored);  // A full disk leaves a part of it.
  }
  return failed(concat("its library ", path, " cannot be copied for reloading: ", error.message()));
}

/// `path` is `original` or a copy of it.
Result<Library> open_file(const std::string& path, const std::string& original) {
  std::shared_ptr<dll::shared_library> library;
  try {
    // Binding lazily would let a missing symbol end the process later. Only the throwing form has the loader's reason.
    library = std::make_shared<dll::shared_library>(path, dll::load_mode::rtld_now | dll::load_mode::rtld_local);
  } catch (const std::exception& error) {
    std::string_view reason = error.what();
    constexpr std::string_view before = "dlerror: ";
    if (const auto start = reason.find(before); start != std::string_view::npos) {
      reason.remove_prefix(start + before.size());
      reason = reason.substr(0, reason.rfind("): "));
    }
    return failed(concat("its library cannot be opened: ", reason));
  }
  if (!library->has(WAYSIDE_ENTRY_SYMBOL)) {
    return failed(concat("its library ", original, " does not export ", WAYSIDE_ENTRY_SYMBOL,
                         "; a C++ plugin needs the line WAYSIDE_PLUGIN(YourClass)"));
  }
  return Library{&library->get<const void*(wayside_string)>(WAYSIDE_ENTRY_SYMBOL), library};
}

}  // namespace

Result<Library> Libraries::open(const std::string& path) {
  const auto file = native_file_system()->open(path);
  if (file.status() == Status::not_found) {
    return failed(concat("its library ", path, " is missing; build the plugin, or correct 'library' in its manifest"));
  }
  if (!file) return failed(concat("its library ", path, ": ", file.error().message));
  if (is_cut_off(**file)) return failed(concat("its library ", path, " is cut off; build or install it again"));

  std::unique_lock lock(mutex_);
  const bool rebuilt = first_opened_.try_emplace(path, (*file)->status()).first->second != (*file)->status();
  lock.unlock();
  if (!rebuilt) return open_file(path, path);
  const auto copy = unique_copy(path);
  if (!copy) return copy.error();
  auto library = open_file(*copy, path);
  std::error_code ignored;
  std::filesystem::remove(*copy, ignored);
  return library;
}

std::vector<std::string> installed_library_folders() {
  std::vector<std::string> folders;
  std::error_code error;
  if (const auto program = dll::program_location(error); !error) {
    folders.push_back(program.parent_path().parent_path() / "lib");
  }
  if (const auto library = dll::this_line_location(error); !error) {
    if (const auto real = std::filesystem::canonical(library, error); !error) folders.push_back(real.parent_path());
  }
  return folders;
}

}  // namespace wayside::host
