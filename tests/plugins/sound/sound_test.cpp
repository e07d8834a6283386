#include <cmath>
#include <thread>

#include <sndfile.h>

#include <wayside/sound.hpp>
#include <wayside/testing.hpp>

#include "support/binary.hpp"
#include "support/corpus.hpp"
#include "support/leaks.hpp"

namespace wayside::testing {
namespace {

constexpr int whole_numbers = 1;
constexpr int floats = 3;

std::string wav(int coding, int channels, int bits, const std::string& data, const std::string& other_chunks = {}) {
  const int frame = channels * bits / 8;
  const std::string body = "WAVEfmt " + little(4, {16}) + little(2, {coding, channels}) +
                           little(4, {8000, 8000 * frame}) + little(2, {frame, bits}) + other_chunks + "data" +
                           little(4, {std::ssize(data)}) + data;
  return "RIFF" + little(4, {std::ssize(body)}) + body;
}

std::vector<float> tone() {
  std::vector<float> samples(40'000);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] = static_cast<float>(std::round(std::sin(static_cast<double>(i) / 9) * 16000) / 32768);
  }
  return samples;
}

std::string compressed(int format, const std::vector<float>& samples = tone(), int channels = 1, int rate = 22050) {
  const ScratchFolder folder;
  SF_INFO info{.samplerate = rate, .channels = channels, .format = format};
  SNDFILE* file = sf_open((folder / "tone").c_str(), SFM_WRITE, &info);
  sf_write_float(file, samples.data(), std::ssize(samples));
  sf_close(file);
  std::ifstream stream(folder / "tone", std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

class Sounds : public ::testing::Test {
 protected:
  Outcome<Sound> load(const std::string& file) {
    host.write("/horn.wav", file);
    return host.load<Sound>("/horn.wav");
  }
  std::vector<float> samples(const std::string& file) {
    const Sound sound = *load(file);
    return {sound.samples().begin(), sound.samples().end()};
  }
  std::string exported(const Sound& sound) {
    return std::string(host.encode({.source = "out.wav", .input = sound})->chars());
  }
  void expect_message(const std::string& file, const std::string& cause) {
    const std::string said = messages(load(file));
    EXPECT_TRUE(said.find("horn.wav") != std::string::npos && said.find(cause) != std::string::npos) << said;
  }

  TestHost host{{.configuration = Configuration{.limits = {.samples = 100'000}}}};
};

TEST_F(Sounds, SamplesOfEveryWidthRunFromMinusOneToOne) {
  const std::vector<float> expected{-1, 0, 0.5F, -0.25F};
  EXPECT_EQ(samples(wav(whole_numbers, 1, 8, bytes({0, 128, 192, 96}))), expected);
  EXPECT_EQ(samples(wav(whole_numbers, 1, 16, little(2, {-0x8000, 0, 0x4000, -0x2000}))), expected);
  EXPECT_EQ(samples(wav(whole_numbers, 1, 24, little(3, {-0x800000, 0, 0x400000, -0x200000}))), expected);
  EXPECT_EQ(samples(wav(floats, 1, 32, little(4, {0xBF800000, 0, 0x3F000000, 0xBE800000}))), expected);
}

TEST_F(Sounds, AnUnknownChunkOfOddLengthIsSkippedWithItsPadding) {
  const auto sound =
      load(wav(whole_numbers, 2, 16, little(2, {1, 2, 3, 4, 5, 6}), "note" + little(4, {3}) + "abc" + '\0'));
  EXPECT_EQ(messages(sound), "");
  EXPECT_EQ(sound->frame_count(), 3U);
  EXPECT_EQ(*host.describe({.source = "/horn.wav"}), (Parameters{{"channels", 2}, {"frames", 3}, {"rate", 8000}}));
}

TEST_F(Sounds, FlacIsExactAndVorbisIsClose) {
  const std::vector<float> expected = tone();
  for (const auto& [format, tolerance] :
       {std::pair{SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 1.1F / 32768}, {SF_FORMAT_OGG | SF_FORMAT_VORBIS, 0.1F}}) {
    const std::string file = compressed(format);
    EXPECT_EQ(messages(load(file)), "");
    const std::vector<float> got = samples(file);
    const auto close = [most = tolerance](float a, float b) { return std::abs(a - b) <= most; };
    EXPECT_TRUE(std::equal(got.begin(), got.end(), expected.begin(), expected.end(), close));
  }
}

TEST_F(Sounds, WholeNumberFilesComeBackByteForByte) {
  for (const int bits : {8, 16, 24}) {
    std::string data;
    const std::int64_t step = bits == 24 ? 257 : 1;
    for (std::int64_t i = 0; i < (bits == 8 ? 256 : 65536); ++i)
      data += little(static_cast<std::size_t>(bits / 8), {i * step});
    const std::string file = wav(whole_numbers, 2, bits, data);
    EXPECT_TRUE(exported(*load(file)) == file) << bits;
  }
}

TEST_F(Sounds, LoudSamplesAreClippedAsWholeNumbersAndKeptAsFloats) {
  const std::vector<float> loud{1.5F, -1.5F};
  EXPECT_EQ(samples(exported(*make_sound(host, {1, 8000, 8, loud}))), (std::vector{127.0F / 128, -1.0F}));
  const std::string file = exported(*make_sound(host, {1, 8000, 0, loud}));
  EXPECT_EQ(samples(file), loud);
  EXPECT_EQ(file.find("PEAK"), std::string::npos) << "that chunk holds the time of day";
}

TEST_F(Sounds, SamplesThatAreNoNumbersAreSilent) {
  const std::string file = wav(floats, 1, 32, little(4, {0x7FC00000, 0x3F000000}));
  EXPECT_EQ(samples(file), (std::vector{0.0F, 0.5F}));
  expect_message(file, "not finite");
}

TEST_F(Sounds, ACutOffFileSaysSo) {
  const std::string file = wav(whole_numbers, 1, 16, std::string(200, 'a')).substr(0, 144);
  EXPECT_EQ(load(file)->frame_count(), 50U);
  expect_message(file, "cut off; only 50 frames are kept");
  for (const int format : {SF_FORMAT_FLAC | SF_FORMAT_PCM_16, SF_FORMAT_OGG | SF_FORMAT_VORBIS}) {
    const std::string whole = compressed(format);
    expect_message(whole.substr(0, whole.size() - 300), "cut off");
  }
}

TEST_F(Sounds, BadFilesAreRefusedWithTheCause) {
  expect_message("", "empty");
  expect_message("RIFF....WEBPVP8 ", "not those of a WAV");
  expect_message(wav(whole_numbers, 0, 16, "abcd"), "damaged");
  expect_message(wav(whole_numbers, 1, 8, std::string(100'002, 'a')), "limits.samples");
  std::string endless = compressed(SF_FORMAT_FLAC | SF_FORMAT_PCM_16);
  expect_message(endless.replace(22, 4, big(4, {0xFFFFFFFF})), "limits.samples");
}

TEST_F(Sounds, OnlyFlacOrMp3MayFollowAnId3Tag) {
  const std::string tag = "ID3" + bytes({3, 0, 0, 0, 0, 1, 2}) + std::string(130, ' ');
  host.write("/a.flac", tag + compressed(SF_FORMAT_FLAC | SF_FORMAT_PCM_16));
  EXPECT_EQ(host.load<Sound>("/a.flac")->frame_count(), tone().size());
  host.write("/b.flac", tag + "something else");
  EXPECT_NE(messages(host.load<Sound>("/b.flac")).find("at byte 140: no FLAC sound follows"), std::string::npos);
}

constexpr int vorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;

/// A silent frame of MPEG-1 layer 3: 1,152 mono samples at 48 kHz, in 3 bytes for each kbit/s.
std::string mp3_frame(bool large = false) {
  return bytes({0xFF, 0xFB, large ? 0xE4 : 0x14, 0xC0}) + std::string((large ? 320U : 32U) * 3 - 4, '\0');
}

TEST_F(Sounds, AnMp3IsCloseAndHasTheLengthThatItsEncoderNoted) {
  const std::string file = compressed(SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III);
  const std::string tag = "ID3" + bytes({3, 0, 0, 0, 0, 0, 20}) + std::string(20, '\0');
  const std::vector<float> expected = tone();
  for (const std::string& each : {file, tag + file + "TAG" + std::string(125, ' ')}) {
    EXPECT_EQ(messages(load(each)), "");
    const std::vector<float> got = samples(each);
    const auto close = [](float a, float b) { return std::abs(a - b) <= 0.1F; };
    EXPECT_TRUE(std::equal(got.begin(), got.end(), expected.begin(), expected.end(), close));
  }
  expect_message(file.substr(0, file.size() / 2), "cut off");
}

TEST_F(Sounds, EveryFrameOfAnMp3IsReadWhateverItsFirstSuggests) {
  const std::string stream = mp3_frame(true) + mp3_frame() + mp3_frame() + mp3_frame();
  host.write("/a.mp3", std::string(100, '\0') + stream);
  for (const auto& sound : {load(stream), load(wav(0x55, 1, 0, stream)), host.load<Sound>("/a.mp3")}) {
    EXPECT_EQ(messages(sound), "");
    EXPECT_EQ(sound->frame_count(), 4U * 1152);
    EXPECT_EQ(sound->rate(), 48000U);
  }
  EXPECT_EQ(host.describe({.source = "/a.mp3"})->integer("frames"), 4 * 1152);
  expect_message(stream.substr(0, stream.size() - 10), "cut off; only 3456 frames");
  expect_message(stream + "damage" + stream, "6 bytes are no MP3 frames");
}

TEST_F(Sounds, AWavWithItsSizesLeftAtZeroIsReadToItsEnd) {
  const std::string empty = wav(whole_numbers, 1, 16, "");
  const std::string data = little(2, {0x4000, -0x2000});
  for (const std::string& file : {empty + data, std::string(empty).replace(4, 4, 4, '\0') + data}) {
    EXPECT_EQ(messages(load(file)), "");
    EXPECT_EQ(samples(file), (std::vector{0.5F, -0.25F}));
  }
  EXPECT_EQ(load(empty + "note" + little(4, {2}) + "ab")->frame_count(), 0U);
}

TEST_F(Sounds, AWavsPiecesAndSilencesAreJoined) {
  const std::string before = "data" + little(4, {1}) + bytes({192, 0}) + "slnt" + little(4, {4, 2});
  EXPECT_EQ(samples(wav(whole_numbers, 1, 8, bytes({96, 0}), before)), (std::vector{0.5F, 0.0F, 0.0F, -0.25F, -1.0F}));
  expect_message(wav(whole_numbers, 2, 16, little(4, {0}), "slnt" + little(4, {4, 250'000'000})), "silent samples");
}

TEST_F(Sounds, TheStreamsOfAChainedOggFollowOneAnother) {
  const std::string first = compressed(vorbis);
  const std::string chain = first + compressed(vorbis, std::vector<float>(5000));
  EXPECT_EQ(messages(load(chain)), "");
  EXPECT_EQ(load(chain)->frame_count(), 45'000U);
  EXPECT_EQ(host.describe({.source = "/horn.wav"})->integer("frames"), 45'000);
  expect_message(first + compressed(vorbis, tone(), 2), "other channels or another rate; only 40000 frames are kept");
  const wayside::testing::ExcusedLeaks of_libsndfile;  // It leaks the start of a Vorbis stream that it refuses.
  expect_message(first + first.substr(0, 100), "the next stream is damaged or cut off; only 40000");
}

TEST_F(Sounds, SurroundOggComesInTheOrderOfWav) {
  // Vorbis has left, centre, right, rear left, rear right, low. WAV has left, right, centre, low, rear left, rear
  // right.
  const wayside::testing::ExcusedLeaks of_the_encoder;  // libvorbisenc leaks as it sets up six channels.
  constexpr std::array<std::size_t, 6> place_in_wav{0, 2, 1, 4, 5, 3};
  for (std::size_t loud = 0; loud < 6; ++loud) {
    std::vector<float> source(60'000);
    for (std::size_t i = loud; i < source.size(); i += 6) source[i] = std::sin(static_cast<float>(i) / 600) / 2;
    const std::vector<float> got = samples(compressed(vorbis, source, 6, 48000));
    EXPECT_EQ(static_cast<std::size_t>(std::max_element(got.begin(), got.end()) - got.begin()) % 6, place_in_wav[loud]);
  }
}

TEST_F(Sounds, EachThreadIsToldOfItsOwnFile) {
  host.write("/0.wav", wav(whole_numbers, 0, 16, "abcd"));
  host.write("/1.wav", wav(whole_numbers, 1, 16, "abcd"));
  std::vector<std::jthread> threads;
  for (const char* name : {"/0.wav", "/1.wav"}) {
    const auto said = [this, name] { return messages(host.load<Sound>({.source = name}, {.cache = false})); };
    threads.emplace_back([said, alone = said()] {
      for (int i = 0; i < 200; ++i) ASSERT_EQ(said(), alone);
    });
  }
}

TEST_F(Sounds, DamageIsSurvived) {
  const std::string file = wav(whole_numbers, 2, 16, "abcdefgh");
  for (std::size_t size = 0; size < file.size(); ++size) EXPECT_NE(messages(load(file.substr(0, size))), "") << size;
  for (const std::string& damaged : with_each_byte_damaged(file)) {
    const auto sound = load(damaged);
    EXPECT_TRUE(sound || messages(sound).find("horn.wav") != std::string::npos) << messages(sound);
  }
}

}  // namespace
}  // namespace wayside::testing
