#include <gtest/gtest.h>

#include <wayside/equality.hpp>
#include <wayside/testing.hpp>

namespace wayside {
namespace {

Content leaf(Store& store, std::string_view type, std::string_view name, std::uint32_t value) {
  return *Builder(store, type).value(name, value).seal();
}

TEST(EqualContent, GoesByTypeNamesAndBytesAtEveryDepth) {
  testing::TestHost host;
  const auto parent = [&](std::string_view name, const Content& child) {
    return *Builder(host, "test.parent").add(name, child).seal();
  };
  const Content one = parent("part", leaf(host, "test.leaf", "size", 1));
  EXPECT_TRUE(equal_content(one, parent("part", leaf(host, "test.leaf", "size", 1))));
  EXPECT_FALSE(equal_content(one, parent("part", leaf(host, "test.leaf", "size", 2))));
  EXPECT_FALSE(equal_content(one, parent("part", leaf(host, "test.leaf", "mass", 1))));
  EXPECT_FALSE(equal_content(one, parent("part", leaf(host, "test.twig", "size", 1))));
  EXPECT_FALSE(equal_content(one, parent("piece", leaf(host, "test.leaf", "size", 1))));
  EXPECT_FALSE(equal_content(one, parent("part", {})));
  EXPECT_FALSE(equal_content(one, {}));
  EXPECT_TRUE(equal_content({}, {}));
}

TEST(EqualContent, VisitsSharedRecordsOnce) {
  testing::TestHost host;
  const auto doubled_forty_times = [&] {
    Content top = leaf(host, "test.leaf", "size", 1);
    for (int level = 0; level < 40; ++level) top = *Builder(host, "test.fork").add("a", top).add("b", top).seal();
    return top;
  };
  EXPECT_TRUE(equal_content(doubled_forty_times(), doubled_forty_times()));
}

}  // namespace
}  // namespace wayside
