#include "routes.hpp"

#include <set>

#include <wayside/sdk/bve.hpp>

namespace bve_add_on {

using namespace wayside;

namespace {

/// A file that cannot be read counts as empty.
sdk::TextFile peek(v1::IHost& host, std::string_view path) {
  host.check_cancelled().value();
  auto file = sdk::peek_text(host, path);
  return file ? *std::move(file) : sdk::TextFile();
}

bool is_route(v1::IHost& host, std::string_view path) {
  if (has_extension(path, "rw")) return true;
  if (!has_extension(path, "csv") && !has_extension(path, "txt")) return false;
  const sdk::TextFile file = peek(host, path);
  // Each file of BVE5 names its kind, and a map has statements that would pass for those of a CSV route.
  std::string_view text = sdk::trim(file.text);
  if (sdk::starts_ignoring_case(text, "BveTs")) return sdk::starts_ignoring_case(sdk::trim(text.substr(5)), "Scenario");
  return has_extension(path, "csv") && sdk::bve::classify_csv(text) == sdk::bve::CsvKind::route;
}

void add_routes(v1::IHost& host, const std::string& folder, std::vector<std::string>& routes) {
  const auto listing = host.list(folder);
  if (!listing) return;
  const auto entries = listing->entries();
  const auto is_named = [](const ListedName& entry, std::string_view name) {
    return entry.is_folder && sdk::equals_ignoring_case(entry.name, name);
  };
  const bool has_route_folder = std::ranges::any_of(entries, [&](const auto& each) { return is_named(each, "Route"); });
  for (const ListedName& entry : entries) {
    // macOS adds a hidden twin of each file. Objects are most of an add-on, and need not be unpacked.
    if (entry.name.starts_with('.') || (has_route_folder && is_named(entry, "Object"))) continue;
    const std::string path = folder + "/" + std::string(entry.name);
    if (entry.is_folder) {
      add_routes(host, path, routes);
    } else if (is_route(host, path)) {
      routes.push_back(path);
    }
  }
}

/// Every file that a `$Include(file:offset; weight; file; weight...)` in the text might draw.
std::vector<std::string_view> included_names(std::string_view text) {
  std::vector<std::string_view> names;
  for (const sdk::Line& line : sdk::Lines(text)) {
    std::string_view rest = sdk::trim(line.text);
    if (rest.starts_with(';') && rest.find(',') == std::string_view::npos) continue;
    while (!rest.empty()) {
      sdk::take_field(rest, '$');
      if (!sdk::starts_ignoring_case(rest, "include")) continue;
      sdk::take_field(rest, '(');
      std::size_t size = 0;
      for (std::ptrdiff_t depth = 0; size < rest.size() && (rest[size] != ')' || depth > 0); ++size) {
        depth += rest[size] == '(' ? 1 : rest[size] == ')' ? -1 : 0;
      }
      for (std::string_view arguments = rest.substr(0, size); !arguments.empty(); sdk::take_field(arguments, ';')) {
        std::string_view file = sdk::take_field(arguments, ';');
        names.push_back(sdk::take_field(file, ':'));
      }
      rest.remove_prefix(size);
    }
  }
  return names;
}

/// The files that any of the routes includes, at any depth.
std::set<std::string> included_files(v1::IHost& host, const std::vector<std::string>& routes) {
  // A file, and the folder of the route that it is part of, from which its own includes start.
  using Part = std::pair<std::string, std::string_view>;
  std::vector<Part> waiting;
  waiting.reserve(routes.size());
  for (const std::string& route : routes) waiting.emplace_back(route, folder_of(route));
  std::set<Part> seen(waiting.begin(), waiting.end());
  std::set<std::string> included;
  while (!waiting.empty()) {
    const auto [path, folder] = std::move(waiting.back());
    waiting.pop_back();
    const auto file = sdk::read_text(host, path, {.folders = {std::string(folder)}});
    if (file.status() == Status::cancelled) throw Failure(file.error());
    for (const std::string_view name : included_names(file ? file->text : "")) {
      const auto entry = sdk::bve::find_in(host, folder, name);
      if (!entry || entry->path() == path) continue;
      included.emplace(entry->path());
      if (seen.emplace(entry->path(), folder).second) waiting.emplace_back(entry->path(), folder);
    }
  }
  return included;
}

}  // namespace

std::vector<std::string> find_routes(v1::IHost& host, const std::string& top) {
  std::vector<std::string> routes;
  add_routes(host, top, routes);
  std::ranges::sort(routes);
  if (routes.size() < 2) return routes;
  std::vector<std::string> whole;
  std::ranges::set_difference(routes, included_files(host, routes), std::back_inserter(whole));
  return whole.empty() ? routes : whole;
}

}  // namespace bve_add_on
