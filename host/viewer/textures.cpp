#include "textures.hpp"

#include <numeric>

namespace wayside::viewer {
namespace {

/// Decoded pictures that may wait for their upload.
constexpr std::size_t most_decoded = 16;

std::uint32_t largest_texture_side() {
  GLint side = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
  return static_cast<std::uint32_t>(side);
}

Coverage premultiply(std::span<Pixel8> pixels, bool ignore_alpha) {
  Coverage coverage = Coverage::solid;
  for (Pixel8& pixel : pixels) {
    if (ignore_alpha) pixel[3] = UINT8_MAX;
    if (pixel[3] == UINT8_MAX) continue;
    coverage = std::max(coverage, pixel[3] == 0 ? Coverage::cut_out : Coverage::translucent);
    for (std::size_t i = 0; i < 3; ++i) pixel[i] = static_cast<std::uint8_t>((pixel[i] * pixel[3] + 127) / UINT8_MAX);
  }
  return coverage;
}

std::vector<Pixel8> halved(const std::vector<Pixel8>& pixels, std::size_t width, std::size_t height) {
  std::vector<Pixel8> half;
  half.reserve((width + 1) / 2 * ((height + 1) / 2));
  for (std::size_t y = 0; y < height; y += 2) {
    const Pixel8* upper = &pixels[y * width];
    const Pixel8* lower = &pixels[std::min(y + 1, height - 1) * width];
    for (std::size_t x = 0; x < width; x += 2) {
      const std::size_t next = std::min(x + 1, width - 1);
      Pixel8& mean = half.emplace_back();
      for (std::size_t i = 0; i < mean.size(); ++i) {
        mean[i] = static_cast<std::uint8_t>((upper[x][i] + upper[next][i] + lower[x][i] + lower[next][i] + 2) / 4);
      }
    }
  }
  return half;
}

}  // namespace

GLuint GpuTexture::frame_at(double seconds) const {
  if (frame_ends.empty() || frame_ends.back() <= 0) return frames.front().name();
  if (plays != 0 && seconds >= frame_ends.back() * plays) return frames.back().name();
  const auto end = std::upper_bound(frame_ends.begin(), frame_ends.end() - 1, std::fmod(seconds, frame_ends.back()));
  return frames[static_cast<std::size_t>(end - frame_ends.begin())].name();
}

TextureStore::TextureStore(Host& host, Reporter report)
    : host_(host), report_(std::move(report)), largest_side_(largest_texture_side()) {}

SharedTexture TextureStore::request(const Reference& reference, bool ignore_alpha) {
  if (!reference) return nullptr;
  // Content made in memory is known by its address, which the subject keeps alive, so as not to hash its pixels.
  const Content wrapped = reference.wrapped();
  std::string name = wrapped ? std::to_string(reinterpret_cast<std::uintptr_t>(wrapped.record())) : digest(reference);
  std::weak_ptr<GpuTexture>& known = known_[{std::move(name), ignore_alpha}];
  if (auto texture = known.lock()) return texture;

  auto texture = std::make_shared<GpuTexture>();
  known = texture;
  ++loading_;
  waiting_.push_back({texture, reference, ignore_alpha});
  start_decoding();
  return texture;
}

void TextureStore::decode(Job& job) const try {
  // The graphics card has the pixels from here on, so the host's cache need not keep them too.
  const Outcome<Texture> texture = host_.resolve<Texture>(job.reference, {.cancel = stop_.get_token(), .cache = false});
  job.problems.assign(texture.diagnostics().begin(), texture.diagnostics().end());
  if (!texture) return job.problems.push_back(texture.error().diagnostic());

  job.durations.assign(texture->durations().begin(), texture->durations().end());
  job.plays = texture->plays();
  for (std::size_t frame = 0; frame < texture->frame_count(); ++frame) {
    std::vector<Pixel8> pixels = texture->to_pixels8(frame);
    job.coverage = std::max(job.coverage, premultiply(pixels, job.ignore_alpha));
    job.width = texture->width();
    job.height = texture->height();
    while (std::max(job.width, job.height) > largest_side_) {
      pixels = halved(pixels, job.width, job.height);
      job.width = (job.width + 1) / 2;
      job.height = (job.height + 1) / 2;
    }
    job.frames.push_back(std::move(pixels));
  }
} catch (const std::bad_alloc&) {
  job.frames.clear();
  job.problems.push_back(
      failed("there is not enough memory to show this texture", {std::string(job.reference.source())}).diagnostic());
}

void TextureStore::start_decoding() {
  for (; !waiting_.empty() && decoding_.size() < most_decoded; waiting_.pop_front()) {
    decoding_.emplace_back(host_, [this, job = std::move(waiting_.front())]() mutable {
      if (!job.target.expired()) decode(job);
      return std::move(job);
    });
  }
}

bool TextureStore::upload_one(bool wait) {
  if (decoding_.empty() || (!wait && !decoding_.front().is_ready())) return false;
  const Job job = decoding_.front().get();
  decoding_.pop_front();
  start_decoding();

  --loading_;
  for (const Diagnostic& problem : job.problems) report_(problem);
  const std::shared_ptr<GpuTexture> texture = job.target.lock();
  if (!texture) return true;
  for (const std::vector<Pixel8>& pixels : job.frames) {
    glBindTexture(GL_TEXTURE_2D, texture->frames.emplace_back().name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<GLsizei>(job.width), static_cast<GLsizei>(job.height), 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    texture->bytes += pixels.size() * sizeof(Pixel8) * 4 / 3;
    texture->aspect = static_cast<double>(job.width) / job.height;
  }
  std::inclusive_scan(job.durations.begin(), job.durations.end(), std::back_inserter(texture->frame_ends),
                      std::plus<>(), 0.0);
  texture->plays = job.plays;
  texture->coverage = job.coverage;
  texture->loading = false;
  return true;
}

void TextureStore::upload_some() {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(4);
  while (upload_one(false) && std::chrono::steady_clock::now() < deadline) {
  }
}

void TextureStore::upload_all() {
  while (loading_ > 0) upload_one(true);
}

std::size_t TextureStore::bytes() const {
  std::size_t total = 0;
  for (const auto& [name, known] : known_) {
    if (const auto texture = known.lock()) total += texture->bytes;
  }
  return total;
}

}  // namespace wayside::viewer
