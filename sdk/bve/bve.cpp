#include <wayside/sdk/bve.hpp>

namespace wayside::sdk::bve {
namespace {

std::string joined(std::string_view folder, std::string_view name) {
  if (name.size() > 1 && name.front() == '"' && name.back() == '"') name = name.substr(1, name.size() - 2);
  std::string path;
  path.reserve(folder.size() + name.size() + 1);
  path = folder;
  while (!name.empty()) {
    const auto size = static_cast<std::size_t>(
        std::find_if(name.begin(), name.end(), [](char c) { return c == '/' || c == '\\'; }) - name.begin());
    const std::string_view part = name.substr(0, size);
    name.remove_prefix(std::min(size + 1, name.size()));
    const auto append = [&](std::string_view step) {
      if (!path.empty() && path.back() != '/') path += '/';
      path += step;
    };
    if (part.find_first_not_of('.') != std::string_view::npos) {
      append(part);
    } else {
      for (std::size_t dots = 1; dots < part.size(); ++dots) append("..");
    }
  }
  return path.empty() ? "." : path;
}

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::any_of(starts.begin(), starts.end(),
                     [&](std::string_view start) { return starts_ignoring_case(text, start); });
}

bool is_route_command(std::string_view expression) {
  if (expression.starts_with('"')) expression.remove_prefix(1);
  if (expression.ends_with('"')) expression.remove_suffix(1);
  if (starts_with_any(expression, {"$include", "$sub", "$if"})) return true;
  const bool with = starts_ignoring_case(expression, "with") && leading_blank(expression.substr(4)) != 0;
  if (with) expression = trim(expression.substr(4));
  for (const std::string_view space : {"options", "route", "train", "structure", "texture", "cycle", "track"}) {
    if (!starts_ignoring_case(expression, space)) continue;
    const std::string_view rest = trim(expression.substr(space.size()));
    if (with ? rest.empty() || rest.front() == ';' || rest.front() == '"' : rest.starts_with('.')) return true;
  }
  return false;
}

bool has_route_command(std::string_view line) {
  while (!line.empty()) {
    if (is_route_command(take_field(line, ','))) return true;
  }
  return false;
}

}  // namespace

std::optional<double> loose_number(std::string_view text) {
  std::string_view rest = text;
  if (const auto plain = take_number(rest); plain && rest.empty()) return plain;

  std::string packed;
  while (!text.empty()) {
    const std::size_t blank = leading_blank(text);
    if (blank == 0) packed += text.front();
    text.remove_prefix(std::max<std::size_t>(blank, 1));
  }
  if (packed.starts_with("\u2013") || packed.starts_with("\u2014")) packed.replace(0, 3, "-");
  rest = packed;
  return take_number(rest);
}

std::optional<std::int32_t> loose_integer(std::string_view text) {
  const auto number = loose_number(text);
  if (!number) return std::nullopt;
  const double rounded = std::nearbyint(*number);
  if (rounded < INT32_MIN || rounded > INT32_MAX) return std::nullopt;
  return static_cast<std::int32_t>(rounded);
}

std::string path_in(v1::IHost& host, std::string_view folder, std::string_view name) {
  for (std::size_t mark = name.find("??"); mark != std::string_view::npos; mark = name.find("??")) {
    std::string path = joined(folder, trim(name.substr(0, mark)));
    if (const auto entry = host.find(path); entry && !entry->is_folder()) return path;
    name.remove_prefix(mark + 2);
  }
  return joined(folder, trim(name));
}

CsvKind classify_csv(std::string_view text) {
  constexpr std::uint32_t builder_lines = 100;  // A mesh builder this early settles it, whatever came before.
  CsvKind kind = CsvKind::empty;
  for (const Line& line : Lines(text)) {
    if (kind == CsvKind::route && line.number > builder_lines) break;
    std::string_view rest = trim(line.text);
    if (rest.starts_with('"')) rest.remove_prefix(1);  // Spreadsheets put quotes around fields.
    if (rest.starts_with(';') || rest.starts_with("//")) continue;
    if (rest.find_first_not_of(", \t\"") == std::string_view::npos) continue;
    if (starts_with_any(rest, {"createmeshbuilder", "[meshbuilder", "[createmeshbuilder", "meshbuilder"})) {
      return CsvKind::object;
    }
    if (kind == CsvKind::route) continue;
    kind = has_route_command(rest) ? CsvKind::route : CsvKind::other;
    if (kind == CsvKind::other && equals_ignoring_case(take_field(rest, ','), "addvertex")) return CsvKind::object;
  }
  return kind;
}

Result<CsvKind> classify_csv(v1::IHost& host, std::string_view path) {
  const auto file = peek_text(host, path);
  if (!file) return file.error();
  return classify_csv(file->text);
}

}  // namespace wayside::sdk::bve
