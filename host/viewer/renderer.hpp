// One renderer for the window and for files: a subject and a camera go in, and a picture comes out.
#pragma once

#include "backdrop.hpp"
#include "camera.hpp"
#include "canvas.hpp"
#include "overlay.hpp"
#include "painter.hpp"
#include "train_actors.hpp"

namespace wayside::viewer {

struct Display {
  std::optional<double> viewing_distance;  ///< In metres. If unset, 600 on a railway and otherwise endless.
  std::optional<double> clock;             ///< Seconds since midnight. If unset, when the subject's animations begin.
  bool night = false;
  bool wireframe = false;
  bool blocks = false;
  bool overlay = false;
};

/// Of the last picture.
struct Statistics {
  std::size_t drawn_blocks = 0;
  std::size_t live_blocks = 0;  ///< Those that have buffers.
  std::size_t triangles = 0;
  std::size_t loading_textures = 0;
  std::size_t bytes = 0;  ///< Of buffers and textures, and of the objects that they are made from.
};

/// It needs a current OpenGL context for all its life.
class Renderer {
 public:
  Renderer(Host& host, Subject subject, Reporter report);

  /// Draws into the canvas. `keys` goes at the bottom of the overlay. Throws Failure.
  void draw(const Camera& camera, const Display& display, Size size, Patience patience, std::string_view keys = {});

  /// Objects to draw with the subject from now on, placed in the world. One that was there before keeps its buffers.
  void set_props(std::span<const Piece> props) { stage_.set_props(props); }

  [[nodiscard]] Canvas& canvas() { return canvas_; }
  [[nodiscard]] const Subject& subject() const { return subject_; }
  [[nodiscard]] const Scene& scene() const { return stage_.stream().scene(); }
  [[nodiscard]] Statistics statistics() const;
  [[nodiscard]] double viewing_distance(const Display& display) const;

 private:
  [[nodiscard]] Frame make_frame(const Camera& camera, const Display& display, Size size) const;
  void paint_cab(const Camera& camera, const Display& display, Frame frame);
  [[nodiscard]] std::string status(const Camera& camera, const Display& display) const;

  Subject subject_;
  Stage stage_;
  Canvas canvas_;
  Backdrop backdrop_;
  Painter painter_;
  Overlay overlay_;
  std::optional<TrainActors> train_;
  DrawList cab_;
  Passes passes_;
  Passes cab_passes_;
  std::size_t drawn_blocks_ = 0;
};

}  // namespace wayside::viewer
