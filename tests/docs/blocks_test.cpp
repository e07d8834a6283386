// Every code block of the manual is checked by a rule for its language. docs/contributing.md lists the rules.
#include <fstream>
#include <map>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include <wayside/host.hpp>

#include "markdown.hpp"
#include "support/caps.hpp"
#include "support/paths.hpp"

namespace wayside::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

bool holds(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

/// Text without its white space, so that indentation and wrapping make no difference.
class Squeezed {
 public:
  explicit Squeezed(const std::string& text) {
    for (const char c : text + '\n') {
      if (c == '\n') breaks_.push_back(letters_.size());
      if (c != '\n' && c != ' ') letters_ += c;
    }
  }

  /// Whether it has the block's paragraphs in order, each as whole lines.
  [[nodiscard]] bool quotes(const std::string& block) const {
    std::size_t at = 0;
    for (std::size_t start = 0; start < block.size();) {
      const std::size_t end = std::min(block.find("\n\n", start), block.size());
      const std::string paragraph = Squeezed(block.substr(start, end - start)).letters_;
      for (at = letters_.find(paragraph, at); at != std::string::npos; at = letters_.find(paragraph, at + 1)) {
        if (is_break(at) && is_break(at + paragraph.size())) break;
      }
      if (at == std::string::npos) return false;
      at += paragraph.size();
      start = end + 2;
    }
    return true;
  }
  [[nodiscard]] const std::string& letters() const { return letters_; }

 private:
  [[nodiscard]] bool is_break(std::size_t at) const { return std::binary_search(breaks_.begin(), breaks_.end(), at); }

  std::string letters_;
  std::vector<std::size_t> breaks_{0};
};

std::string language_of(const fs::path& file) {
  if (file.filename() == "CMakeLists.txt") return "cmake";
  const std::map<fs::path, std::string> languages{{".c", "c"},       {".h", "c"},       {".cpp", "cpp"},
                                                  {".hpp", "cpp"},   {".rs", "rust"},   {".cmake", "cmake"},
                                                  {".toml", "toml"}, {".py", "python"}, {".cs", "csharp"}};
  const auto found = languages.find(file.extension());
  return found != languages.end() ? found->second : "";
}

/// The project's files in a language. CI builds them all: .ci/lint refuses a source that is not part of the build.
const std::map<fs::path, Squeezed>& sources(const std::string& language) {
  static std::map<std::string, std::map<fs::path, Squeezed>> all;
  const auto [found, fresh] = all.try_emplace(language);
  if (fresh) {
    for (const fs::path& file : project_files()) {
      if (language_of(file) == language) found->second.emplace(file, text_of(file));
    }
  }
  return found->second;
}

/// Empty if the block is no excerpt.
fs::path origin_of(const Block& block) {
  for (const auto& [file, text] : sources(block.language)) {
    if (text.quotes(block.text)) return file;
  }
  return {};
}

// Each rule gives what is wrong with a block, or nothing.

std::string check_excerpt(const Block& block) {
  if (!origin_of(block).empty()) return {};
  return "no " + block.language + " file has these lines; quote one, or add them to tests/docs/snippets_test.cpp";
}

/// Whether `text` is `pattern`, in which `...` stands for anything.
bool fits(std::string_view pattern, std::string_view text) {
  const std::size_t gap = pattern.find("...");
  if (gap == std::string_view::npos) return pattern == text;
  if (!text.starts_with(pattern.substr(0, gap))) return false;
  for (std::size_t at = gap; at <= text.size(); ++at) {
    if (fits(pattern.substr(gap + 3), text.substr(at))) return true;
  }
  return false;
}

/// The first thing in `shown` that `real` lacks. The manual may leave out keys, and the end of a list.
std::string difference(const nlohmann::json& shown, const nlohmann::json& real, const std::string& place = {}) {
  if (shown == "...") return {};
  if (shown.is_structured() && shown.type() == real.type() && !shown.empty()) {
    for (const auto& item : shown.items()) {
      const auto step = nlohmann::json::json_pointer() / item.key();
      const std::string there = place + step.to_string();
      if (!real.contains(step)) return "the output has no " + there;
      if (std::string wrong = difference(item.value(), real.at(step), there); !wrong.empty()) return wrong;
    }
    return {};
  }
  const bool texts = shown.is_string() && real.is_string();
  if (texts ? fits(shown.get<std::string>(), real.get<std::string>()) : shown == real) return {};
  return place + " is " + real.dump() + " in the output, not " + shown.dump();
}

/// Each object in the block is compared with the next one that the commands printed at the start of a line.
std::string check_json(const Block& block, const std::string& said) try {
  std::istringstream page(block.text);
  std::istringstream output(said);
  for (nlohmann::json shown, real; !(page >> std::ws).eof();) {
    page >> shown;
    for (std::string skipped; output.peek() != '{';) {
      if (!std::getline(output, skipped)) return "the commands above print no JSON for this, but:\n" + said;
    }
    output >> real;
    if (std::string wrong = difference(shown, real); !wrong.empty()) return wrong;
  }
  return {};
} catch (const nlohmann::json::exception& error) {
  return error.what();
}

/// One page's scratch folder, which stands for the root of a built checkout.
class Reader {
 public:
  std::string check(const Block& block) {
    const std::string& language = block.language;
    const std::string& mark = block.mark;
    if (mark.starts_with("file=") && (language == "text" || language == "toml")) return check_file(block);
    if (language == "sh" && (mark.empty() || mark == "fails" || mark == "builds")) return check_commands(block);
    if (language == "text" && mark == "output") return check_output(block);
    if (language == "text" && mark == "diagram") return {};
    if (mark.empty()) {
      const std::set<std::string> code{"c", "cpp", "cmake", "rust", "python", "csharp"};
      if (code.contains(language)) return check_excerpt(block);
      if (language == "toml") return check_toml(block);
      if (language == "json") return check_json(block, said_);
    }
    return "no rule covers a block marked '" + language + " " + mark + "'; see docs/contributing.md";
  }

  /// Files that no command has named must load by themselves.
  std::string finish() {
    for (const std::string& name : unused_) {
      if (std::string said = run("wayside check '" + name + "'\n", 0); !said.empty()) return said;
    }
    return {};
  }

 private:
  std::string write(const std::string& name, const std::string& text) const {
    const fs::path path = scratch_ / name;
    fs::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << text;
    return path;
  }

  std::string run(const std::string& commands, int status) {
    write(".commands", commands);
    const std::string line = "tests/docs/run-commands '" + build_folder().string() + "' '" + scratch_.path() + "' " +
                             std::to_string(status) + " >'" + scratch_ / ".said" + "' 2>&1";
    // NOLINTNEXTLINE(bugprone-command-processor): the manual's commands are for a shell.
    const bool passed = std::system(line.c_str()) == 0;
    said_ = text_of(scratch_ / ".said");
    return passed ? "" : "a command went wrong:\n" + said_;
  }

  std::string check_commands(const Block& block) {
    std::erase_if(unused_, [&](const std::string& name) { return holds(block.text, name); });
    // A plugin that is built without a sanitizer cannot link a host that has one.
    if (block.mark == "builds" && sanitized) return {};
    return run(block.text, block.mark == "fails" ? 1 : 0);
  }

  /// `...` stands for whatever varies or is left out.
  std::string check_output(const Block& block) {
    const std::string said = Squeezed(said_).letters();
    std::size_t at = 0;
    for (const std::string& line : lines_of(block.text)) {
      for (std::size_t start = 0; start < line.size();) {
        const std::size_t end = std::min(line.find("...", start), line.size());
        const std::string part = Squeezed(line.substr(start, end - start)).letters();
        at = said.find(part, at);
        if (at == std::string::npos) return "the commands above do not print '" + line + "', but:\n" + said_;
        at += part.size();
        start = end + 3;
      }
    }
    return {};
  }

  std::string check_file(const Block& block) {
    const std::string name = block.mark.substr(block.mark.find('=') + 1);
    write(name, block.text);
    unused_.insert(name);
    return {};
  }

  /// A manifest, a recipe or a configuration, told by its keys. An excerpt stands for its whole file.
  std::string check_toml(const Block& block) {
    const fs::path origin = origin_of(block);
    const std::string text = '\n' + (origin.empty() ? block.text : text_of(origin));
    if (holds(text, "\n[[step]]") || holds(text, "\n[[place]]")) {
      const std::string file =
          origin.empty() ? write("sdk/samples/from-the-manual.toml", text) : fs::absolute(origin).string();
      return run("wayside check --as world '" + file + "'\n", 0);
    }
    if (holds(text, "\nid = ")) {
      const Host host({.plugin_folders = {fs::path(write(".plugin/plugin.toml", text)).parent_path()},
                       .user_plugins = false,
                       .bundled_plugins = false,
                       .configuration = Configuration()});
      return host.problems().empty() ? "" : to_string(host.problems().front());
    }
    const Result<Configuration> configuration = Configuration::read(write(".config.toml", text));
    return configuration ? "" : to_string(configuration.error());
  }

  ScratchFolder scratch_;
  std::string said_;  ///< By the last commands.
  std::set<std::string> unused_;
};

Problems faulty_blocks(const Page& page) {
  Reader reader;
  Problems problems;
  for (const Block& block : page.blocks) {
    if (const std::string wrong = reader.check(block); !wrong.empty()) problems.push_back(page.at(block.line) + wrong);
  }
  if (const std::string wrong = reader.finish(); !wrong.empty()) problems.push_back(page.at(1) + wrong);
  return problems;
}

/// The pages are dealt out to a few tests, which can run side by side.
class ManualBlocks : public ::testing::TestWithParam<std::size_t> {};
constexpr std::size_t hands = 4;

TEST_P(ManualBlocks, CompileOrRunOrAreRead) {
  const std::vector<Page> pages = manual();
  ASSERT_GT(pages.size(), hands);
  for (std::size_t i = GetParam(); i < pages.size(); i += hands) {
    for (const std::string& problem : faulty_blocks(pages[i])) ADD_FAILURE() << problem;
  }
}

INSTANTIATE_TEST_SUITE_P(Pages, ManualBlocks, ::testing::Range(std::size_t{0}, hands));

std::string fenced(const std::string& info, const std::string& text) { return "```" + info + "\n" + text + "\n```\n"; }
Problems faults_in(const std::string& markdown) { return faulty_blocks(parse_page("page.md", markdown)); }

#define EXPECT_FAULT(markdown, words) EXPECT_THAT(faults_in(markdown), ElementsAre(HasSubstr(words)))

TEST(ManualChecks, RefuseABlockThatNoRuleCovers) {
  for (const char* info : {"", "text", "perl", "sh skip", "cpp diagram"}) EXPECT_FAULT(fenced(info, "x"), "no rule");
  EXPECT_FAULT("Indented:\n\n    x\n", "page.md:3: no rule");
}

TEST(ManualChecks, FindCodeThatNoFileHas) {
  const std::string first = "wayside::Host host;";
  const std::string later = "std::cerr << failure.what() << '\\n';";
  EXPECT_THAT(faults_in(fenced("cpp", first + "\n\n" + later)), IsEmpty());
  EXPECT_FAULT(fenced("cpp", first + "\n" + later), "no cpp file");
  EXPECT_FAULT(fenced("cpp", "wayside::Host"), "no cpp file");
  EXPECT_FAULT(fenced("c", first), "no c file");
  EXPECT_FAULT(fenced("cmake", "find_package(Wayside 99)"), "no cmake file");
}

TEST(ManualChecks, FindACommandThatGoesWrong) {
  EXPECT_FAULT(fenced("sh", "wayside inspect nothing.b3d && wayside plugins\nwayside plugins"), "nothing.b3d");
  EXPECT_FAULT(fenced("sh", "wayside plugins --no-such-option"), "--no-such-option");
  EXPECT_FAULT(fenced("sh", "wayside view sdk/samples/hut/hut.b3d --no-such-option"), "--no-such-option");
  EXPECT_FAULT(fenced("sh fails", "wayside plugins"), "status 0, not 1");
  EXPECT_FAULT(fenced("sh", "tests/run\ntests/walk"), "tests/walk");
  EXPECT_FAULT(fenced("sh", "uname"), "uname: command not found");
  EXPECT_FAULT(fenced("sh", "wayside plugins 'image"), "not a whole command");
}

TEST(ManualChecks, FindOutputThatIsNotPrinted) {
  const std::string command = fenced("sh", "echo one two three");
  EXPECT_THAT(faults_in(command + fenced("text output", "one ... three")), IsEmpty());
  EXPECT_FAULT(command + fenced("text output", "two ... one"), "do not print");
  EXPECT_FAULT(fenced("text output", "one"), "do not print");
}

TEST(ManualChecks, FindAFileThatItsReaderRefuses) {
  EXPECT_FAULT(fenced("toml", "[limits]\nvertexes = 1"), "vertexes");
  EXPECT_FAULT(fenced("toml", "format = 1\nid = 'a'\nversion = '1'\nlibrary = 'a.so'\n[[loader]]"), "'kind'");
  EXPECT_FAULT(fenced("toml", "format = 1\n[[step]]\ngenerate = 'volcanoes'"), "volcanoes");
  EXPECT_FAULT(fenced("text file=a.b3d", "[MeshBuilder]\nFace 0, 1, 2"), "a.b3d:2");
}

TEST(ManualChecks, FindJsonThatIsNotPrinted) {
  const auto shows = [](const std::string& json) {
    return fenced("sh", R"(echo A note; echo '{"ok": true, "file": "a/hut.b3d", "at": {"min": [1, 2.5]}}')") +
           fenced("json", json);
  };
  EXPECT_THAT(faults_in(shows(R"({"file": ".../hut.b3d", "ok": "...", "at": {"min": [1.0]}})")), IsEmpty());
  EXPECT_FAULT(shows(R"({"ok": true,})"), "parse error");
  EXPECT_FAULT(shows(R"({"min": [1]})"), "the output has no /min");
  EXPECT_FAULT(shows(R"({"at": {"ok": true}})"), "the output has no /at/ok");
  EXPECT_FAULT(shows(R"({"at": {"min": [1, 2]}})"), "/at/min/1 is 2.5 in the output, not 2");
  EXPECT_FAULT(shows(R"({"at": {"min": [1, 2.5, 3]}})"), "the output has no /at/min/2");
  EXPECT_FAULT(shows(R"({"at": {"min": []}})"), "/at/min is [1,2.5]");
  EXPECT_FAULT(shows(R"({"ok": "true"})"), "/ok is true");
  EXPECT_FAULT(shows(R"({"file": "a/...t"})"), "/file is");
  EXPECT_FAULT(shows(R"({"ok": true} {"ok": true})"), "print no JSON");
  EXPECT_FAULT(fenced("json", R"({"ok": true})"), "print no JSON");
}

}  // namespace
}  // namespace wayside::testing
