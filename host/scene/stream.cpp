// Each update takes five steps: learn from the jobs that are done, plan what fits in the budget, drop what the plan
// lacks, advance what it has, and choose the blocks to draw. All of this belongs to the frame's thread.
#include <set>

#include "scene/selection.hpp"

namespace wayside {
namespace streaming {
namespace {

/// More would only wait in the executor's queue, under priorities that go stale.
constexpr std::size_t most_jobs = 64;

StreamSettings checked(const StreamSettings& settings) {
  const auto require = [](bool holds, const char* rule) {
    if (!holds) throw Failure({Status::invalid, std::string("a stream's ") + rule});
  };
  require(settings.margin >= 0, "margin must be 0 or more");
  require(settings.terrain_detail > 0, "terrain_detail must be above 0");
  require(settings.largest_texture > 0, "largest_texture must be above 0");
  return settings;
}

}  // namespace

class Streamer {
 public:
  Streamer(Host& host, const std::shared_ptr<const SceneryData>& scenery, const StreamSettings& settings)
      : settings_(checked(settings)),
        scene_(scenery->instances, settings.scene),
        catalog_(host, scenery, scene_, settings),
        selection_(catalog_, scene_, settings),
        ready_(catalog_.blocks().size()),
        drawn_(ready_.size()),
        unreported_(scenery->problems),
        jobs_(host.executor()) {
    for (auto* list : {&shown_, &last_shown_, &changes_.left, &changes_.entered}) list->reserve(ready_.size());
    adopt_resources();
  }
  Streamer(const Streamer&) = delete;
  Streamer& operator=(const Streamer&) = delete;
  ~Streamer() {
    for (const ResourceId id : working_) resources_[id].job->stop.request_stop();
  }

  const StreamChanges& update(Vec3d position, Vec3d eye) {
    changes_.left.clear();
    changes_.freed.clear();
    changes_.meshes.clear();
    changes_.textures.clear();
    changes_.entered.clear();
    changes_.diagnostics = std::exchange(unreported_, {});
    jobs_.discard(spent_);

    const bool moved = std::exchange(stale_, false) || camera_ != std::pair(position, eye);
    if (!moved && statistics_.pending_meshes + statistics_.pending_textures == 0) return changes_;
    camera_ = {position, eye};
    if (moved) selection_.move(position, eye, planned_needs_);
    learn();
    plan();
    drop();
    advance();
    show();
    return changes_;
  }

  /// For several jobs at once, since an update of a large plan costs more than a small job.
  void wait(const std::stop_token& cancel) {
    if (working_.empty()) return;
    const auto is_done = [&](ResourceId id) { return resources_[id].job->done.load(); };
    const std::ptrdiff_t enough = std::max<std::ptrdiff_t>(std::ssize(working_) / 4, 1);
    jobs_.wait([&] { return std::count_if(working_.begin(), working_.end(), is_done) >= enough; }, cancel);
  }

  ResourceId pin(const Content& content) {
    if (!content.is(Reference::type_name) && !content.is(Object::type_name)) {
      throw Failure({Status::invalid, "only an object, or a reference to a texture, can be pinned"});
    }
    const ResourceId id = content.is(Object::type_name) ? catalog_.mesh_of(Object(content))
                                                        : catalog_.texture_of(Reference(content), false);
    adopt_resources();
    pins_.push_back(id);
    stale_ = true;
    return id;
  }

  void unpin(ResourceId id) {
    const auto found = std::find(pins_.begin(), pins_.end(), id);
    if (found == pins_.end()) throw Failure({Status::not_found, "resource " + std::to_string(id) + " is not pinned"});
    pins_.erase(found);
    unpinned_.push_back(id);
    stale_ = true;
  }

  void set_viewing_distance(double metres) {
    if (metres == scene_.settings().viewing_distance) return;
    scene_.set_viewing_distance(metres);
    stale_ = true;
  }

  [[nodiscard]] std::span<const StreamBlock* const> shown() const { return shown_; }
  [[nodiscard]] const StreamStatistics& statistics() const { return statistics_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }

 private:
  struct Resource {
    std::optional<std::uint64_t> bytes;  // Known once it has been made.
    std::shared_ptr<Job> job;
    bool made = false;  // Its job is done, and has been learnt from.
    bool held = false;  // By the embedder.
    bool failed = false;
    bool planned = false;
  };
  struct Step {
    ResourceId id;
    double distance;
  };

  void adopt_resources() {
    resources_.resize(catalog_.resource_count());
    if (plan_.capacity() >= resources_.size()) return;
    for (auto* steps : {&plan_, &last_plan_}) steps->reserve(resources_.capacity());
    changes_.freed.reserve(resources_.capacity());
  }

  [[nodiscard]] std::uint64_t bytes_of(ResourceId id) const {
    return resources_[id].bytes.value_or(catalog_.recipe(id).bytes);
  }

  /// Takes a resource's job away, done or not.
  void retire(ResourceId id) {
    resources_[id].made = false;
    spent_.push_back(std::move(resources_[id].job));
    std::erase(working_, id);
  }

  void learn() {
    for (std::size_t i = working_.size(); i-- > 0;) {
      Resource& resource = resources_[working_[i]];
      Job& job = *resource.job;
      if (resource.made || !job.done) continue;
      resource.made = true;
      resource.bytes = job.bytes;
      job.excess.reset();
      for (const Diagnostic& problem : job.product.problems) {
        if (reported_.insert(to_string(problem)).second) changes_.diagnostics.push_back(problem);
      }
      if (!job.fitted) retire(working_[i]);
    }
  }

  /// Adds meshes with their textures, or a texture, unless the budget lacks room for all of them.
  bool plan_for(std::span<const ResourceId> ids, double distance) {
    const std::size_t before = plan_.size();
    std::uint64_t bytes = statistics_.bytes;
    const auto add = [&](ResourceId id) {
      if (std::exchange(resources_[id].planned, true)) return;
      plan_.push_back({id, distance});
      bytes += bytes_of(id);
    };
    for (const ResourceId id : ids) add(id);
    for (std::size_t i = before, end = plan_.size(); i < end; ++i) {
      for (const ResourceId texture : catalog_.recipe(plan_[i].id).textures) add(texture);
    }
    if (bytes <= settings_.budget_bytes) {
      statistics_.bytes = bytes;
      return true;
    }
    for (; plan_.size() > before; plan_.pop_back()) resources_[plan_.back().id].planned = false;
    return false;
  }

  /// It ends at the first block that does not fit, so that nothing is shown beyond a gap.
  void plan() {
    std::swap(plan_, last_plan_);
    plan_.clear();
    for (const Step& step : last_plan_) resources_[step.id].planned = false;
    statistics_.bytes = catalog_.fixed_bytes();
    for (const ResourceId& id : pins_) plan_for({&id, 1}, 0);

    const std::span<const Need> needs = selection_.needs();
    planned_needs_ = 0;
    for (const Need& need : needs) {
      if (!plan_for(catalog_.meshes_of(need.block), need.distance)) break;
      ++planned_needs_;
    }
    statistics_.blocks_left_out = 0;
    for (const Need& need : needs.subspan(planned_needs_)) statistics_.blocks_left_out += need.spare ? 0 : 1;
    jobs_.set_room(settings_.budget_bytes - std::min(statistics_.bytes, settings_.budget_bytes));
  }

  void drop() {
    for (const Step& step : last_plan_) {
      Resource& resource = resources_[step.id];
      if (resource.planned) continue;
      if (std::exchange(resource.held, false)) changes_.freed.push_back(step.id);
      if (!resource.job) continue;
      resource.job->stop.request_stop();
      retire(step.id);
    }
    for (const ResourceId id : unpinned_) {
      if (std::find(pins_.begin(), pins_.end(), id) == pins_.end() && catalog_.forget(id)) resources_[id] = {};
    }
    unpinned_.clear();
  }

  void hand_over(ResourceId id) {
    Resource& resource = resources_[id];
    Product& product = resource.job->product;
    product.mesh.id = product.texture.id = id;
    if (catalog_.recipe(id).is_texture) {
      changes_.textures.push_back(&product.texture);
    } else {
      changes_.meshes.push_back(&product.mesh);
    }
    resource.held = true;
    resource.failed = product.mesh.failed;
    retire(id);
  }

