#include "registry/sharing.hpp"

#include "platform/message.hpp"
#include "registry/later.hpp"
#include "registry/manifest.hpp"
#include "registry/settings_file.hpp"
#include "registry/versions.hpp"

namespace wayside {

SharingInfo sharing_info(const PluginInfo& plugin) { return settings_in(plugin.later).sharing; }

Result<PluginInfo> read_manifest(std::string_view text, const std::string& path, std::vector<Diagnostic>& warnings) {
  if (const auto fits = host::check_settings_size(text.size(), path); !fits) return fits.error();
  return host::parse_manifest(text, path, warnings);
}

namespace host {

namespace {

constexpr std::string_view any_version = "*";

std::string least_version(const TomlTable& table, std::string_view key) {
  std::string version = table.text(key);
  const bool is_plain =
      !version.empty() && version[0] >= '0' && version[0] <= '9' && version.find_first_of(" ,*<>") == std::string::npos;
  if (is_plain || version == any_version) return version;
  table.reject(key, concat("'", key, R"(' must be the least version that will do, such as "1.2.0", or "*" for any)"));
}

bool satisfies(std::string_view version, std::string_view least) {
  return least == any_version || !is_older(version, least);
}

}  // namespace

SharingInfo read_sharing(const TomlTable& manifest, std::vector<Diagnostic>& problems) {
  const auto forgiving = [&](const auto& read) {
    try {
      read();
    } catch (const Failure& failure) {
      problems.push_back({Severity::warning, failure.error().message + "; it is ignored", failure.error().location});
    }
  };
  SharingInfo info;
  forgiving([&] { info.author = join(manifest.texts("author"), ", "); });
  forgiving([&] { info.license = manifest.text("license"); });
  forgiving([&] { info.homepage = manifest.text("homepage"); });
  if (manifest.has("min_host")) forgiving([&] { info.min_host = least_version(manifest, "min_host"); });
  if (!info.min_host.empty() && !satisfies(WAYSIDE_VERSION, info.min_host)) {
    manifest.reject("min_host", concat("this plugin needs Wayside ", info.min_host,
                                       " or later, and this is " WAYSIDE_VERSION "; install a later Wayside"));
  }
  forgiving([&] {
    const std::optional<TomlTable> needs = manifest.table("needs");
    for (const std::string& id : needs ? needs->keys() : Texts()) {
      forgiving([&] { info.needs.push_back({id, least_version(*needs, id)}); });
    }
  });
  return info;
}

std::string why_unmet(const PluginNeed& need, const Provider& provider) {
  const std::string needs =
      concat("needs the plugin '", need.id, "'", need.version == any_version ? "" : " " + need.version + " or later");
  if (provider.is_left_out) return needs + ", which is itself left out; mend that one first";
  if (provider.plugin == nullptr) return needs + ", which is not installed; install it";
  if (!satisfies(provider.plugin->version, need.version)) {
    const std::string& manifest = provider.plugin->manifest;
    return concat(needs, ", but ", manifest.empty() ? "the linked-in one" : manifest, " is version ",
                  provider.plugin->version, "; install a later one");
  }
  return provider.is_disabled ? needs + ", which is disabled; enable it" : "";
}

}  // namespace host

}  // namespace wayside
