#include <wayside/plugin.hpp>

#include "dataset.hpp"

namespace wayside::elevation {

class Elevation final : public v1::IPlugin {
  Result<void> probe(v1::IHost& host, const Request& request) override {
    if (const auto format = recognize(host, request); !format) return format.error();
    return {};
  }

  Result<Content> load(v1::IHost& host, const Request& request) override {
    const Format format = *recognize(host, request);
    return read_dataset(host, Staging(host, request, format), format, request.parameters);
  }
};

}  // namespace wayside::elevation

WAYSIDE_PLUGIN(wayside::elevation::Elevation)
