// What the viewer shows: any content, brought into one form.
#pragma once

#include <wayside/heightfield.hpp>
#include <wayside/railway.hpp>
#include <wayside/stream.hpp>

#include "train.hpp"

namespace wayside::viewer {

/// Gets each problem that the viewer goes on from.
using Reporter = std::function<void(const Diagnostic&)>;

/// An object, placed in the world.
struct Piece {
  Object object;
  Transform transform;
};

struct Subject {
  std::string kind;  ///< Of the content that was loaded.
  Scenery scenery;
  std::optional<Railway> railway;
  std::shared_ptr<const Train> train;  ///< The one that the camera rides, if any. It needs a railway.
  double start_clock = 0;              ///< The time of day at which animations begin, in seconds.
  std::optional<Heightfield> terrain;
  Content content;                                  ///< What was loaded, if it has a terrain.
  Texts files;                                      ///< Those that its objects were made from or name.
  std::uint64_t most_vertices = Limits().vertices;  ///< Within the viewing distance.
  std::stop_token cancel;                           ///< Of the load. Drawing a large subject stops for it too.
};

/// Throws Failure once a stop has been asked for.
inline void check_cancelled(const std::stop_token& cancel) {
  if (cancel.stop_requested()) throw Failure({Status::cancelled, "cancelled"});
}

/// Loads all that `content` refers to, but for what is streamed. A texture is put on a card. Throws Failure, also for
/// content that has nothing to draw. `name` is for messages.
Subject make_subject(Host& host, const Content& content, const std::string& name, const Reporter& report,
                     const CallOptions& options = {});

}  // namespace wayside::viewer
