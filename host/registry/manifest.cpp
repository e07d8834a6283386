#include "registry/manifest.hpp"

#include <charconv>

#include <wayside/host/file_system.hpp>
#include <wayside/host/scripts.hpp>
#include <wayside/notation/names.hpp>
#include <wayside/notation/toml.hpp>
#include <wayside/spelling.hpp>

#include "platform/library.hpp"
#include "platform/message.hpp"
#include "platform/path.hpp"
#include "registry/declared_types.hpp"
#include "registry/later.hpp"
#include "registry/schema.hpp"
#include "registry/settings_file.hpp"
#include "registry/sharing.hpp"

namespace wayside {

namespace {
constexpr std::array<std::string_view, 5> role_names{"loader", "generator", "session", "exporter", "archive"};
constexpr std::array<std::string_view, 9> type_names{"boolean", "integer", "number",  "text", "numbers",
                                                     "texts",   "color",   "content", "path"};
}  // namespace

std::string_view to_string(PluginRole role) { return role_names.at(static_cast<std::size_t>(role)); }
std::string_view to_string(ParameterType type) { return type_names.at(static_cast<std::size_t>(type)); }

bool is_inherited(const PluginInfo& plugin, std::string_view parameter) {
  const Texts& names = settings_in(plugin.later).inherited;
  return std::find(names.begin(), names.end(), parameter) != names.end();
}

namespace host {

namespace {

template <class Enum, class Names>
Enum named(const TomlTable& table, std::string_view key, std::string_view name, const Names& names) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) table.reject(key, concat("'", key, "' cannot be '", name, "'", suggestion(name, names)));
  return static_cast<Enum>(found - names.begin());
}

bool is_identifier(std::string_view name, std::string_view punctuation) {
  return !name.empty() && std::all_of(name.begin(), name.end(), [&](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           punctuation.find(c) != std::string_view::npos;
  });
}

std::string from_hex(const TomlTable& table, std::string digits) {
  std::erase(digits, ' ');
  std::string bytes;
  for (std::size_t at = 0; at + 1 < digits.size(); at += 2) {
    unsigned char byte = 0;
    if (std::from_chars(&digits[at], &digits[at] + 2, byte, 16).ptr != &digits[at] + 2) break;
    bytes += static_cast<char>(byte);
  }
  if (bytes.empty() || bytes.size() * 2 != digits.size()) {
    table.reject("magic", R"(each 'magic' must be pairs of hex digits, such as "89 50 4E 47")");
  }
  return bytes;
}

class ManifestReader {
 public:
  explicit ManifestReader(std::vector<Diagnostic>& problems) : problems_(problems) {}

  PluginInfo read(const TomlTable& top, const std::string& path) {
    // First, since a manifest for a later host may well hold what this one takes for mistakes.
    SharingInfo sharing = read_sharing(top, problems_);
    top.require("format", "1");
    top.check_format(settings_format);
    allow(top, {"format", "id", "version", "description", "library", "concurrent", "isolate", "loader", "generator",
                "session", "exporter", "archive", "parameters", "types", "author", "license", "homepage", "min_host",
                "needs"});
    top.require("id", R"("my-plugin")");
    top.require("version", R"("1.0.0")");
    PluginInfo info{top.text("id"), top.text("version"), top.text("description"), path};
    if (!is_identifier(info.id, "-_.")) top.reject("id", "'id' may hold only letters, digits, '-', '_' and '.'");
    detail::LaterSettings& later = change(info.later);
    later.sharing = std::move(sharing);
    later.types = read_types(top, false, problems_);
    check_own_types(later.types);
    const bool only_types = !later.types.empty() && std::none_of(role_names.begin(), role_names.end(),
                                                                 [&](auto role) { return top.has(role); });
    if (!path.empty() && !only_types) {
      top.require("library", R"("my-plugin.so")");
      info.library = platform::choose_library(
          absolute_path(parent_of(path), top.text("library")),
          [](const auto& file) { return native_file_system()->status(file).type != FileType::missing; });
    }
    info.concurrent = top.boolean("concurrent");
    info.isolated = top.boolean("isolate");

    for (std::size_t role = 0; role < role_names.size(); ++role) {
      for (const TomlTable& table : top.tables(role_names[role])) {
        if (is_script(info) && (role_names[role] == "session" || role_names[role] == "archive")) {
          top.reject(role_names[role], "a Python script can be a loader, a generator or an exporter, and nothing else");
        }
        info.capabilities.push_back(capability(table, static_cast<PluginRole>(role)));
      }
    }
    if (info.capabilities.empty() && !only_types) {
      top.reject("id",
                 "the plugin has no capability; add a [[loader]], [[generator]], [[session]], [[exporter]] or "
                 "[[archive]]");
    }
    if (const auto parameters = top.table("parameters")) {
      for (std::string& name : parameters->keys()) {
        if (!is_identifier(name, "-_")) parameters->reject(name, "a name may hold only letters, digits, '-' and '_'");
        const TomlTable table = *parameters->table(name);
        if (table.boolean("inherit")) later.inherited.push_back(name);
        info.parameters.push_back(parameter(table, std::move(name), path));
      }
    }
    return info;
  }

