#include "platform/library.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <filesystem>
#include <random>

#include <dlfcn.h>
#include <link.h>

#include "platform/library_file.hpp"
#include "platform/message.hpp"
#include "platform/path.hpp"

namespace wayside::platform {

namespace {

/// Such as "64-bit ARM". The fields that it reads lie at the same places in every kind of ELF file.
std::string processor_of(const ElfW(Ehdr) & header) {
  constexpr std::array<std::pair<unsigned, std::string_view>, 9> names{{{EM_386, "x86"},
                                                                        {EM_X86_64, "x86"},
                                                                        {EM_ARM, "ARM"},
                                                                        {EM_AARCH64, "ARM"},
                                                                        {EM_RISCV, "RISC-V"},
                                                                        {EM_PPC, "PowerPC"},
                                                                        {EM_PPC64, "PowerPC"},
                                                                        {EM_MIPS, "MIPS"},
                                                                        {EM_S390, "IBM Z"}}};
  const bool big_endian = header.e_ident[EI_DATA] == ELFDATA2MSB;
  const auto bytes = std::bit_cast<std::array<std::uint8_t, 2>>(header.e_machine);
  const unsigned machine = big_endian ? bytes[0] * 256U + bytes[1] : bytes[1] * 256U + bytes[0];
  const auto* known = std::find_if(names.begin(), names.end(), [&](const auto& each) { return each.first == machine; });
  return host::concat(header.e_ident[EI_CLASS] == ELFCLASS32 ? "32-bit " : "64-bit ", big_endian ? "big-endian " : "",
                      known != names.end() ? std::string(known->second) : host::concat("processor type ", machine));
}

/// Of a library for another processor, the dynamic loader says only that there is no such file.
void check_processor(const ElfW(Ehdr) & header) {
  Dl_info own{};
  if (dladdr(reinterpret_cast<void*>(&check_processor), &own) == 0) return;
  const std::string ours = processor_of(*static_cast<const ElfW(Ehdr)*>(own.dli_fbase));
  if (const std::string theirs = processor_of(header); theirs != ours) {
    throw Failure(failed(host::concat("is built for ", theirs, "; get the plugin's build for ", ours)));
  }
}

/// Functions throw Failure.
class ElfFile {
 public:
  explicit ElfFile(const std::string& path)
      : file_(std::ifstream(path, std::ios::binary), ELFMAG), header_(file_.read<ElfW(Ehdr)>(0)) {
    check_processor(header_);
    if (header_.e_type != ET_DYN) throw Failure(failed("is a program or an object file; link it as a shared library"));
    // The dynamic loader maps whatever the headers describe, and a library that its linker is still writing would then
    // end the process with SIGBUS. The table of sections comes last in the file.
    if (header_.e_shoff + std::uint64_t{header_.e_shnum} * header_.e_shentsize > file_.size()) LibraryFile::cut_off();
  }

  /// Calls `visit(entry, names)` for each entry in the sections of a type, with the strings that they refer to.
  template <class Entry, class Visit>
  void for_each(std::uint32_t type, Visit visit) {
    for (std::size_t i = 0; i < header_.e_shnum; ++i) {
      const auto table = section(i);
      if (table.sh_type != type) continue;
      const auto strings = section(table.sh_link);
      const std::string names = file_.bytes(strings.sh_offset, strings.sh_size);
      for (std::size_t at = 0; at + sizeof(Entry) <= table.sh_size; at += sizeof(Entry)) {
        visit(file_.read<Entry>(table.sh_offset + at), names);
      }
    }
  }

 private:
  ElfW(Shdr) section(std::size_t index) {
    return file_.read<ElfW(Shdr)>(header_.e_shoff + index * header_.e_shentsize);
  }

  LibraryFile file_;
  ElfW(Ehdr) header_;
};

}  // namespace

Result<void> check_library(const std::string& path) try {
  (void)ElfFile(path);
  return {};
} catch (const Failure& failure) {
  return failure.error();
}

Result<SharedLibrary> SharedLibrary::open(const std::string& path) {
  if (const auto checked = host::is_absolute(path) ? check_library(path) : Result<void>(); !checked) {
    return checked.error();
  }
  // Binding lazily would let a missing symbol end the process later.
  void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) return failed(host::concat("cannot be opened: ", dlerror()));
  SharedLibrary library;
  library.handle_.reset(handle, dlclose);
  return library;
}

// The dynamic loader goes by name, so this opens a copy under a new one. That lies beside the original if it can, where
// the libraries that it names by $ORIGIN are still found.
Result<SharedLibrary> SharedLibrary::open_rebuilt(const std::string& path) {
  std::random_device random;
  const std::string name = host::concat(".wayside-", random(), random(), ".so");
  std::error_code error;
  std::error_code ignored;
  for (const auto& folder :
       {std::filesystem::path(path).parent_path(), std::filesystem::temp_directory_path(ignored)}) {
    if (folder.empty()) continue;
    std::optional<Result<SharedLibrary>> opened;
    if (std::filesystem::copy_file(path, folder / name, error)) opened = open(folder / name);
    std::filesystem::remove(folder / name, ignored);  // Also the part of it that a full disk leaves.
    if (opened) return *opened;
  }
  return failed("cannot be copied for reloading: " + error.message());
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
