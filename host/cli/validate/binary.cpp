// The checks that look at the library itself.
#include <cstring>

#include <dlfcn.h>
#include <link.h>

#include <wayside/wayside.h>

#include "validate/checks.hpp"

namespace wayside::cli {

namespace {

template <class Table>
const Table* ask(wayside_entry entry, std::string_view name) {
  return static_cast<const Table*>(entry(to_abi(name)));
}

/// Whether the plugin has a table for the role, with the functions that cannot be left out.
bool implements(wayside_entry entry, PluginRole role) {
  switch (role) {
    case PluginRole::loader: {
      const auto* second = ask<wayside_loader_v2>(entry, WAYSIDE_LOADER_V2);
      const auto* table = second != nullptr ? &second->v1 : ask<wayside_loader_v1>(entry, WAYSIDE_LOADER_V1);
      return table != nullptr && table->load != nullptr;
    }
    case PluginRole::generator: {
      const auto* table = ask<wayside_generator_v1>(entry, WAYSIDE_GENERATOR_V1);
      return table != nullptr && table->generate != nullptr;
    }
    case PluginRole::session: {
      const auto* table = ask<wayside_session_v1>(entry, WAYSIDE_SESSION_V1);
      return table != nullptr && table->open != nullptr && table->query != nullptr && table->close != nullptr;
    }
    case PluginRole::exporter: {
      const auto* table = ask<wayside_exporter_v1>(entry, WAYSIDE_EXPORTER_V1);
      return table != nullptr && table->encode != nullptr;
    }
    case PluginRole::archive:
      break;
  }
  const auto* table = ask<wayside_archive_v1>(entry, WAYSIDE_ARCHIVE_V1);
  return table != nullptr && table->list != nullptr && table->read != nullptr;
}

class ElfFile {
 public:
  explicit ElfFile(const std::string& path) : file_(*native_file_system()->open(path)), header_(read<ElfW(Ehdr)>(0)) {
    if (std::memcmp(header_.e_ident, ELFMAG, SELFMAG) != 0) throw Failure(failed("it is not a shared library", {path}));
  }

  /// Calls `visit(entry, names)` for each entry in the sections of a type, with the strings that they refer to.
  template <class Entry, class Visit>
  void for_each(std::uint32_t type, Visit visit) {
    for (std::size_t i = 0; i < header_.e_shnum; ++i) {
      const auto table = section(i);
      if (table.sh_type != type) continue;
      const auto strings = section(table.sh_link);
      std::string names(std::min<std::uint64_t>(strings.sh_size, file_->status().size), '\0');
      file_->read(strings.sh_offset, {reinterpret_cast<std::uint8_t*>(names.data()), names.size()}).value();
      for (std::size_t at = 0; at + sizeof(Entry) <= table.sh_size; at += sizeof(Entry))
        visit(read<Entry>(table.sh_offset + at), names);
    }
  }

 private:
  template <class T>
  T read(std::uint64_t offset) {
    T value{};
    file_->read(offset, {reinterpret_cast<std::uint8_t*>(&value), sizeof value}).value();
    return value;
  }
  ElfW(Shdr) section(std::size_t index) { return read<ElfW(Shdr)>(header_.e_shoff + index * header_.e_shentsize); }

  std::unique_ptr<OpenFile> file_;
  ElfW(Ehdr) header_;
};

}  // namespace

Finding check_interfaces(const Subject& subject, const Announce& announce) {
  announce("opening the library");
  void* library = dlopen(subject.plugin.library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) return fault(dlerror());
  const auto entry = reinterpret_cast<wayside_entry>(dlsym(library, WAYSIDE_ENTRY_SYMBOL));
  if (entry == nullptr) return fault("it does not export " WAYSIDE_ENTRY_SYMBOL);
  for (const Capability& capability : subject.plugin.capabilities) {
    if (implements(entry, capability.role)) continue;
    return fault("the manifest declares a " + std::string(to_string(capability.role)) +
                 ", but the library has no complete table for that");
  }
  for (const std::string_view unknown : {"", "wayside.loader/", "wayside.loader/1000", "wayside.generator/10"}) {
    if (ask<void>(entry, unknown) != nullptr)
      return fault("it answers to the unknown interface '" + std::string(unknown) + "'");
  }
  return {};
}

Finding check_symbols(const Subject& subject, const Announce& /*announce*/) {
  ElfFile library(subject.plugin.library);
  Texts exported;
  library.for_each<ElfW(Sym)>(SHT_DYNSYM, [&](const auto& symbol, const std::string& names) {
    const std::string_view name = &names.at(symbol.st_name);
    constexpr std::array<std::string_view, 6> allowed{WAYSIDE_ENTRY_SYMBOL, "_init", "_fini", "_end", "_edata",
                                                      "__bss_start"};
    if (symbol.st_shndx == SHN_UNDEF || ELF64_ST_BIND(symbol.st_info) == STB_LOCAL) return;
    if (std::find(allowed.begin(), allowed.end(), name) == allowed.end()) exported.emplace_back(name);
  });
  if (!exported.empty()) {
    return fault("it exports " + std::to_string(exported.size()) + " more symbols, such as " + exported.front() +
                 ", which other plugins may bind to; build it with wayside_add_plugin()");
  }
  bool links_host = false;
  library.for_each<ElfW(Dyn)>(SHT_DYNAMIC, [&](const auto& entry, const std::string& names) {
    if (entry.d_tag == DT_NEEDED && std::string_view(&names.at(entry.d_un.d_val)).starts_with("libwayside.so"))
      links_host = true;
  });
  return links_host ? fault("it links the host library; a plugin reaches the host only through its callbacks")
                    : Finding();
}

}  // namespace wayside::cli
