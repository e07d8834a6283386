#include <mutex>

#include "embed/c/animator.hpp"
#include "embed/c/request.hpp"
#include "embed/c/scene.hpp"
#include "embed/c/stream_changes.hpp"
#include "platform/message.hpp"

using namespace wayside;
using namespace wayside::c_api;

struct wayside_stream : Handle {
  static constexpr const char* name = "stream";
  std::shared_ptr<Host> host;  ///< It must outlive the stream.
  Stream stream;
  std::map<ObjectId, const Rig*> rigs{};  ///< Of the animated objects that have entered.
  std::mutex mutex{};
};

namespace {

StreamSettings read_stream_settings(const wayside_content* record) {
  Settings given(record);
  StreamSettings settings{.scene = take_scene_settings(given)};
  given.take("budget_bytes", settings.budget_bytes);
  given.take("bytes_per_update", settings.bytes_per_update);
  given.take("margin", settings.margin);
  given.take("terrain_detail", settings.terrain_detail);
  given.take("largest_texture", settings.largest_texture);
  given.take("pass_dxt", settings.pass_dxt);
  given.take("premultiply", settings.premultiply);
  given.check_none_is_left();
  return settings;
}

}  // namespace

wayside_result wayside_stream_create(wayside_host* host, const wayside_content* content,
                                     const wayside_content* settings, const wayside_call_options* options,
                                     wayside_stream** stream) {
  return answer([&] {
    auto& made = output(stream, "stream");
    const RequestOptions call(options);
    const StreamSettings taken = read_stream_settings(settings);
    Host& self = *use(host).host;
    const Scenery scenery = *call.finish(Scenery::load(self, required_content(content, "content"), call.options()));
    made = make_handle<wayside_stream>(host->host, Stream(self, scenery, taken)).release();
    return scenery.instances();
  });
}

wayside_result wayside_stream_update(wayside_stream* stream, const double* position, const double* eye) {
  return answer([&] {
    const std::scoped_lock lock(use(stream).mutex);
    const Vec3d center = read_point(position, "position");
    const StreamChanges& changes = stream->stream.update(center, eye != nullptr ? read_point(eye, "eye") : center);
    for (const StreamBlock* block : changes.entered) {
      for (const StreamPart& part : block->parts) {
        if (part.rig != nullptr) stream->rigs[part.object] = part.rig;
      }
    }
    return seal_changes(changes, stream->stream.statistics());
  });
}

wayside_result wayside_stream_wait(wayside_stream* stream, wayside_cancellation* cancellation) {
  return answer([&] {
    const std::scoped_lock lock(use(stream).mutex);
    stream->stream.wait(token_of(cancellation));
  });
}

wayside_result wayside_stream_set_viewing_distance(wayside_stream* stream, double metres) {
  return answer([&] {
    const std::scoped_lock lock(use(stream).mutex);
    stream->stream.set_viewing_distance(metres);
  });
}

wayside_result wayside_stream_pin(wayside_stream* stream, const wayside_content* content, uint32_t* id) {
  return answer([&] {
    std::uint32_t& pinned = output(id, "id");
    const std::scoped_lock lock(use(stream).mutex);
    pinned = stream->stream.pin(required_content(content, "content"));
  });
}

wayside_result wayside_stream_unpin(wayside_stream* stream, uint32_t id) {
  return answer([&] {
    const std::scoped_lock lock(use(stream).mutex);
    stream->stream.unpin(id);
  });
}

wayside_result wayside_stream_animate(wayside_stream* stream, uint32_t object, uint64_t seed,
                                      wayside_animator** animator) {
  return answer([&] {
    auto& made = output(animator, "animator");
    const std::scoped_lock lock(use(stream).mutex);
    const auto found = stream->rigs.find(object);
    if (found == stream->rigs.end()) {
      reject_argument(host::concat("object ", object, " is no animated part of a block that has entered"));
    }
    return make_animator(*found->second, 1, seed, made);
  });
}