 private:
  void allow(const TomlTable& table, std::initializer_list<std::string_view> keys) {
    for (Diagnostic& unknown : table.unknown_keys(keys)) problems_.push_back(std::move(unknown));
  }

  Capability capability(const TomlTable& table, PluginRole role) {
    Capability capability{role};
    if (role == PluginRole::loader) {
      allow(table, {"kind", "extensions", "magic", "priority", "explicit_only", "folders", "override"});
      table.require("kind", R"("object")");
    } else if (role == PluginRole::exporter) {
      allow(table, {"kinds", "extensions", "priority"});
      table.require("extensions", R"(["obj"])");
      capability.kinds = table.texts("kinds");
    } else if (role == PluginRole::archive) {
      allow(table, {"extensions", "magic", "priority"});
    } else {
      allow(table, {"name", "kind", "priority"});
      table.require("name", R"("forest")");
      capability.name = table.text("name");
    }
    if (role != PluginRole::exporter && table.has("kind")) {
      const std::string& kind = capability.kinds.emplace_back(table.text("kind"));
      if (!is_identifier(kind, "-_.") && (role != PluginRole::loader || kind != any_kind)) {
        table.reject("kind", R"('kind' must be a plain name, such as "object" or "texture")");
      }
    }
    capability.extensions = table.texts("extensions");
    for (std::string& extension : capability.extensions) {
      extension =
          fold_name(std::string_view(extension).substr(std::min(extension.find_first_not_of("*."), extension.size())));
      if (extension.empty()) table.reject("extensions", "an extension is empty; to match any file, leave the list out");
    }
    for (std::string& digits : table.texts("magic")) capability.magic.push_back(from_hex(table, std::move(digits)));
    capability.priority = static_cast<std::int32_t>(table.integer("priority", INT32_MIN, INT32_MAX).value_or(0));
    capability.explicit_only = table.boolean("explicit_only");
    capability.folders = table.boolean("folders");
    capability.overrides = table.boolean("override");
    return capability;
  }

  ParameterInfo parameter(const TomlTable& table, std::string name, const std::string& manifest) {
    allow(table, {"type", "default", "required", "min", "max", "choices", "length", "columns", "kind", "unit", "help",
                  "for", "inherit"});
    table.require("type", R"("number")");
    ParameterInfo info{std::move(name),
                       named<ParameterType>(table, "type", table.text("type"), type_names),
                       std::nullopt,
                       table.boolean("required"),
                       table.number("min"),
                       table.number("max"),
                       table.texts("choices"),
                       static_cast<std::uint32_t>(table.integer("length", 0, INT32_MAX).value_or(0)),
                       static_cast<std::uint32_t>(table.integer("columns", 0, INT32_MAX).value_or(0)),
                       table.text("kind"),
                       table.text("unit"),
                       table.text("help")};
    for (const std::string& role : table.texts("for")) {
      info.roles.push_back(named<PluginRole>(table, "for", role, role_names));
    }
    if (info.type == ParameterType::content && table.boolean("inherit")) {
      table.reject("inherit", "content cannot be inherited; make the parameter a 'path', and load that");
    }
    if (const auto given = table.value("default")) {
      auto converted = convert(info, *given, parent_of(manifest.empty() ? "/" : std::string_view(manifest)));
      if (!converted) table.reject("default", "the default of " + converted.error().message);
      info.default_value = *std::move(converted);
    }
    return info;
  }

  std::vector<Diagnostic>& problems_;
};

}  // namespace

Result<PluginInfo> parse_manifest(std::string_view text, const std::string& path,
                                  std::vector<Diagnostic>& problems) try {
  const TomlTable top = TomlTable::parse(text, path.empty() ? "the manifest of a linked-in plugin" : path);
  return ManifestReader(problems).read(top, path);
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace host

}  // namespace wayside
