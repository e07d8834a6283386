// The manual's links and paths lead somewhere, and it leaves out no page, plugin or parameter.
#include <gmock/gmock.h>

#include <wayside/testing.hpp>

#include "markdown.hpp"

namespace wayside::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

fs::path target_of(const Page& page, const std::string& link) {
  const std::string file = link.substr(0, link.find('#'));
  return file.empty() ? page.path : (page.path.parent_path() / file).lexically_normal();
}

Problems broken_links(const Page& page) {
  Problems problems;
  for (const auto& [line, link] : page.links) {
    if (link.starts_with("https://")) continue;
    const fs::path target = target_of(page, link);
    const std::size_t hash = link.find('#');
    const bool outside = target.is_absolute() || *target.begin() == ".." || *target.begin() == "build";
    if (outside || (target != page.path && !fs::exists(target))) {
      problems.push_back(page.at(line) + "the checkout has no " + target.string());
    } else if (hash != std::string::npos) {
      const Page there = target == page.path ? page : parse_page(target, text_of(target));
      if (!there.anchors.contains(link.substr(hash + 1))) problems.push_back(page.at(line) + "no heading for " + link);
    }
  }
  return problems;
}

/// Inline code that starts with a top-level folder, or names a header. A word in capitals or a wildcard is a pattern.
Problems missing_paths(const Page& page, const std::vector<fs::path>& files) {
  Problems problems;
  for (const auto& [line, code] : page.code) {
    const std::string word = code.substr(0, code.find(' '));
    bool found = true;
    if (word.starts_with("<wayside/")) {
      const std::string ending = "/include/" + word.substr(1, word.size() - 2);
      found =
          std::any_of(files.begin(), files.end(), [&](const auto& file) { return file.native().ends_with(ending); });
    } else if (const std::size_t slash = word.find('/'); slash != std::string::npos) {
      const std::set<std::string> folders{".ci", "api", "docs", "host", "plugins", "sdk", "tests"};
      const fs::path path(word);
      const bool pattern = std::any_of(path.begin(), path.end(), [](const fs::path& part) {
        const std::string stem = part.stem();
        return stem.find_first_of("*{<") != std::string::npos ||
               (!stem.empty() && stem.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == std::string::npos);
      });
      found = pattern || !folders.contains(word.substr(0, slash)) || fs::exists(path);
    }
    if (!found) problems.push_back(page.at(line) + "the checkout has no " + word);
  }
  return problems;
}

Problems pages_left_out(const Page& index, const std::vector<Page>& pages) {
  std::set<fs::path> linked{"README.md", index.path};
  for (const Span& link : index.links) linked.insert(target_of(index, link.text));
  Problems problems;
  for (const Page& page : pages) {
    if (!linked.contains(page.path)) problems.push_back(index.at(1) + "no link to " + page.path.string());
  }
  return problems;
}

Problems gaps_in_plugin_page(const Page& page, const PluginInfo& plugin) {
  Problems problems;
  for (const ParameterInfo& parameter : plugin.parameters) {
    const auto names = [&](const Span& code) {
      return code.text == parameter.name || code.text.starts_with("-p " + parameter.name + "=");
    };
    if (std::none_of(page.code.begin(), page.code.end(), names)) {
      problems.push_back(page.at(1) + "the parameter `" + parameter.name + "` is not named");
    }
  }
  const auto is_picture = [](const Span& link) { return link.text.starts_with("../pictures/"); };
  if (std::none_of(page.links.begin(), page.links.end(), is_picture)) problems.push_back(page.at(1) + "no picture");
  return problems;
}

void expect_none(const Problems& problems) {
  for (const std::string& problem : problems) ADD_FAILURE() << problem;
}

TEST(Manual, LinksAndAnchorsResolve) {
  for (const Page& page : manual()) expect_none(broken_links(page));
}

TEST(Manual, ThePathsThatItNamesExist) {
  const std::vector<fs::path> files = project_files();
  for (const Page& page : manual()) expect_none(missing_paths(page, files));
}

TEST(Manual, TheIndexLinksEveryPage) {
  expect_none(pages_left_out(parse_page("docs/README.md", text_of("docs/README.md")), manual()));
}

TEST(Manual, EveryPluginHasAPageWithItsParametersAndAPicture) {
  const std::vector<PluginInfo> built = TestHost().plugins();
  for (const fs::directory_entry& folder : fs::directory_iterator("plugins")) {
    if (!folder.is_directory()) continue;
    const std::string id = folder.path().filename();
    const auto plugin = std::find_if(built.begin(), built.end(), [&](const PluginInfo& each) { return each.id == id; });
    ASSERT_NE(plugin, built.end()) << id;
    const std::string path = "docs/plugins/" + id + ".md";
    EXPECT_TRUE(fs::exists(path)) << path;
    expect_none(gaps_in_plugin_page(parse_page(path, text_of(path)), *plugin));
  }
}

TEST(ManualChecks, FindAMissingFileOrHeading) {
  const Page page = parse_page("docs/page.md",
                               "# The `v2` host, again\n"
                               "# Twice\n"
                               "# Twice\n"
                               "[a](#the-v2-host-again) [b](#twice-1) [c](../LICENSE) [d](../README.md#wayside)\n\n"
                               "[e](#twice-2)\n\n"
                               "| In a table |\n|---|\n| [f](../README.md#nowhere) |\n\n"
                               "![g](nothing.png)\n\n"
                               "<img src=\"none.png\">\n");
  EXPECT_THAT(broken_links(page), ElementsAre("docs/page.md:6: no heading for #twice-2", HasSubstr("#nowhere"),
                                              HasSubstr("docs/nothing.png"), HasSubstr("docs/none.png")));
}

TEST(ManualChecks, FindAMissingPathOrHeader) {
  const Page page = parse_page(
      "page.md", "`tests/run asan` `plugins/ID` `a/b` `<wayside/host.hpp>` `sdk/nothing` `<wayside/nothing.hpp>`");
  EXPECT_THAT(missing_paths(page, project_files()), ElementsAre(HasSubstr("sdk/nothing"), HasSubstr("nothing.hpp")));
}

TEST(ManualChecks, FindAPageThatTheIndexLacks) {
  EXPECT_THAT(pages_left_out(parse_page("docs/README.md", "[a](a.md#top)"), {{"docs/a.md"}, {"docs/b.md"}}),
              ElementsAre(HasSubstr("docs/b.md")));
}

TEST(ManualChecks, FindWhatAPluginsPageLacks) {
  const PluginInfo plugin{.parameters = {{"seed"}, {"width"}}};
  EXPECT_THAT(gaps_in_plugin_page(parse_page("page.md", "`seed`, width and `strip_width`"), plugin),
              ElementsAre(HasSubstr("`width`"), HasSubstr("no picture")));
}

}  // namespace
}  // namespace wayside::testing
