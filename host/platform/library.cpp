#include "platform/library.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>

#include <dlfcn.h>
#include <link.h>

#include "platform/message.hpp"
#include "platform/path.hpp"

namespace wayside::platform {

namespace {

/// Functions throw Failure.
class ElfFile {
 public:
  explicit ElfFile(const std::string& path) {
    errno = 0;
    file_.open(path, std::ios::binary | std::ios::ate);
    if (!file_ && errno == ENOENT) throw Failure({Status::not_found, "is missing"});
    if (!file_) throw Failure(failed("cannot be read: " + std::generic_category().message(errno)));
    size_ = static_cast<std::uint64_t>(file_.tellg());
    if (size_ == 0) throw Failure(failed("is empty; build or install it again"));
    const auto start = size_ >= SELFMAG ? read<std::array<char, SELFMAG>>(0) : std::array<char, SELFMAG>();
    if (std::memcmp(start.data(), ELFMAG, SELFMAG) != 0) {
      throw Failure(failed("is not a shared library for this system (invalid ELF header)"));
    }
    header_ = read<ElfW(Ehdr)>(0);
    // The dynamic loader maps whatever the headers describe, and a library that its linker is still writing would then
    // end the process with SIGBUS. The table of sections comes last in the file.
    const bool is_native = header_.e_ehsize == sizeof header_;
    if (is_native && header_.e_shoff + std::uint64_t{header_.e_shnum} * header_.e_shentsize > size_) cut_off();
  }

  /// Calls `visit(entry, names)` for each entry in the sections of a type, with the strings that they refer to.
  template <class Entry, class Visit>
  void for_each(std::uint32_t type, Visit visit) {
    for (std::size_t i = 0; i < header_.e_shnum; ++i) {
      const auto table = section(i);
      if (table.sh_type != type) continue;
      const auto strings = section(table.sh_link);
      std::string names(std::min<std::uint64_t>(strings.sh_size, size_), '\0');
      read(strings.sh_offset, names.data(), names.size());
      for (std::size_t at = 0; at + sizeof(Entry) <= table.sh_size; at += sizeof(Entry)) {
        visit(read<Entry>(table.sh_offset + at), names);
      }
    }
  }

 private:
  [[noreturn]] static void cut_off() { throw Failure(failed("is cut off; build or install it again")); }
  void read(std::uint64_t offset, void* into, std::size_t size) {
    file_.seekg(static_cast<std::streamoff>(offset));
    if (!file_.read(static_cast<char*>(into), static_cast<std::streamsize>(size))) cut_off();
  }
  template <class T>
  T read(std::uint64_t offset) {
    T value{};
    read(offset, &value, sizeof value);
    return value;
  }
  ElfW(Shdr) section(std::size_t index) { return read<ElfW(Shdr)>(header_.e_shoff + index * header_.e_shentsize); }

  std::ifstream file_;
  std::uint64_t size_ = 0;
  ElfW(Ehdr) header_ {};
};

}  // namespace

Result<SharedLibrary> SharedLibrary::open(const std::string& path) try {
  if (host::is_absolute(path)) (void)ElfFile(path);
  // Binding lazily would let a missing symbol end the process later.
  void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) return failed(host::concat("cannot be opened: ", dlerror()));
  SharedLibrary library;
  library.handle_.reset(handle, dlclose);
  return library;
} catch (const Failure& failure) {
  return failure.error();
}

void* SharedLibrary::symbol(const char* name) const { return dlsym(handle_.get(), name); }

Result<LibraryLinks> read_links(const std::string& path) try {
  ElfFile file(path);
  LibraryLinks links;
  file.for_each<ElfW(Sym)>(SHT_DYNSYM, [&](const auto& symbol, const std::string& names) {
    constexpr std::array<std::string_view, 5> added{"_init", "_fini", "_end", "_edata", "__bss_start"};
    if (symbol.st_shndx == SHN_UNDEF || ELF64_ST_BIND(symbol.st_info) == STB_LOCAL) return;
    const std::string_view name = &names.at(symbol.st_name);
    if (std::find(added.begin(), added.end(), name) == added.end()) links.exported.emplace_back(name);
  });
  file.for_each<ElfW(Dyn)>(SHT_DYNAMIC, [&](const auto& entry, const std::string& names) {
    if (entry.d_tag == DT_NEEDED) links.needed.emplace_back(&names.at(entry.d_un.d_val));
  });
  return links;
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace wayside::platform
