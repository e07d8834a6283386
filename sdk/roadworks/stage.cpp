#include <wayside/parallel.hpp>
#include <wayside/sdk/roadworks/stage.hpp>

namespace wayside::roadworks {

void run_stage(v1::IHost& host, const Stage& stage, std::size_t count, const std::function<void(std::size_t)>& work) {
  std::mutex reporting;
  double begun = 0;
  parallel_for(host, count, [&](std::size_t piece) {
    {
      const std::scoped_lock lock(reporting);
      host.progress(stage.from + (stage.to - stage.from) * begun++ / static_cast<double>(count), stage.name).value();
    }
    work(piece);
  });
}

}  // namespace wayside::roadworks
