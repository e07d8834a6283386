// Each limit, met by the real command under a cap on memory and on processor time.
#include "cli/program.hpp"

namespace wayside::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::string little_endian(std::uint32_t number) {
  std::string bytes;
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift);
  return bytes;
}

/// The header of a bitmap of 24 bits, and then `bytes` of its pixels.
std::string bitmap(std::uint32_t width, std::uint32_t height, std::size_t bytes) {
  std::string file = "BM";
  for (const std::uint32_t field : {0U, 0U, 54U, 40U, width, height, 24U << 16U | 1U, 0U, 0U, 0U, 0U, 0U, 0U}) {
    file += little_endian(field);
  }
  return file.append(bytes, '\0');
}

class Limited : public ProgramTest {
 protected:
  Limited() { write("box.csv", "CreateMeshBuilder\nCube, 1\n"); }

  /// What the command says as it fails. A cap that was hit would show as a signal, or as running out of memory.
  [[nodiscard]] std::string refusal(const std::string& words) const {
    const Ran ran = shell(caps() + "wayside " + words + " --jobs 2");
    EXPECT_EQ(ran.status, 1) << words << "\n" << ran.err.substr(0, 2000);
    EXPECT_THAT(ran.out + ran.err, Not(HasSubstr("out of memory"))) << words;
    return ran.out + ran.err;
  }

  /// Files named 0 to `levels`, each of which names the next one `copies` times.
  void nest(const std::string& extension, int levels, int copies) const {
    for (int level = 0; level <= levels; ++level) {
      std::string text;
      for (int i = 0; i < copies && level < levels; ++i) text += std::to_string(level + 1) + extension + "\n";
      write(std::to_string(level) + extension, text);
    }
  }
};

TEST_F(Limited, AFileOrItsUnpackedForm) {
  std::filesystem::resize_file(write("huge.b3d", "[MeshBuilder]\n"), (1ULL << 30U) + 1);
  write("bomb.map", std::string("EAR\0", 4) + little_endian(0xF0000000) + "\x10\xFB");
  for (const std::string words : {"huge.b3d", "huge.b3d --isolate all", "bomb.map"}) {
    EXPECT_THAT(refusal("inspect " + words),
                HasSubstr("limit of 1073741824; if that is intended, raise limits.file_bytes"));
  }
}

TEST_F(Limited, PixelsAndHeights) {
  write("wide.bmp", bitmap(16384, 16385, 64));
  EXPECT_THAT(refusal("convert wide.bmp -o out.png"),
              AllOf(HasSubstr("wide.bmp: error: 268451840 pixels are over the limit of 268435456"),
                    HasSubstr("limits.samples")));
  EXPECT_THAT(refusal("generate terrain -p width=16384 -p height=16385 -o out.json"), HasSubstr("limits.samples"));
}

TEST_F(Limited, Vertices) {
  write("fine.csv", "CreateMeshBuilder\nCylinder, 25000001, 1, 1, 1\n");
  EXPECT_THAT(refusal("convert fine.csv -o out.glb"), AllOf(HasSubstr("fine.csv:2: "), HasSubstr("limits.vertices")));
}

TEST_F(Limited, PlacementsThatMultiply) {
  add({"placer", "place", 0, loader("object", "nest")});
  nest(".nest", 40, 2);
  for (const std::string words :
       {"convert -o out.glb", "convert -o out.glb --isolate all", "inspect", "check", "check --json"}) {
    EXPECT_THAT(
        refusal(words + " 0.nest --plugins plugins"),
        HasSubstr("nested placements are over the limit of 10000000; if that is intended, raise limits.placements"))
        << words;
  }
  EXPECT_FALSE(exists("out.glb"));
}

TEST_F(Limited, ChainingAndNesting) {
  add({"follower", "follow"});
  add({"placer", "place", 0, loader("object", "nest")});
  nest(".note", 70, 1);
  nest(".nest", 70, 1);
  EXPECT_THAT(refusal("check 0.note --plugins plugins"),
              HasSubstr("65 levels of chained calls are over the limit of 64"));
  EXPECT_THAT(refusal("check 0.nest --plugins plugins"), HasSubstr("65 levels of nested placements are over"));
}

