#include <gtest/gtest.h>

#include <wayside/sdk/refpack.hpp>

namespace wayside::sdk {
namespace {

using Packed = std::vector<std::uint8_t>;

// The unpacked text, or the error.
std::string unpack(const Packed& packed) {
  const auto stream = RefPack::open(packed, 100);
  if (!stream) return to_string(stream.error());
  Packed out(stream->unpacked_size());
  const auto done = stream->unpack(out);
  return done ? std::string(out.begin(), out.end()) : to_string(done.error());
}

TEST(RefPack, ReadsAllFourHeaders) {
  EXPECT_EQ(unpack({0x10, 0xFB, 0, 0, 2, 0xFE, 'o', 'k'}), "ok");
  EXPECT_EQ(unpack({0x11, 0xFB, 9, 9, 9, 0, 0, 2, 0xFE, 'o', 'k'}), "ok");
  EXPECT_EQ(unpack({0x90, 0xFB, 0, 0, 0, 2, 0xFE, 'o', 'k'}), "ok");
  EXPECT_EQ(unpack({0x91, 0xFB, 9, 9, 9, 9, 0, 0, 0, 2, 0xFE, 'o', 'k'}), "ok");
  EXPECT_EQ(unpack({0x10, 0xFB, 0, 0, 0, 0xFC}), "");
}

TEST(RefPack, ReadsEachCommand) {
  EXPECT_EQ(unpack({0x10, 0xFB, 0,    0,    21,         //
                    0xE0, 'a',  'b',  'c',  'd',        // Four literals.
                    0x01, 0x04, 'e',                    // One, then 3 from 5 back.
                    0x80, 0x40, 0x01, 'f',              // One, then 4 from 2 back.
                    0xC1, 0x00, 0x0D, 0x01, 'g', 0xFD,  // One, then 6 from 14 back; and the stop with one.
                    'h'}),
            "abcdeabcfcfcfgabcdeah");
}

TEST(RefPack, AMatchOfAnyLengthMayOverlapItself) {
  const std::string seed = "abcdefghijklmnopqrstuvwxyz0123456789";
  for (std::size_t distance = 1; distance <= seed.size(); ++distance) {
    for (const std::size_t count : {5U, 15U, 16U, 17U, 33U, 100U, 1028U}) {
      std::string expected = seed;
      for (std::size_t i = 0; i < count; ++i) expected += expected[expected.size() - distance];
      expected += seed;
      const auto byte = [](std::size_t value) { return static_cast<std::uint8_t>(value); };
      Packed packed{0x10, 0xFB, 0, byte(expected.size() >> 8U), byte(expected.size()), 0xE8};
      std::copy(seed.begin(), seed.end(), std::back_inserter(packed));
      for (const std::size_t each : {0xC0 | (count - 5) >> 8U << 2U, 0UL, distance - 1, count - 5, 0xE8UL}) {
        packed.push_back(byte(each));
      }
      std::copy(seed.begin(), seed.end(), std::back_inserter(packed));
      packed.push_back(0xFC);
      EXPECT_EQ(unpack(packed), expected) << distance << " " << count;
    }
  }
}

TEST(RefPack, FaultsAreReportedAtTheirOffsetInTheFile) {
  const auto fails = [](const Packed& packed, const std::string& start) {
    EXPECT_EQ(unpack(packed).substr(0, 7 + start.size()), "error: " + start);
  };
  fails({0x12, 0xFB, 0, 0, 0, 0xFC}, "at byte 100: there is no RefPack signature");
  fails({0x10, 0xFB, 0}, "at byte 103: the RefPack header is cut off");
  fails({0x90, 0xFB, 0x7F, 0, 0, 0, 0xFC}, "at byte 102: 1 bytes of RefPack cannot unpack to the 2130706432");
  fails({0x10, 0xFB, 0, 0, 4, 0x01, 0x01, 'a', 0xFC}, "at byte 105: the RefPack data refers to bytes before its start");
  fails({0x10, 0xFB, 0, 0, 3, 0x01, 0x00, 'a', 0xFC}, "at byte 105: the RefPack data holds more than");
  fails({0x10, 0xFB, 0, 0, 5, 0x01, 0x00, 'a', 0xFC}, "at byte 108: the RefPack data stops after 4 of 5");
  fails({0x10, 0xFB, 0, 0, 4, 0x01, 0x00, 'a'}, "at byte 108: the RefPack data ends before its stop");
  fails({0x10, 0xFB, 0, 0, 4, 0xE0, 'a'}, "at byte 107: the RefPack data ends before its stop");
}

}  // namespace
}  // namespace wayside::sdk
