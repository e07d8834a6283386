#include "markdown.hpp"

#include <algorithm>
#include <fstream>
#include <memory>
#include <sstream>

#include <cmark-gfm-core-extensions.h>

namespace wayside::testing {

namespace {

namespace fs = std::filesystem;

std::string words_under(cmark_node* node) {
  const char* literal = cmark_node_get_literal(node);
  std::string words = literal != nullptr ? literal : "";
  for (cmark_node* child = cmark_node_first_child(node); child != nullptr; child = cmark_node_next(child)) {
    words += words_under(child);
  }
  return words;
}

/// As GitHub makes them: lower case, hyphens for spaces, no other punctuation, and a number if the anchor is taken.
void add_anchor(Page& page, const std::string& heading) {
  std::string anchor;
  for (const char c : heading) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == ' ') anchor += '-';
    if (std::isalnum(byte) != 0 || c == '-' || c == '_' || byte >= 0x80)
      anchor += static_cast<char>(std::tolower(byte));
  }
  std::string unique = anchor;
  for (int copy = 1; !page.anchors.insert(unique).second; ++copy) unique = anchor + "-" + std::to_string(copy);
}

void add_block(Page& page, int line, cmark_node* node) {
  Block block{.line = line, .text = cmark_node_get_literal(node)};
  std::istringstream info(cmark_node_get_fence_info(node));
  std::getline(info >> block.language >> std::ws, block.mark);
  page.blocks.push_back(std::move(block));
}

void add_html(Page& page, int line, const std::string& html) {
  for (const std::string attribute : {" src=\"", " href=\""}) {
    for (auto at = html.find(attribute); at != std::string::npos; at = html.find(attribute, at)) {
      at += attribute.size();
      page.links.push_back({line, html.substr(at, html.find('"', at) - at)});
    }
  }
  if (html.find("<img ") != std::string::npos) ++page.pictures;
}

void add_node(Page& page, cmark_node* node, int line) {
  line = std::max(line, cmark_node_get_start_line(node));
  const cmark_node_type type = cmark_node_get_type(node);
  if (type == CMARK_NODE_HEADING) add_anchor(page, words_under(node));
  if (type == CMARK_NODE_CODE_BLOCK) add_block(page, line, node);
  if (type == CMARK_NODE_CODE) page.code.push_back({line, cmark_node_get_literal(node)});
  if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE) page.links.push_back({line, cmark_node_get_url(node)});
  if (type == CMARK_NODE_IMAGE) ++page.pictures;
  if (type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE) add_html(page, line, words_under(node));
  for (cmark_node* child = cmark_node_first_child(node); child != nullptr; child = cmark_node_next(child)) {
    add_node(page, child, line);
  }
}

}  // namespace

std::string text_of(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

Page parse_page(const fs::path& path, const std::string& markdown) {
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(cmark_parser_new(CMARK_OPT_DEFAULT),
                                                                      cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(cmark_parser_finish(parser.get()), cmark_node_free);
  Page page{path};
  add_node(page, document.get(), 1);
  return page;
}

std::vector<fs::path> project_files() {
  std::vector<fs::path> files;
  for (const char* folder : {".ci", "api", "docs", "host", "plugins", "sdk", "tests"}) {
    for (fs::recursive_directory_iterator each(folder), end; each != end; ++each) {
      if (each->path().filename() == "node_modules") each.disable_recursion_pending();
      if (each->is_regular_file()) files.push_back(each->path());
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::vector<Page> manual() {
  std::vector<Page> pages{parse_page("README.md", text_of("README.md"))};
  for (const fs::path& file : project_files()) {
    if (*file.begin() == "docs" && file.extension() == ".md") pages.push_back(parse_page(file, text_of(file)));
  }
  return pages;
}

}  // namespace wayside::testing
