// A colour key belongs to a use of an image. The image is loaded without it, so that all its uses share one decoding.
#include <wayside/plugin.hpp>

#include "keying.hpp"

namespace color_key {
namespace {

using wayside::Request;
using wayside::Result;

Request without_key(Request request) {
  request.parameters.erase("color_key").erase("color_key_match");
  return request;
}

Result<Rgb> key_of(const Request& request) {
  const std::vector<double> values = request.parameters.numbers("color_key").values;
  if (values.size() != 3 || !std::all_of(values.begin(), values.end(), [](double c) { return c >= 0 && c <= 255; })) {
    return wayside::Error{wayside::Status::invalid, "color_key must be red, green and blue, each from 0 to 255"};
  }
  const auto channel = [&](std::size_t i) { return static_cast<std::uint8_t>(std::lround(values[i])); };
  return Rgb{channel(0), channel(1), channel(2)};
}

class ColorKeyPlugin final : public wayside::v1::IPlugin {
  Result<void> probe(IHost& host, const Request& request) override {
    if (!request.parameters.contains("color_key")) return wayside::declined("no color_key is given");
    return host.probe_next(without_key(request));
  }

  Result<wayside::Content> load(IHost& host, const Request& request) override {
    const Rgb key = *key_of(request);
    const auto texture = *host.load_next<wayside::Texture>(without_key(request));
    const bool nearest = request.parameters.text("color_key_match") == "nearest";
    return apply_key(host, texture, nearest ? nearest_entry(texture.palette(), key) : key);
  }
};

}  // namespace
}  // namespace color_key

WAYSIDE_PLUGIN(color_key::ColorKeyPlugin)
