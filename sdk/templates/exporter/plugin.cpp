// An exporter: it turns content into the bytes of a file. The host does the writing.
#include <wayside/plugin.hpp>
#include <wayside/texture.hpp>

using namespace wayside;

class MyPlugin final : public v1::IPlugin {
  Result<Bytes> encode(v1::IHost& host, const Request& request) override {
    const Texture texture(request.input);
    std::string file = "P7\nWIDTH " + std::to_string(texture.width()) + "\nHEIGHT " + std::to_string(texture.height()) +
                       "\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n";
    for (const Pixel8& pixel : texture.to_pixels8()) file.append(pixel.begin(), pixel.end());
    return make_bytes(host, file);
  }
};

WAYSIDE_PLUGIN(MyPlugin)
