// Textures, decoded on the host's executor and kept on the graphics card for as long as something uses them.
#pragma once

#include <deque>
#include <map>

#include <wayside/host.hpp>
#include <wayside/texture.hpp>

#include "cli/background.hpp"
#include "gl.hpp"
#include "subject.hpp"

namespace wayside::viewer {

enum class Coverage { solid, cut_out, translucent };

/// Colours are multiplied by alpha, so that filtering and mipmaps take nothing from a clear texel.
struct GpuTexture {
  bool loading = true;
  std::vector<gl::Texture> frames;  ///< None if it could not be loaded.
  std::vector<double> frame_ends;   ///< In seconds. Empty for a still picture.
  std::uint32_t plays = 0;
  Coverage coverage = Coverage::solid;
  double aspect = 1;  ///< Width over height.
  std::size_t bytes = 0;

  /// The frame that shows `seconds` after the start. There must be frames.
  [[nodiscard]] GLuint frame_at(double seconds) const;
};

using SharedTexture = std::shared_ptr<const GpuTexture>;

/// Only the thread that has the OpenGL context may call it.
class TextureStore {
 public:
  TextureStore(Host& host, Reporter report);
  ~TextureStore() { stop_.request_stop(); }

  /// Returns at once, with a texture that may still be loading. Null for an empty reference.
  SharedTexture request(const Reference& reference, bool ignore_alpha = false);
  /// Uploads what has been decoded, for a few milliseconds at most.
  void upload_some();
  /// Waits until nothing is loading.
  void upload_all();

  [[nodiscard]] std::size_t loading() const { return loading_; }
  /// On the graphics card.
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Job {
    std::weak_ptr<GpuTexture> target;  // The decoder never locks it: a texture must end on the context's thread.
    Reference reference;
    bool ignore_alpha = false;
    std::vector<Diagnostic> problems;
    std::vector<std::vector<Pixel8>> frames;
    std::vector<float> durations;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t plays = 0;
    Coverage coverage = Coverage::solid;
  };

  void start_decoding();
  void decode(Job& job) const;
  bool upload_one(bool wait);

  Host& host_;
  Reporter report_;
  std::uint32_t largest_side_;
  std::map<std::pair<std::string, bool>, std::weak_ptr<GpuTexture>> known_;
  std::size_t loading_ = 0;

  std::stop_source stop_;
  std::deque<Job> waiting_;
  std::deque<cli::Background<Job>> decoding_;
};

}  // namespace wayside::viewer
