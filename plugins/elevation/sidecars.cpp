#include "sidecars.hpp"

#include <cstring>

#include <cpl_error.h>
#include <cpl_minixml.h>
#include <cpl_vsi.h>

#include <wayside/sdk/text_file.hpp>

namespace wayside::elevation {

namespace {

/// Spoils each label under which well-known text names a grid file. False if there is none.
bool blank_grid_labels(std::span<char> text) {
  const std::string lower = sdk::to_lower({text.data(), text.size()});
  bool found = false;
  for (const std::string_view label : {"proj4_grids", "parameterfile", "geoidmodel"}) {
    for (std::size_t at = lower.find(label); at != std::string::npos; at = lower.find(label, at + 1)) {
      text[at] = 'X';
      found = true;
    }
  }
  return found;
}

/// Each setting of a PROJ string needs an equals sign, which XML can also spell with an ampersand. Units and the
/// ellipsoid are in the well-known text around it too, and that is read once the string's label is an unknown one.
void blank_settings(std::span<char> text) {
  blank_grid_labels(text);
  constexpr std::string_view label = "\"PROJ4\"";
  for (auto at = text.begin(); (at = std::search(at, text.end(), label.begin(), label.end())) != text.end();)
    *++at = '_';
  std::replace_if(text.begin(), text.end(), [](char c) { return c == '=' || c == '&'; }, ' ');
}

/// As GDAL expects it: UTF-8 with no byte order mark or blank line, and LF at the end of each line.
std::string plain_text(v1::IHost& host, const std::string& path) {
  const sdk::TextFile file = *sdk::read_text(host, path);
  std::string plain;
  for (const sdk::Line& line : sdk::Lines(file.text)) {
    if (const std::string_view text = sdk::trim(line.text); !text.empty()) plain.append(text).push_back('\n');
  }
  return plain;
}

bool is_text_or_code(std::string_view system) {
  const std::string name = sdk::to_lower(system);
  if (name.starts_with("epsg:")) return name.find_first_not_of("0123456789+", 5) == std::string::npos;
  const std::string_view keyword = std::string_view(name).substr(0, name.find('['));
  constexpr std::array keywords{"geogcs",  "projcs",  "compd_cs",    "local_cs", "geogcrs",
                                "geodcrs", "projcrs", "compoundcrs", "boundcrs", "engcrs"};
  return name.empty() || std::find(keywords.begin(), keywords.end(), keyword) != keywords.end();
}

/// Keeps of an element or attribute only what cannot lead to a file. False if it is nested too deeply for a real one.
bool make_safe(v1::IHost& host, const std::string& path, CPLXMLNode& parent, int depth) {
  if (depth > 32) return false;
  const auto is = [&](std::string_view name) { return sdk::equals_ignoring_case(parent.pszValue, name); };
  for (CPLXMLNode* node = parent.psChild; node != nullptr; node = node->psNext) {
    if (node->eType != CXT_Text) {
      if (!make_safe(host, path, *node, depth + 1)) return false;
      continue;
    }
    const std::span text(node->pszValue, std::strlen(node->pszValue));
    if ((is("SRS") || is("Projection")) && !is_text_or_code(node->pszValue)) {
      host.error("the coordinate system is neither well-known text nor an EPSG code; it is ignored", {path});
      text[0] = '\0';
    }
    blank_settings(text);
  }
  return true;
}

}  // namespace

std::string checked_system(std::string text) {
  blank_settings(text);
  return text;
}

std::optional<std::string> checked_projection(v1::IHost& host, const std::string& path) {
  return checked_system(plain_text(host, path));
}

std::optional<std::string> checked_world_file(v1::IHost& host, const std::string& path) {
  std::string text = plain_text(host, path);
  std::replace(text.begin(), text.end(), ',', '.');
  std::string_view rest = text;
  for (int i = 0; i < 6; ++i) {
    if (sdk::parse_number(sdk::take_field(rest, '\n'))) continue;
    host.error("a world file has six lines with a number on each, and this does not; it is ignored", {path});
    return std::nullopt;
  }
  return text;
}

std::optional<std::string> checked_auxiliary(v1::IHost& host, const std::string& path) {
  const std::string text = plain_text(host, path);
  const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
  const CPLXMLTreeCloser tree(CPLParseXMLString(text.c_str()));
  CPLXMLNode* root = tree.get();
  while (root != nullptr && (root->eType != CXT_Element || root->pszValue[0] == '?')) root = root->psNext;
  if (root == nullptr || !make_safe(host, path, *root, 0)) {
    host.error("the XML is damaged or cut off; any scale, no-data value or placing in it is ignored", {path});
    return std::nullopt;
  }
  CPLDestroyXMLNode(std::exchange(root->psNext, nullptr));
  const std::unique_ptr<char, void (*)(void*)> safe(CPLSerializeXMLTree(root), VSIFree);
  if (!safe) throw std::bad_alloc();
  return safe.get();
}

std::string checked_header(v1::IHost& host, const std::string& path) {
  std::string text = plain_text(host, path);
  if (!text.starts_with("ENVI")) return text;
  constexpr std::array keys{"samples",
                            "lines",
                            "bands",
                            "header offset",
                            "data type",
                            "interleave",
                            "map info",
                            "data ignore value",
                            "data gain values",
                            "data offset values",
                            "byte order"};
  std::string kept = "ENVI\n";
  for (std::string_view rest = text; !rest.empty();) {
    // A value in braces may go on over several lines.
    const std::size_t brace = rest.substr(0, rest.find('\n')).find('{');
    std::string entry(sdk::take_field(rest, brace == std::string_view::npos ? '\n' : '}'));
    std::replace(entry.begin(), entry.end(), '\n', ' ');
    const std::string key = sdk::to_lower(sdk::trim(std::string_view(entry).substr(0, entry.find('='))));
    if (std::find(keys.begin(), keys.end(), key) == keys.end()) continue;
    kept.append(entry).append(brace == std::string_view::npos ? "\n" : "}\n");
  }
  return kept;
}

Bytes without_proj_strings(v1::IHost& host, const Bytes& tiff) {
  // GDAL takes a citation for well-known text if it has this label anywhere. Each way of putting a PROJ string there
  // has the word "proj" before its settings.
  constexpr std::string_view label = "ESRI PE String = ";
  constexpr std::size_t longest_citation = 2400;
  const std::string_view bytes = tiff.chars();
  std::optional<Allocation> copy;
  for (std::size_t at = bytes.find(label); at != std::string_view::npos; at = bytes.find(label, at)) {
    const std::size_t start = std::max(bytes.rfind('\0', at) + 1, at - std::min(at, longest_citation));
    at = std::min(bytes.find('\0', at), bytes.size());
    std::string citation(bytes.substr(start, at - start));
    const std::size_t word = sdk::to_lower(citation).find("proj");
    const bool has_settings = citation.find('=', word) != std::string::npos;
    if (!blank_grid_labels(citation) && !has_settings) continue;
    if (has_settings) blank_settings(std::span(citation).subspan(word));
    if (!copy) std::copy(bytes.begin(), bytes.end(), copy.emplace(*host.allocate(bytes.size())).data.begin());
    std::copy(citation.begin(), citation.end(), &copy->data[start]);
  }
  return copy ? copy->owner : tiff;
}

}  // namespace wayside::elevation
