// `pack`, `install` and `remove`.
#include <wayside/spelling.hpp>

#include "cli/json_lines.hpp"
#include "cli/terminal.hpp"
#include "commands.hpp"
#include "platform/folders.hpp"
#include "platform/message.hpp"
#include "platform/path.hpp"
#include "sharing/user_plugins.hpp"
#include "sharing/zip.hpp"
#include "whole_files.hpp"

namespace wayside::cli {

namespace {

/// `work` fills in the receipt, and gives the line that says what was done.
int with_receipt(const Options& options, Receipt receipt, const std::function<std::string(Receipt&)>& work) {
  std::string done;
  try {
    done = work(receipt);
    receipt.ok = true;
  } catch (const Failure& failure) {
    if (failure.error().status == Status::cancelled) {
      print_line(stderr, "wayside: cancelled");
      return exit_interrupted;
    }
    receipt.diagnostics.push_back(failure.error().diagnostic());
  }
  if (options.json) {
    print_json(receipt);
  } else {
    for (const Diagnostic& each : receipt.diagnostics) {
      if (options.shows(each.severity)) print_line(stderr, line_for(each));
    }
    if (receipt.ok && !options.quiet) print_line(stdout, done);
  }
  return receipt.ok ? exit_done : exit_no_result;
}

/// Warns of the plugins that a change leaves out, and of the one with the id if it is. It runs none of them.
void warn_of_effects(const Host& before, const Host& after, Receipt& receipt) {
  const std::vector<Diagnostic> known = before.problems();
  for (Diagnostic each : after.problems()) {
    const bool is_new = std::find(known.begin(), known.end(), each) == known.end();
    if (each.severity != Severity::error || !(is_new || host::is_within(each.location.file, receipt.folder))) continue;
    each.severity = Severity::warning;
    receipt.diagnostics.push_back(std::move(each));
  }
}

std::optional<PluginInfo> plugin_in_use(const Host& host, const std::string& id) {
  for (PluginInfo& plugin : host.plugins()) {
    if (plugin.id == id) return std::move(plugin);
  }
  return std::nullopt;
}

/// An earlier package of the plugin may lie in its folder, and so may an archive that is one of its own files.
void check_output(const Package& package, const std::string& output) {
  const std::string folder(host::parent_of(package.plugin.manifest));
  const auto files = native_file_system();
  if (files->status(output).type != FileType::file) return;
  if (!host::is_within(files->real_path(output), files->real_path(folder))) return;
  try {
    std::vector<Diagnostic> ignored;
    package_from_zip(output, ignored);
  } catch (const Failure&) {
    throw Failure(failed("this is one of the plugin's files, so it is not written over; give another name", {output}));
  }
}

[[noreturn]] void refuse_removal(const Host& host, const std::string& id) {
  const std::optional<PluginInfo> plugin = plugin_in_use(host, id);
  if (!plugin) {
    Texts ids;
    for (const InstalledPlugin& each : installed_plugins()) ids.push_back(each.id);
    throw WrongUsage("you have installed no plugin '" + id + "'" + suggestion(id, ids));
  }
  const bool bundled = host::is_within(plugin->manifest, installed("lib/wayside/plugins"));
  throw Failure(failed(host::concat("'", id, bundled ? "' is part of this Wayside" : "' has no folder of its own in ",
                                    bundled ? "" : platform::user_plugin_folder(),
                                    ", so it is not removed; to do without it, set enabled = false under [plugins.", id,
                                    "] in the configuration"),
                       {plugin->manifest}));
}

}  // namespace

int pack(const Options& options, const std::string& folder, const std::string& output) {
  if (!has_extension(output, "zip")) throw WrongUsage("a package's name ends in .zip, and '" + output + "' does not");
  return with_receipt(options, {.file = output}, [&](Receipt& receipt) {
    const std::string path = from_working_folder(output);
    const Package package = package_from_folder(from_working_folder(folder), path, receipt.diagnostics);
    receipt.plugin = package.plugin.id;
    receipt.version = package.plugin.version;
    receipt.folder = host::parent_of(package.plugin.manifest);
    // It may be built for another system on purpose.
    if (const auto usable = check_library_in(receipt.folder, package); !usable) {
      receipt.diagnostics.push_back({Severity::warning,
                                     "the package will not install here, since this " + usable.error().message,
                                     {package.plugin.library}});
    }
    check_output(package, path);
    const std::string bytes = zip(package.files, package.plugin.id);
    check_zip(bytes, receipt.folder);
    if (cancel_on_interrupt().stop_requested()) throw Failure({Status::cancelled, "cancelled"});
    write_file(path, bytes);
    return host::concat("Packed ", receipt.plugin, " ", receipt.version, ", with ", package.files.size(), " files, as ",
                        output);
  });
}

int install(const Options& options, const std::string& file) {
  return with_receipt(options, {.file = file}, [&](Receipt& receipt) {
    const std::string path = from_working_folder(file);
    const Package package = package_from_zip(path, receipt.diagnostics);
    receipt.plugin = package.plugin.id;
    receipt.version = package.plugin.version;

    PluginFolderChange change;
    const Host before;
    for (const InstalledPlugin& old : change.install(package, path)) receipt.removed.push_back(old.version);
    receipt.folder = change.folder_for(receipt.plugin);
    const Host after;
    warn_of_effects(before, after, receipt);

    const auto used = plugin_in_use(after, receipt.plugin);
    const auto explains = [&](const Diagnostic& each) { return each.location.file == used->manifest; };
    if (used && !host::is_within(used->manifest, receipt.folder)) {
      receipt.diagnostics.push_back(
          {Severity::warning, "this is used in place of the one installed", {used->manifest}});
    } else if (used && !used->enabled &&
               std::none_of(receipt.diagnostics.begin(), receipt.diagnostics.end(), explains)) {
      receipt.diagnostics.push_back({Severity::warning, "your configuration disables '" + used->id + "'"});
    }
    const auto former = plugin_in_use(before, receipt.plugin);
    std::string replaced;
    if (!receipt.removed.empty()) {
      replaced = ", in place of " + host::join(receipt.removed, " and ");
    } else if (former && used && former->manifest != used->manifest) {
      replaced = host::concat("; it shadows ", former->version, " in ", host::parent_of(former->manifest));
    }
    return host::concat("Installed ", receipt.plugin, " ", receipt.version, " in ", receipt.folder, replaced);
  });
}

int remove_plugin(const Options& options, const std::string& id) {
  return with_receipt(options, {.plugin = id}, [&](Receipt& receipt) {
    const Host before;
    std::vector<InstalledPlugin> removed;
    // Where there is nothing to remove, no folder is made either.
    if (!installed_plugins().empty()) removed = PluginFolderChange().remove(id);
    if (removed.empty()) refuse_removal(before, id);
    for (const InstalledPlugin& old : removed) receipt.removed.push_back(old.version);
    receipt.folder = removed.front().folder;
    const Host after;
    warn_of_effects(before, after, receipt);
    const auto next = plugin_in_use(after, id);
    return host::concat("Removed ", id, " ", host::join(receipt.removed, " and "),
                        next ? host::concat("; ", next->version, " remains in ", host::parent_of(next->manifest)) : "");
  });
}

}  // namespace wayside::cli
