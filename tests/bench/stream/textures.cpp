// Decoding the corpus's textures: with colour keys against without, against the decoding libraries called directly,
// and on two threads against one. Nothing is cached, and each picture is let go at once, as after an upload.
#include <atomic>
#include <cstdio>
#include <fstream>
#include <latch>
#include <sstream>

#include <jpeglib.h>
#include <png.h>
#include <stb_image.h>

#include <wayside/host.hpp>
#include <wayside/texture.hpp>

#include "bench/ratio.hpp"
#include "support/paths.hpp"

namespace {

using wayside::Request;
using wayside::bench::keep;
using Requests = std::vector<Request>;
using ByteSpan = std::span<std::uint8_t>;

/// A request for each row of a table, whose first column is a path. With `keyed`, its second is a colour key.
Requests listed(const std::string& name, bool keyed) {
  const std::string folder = wayside::testing::corpus_folder() + "/bve/";
  std::ifstream table(folder + "expected/" + name);
  Requests requests;
  std::string row;
  std::getline(table, row);
  while (std::getline(table, row)) {
    std::istringstream cells(row);
    std::string path;
    std::string key;
    std::getline(std::getline(cells, path, '\t'), key, '\t');
    requests.push_back({.source = folder + path});
    if (keyed) requests.back().parameters = *wayside::parse_parameter("color_key", "[" + key + "]");
  }
  return requests;
}

auto room_for(std::size_t bytes) { return std::make_unique_for_overwrite<std::uint8_t[]>(bytes); }

/// libpng's plain interface, since its simplified one corrects gamma. An error ends the program.
void decode_png(ByteSpan file) {
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, [](png_structp, const char*) {});
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &file, [](png_structp from, png_bytep into, std::size_t size) {
    ByteSpan& rest = *static_cast<ByteSpan*>(png_get_io_ptr(from));
    if (size > rest.size()) png_error(from, "cut off");
    std::copy_n(rest.data(), size, into);
    rest = rest.subspan(size);
  });
  png_read_info(png, info);
  png_set_expand(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
  const auto passes = static_cast<std::size_t>(png_set_interlace_handling(png));
  png_read_update_info(png, info);
  const std::size_t height = png_get_image_height(png, info);
  const std::size_t stride = png_get_rowbytes(png, info);
  const auto pixels = room_for(stride * height);
  for (std::size_t row = 0; row < height * passes; ++row) png_read_row(png, &pixels[row % height * stride], nullptr);
  png_destroy_read_struct(&png, &info, nullptr);
}

void decode_jpeg(ByteSpan file) {
  jpeg_error_mgr errors{};
  jpeg_decompress_struct state{};
  state.err = jpeg_std_error(&errors);
  jpeg_create_decompress(&state);
  jpeg_mem_src(&state, file.data(), file.size());
  jpeg_read_header(&state, TRUE);
  state.out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress(&state);
  const std::size_t stride = std::size_t{4} * state.output_width;
  const auto pixels = room_for(stride * state.output_height);
  while (state.output_scanline < state.output_height) {
    JSAMPROW row = &pixels[state.output_scanline * stride];
    jpeg_read_scanlines(&state, &row, 1);
  }
  jpeg_destroy_decompress(&state);
}

/// False for a file that stb cannot read, such as a run-length BMP.
bool decode_directly(const Request& request) {
  std::ifstream stream(request.source, std::ios::binary | std::ios::ate);
  if (!stream) throw std::runtime_error("cannot open " + request.source);
  const std::streamsize size = stream.tellg();
  const auto memory = room_for(static_cast<std::size_t>(size));
  const ByteSpan file(memory.get(), static_cast<std::size_t>(size));
  stream.seekg(0).read(reinterpret_cast<char*>(file.data()), size);
  if (file[0] == 0x89) {
    decode_png(file);
  } else if (file[0] == 0xFF) {
    decode_jpeg(file);
  } else {
    int width = 0;
    int height = 0;
    stbi_uc* pixels = stbi_load_from_memory(file.data(), static_cast<int>(size), &width, &height, nullptr, 4);
    const bool decoded = pixels != nullptr;
    stbi_image_free(pixels);
    return decoded;
  }
  return true;
}

void load_all(wayside::Host& host, const Requests& requests) {
  for (const Request& request : requests) keep(*host.load<wayside::Texture>(request, {.cache = false}));
}

/// Each texture is a piece of work for the host's executor.
void load_on_executor(wayside::Host& host, const Requests& requests) {
  std::latch done(std::ssize(requests));
  std::atomic<bool> failed = false;
  for (const Request& request : requests) {
    const auto work = [&] {
      if (!host.load<wayside::Texture>(request, {.cache = false})) failed = true;
      done.count_down();
    };
    host.executor().submit(work, 0, {});
  }
  done.wait();
  if (failed) throw std::runtime_error("a texture did not load");
}

wayside::HostOptions with_threads(std::uint64_t threads) {
  return {.user_plugins = false, .configuration = wayside::Configuration{.limits = {.threads = threads}}};
}

}  // namespace

int main() try {
  using wayside::bench::compare;
  constexpr int rounds = 10;
  const Requests all = listed("textures.tsv", false);
  if (all.empty()) {
    std::fputs("textures: skipped, as there is no corpus beside this checkout\n", stderr);
    return 0;
  }
  wayside::Host one(with_threads(1));
  wayside::Host two(with_threads(2));

  const Requests keyed = listed("colour_keys.tsv", true);
  const Requests plain = listed("colour_keys.tsv", false);
  compare("keying", rounds, 1, [&] { load_all(one, keyed); }, [&] { load_all(one, plain); });

  // Wayside decodes them all, also those on which the reference gives up.
  std::ptrdiff_t decoded = 0;
  compare(
      "textures", rounds, 1, [&] { load_all(one, all); },
      [&] { decoded = std::count_if(all.begin(), all.end(), decode_directly); });
  std::fprintf(stderr, "  textures: the reference decoded %td of %zu\n", decoded, all.size());

  compare("textures_threads", rounds, 1, [&] { load_on_executor(two, all); }, [&] { load_on_executor(one, all); });
  return 0;
} catch (const std::exception& problem) {
  std::fprintf(stderr, "textures: %s\n", problem.what());
  return 1;
}
