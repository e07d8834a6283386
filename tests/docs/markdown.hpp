// The manual's pages, as GitHub reads them.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace wayside::testing {

/// A code block, fenced or indented.
struct Block {
  int line = 0;
  std::string language;  ///< The first word after the fence.
  std::string mark;      ///< The rest of that line.
  std::string text;
};

/// A link's target, or inline code.
struct Span {
  int line = 0;
  std::string text;
};

struct Page {
  std::filesystem::path path;  ///< From the root of the checkout.
  std::vector<Block> blocks;
  std::vector<Span> links;  ///< Pictures too.
  std::vector<Span> code;
  std::set<std::string> anchors;
  int pictures = 0;

  [[nodiscard]] std::string at(int line) const { return path.string() + ":" + std::to_string(line) + ": "; }
};

/// Each says where, and what is wrong.
using Problems = std::vector<std::string>;

std::string text_of(const std::filesystem::path& file);
Page parse_page(const std::filesystem::path& path, const std::string& markdown);

/// The files of the checkout's top-level folders, from its root and in order.
std::vector<std::filesystem::path> project_files();
/// README.md, and every page under docs/.
std::vector<Page> manual();

}  // namespace wayside::testing
