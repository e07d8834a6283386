// Tables of expected values in the corpus of real files.
#pragma once

#include <fstream>
#include <map>
#include <vector>

#include <gtest/gtest.h>

#include "support/paths.hpp"

namespace wayside::testing {

using Row = std::map<std::string, std::string>;

/// The base of a test that reads the corpus, and is skipped where there is none. Put "Corpus" in its suite's name.
class CorpusTest : public ::testing::Test {
 protected:
  void SetUp() override {
    if (corpus_folder().empty()) GTEST_SKIP() << "there is no corpus beside this checkout";
  }

  static std::string corpus(const std::string& name) { return corpus_folder() + "/" + name; }

  /// The rows of a tab-separated table, by the names in its first line. It must have some.
  static std::vector<Row> table(const std::string& name) {
    std::ifstream file(corpus(name));
    std::vector<Row> rows;
    std::string line;
    std::getline(file, line);
    const auto names = cells(line);
    while (std::getline(file, line)) {
      const auto values = cells(line);
      Row& row = rows.emplace_back();
      for (std::size_t i = 0; i < names.size(); ++i) row[names[i]] = i < values.size() ? values[i] : "";
    }
    EXPECT_FALSE(rows.empty()) << name;
    return rows;
  }

 private:
  static std::vector<std::string> cells(const std::string& line) {
    std::vector<std::string> list(1);
    for (const char c : line) {
      if (c == '\t') {
        list.emplace_back();
      } else if (c != '\r') {
        list.back() += c;
      }
    }
    return list;
  }
};

}  // namespace wayside::testing
