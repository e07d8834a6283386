// Paths as text. The rules of Windows depend on the folder and not on the system, so they are tested everywhere.
#include <gtest/gtest.h>

#include <wayside/notation/names.hpp>
#include <wayside/notation/paths.hpp>

namespace wayside::testing {
namespace {

TEST(Paths, UnderASlashNothingNamesADriveOrAShare) {
  EXPECT_EQ(absolute_path("/mods", R"(C:\a\b)"), "/mods/C:/a/b");
  EXPECT_EQ(absolute_path("/mods", R"(\\server\share\a)"), "/server/share/a");
  EXPECT_EQ(absolute_path("/mods", "../../a/./b/"), "/a/b");
  EXPECT_EQ(absolute_path("/", ".."), "/");
}

TEST(Paths, OnADriveEverySpellingOfWindowsIsTaken) {
  for (const char* path :
       {R"(D:\a\b)", "d:/a/b", R"(D:\a\\x\..\b\)", R"(\\?\D:\a\b)", "//?/d:/a/b", "/D:/a/b", "D:a/b", R"(D:\..\a\b)"}) {
    EXPECT_EQ(absolute_path("C:/mods", path), "D:/a/b") << path;
  }
  EXPECT_EQ(absolute_path("C:/mods", R"(a\b)"), "C:/mods/a/b");
  EXPECT_EQ(absolute_path("C:/mods", R"(c:a\b)"), "C:/mods/a/b");
  EXPECT_EQ(absolute_path("C:/mods", R"(\a)"), "C:/a");
  EXPECT_EQ(absolute_path("C:/mods", "../.."), "C:/");
  EXPECT_EQ(absolute_path("C:/", "a"), "C:/a");
}

TEST(Paths, AShareIsARoot) {
  for (const char* path : {R"(\\nas\bve\a)", "//nas/bve/a", R"(\\?\UNC\nas\bve\a)", R"(\\nas\bve\..\..\a)"}) {
    EXPECT_EQ(absolute_path("C:/mods", path), "//nas/bve/a") << path;
  }
  EXPECT_EQ(absolute_path("//nas/bve/a", R"(..\..\b)"), "//nas/bve/b");
  EXPECT_EQ(absolute_path("//nas/bve/a", ".."), "//nas/bve");
  EXPECT_EQ(absolute_path("//nas/bve/a", R"(\b)"), "//nas/bve/b");
  EXPECT_EQ(absolute_path("//nas/bve", "C:/b"), "C:/b");
  EXPECT_EQ(root_of("//nas/bve/a/b"), "//nas/bve");
}

TEST(Paths, NoDeviceCanBeNamed) {
  EXPECT_EQ(absolute_path("C:/mods", R"(\\.\pipe\a)"), "C:/pipe/a");
  EXPECT_EQ(absolute_path("C:/mods", R"(\\?\GLOBALROOT)"), "C:/?/GLOBALROOT");
  EXPECT_EQ(absolute_path("C:/mods", R"(\\?\GLOBALROOT\Device\a)"), "C:/?/GLOBALROOT/Device/a");
  EXPECT_EQ(absolute_path("C:/mods", R"(\\wall.png)"), "C:/wall.png");
}

TEST(Paths, APatternMayGoBackUpAndMayEndInAFolder) {
  EXPECT_TRUE(PathPattern("./old/../trees/*.csv", "/mods").matches("/mods/trees/fir.csv"));
  EXPECT_TRUE(PathPattern("./old/../../*.csv", "/mods/a").matches("/mods/fir.csv"));
  EXPECT_TRUE(PathPattern("trees/", "/").matches("/mods/trees/old/fir.csv"));
  EXPECT_TRUE(PathPattern("trees\\", "/").matches("/mods/trees"));
  EXPECT_FALSE(PathPattern("trees/", "/").matches("/mods/streets/fir.csv"));
  EXPECT_FALSE(PathPattern("trees", "/").matches("/mods/trees/fir.csv"));
}

TEST(Paths, APatternMatchesOnADriveAndOnAShare) {
  EXPECT_TRUE(PathPattern("./trees/*.csv", "C:/Mods").matches("C:/mods/trees/fir.csv"));
  EXPECT_FALSE(PathPattern("./trees/*.csv", "C:/Mods").matches("D:/mods/trees/fir.csv"));
  EXPECT_TRUE(PathPattern("../trees/*.csv", "//nas/bve/mod").matches("//nas/bve/trees/fir.csv"));
  EXPECT_TRUE(PathPattern(R"(C:\mods\**)", "D:/").matches("C:/mods/trees/fir.csv"));
}

}  // namespace
}  // namespace wayside::testing
