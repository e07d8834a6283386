#include "scene/jobs.hpp"

#include "scene/batching.hpp"

namespace wayside::streaming {

struct Jobs::Shared : std::enable_shared_from_this<Shared> {
  std::mutex mutex;
  std::condition_variable_any changed;
  std::size_t running = 0;
  bool closed = false;
  std::atomic<std::uint64_t> room{0};
  std::atomic<std::uint64_t> excess{0};

  void run(const Work& work, Job& job) {
    {
      const std::scoped_lock lock(mutex);
      if (closed) return;
      ++running;
    }
    job.product = work(job.stop.get_token());
    weigh(job);
    const std::scoped_lock lock(mutex);
    job.done = true;
    --running;
    changed.notify_all();
  }

  void weigh(Job& job) {
    const StreamMesh& mesh = job.product.mesh;
    std::uint64_t bytes = job.product.texture.data.size() + mesh_bytes(mesh.vertices.size(), mesh.triangles.size());
    for (const StreamBatch& batch : mesh.batches) bytes += sizeof batch + batch.runs.size() * sizeof(StreamRun);
    const std::uint64_t planned = std::exchange(job.bytes, bytes);
    if (bytes <= planned) return;
    const std::uint64_t more = bytes - planned;
    job.fitted = (excess += more) <= room;
    job.excess = {nullptr, [self = shared_from_this(), more](void*) { self->excess -= more; }};
    if (job.fitted) return;
    job.product = {};
    job.excess.reset();
  }
};

Jobs::Jobs(Executor& executor) : executor_(executor), shared_(std::make_shared<Shared>()) {}

Jobs::~Jobs() {
  std::unique_lock lock(shared_->mutex);
  shared_->closed = true;
  shared_->changed.wait(lock, [&] { return shared_->running == 0; });
}

std::shared_ptr<Job> Jobs::start(Work work, std::uint64_t planned_bytes, double priority) {
  auto job = std::make_shared<Job>();
  job->bytes = planned_bytes;
  executor_.submit([shared = shared_, work = std::move(work), job] { shared->run(work, *job); }, priority,
                   job->stop.get_token());
  return job;
}

void Jobs::set_room(std::uint64_t bytes) { shared_->room = bytes; }

void Jobs::discard(std::vector<std::shared_ptr<Job>>& jobs) {
  if (jobs.empty()) return;
  executor_.submit([doomed = std::exchange(jobs, {})]() mutable { doomed.clear(); }, 1, {});
}

void Jobs::wait(const std::function<bool()>& enough, const std::stop_token& cancel) {
  std::unique_lock lock(shared_->mutex);
  shared_->changed.wait(lock, cancel, enough);
}

}  // namespace wayside::streaming
