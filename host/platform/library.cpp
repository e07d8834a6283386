#include "platform/library.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <fstream>

#include <dlfcn.h>
#include <link.h>

#include "platform/message.hpp"
#include "platform/path.hpp"

namespace wayside::platform {

namespace {

/// What a file is that starts with these bytes and is not ELF.
std::string_view what_else(std::string_view start) {
  const auto is_text = [](unsigned char c) { return c >= ' ' || c == '\t' || c == '\n' || c == '\r'; };
  if (start.starts_with("version https://git-lfs")) {
    return "is a Git LFS pointer, not the library itself; fetch that with 'git lfs pull'";
  }
  if (start.starts_with("!<arch>\n")) return "is a static library; build it as a shared one";
  if (start.starts_with("\xCF\xFA\xED\xFE") || start.starts_with("\xCA\xFE\xBA\xBE")) {
    return "is built for macOS; get the plugin's build for Linux";
  }
  if (std::all_of(start.begin(), start.end(), is_text)) return "is a text file, not a shared library";
  if (start.starts_with("MZ")) return "is a Windows DLL or program; get the plugin's build for Linux";
  return "is not a shared library for this system (invalid ELF header)";
}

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
  explicit ElfFile(const std::string& path) {
    errno = 0;
    file_.open(path, std::ios::binary | std::ios::ate);
    if (!file_ && errno == ENOENT) throw Failure({Status::not_found, "is missing"});
    if (!file_) throw Failure(failed("cannot be read: " + std::generic_category().message(errno)));
    size_ = static_cast<std::uint64_t>(file_.tellg());
    if (size_ == 0) throw Failure(failed("is empty; build or install it again"));
    std::string start(std::min<std::uint64_t>(size_, 256), '\0');
    read(0, start.data(), start.size());
    if (!start.starts_with(ELFMAG)) throw Failure(failed(std::string(what_else(start))));
    header_ = read<ElfW(Ehdr)>(0);
    check_processor(header_);
    if (header_.e_type != ET_DYN) throw Failure(failed("is a program or an object file; link it as a shared library"));
    // The dynamic loader maps whatever the headers describe, and a library that its linker is still writing would then
    // end the process with SIGBUS. The table of sections comes last in the file.
    if (header_.e_shoff + std::uint64_t{header_.e_shnum} * header_.e_shentsize > size_) cut_off();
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
