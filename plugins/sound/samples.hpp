// What the decoders give. Each function throws wayside::Failure with the cause.
#pragma once

#include <wayside/ihost.hpp>

namespace sound {

struct Samples {
  std::uint32_t channels = 0;
  std::uint32_t rate = 0;
  std::uint32_t source_bits = 0;
  std::vector<float> values;  ///< Interleaved.

  [[nodiscard]] std::uint64_t frames() const { return channels == 0 ? 0 : values.size() / channels; }

  /// Memory grows with what is really there, whatever a header claims.
  void append(wayside::v1::IHost& host, std::span<const float> more) {
    host.check_cancelled().value();
    host.check_limit(wayside::Limit::samples, values.size() + more.size(), "samples").value();
    values.insert(values.end(), more.begin(), more.end());
  }

  /// Says that no more frames could be read, and fails if there are none.
  void report_loss(wayside::v1::IHost& host, const std::string& cause, std::size_t offset) const {
    const auto at = wayside::Location::at_byte(offset);
    if (values.empty()) throw wayside::Failure(wayside::failed(cause + " before its first frame", at));
    host.error(cause + "; only " + std::to_string(frames()) + " frames are kept", at);
  }
};

/// One stream of a file.
struct Part {
  std::string_view bytes;
  std::size_t offset = 0;  ///< Where it starts in the file.
};

}  // namespace sound
