#include <locale>

#include <gtest/gtest.h>

#include <wayside/sdk/decimal_comma.hpp>
#include <wayside/sdk/text_file.hpp>

#include "in_call.hpp"

namespace wayside::sdk {
namespace {

using namespace std::string_literals;

std::string numbered(std::string_view text) {
  std::string all;
  for (const Line& line : Lines(text)) all += std::to_string(line.number) + ":" + std::string(line.text) + " ";
  return all;
}

TEST(Lines, AnyMixtureOfLineEndsIsNumberedAlike) {
  EXPECT_EQ(numbered("a\r\nb\nc\rd"), "1:a 2:b 3:c 4:d ");
  EXPECT_EQ(numbered("a\n\nb\r\r\nc\n\r"), "1:a 2: 3:b 4: 5:c 6: ");
  EXPECT_EQ(numbered("\na\r\n"), "1: 2:a ");
  EXPECT_EQ(numbered(""), "");
}

TEST(Text, TrimmingTakesUnicodeBlanksButNoPartOfALetter) {
  EXPECT_EQ(trim("\u3000\t a b\u00A0\uFEFF\x1A"), "a b");
  EXPECT_EQ(trim("voil\u00E0"), "voil\u00E0");  // It ends in the last byte of a no-break space.
}

TEST(Text, SplittingKeepsInnerEmptyFieldsOnly) {
  EXPECT_EQ(split(" a, ,b ,, ", ','), (std::vector<std::string_view>{"a", "", "b"}));
}

TEST(Text, ComparingIgnoresCase) {
  EXPECT_TRUE(equals_ignoring_case("AddFace2", "aDDfACE2"));
  EXPECT_FALSE(equals_ignoring_case("[", "{"));
  EXPECT_TRUE(contains_ignoring_case("a.BMP,b", ".bmp"));
  EXPECT_FALSE(starts_ignoring_case("Add", "AddFace"));
}

TEST(Text, AStrictNumberIsFiniteAndFillsItsText) {
  EXPECT_EQ(parse_number(" +1.5e2 "), 150);
  EXPECT_EQ(parse_number("-.5"), -0.5);
  for (const char* bad : {"", "1,5", "4m", "+-1", "nan", "inf", "1e999", "0x10"})
    EXPECT_FALSE(parse_number(bad)) << bad;
  EXPECT_EQ(parse_integer("+12"), 12);
  for (const char* bad : {"", "1.0", "99999999999999999999"}) EXPECT_FALSE(parse_integer(bad)) << bad;
}

TEST(Text, ANumberTooSmallForADoubleIsZero) { EXPECT_EQ(parse_number("1e-999"), 0); }

TEST(Text, NumbersReadAlikeUnderADecimalCommaLocale) {
  struct Comma final : std::numpunct<char> {
    [[nodiscard]] char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale(), new Comma));
  EXPECT_EQ(parse_number("1.5"), 1.5);
  EXPECT_FALSE(parse_number("1,5"));
  std::locale::global(before);
}

TEST(Text, ADecimalCommaStandsBetweenDigits) {
  EXPECT_TRUE(has_decimal_comma("x = 12,5"));
  for (const char* text : {"", ",5", "5,", "1, 2", "a,1"}) EXPECT_FALSE(has_decimal_comma(text)) << text;
}

TEST(Text, ALongQuoteIsCutBetweenLetters) {
  EXPECT_EQ(quote(std::string(119, 'a') + "\u00E9 and more"), "'" + std::string(119, 'a') + "...'");
}

TEST(Text, ANameThatIsNotUtf8IsReadAsWestern) {
  EXPECT_EQ(name_to_utf8("caf\xE9 \x80"), "caf\u00E9 \u20AC");
  EXPECT_EQ(name_to_utf8("caf\u00E9"), "caf\u00E9");
}

class Decoding : public ::testing::Test {
 protected:
  std::string decoded(const std::string& bytes, const TextOptions& options = {}) {
    host.write("/a/text.txt", bytes);
    std::string text;
    said = host.run([&](v1::IHost& call) { text = read_text(call, "/a/text.txt", options)->text; });
    return text;
  }

