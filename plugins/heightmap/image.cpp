// Heights from any image that a plugin loads. A channel's own value is the raw height, and clear pixels are no-data.
#include <wayside/texture.hpp>

#include "formats.hpp"

namespace wayside::heightmap {

namespace {

/// How far the channels of a grey pixel may differ, as a share of opaque white. Lossy formats tint greys this much.
constexpr double tint = 8.0 / 255;

template <class Channel>
Result<Heightfield> read_pixels(v1::IHost& host, const Texture& image, const Request& request) {
  constexpr double white = std::is_integral_v<Channel> ? std::numeric_limits<Channel>::max() : 1;
  const std::string_view name = request.parameters.text("channel");
  const bool grey = name == "grey";
  const std::size_t channel = name == "red" ? 0 : name == "blue" ? 2 : 1;
  const auto pixels = image.pixels<Channel>();
  const std::uint32_t width = image.width();

  const auto read_row = [&](std::uint32_t column, std::uint32_t row, std::span<double> raw) {
    for (double& sample : raw) {
      const Pixel<Channel>& pixel = pixels[std::size_t{row} * width + column];
      const auto [least, most] = std::minmax({pixel[0], pixel[1], pixel[2]});
      if (grey && pixel[3] != 0 && most - least > tint * white) {
        throw Failure(failed("the pixel at column " + std::to_string(column) + ", row " + std::to_string(row) +
                             " is not grey; to take heights from a coloured image, give channel=red, green or blue"));
      }
      sample = pixel[3] != 0 ? static_cast<double>(pixel[channel]) : double{Heightfield::no_data};
      ++column;
    }
  };
  return read_samples(host, request, {width, image.height(), sizeof(Channel) == 2, read_row},
                      find_legend(host, request.source));
}

}  // namespace

Request as_texture(const Request& request) {
  return {.source = request.source, .kind = std::string(Texture::type_name), .input = request.input};
}

Result<Heightfield> load_image(v1::IHost& host, const Request& request) {
  const Texture image = *host.load<Texture>(as_texture(request));
  if (!image.pixels<std::uint16_t>().empty()) return read_pixels<std::uint16_t>(host, image, request);
  if (!image.pixels<float>().empty()) return read_pixels<float>(host, image, request);
  return read_pixels<std::uint8_t>(host, image, request);
}

}  // namespace wayside::heightmap
