// The checks that look at the library itself.
#include <wayside/host/scripts.hpp>
#include <wayside/wayside.h>

#include "platform/library.hpp"
#include "platform/system.hpp"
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

}  // namespace

Finding check_interfaces(const Subject& subject, const Announce& announce) {
  if (is_script(subject.plugin)) {
    announce("running the script");
    const Result<void> checked = check_script(subject.plugin);
    return checked ? Finding() : fault(to_string(checked.error()));
  }
  announce("opening the library");
  const auto library = platform::SharedLibrary::open(subject.plugin.library);
  if (!library) return fault("its library " + subject.plugin.library + " " + library.error().message);
  const auto entry = reinterpret_cast<wayside_entry>(library->symbol(WAYSIDE_ENTRY_SYMBOL));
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
  if (is_script(subject.plugin)) return skipped("a script has none");
  auto [exported, needed] = *platform::read_links(subject.plugin.library);
  std::erase(exported, WAYSIDE_ENTRY_SYMBOL);
  // On Windows an import names its DLL, so nothing binds to these by accident.
  if (!exported.empty() && !platform::is_windows) {
    return fault("it exports " + std::to_string(exported.size()) + " more symbols, such as " + exported.front() +
                 ", which other plugins may bind to; build it with wayside_add_plugin()");
  }
  const bool links_host = std::any_of(needed.begin(), needed.end(), [](const std::string& name) {
    return name.starts_with("libwayside.") || name == "wayside.dll";
  });
  return links_host ? fault("it links the host library; a plugin reaches the host only through its callbacks")
                    : Finding();
}

}  // namespace wayside::cli