  testing::InCallHost host;
  std::string said;
};

TEST_F(Decoding, AByteOrderMarkDecidesWhateverEncodingIsGiven) {
  for (const std::string& bytes : {"\xEF\xBB\xBFz\xC3\xA9"s, "\xFF\xFEz\0\xE9\0"s, "\xFE\xFF\0z\0\xE9"s,
                                   "\xFF\xFE\0\0z\0\0\0\xE9\0\0\0"s, "\0\0\xFE\xFF\0\0\0z\0\0\0\xE9"s}) {
    EXPECT_EQ(decoded(bytes, {"cp932"}), "z\u00E9");
    EXPECT_EQ(said, "");
  }
}

TEST_F(Decoding, Utf16IsKnownWithoutAMark) {
  EXPECT_EQ(decoded("h\0u\0t\0s\0"s), "huts");
  EXPECT_EQ(decoded("\0h\0u\0t\0s"s), "huts");
}

TEST_F(Decoding, Utf16WithFewZerosIsKnownByItsLineEnds) {
  std::string little;
  std::string big;
  std::string wanted;
  for (int line = 0; line < 4; ++line) {
    for (int letter = 0; letter < 50; ++letter) {
      little += "\x71\x67";
      big += "\x67\x71";
      wanted += "\u6771";
    }
    little += "\n\0"s;
    big += "\0\n"s;
    wanted += "\n";
  }
  EXPECT_EQ(decoded(little), wanted);
  EXPECT_EQ(decoded(big), wanted);
  EXPECT_EQ(decoded("one\r\ntwo\r\n\0"s), "one\r\ntwo\r\n\0"s) << "a stray zero is no sign of it";
}

TEST_F(Decoding, Utf8IsNotCopied) {
  host.write("/b.txt", "\xEF\xBB\xBFz\xC3\xA9");
  EXPECT_EQ(host.run([](v1::IHost& call) {
    const TextFile file = *read_text(call, "/b.txt");
    EXPECT_EQ(file.storage.chars().size(), 6U);
    EXPECT_EQ(file.text.data(), file.storage.chars().data() + 3);
  }),
            "");
}

TEST_F(Decoding, ShiftJisKeepsItsBackslashes) {
  for (const char* name : {"Shift_JIS", "cp932", "932"}) EXPECT_EQ(decoded("a\\\x95\x5C", {name}), "a\\\u8868");
}

TEST_F(Decoding, TheGuessGoesByTheFilesThatExist) {
  const std::string line = "Load \xB0\xA1.bmp";
  const std::array<std::pair<std::string, std::string>, 3> readings{
      {{"/korean", "\uAC00"}, {"/chinese", "\u554A"}, {"/western", "\u00B0\u00A1"}}};
  for (const auto& [folder, name] : readings) {
    host.write(std::string(folder).append("/").append(name).append(".bmp"), "");
    EXPECT_EQ(decoded(line, {.folders = {folder}}), "Load " + name + ".bmp");
  }
}

TEST_F(Decoding, ALetterCutInTwoDoesNotSpoilTheGuess) {
  host.write("/a/\u8868.bmp", "");
  EXPECT_EQ(decoded("Load \x95\x5C.bmp\n; \x95\n"), "Load \u8868.bmp\n; \uFFFD\n");
}

TEST_F(Decoding, AFewLettersAreReadAsWindowsSavesThem) {
  for (const auto& [bytes, name] : {std::pair("Besan\xE7on", "Besan\u00E7on"), std::pair("Troms\xF8", "Troms\u00F8"),
                                    std::pair("Forl\xEC", "Forl\u00EC"), std::pair("\x93\x8C\x8B\x9E", "\u6771\u4EAC"),
                                    std::pair("\x97\x97\x97\x97", "\u2014\u2014\u2014\u2014")}) {
    EXPECT_EQ(decoded("1000, .Sta "s + bytes + ";10.00;10.01;;-1"), "1000, .Sta "s + name + ";10.00;10.01;;-1");
  }
}

TEST_F(Decoding, BadBytesAreReplacedWithAWarningAtTheirLine) {
  EXPECT_EQ(decoded("\xEF\xBB\xBFone\r\nt\xFFo"), "one\r\nt\uFFFDo");
  EXPECT_TRUE(said.starts_with("/a/text.txt:2: warning: some bytes are not UTF-8")) << said;
}

TEST_F(Decoding, AnUnknownEncodingFailsByName) {
  decoded("\xE9", {"klingon"});
  EXPECT_NE(said.find("'KLINGON' is unknown"), std::string::npos) << said;
  for (const char* name : {"//", "cp932//IGNORE", "?"}) {
    decoded("\xE9", {name});
    EXPECT_NE(said.find("is unknown"), std::string::npos) << said;
  }
}

}  // namespace
}  // namespace wayside::sdk
