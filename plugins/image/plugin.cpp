// Picks a decoder by a file's first bytes, whatever its name says.
#include <wayside/plugin.hpp>

#include "formats.hpp"

namespace image {
namespace {

using wayside::Request;
using wayside::Result;

struct Decoder {
  Facts (*describe)(Source&);
  Texture (*decode)(Source&);
};

Result<Decoder> choose_decoder(Source& source) {
  const ByteSpan head = source.up_to(0, head_bytes);
  const std::string_view text = as_text(head);
  if (is_bmp(head)) return Decoder{describe_bmp, decode_bmp};
  if (text.starts_with("\x89PNG")) return Decoder{describe_png, decode_png};
  if (text.starts_with("\xFF\xD8\xFF")) return Decoder{describe_jpeg, decode_jpeg};
  if (text.starts_with("GIF87a") || text.starts_with("GIF89a")) return Decoder{describe_gif, decode_gif};
  if (text.starts_with("DDS |")) return Decoder{describe_dds, decode_dds};
  if (is_tiff(head)) return Decoder{describe_tiff, decode_tiff};
  if (is_tga(head)) return Decoder{describe_tga, decode_tga};
  return wayside::declined(head.empty()
                               ? "the file is empty"
                               : "its first bytes are not those of a BMP, PNG, JPEG, GIF, TGA, DDS or TIFF image");
}

class ImagePlugin final : public wayside::v2::IPlugin {
  Result<void> probe(IHost& host, const Request& request) override {
    Source source(host, request.source, Source::Reading::headers);
    if (const auto decoder = choose_decoder(source); !decoder) return decoder.error();
    if (request.guessing && is_tiff(source.up_to(0, head_bytes)) && !is_color_tiff(source)) {
      return wayside::declined("a TIFF with no colours may hold heights; name the kind 'texture' to load it as one");
    }
    return {};
  }

  Result<wayside::Parameters> describe(IHost& host, const Request& request) override {
    Source source(host, request.source, Source::Reading::headers);
    const Facts facts = choose_decoder(source)->describe(source);
    return wayside::Parameters{{"frames", facts.frames}, {"height", facts.height}, {"width", facts.width}};
  }

  Result<wayside::Content> load(IHost& host, const Request& request) override {
    Source source(host, request.source, Source::Reading::whole);
    const Decoder decoder = *choose_decoder(source);
    const Texture texture = decoder.decode(source);
    return decoder.decode == decode_dds && request.parameters.boolean("keep_dxt") ? with_dxt(source, texture) : texture;
  }

  Result<wayside::Bytes> encode(IHost& host, const Request& request) override {
    const auto frame = static_cast<std::size_t>(request.parameters.integer("frame"));
    return encode_png(host, *wayside::make_still(host, Texture(request.input), frame));
  }
};

}  // namespace
}  // namespace image

WAYSIDE_PLUGIN(image::ImagePlugin)
