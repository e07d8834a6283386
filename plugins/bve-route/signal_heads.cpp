#include "signal_heads.hpp"

#include <numbers>

#include <wayside/sdk/bve/signal_head.hpp>
#include <wayside/texture.hpp>

#include "stock.hpp"

namespace bve_route {

namespace {

using sdk::bve::animated_head;
using sdk::bve::Looks;

/// The pictures beside an object that have its name and a number, by that number.
std::map<std::uint32_t, std::string> aspect_pictures(v1::IHost& host, std::string_view object) {
  const std::string folder(folder_of(object));
  const std::string_view stem = file_name(object).substr(0, file_name(object).rfind('.'));
  std::map<std::uint32_t, std::string> pictures;
  const auto listing = host.list(folder);
  if (!listing) return pictures;
  for (const ListedName& entry : listing->entries()) {
    if (entry.is_folder || !sdk::starts_ignoring_case(entry.name, stem)) continue;
    const std::string_view rest = sdk::trim(entry.name.substr(stem.size()));
    const std::string_view number = rest.substr(0, rest.find_first_not_of("0123456789"));
    if (number.empty() || number.size() > 9) continue;
    for (const std::string_view extension : {".bmp", ".dds", ".png", ".gif", ".jpg", ".jpeg", ".tif", ".tiff"}) {
      if (!sdk::equals_ignoring_case(rest.substr(number.size()), extension)) continue;
      pictures.emplace(static_cast<std::uint32_t>(*sdk::parse_integer(number)), folder + std::string(entry.name));
    }
  }
  return pictures;
}

Looks textured_looks(v1::IHost& host, Catalog& catalog, Model model, bool glow) {
  Looks looks;
  const auto object = catalog.load(model);
  if (!object) return looks;
  Request request{.kind = "texture", .hints = true};
  if (glow) request = {.kind = "texture", .parameters = {{"signal_glow", true}}, .plugin = "bve-route"};
  std::vector<Material> materials = object->materials();
  for (const auto& [aspect, path] : aspect_pictures(host, catalog[model].source())) {
    request.source = path;
    if (!glow) request.parameters = catalog.color_key(path, 0, 0, 0);
    const auto texture = host.register_content(request);
    if (!texture) continue;
    for (Material& material : materials) {
      material.texture = *texture;
      material.night_texture = {};
      material.blend = glow ? Blend::additive : Blend::normal;
      if (glow) material.glow = {200, 4};
    }
    looks[aspect] = *with_materials(host, *object, materials);
  }
  return looks;
}

/// From 0 to 1. Inverting a colour and then turning its hue half round moves every channel by the same amount.
Vec3f added_light(const Pixel8& pixel) {
  const auto [low, high] = std::minmax({pixel[0], pixel[1], pixel[2]});
  if (high == 0) return {};
  const int shift = 255 - high - low;
  const auto channel = [&](std::size_t i) {
    const float value = static_cast<float>(pixel[i] + shift) / 255;
    return value * value;
  };
  return {channel(0), channel(1), channel(2)};
}

}  // namespace

Content lamp_head(Store& store, std::span<const std::uint32_t> aspects) {
  Looks looks;
  for (const std::uint32_t aspect : aspects) looks[aspect] = stock::lamps(store, aspects, aspect);
  return animated_head(store, {&looks, 1});
}

Content repeating_head(Store& store) {
  const Looks looks{{0, stock::lamp_row(store, 0)},
                    {1, stock::lamp_row(store, std::numbers::pi / 4)},
                    {4, stock::lamp_row(store, std::numbers::pi / 2)}};
  return animated_head(store, {&looks, 1});
}

Model textured_head(v1::IHost& host, Problems& problems, Catalog& catalog, const SignalFiles& files) {
  const std::string source(catalog[files.head].source());
  const std::array looks{textured_looks(host, catalog, files.head, false),
                         files.glow ? textured_looks(host, catalog, *files.glow, true) : Looks()};
  if (!looks.front().empty()) return catalog.add(animated_head(host, looks, source), source);
  if (catalog.load(files.head)) {
    problems.error(files.place, "Signal: no picture is named after " + sdk::quote(file_name(source)) +
                                    " and an aspect's number, so the signal never changes");
  }
  return files.head;
}

Result<Content> load_glow(v1::IHost& host, const Request& request) {
  const auto picture = host.load<Texture>({.source = request.source, .input = request.input});
  if (!picture) return picture.error();
  const std::vector<Pixel8> pixels = picture->to_pixels8();
  std::vector<Vec3f> light(pixels.size());
  std::transform(pixels.begin(), pixels.end(), light.begin(), added_light);

  const std::size_t width = picture->width();
  const std::size_t height = picture->height();
  TextureBuilder<> glow(host, picture->width(), picture->height());
  const auto byte = [](float value) { return static_cast<std::uint8_t>(std::lround(value * 255)); };
  for (std::size_t y = 0; y < height; ++y) {
    host.check_cancelled().value();
    for (std::size_t x = 0; x < width; ++x) {
      const auto at = [&](std::size_t column, std::size_t row) {
        return column < width && row < height ? light[row * width + column] : Vec3f();
      };
      const Vec3f soft = (at(x, y) * 4 + at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1)) / 8;
      glow.pixels()[y * width + x] = {byte(soft.x), byte(soft.y), byte(soft.z), 255};
    }
  }
  return glow.seal();
}

}  // namespace bve_route
