#include <wayside/sdk/bve_settings.hpp>

namespace wayside::sdk::bve {
namespace {

std::vector<Section> sections_of(v1::IHost& host, std::string_view path, std::string_view text, bool versioned) {
  std::vector<Section> sections;
  bool stray_lines = false;
  for (const Line& line : Lines(text)) {
    std::string_view code = trim(line.text.substr(0, line.text.find(';')));
    while (code.ends_with(',')) code = trim(code.substr(0, code.size() - 1));
    if (code.empty() || (versioned && sections.empty() && starts_ignoring_case(code, "version"))) continue;
    const std::size_t close = code.find(']');
    // A file's name may start with a bracket too: `[old] hut.csv`.
    if (code.front() == '[' && close >= code.size() - 1) {
      if (close == std::string_view::npos) {
        host.error("the section name " + quote(code) + " lacks its closing bracket; read as if it had one",
                   {std::string(path), line.number});
      }
      sections.push_back({trim(code.substr(0, close).substr(1)), line.number, {}});
    } else if (!sections.empty()) {
      const std::size_t equals = code.find('=');
      Setting& setting = sections.back().settings.emplace_back(Setting{code, {}, {}, line.number});
      if (equals == std::string_view::npos) continue;
      setting.key = trim(code.substr(0, equals));
      setting.value = trim(code.substr(equals + 1));
    } else if (!std::exchange(stray_lines, true)) {
      host.error(quote(code) + " stands before any [Section]; all up to the first one is skipped",
                 {std::string(path), line.number});
    }
  }
  return sections;
}

}  // namespace

std::vector<Section> read_sections(v1::IHost& host, std::string_view path, std::string_view text) {
  return sections_of(host, path, text, false);
}

std::vector<Section> read_versioned_sections(v1::IHost& host, std::string_view path, std::string_view text) {
  return sections_of(host, path, text, true);
}

}  // namespace wayside::sdk::bve