  void advance() {
    statistics_.pending_meshes = statistics_.pending_textures = 0;
    std::uint64_t handed = 0;
    for (const Step& step : plan_) {
      if (!resources_[step.id].made || (handed > 0 && handed + bytes_of(step.id) > settings_.bytes_per_update))
        continue;
      handed += bytes_of(step.id);
      hand_over(step.id);
    }
    for (const Step& step : plan_) {
      Resource& resource = resources_[step.id];
      if (resource.held) continue;
      const Recipe& recipe = catalog_.recipe(step.id);
      ++(recipe.is_texture ? statistics_.pending_textures : statistics_.pending_meshes);
      if (resource.job || working_.size() >= most_jobs) continue;
      resource.job = jobs_.start(recipe.work, bytes_of(step.id), -step.distance);
      working_.push_back(step.id);
    }
  }

  void show() {
    const std::span<const Need> planned = selection_.needs().first(planned_needs_);
    statistics_.blocks = 0;
    for (const Need& need : planned) {
      const auto meshes = catalog_.meshes_of(need.block);
      // The parent of a tile that failed is better than a hole.
      const bool terrain = catalog_.blocks()[need.block].terrain;
      const auto usable = [&](ResourceId id) { return resources_[id].held && !(terrain && resources_[id].failed); };
      ready_[need.block] = std::all_of(meshes.begin(), meshes.end(), usable);
      statistics_.blocks += ready_[need.block] ? 1U : 0U;
    }
    std::swap(shown_, last_shown_);
    selection_.show(ready_, shown_);
    for (const Need& need : planned) ready_[need.block] = false;

    list_missing(last_shown_, shown_, changes_.left);
    list_missing(shown_, last_shown_, changes_.entered);
  }

  using Blocks = std::vector<const StreamBlock*>;

  /// Lists those of `some` that `others` lacks.
  void list_missing(const Blocks& some, const Blocks& others, Blocks& missing) {
    for (const StreamBlock* block : others) drawn_[block->id] = true;
    for (const StreamBlock* block : some) {
      if (!drawn_[block->id]) missing.push_back(block);
    }
    for (const StreamBlock* block : others) drawn_[block->id] = false;
  }

  StreamSettings settings_;
  Scene scene_;
  Catalog catalog_;
  Selection selection_;
  std::optional<std::pair<Vec3d, Vec3d>> camera_;
  bool stale_ = false;

  std::vector<Resource> resources_;
  std::vector<ResourceId> pins_;
  std::vector<ResourceId> unpinned_;
  std::vector<Step> plan_;  // The most urgent first.
  std::vector<Step> last_plan_;
  std::size_t planned_needs_ = 0;
  std::vector<ResourceId> working_;          // Those that have a job.
  std::vector<std::shared_ptr<Job>> spent_;  // Kept until the next update, for the changes to point into.

  std::vector<bool> ready_;  // With drawn_: by block, and all false between updates.
  std::vector<bool> drawn_;
  Blocks shown_;
  Blocks last_shown_;
  std::vector<Diagnostic> unreported_;
  std::set<std::string> reported_;
  StreamChanges changes_;
  StreamStatistics statistics_;
  Jobs jobs_;  // Last, so that its work ends before the rest goes.
};

}  // namespace streaming

Stream::Stream(Host& host, const Scenery& scenery, const StreamSettings& settings)
    : streamer_(std::make_unique<streaming::Streamer>(host, scenery.data_, settings)) {}
Stream::Stream(Stream&& other) noexcept = default;
Stream& Stream::operator=(Stream&& other) noexcept = default;
Stream::~Stream() = default;

const StreamChanges& Stream::update(Vec3d position, Vec3d eye) { return streamer_->update(position, eye); }
void Stream::wait(const std::stop_token& cancel) { streamer_->wait(cancel); }
std::span<const StreamBlock* const> Stream::blocks() const { return streamer_->shown(); }
const StreamStatistics& Stream::statistics() const { return streamer_->statistics(); }
const Scene& Stream::scene() const { return streamer_->scene(); }
void Stream::set_viewing_distance(double metres) { streamer_->set_viewing_distance(metres); }
ResourceId Stream::pin(const Content& content) { return streamer_->pin(content); }
void Stream::unpin(ResourceId id) { streamer_->unpin(id); }

}  // namespace wayside