TEST_F(Limited, BracketsInAFormula) {
  write("deep.animated", "[Object]\nStates = box.csv\nTranslateXFunction = " + std::string(100'000, '(') + "1" +
                             std::string(100'000, ')'));
  EXPECT_THAT(refusal("check deep.animated"), AllOf(HasSubstr("deep.animated:3: "), HasSubstr("256")));
}

TEST_F(Limited, LoadsThatMultiply) {
  add({"fan", "descend", 0, loader("note", "note"),
       "[parameters.fan]\ntype = 'integer'\ndefault = 2\n[parameters.stop]\ntype = 'integer'\ndefault = 50\n"});
  for (const std::string command : {"inspect", "check", "explain", "explain --json"}) {
    EXPECT_THAT(refusal(command + " a.note --plugins plugins"), HasSubstr("raise limits.calls")) << command;
  }
}

TEST_F(Limited, TheRecordOfManyRequestsIsCutShort) {
  add({"follower", "follow"});
  std::string names;
  for (int i = 0; i < 10'004; ++i) names += "empty.note\n";
  write("many.note", names);
  write("empty.note", "");
  const Ran ran = shell(caps() + "wayside explain many.note --plugins plugins");
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.out, HasSubstr("(5 later requests are not recorded)"));
}

TEST_F(Limited, AnArchiveOfVeryDeepNamesTakesLittleMemory) {
  add({"packs", "answer", 0, "[[archive]]\nextensions = ['pack']"});
  std::string name;
  for (int i = 0; i < 100'000; ++i) name += "a/";
  write("deep.pack", name + "x=1 box.csv=CreateMeshBuilder");
  EXPECT_EQ(shell(caps() + "wayside inspect deep.pack/box.csv --plugins plugins").status, 0);
}

TEST_F(Limited, CheckOpensAnArchiveInAnArchiveOnlyIfItIsNamed) {
  add({"packs", "answer", 0, "[[archive]]\nextensions = ['pack']"});
  add({"failer", "fail"});
  write("addon/outer.pack", "in/inner.pack=bad.note:x");
  const Ran outer = shell("wayside check addon --plugins plugins");
  EXPECT_EQ(outer.status, 0);
  EXPECT_THAT(outer.err,
              HasSubstr("addon/outer.pack/in/inner.pack: warning: an archive in an archive is checked only"));
  EXPECT_THAT(refusal("check addon/outer.pack/in/inner.pack --plugins plugins"), HasSubstr("bad.note: error: "));
}

TEST_F(Limited, TheConfigurationSetsEachToTheExactNumber) {
  add({"follower", "follow"});
  add({"placer", "place", 0, loader("object", "nest")});
  nest(".note", 3, 1);
  nest(".nest", 2, 3);
  write("small.bmp", bitmap(4, 3, 36));
  struct Case {
    std::string key, file;
    int needed;
  };
  for (const auto& [key, file, needed] : std::vector<Case>{{"file_bytes", "small.bmp", 54 + 36},
                                                           {"samples", "small.bmp", 4 * 3},
                                                           {"vertices", "0.nest", 3},
                                                           {"placements", "0.nest", 1 + 3 + 9},
                                                           {"depth", "0.note", 4},
                                                           {"calls", "0.note", 4}}) {
    const std::string words = "check --plugins plugins --config limits.toml " + file;
    write("limits.toml", "[limits]\n" + key + " = " + std::to_string(needed));
    EXPECT_EQ(shell("wayside " + words).status, 0) << key;
    write("limits.toml", "[limits]\n" + key + " = " + std::to_string(needed - 1));
    EXPECT_THAT(refusal(words), HasSubstr("raise limits." + key));
  }
}

TEST_F(Limited, TheConfigurationSetsTheBracketsInAFormula) {
  write("some.animated", "[Object]\nStates = box.csv\nTranslateXFunction = ((((((time))))))");
  write("limits.toml", "[limits]\nformula_nesting = 3");
  EXPECT_EQ(shell("wayside check some.animated").status, 0);
  EXPECT_THAT(refusal("check some.animated --config limits.toml"), HasSubstr("limits.formula_nesting"));
}

TEST_F(Limited, TheDeepestChainThatCanBeSetFitsTheStack) {
  if (sanitized) GTEST_SKIP() << "a sanitizer's frames are several times as large";
  add({"follower", "follow"});
  nest(".note", 257, 1);
  write("limits.toml", "[limits]\ndepth = 256");
  EXPECT_THAT(refusal("check 0.note --plugins plugins --config limits.toml"), HasSubstr("over the limit of 256"));
}

TEST_F(Limited, RunningOutOfMemoryFailsThatFileAlone) {
  if (sanitized) GTEST_SKIP() << "a sanitizer cannot run under a cap on its address space";
  add({"hog", "hog"});
  write("large.toml", "format = 1\n[[step]]\ngenerate = 'terrain'\nparameters = { width = 16000, height = 16000 }");
  for (const std::string words : {"a.note", "a.note --isolate all", "large.toml"}) {
    const Ran ran = shell("ulimit -v 300000; wayside inspect " + words + " box.csv --plugins plugins --jobs 1");
    EXPECT_EQ(ran.status, 1) << words;
    EXPECT_THAT(ran.err, HasSubstr("out of memory")) << words;
    EXPECT_THAT(ran.out, HasSubstr("triangles      12")) << words;
  }
}

TEST_F(Limited, WorkGoesOnWithTheThreadsThatCanStart) {
  if (sanitized) GTEST_SKIP() << "a sanitizer cannot run under a cap on its address space";
  // Each thread's stack is as large as this limit says, so that none fits.
  const Ran ran = shell("ulimit -v 500000; ulimit -s 600000 || exit 77; wayside inspect box.csv box.csv --jobs 2");
  if (ran.status == 77) GTEST_SKIP() << "the stack's limit cannot be raised";
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(ran.out, HasSubstr("triangles      12"));
}

}  // namespace
}  // namespace wayside::testing
