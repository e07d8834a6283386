#include "folders.hpp"

#include <wayside/sdk/bve.hpp>

namespace bve_route {

using namespace wayside;

namespace {

/// `folder` and those above it, nearest first, each without a separator at its end.
std::vector<std::string> ancestors(std::string_view folder) {
  if (folder.ends_with('/')) folder.remove_suffix(1);
  std::vector<std::string> list{std::string(folder)};
  while (folder.find('/') != std::string_view::npos) {
    folder = folder.substr(0, folder.rfind('/'));
    list.emplace_back(folder);
  }
  return list;
}

/// The path of a child folder as it is spelt on disk. Empty if there is none.
std::string child_folder(v1::IHost& host, const std::string& folder, std::string_view name) {
  const auto entry = host.find(folder + "/" + std::string(name));
  return entry && entry->is_folder() ? std::string(entry->path()) : std::string();
}

std::optional<std::string> find_base(v1::IHost& host, const std::vector<std::string>& folders) {
  for (const std::string& folder : folders) {
    std::string railway = child_folder(host, folder, "Railway");
    if (railway.empty()) continue;
    if (const auto names = host.list(railway); names && !names->entries().empty()) return railway;
  }
  const auto holds = [&](const std::string& folder, std::string_view name) {
    return !child_folder(host, folder, name).empty();
  };
  for (const bool with_sounds : {true, false}) {
    for (const std::string& folder : folders) {
      if (holds(folder, "Route") && holds(folder, "Object") && (!with_sounds || holds(folder, "Sound"))) return folder;
    }
  }
  return std::nullopt;
}

Folders own_folders(v1::IHost& host) {
  const auto own = host.find(".");
  const std::string route(own ? own->path() : "/");
  const auto base = find_base(host, ancestors(route));
  if (!base) return {route, route, route, {route}};
  const auto under_base = [&](const std::string& name) {
    const std::string found = child_folder(host, *base, name);
    return found.empty() ? *base + "/" + name : found;
  };
  // A package that has no Railway folder keeps Train beside Route.
  return {
      route, under_base("Object"), under_base("Sound"), {std::string(folder_of(*base)) + "Train", *base + "/Train"}};
}

}  // namespace

Folders find_folders(v1::IHost& host, std::span<const std::string> more_trains) {
  Folders folders = own_folders(host);
  for (const std::string& path : more_trains) {
    if (const auto entry = host.find(path); entry && entry->is_folder()) {
      folders.trains.emplace_back(entry->path());
    } else {
      host.warn("train_folders: cannot use " + sdk::quote(path) + ": " +
                (entry ? "it is no folder" : entry.error().message) +
                ". A relative path starts from the route's folder");
    }
  }
  return folders;
}

std::string find_train(v1::IHost& host, const Folders& folders, std::string_view name) {
  for (const std::string& trains : folders.trains) {
    const auto entry = sdk::bve::find_in(host, trains, name);
    if (entry && entry->is_folder()) return std::string(entry->path());
  }
  return {};
}

}  // namespace bve_route
