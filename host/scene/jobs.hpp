// A stream's work on the executor. The frame's thread starts it and looks at it without taking a lock of the stream's.
#pragma once

#include <atomic>
#include <condition_variable>

#include <wayside/stream.hpp>

namespace wayside::streaming {

/// What a job makes: a mesh or a texture.
struct Product {
  StreamMesh mesh;
  StreamTexture texture;
  std::vector<Diagnostic> problems;
};

using Work = std::function<Product(const std::stop_token&)>;

/// Until `done`, only the worker may touch `bytes` and `product`.
struct Job {
  std::stop_source stop;
  std::atomic<bool> done{false};
  std::uint64_t bytes = 0;  ///< As planned, and then as made.
  Product product;
  bool fitted = true;            ///< Otherwise it was larger than planned and than the room, and only its size is kept.
  std::shared_ptr<void> excess;  ///< While this lives, its bytes beyond the plan count against the room.
};

class Jobs {
 public:
  explicit Jobs(Executor& executor);
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;
  /// Waits for those that are running. No other will start.
  ~Jobs();

  std::shared_ptr<Job> start(Work work, std::uint64_t planned_bytes, double priority);
  /// The bytes of the budget that are not planned for.
  void set_room(std::uint64_t bytes);
  /// Has the executor free them, which can take milliseconds.
  void discard(std::vector<std::shared_ptr<Job>>& jobs);
  /// Asks `enough` again each time that a job is done.
  void wait(const std::function<bool()>& enough, const std::stop_token& cancel);

 private:
  struct Shared;
  Executor& executor_;
  std::shared_ptr<Shared> shared_;
};

}  // namespace wayside::streaming
