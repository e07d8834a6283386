// Two passes. The first loads each distinct reference once and counts what it expands to, so content that multiplies
// is refused before anything is allocated for it. The second writes the instances.
#include "dispatch/traversal.hpp"

#include <deque>

#include <wayside/heightfield.hpp>
#include <wayside/object.hpp>

#include "content/hash.hpp"
#include "dispatch/dispatch.hpp"
#include "dispatch/references.hpp"
#include "platform/message.hpp"
#include "registry/later.hpp"
#include "work/parallel.hpp"

namespace wayside::host {

namespace {

struct Node {
  Node(const Content& loaded, std::string_view path) : content(loaded), source(path), placements(loaded) {}

  Content content;
  std::string source;
  Placements placements;
  std::vector<const Node*> targets;     // For each distinct reference. Null for one that is left out.
  std::vector<const Node*> parts;       // Layers, or a model, in the same space.
  std::optional<std::uint32_t> object;  // Its place among the result's references, if it is an object.
  std::uint64_t instances = 0;
  std::uint64_t expansions = 0;  // Placements followed under it, whether or not they lead to an object.
  std::uint32_t height = 0;
};

bool has_scenery_along_track(const Node* node) {
  for (std::size_t i = 0; i < node->placements.size(); ++i) {
    if (node->placements.role(i) == Role::scenery && node->placements.track(i) != TrackRange()) return true;
  }
  return false;
}

class Traversal {
 public:
  explicit Traversal(CallContext& call)
      : call_(call), tree_(call.tree()), builder_(tree_.store(), Instances::type_name) {}

  Result<Content> run(const Content& content) {
    const Node* root = content.is(Reference::type_name) ? follow(Reference(content)) : visit(content, {}, true);
    if (root != nullptr && root->instances > 0) {
      links_ = builder_.allocate<detail::PlacementLink>("placed.link", root->instances);
      tracks_ = builder_.allocate<TrackRange>("placed.track", root->instances);
      transforms_ = builder_.allocate<Transform>("placed.transform", root->instances);
      emit(*root, {}, {}, {});
    }
    return builder_.seal();
  }

 private:
  /// Where the content that is being exported came from, if that is known.
  [[nodiscard]] std::string_view origin() const { return tree_.origin != nullptr ? tree_.origin->source() : ""; }

  /// Goes on without what is broken. What only a limit or the want of memory keeps out is whole, and must not be lost.
  void recover(Error error, std::string_view source) {
    if (error.location.file.empty()) error.location.file = source.empty() ? origin() : source;
    if (error.status == Status::cancelled || error.status == Status::over_limit) throw Failure(error);
    call_.report(error.diagnostic());
  }

  /// Loads a record's references on all threads. Their evidence is taken on later and in order, as if on one.
  std::vector<AnswerPtr> load_ahead(const Placements& placements) {
    constexpr std::size_t references_per_thread = 16;
    std::vector<AnswerPtr> answers(placements.reference_count());
    const std::size_t threads = std::min<std::uint64_t>(tree_.limits().threads, answers.size() / references_per_thread);
    if (threads < 2 || path_.size() > 1 || tree_.options().trace) return answers;
    for_each_index(tree_.engine().executor(), threads, answers.size(), [&](std::size_t i) {
      report_progress(i, answers.size());
      const Reference reference = placements.reference(i);
      if (!reference.wrapped()) answers[i] = dispatch_reference(call_, reference);
      return !tree_.cancelled();
    });
    return answers;
  }

  void report_progress(std::size_t done, std::size_t total) {
    if (!tree_.options().progress) return;
    const std::scoped_lock lock(reporting_);
    reported_ = std::max(reported_, static_cast<double>(done) / static_cast<double>(total));
    tree_.progress(call_.level(), reported_, "objects");
  }

  const Node* follow(const Reference& reference, const AnswerPtr& ready = nullptr) {
    const Hash key = hash_of(reference);
    if (const auto known = followed_.find(key); known != followed_.end()) return known->second;
    Result<Content> content = reference.wrapped();
    if (!*content) content = ready ? call_.absorb(*ready) : resolve(call_, reference);
    if (!content) {
      recover(content.error(), reference.source());
      return followed_[key] = nullptr;
    }
    if (leads_back(*content, reference.source())) return nullptr;
    const Node* node = visit(*content, reference.source(), true);
    return followed_[key] = node;
  }

  bool leads_back(const Content& content, std::string_view source) {
    const std::size_t count = Placements(content).size();
    // Hashing is left until the cheap signs agree.
    const auto first = std::find_if(path_.begin(), path_.end(), [&](const Node* above) {
      return above->placements.size() == count && above->content.type() == content.type() &&
             (above->content == content || hash_of(above->content) == hash_of(content));
    });
    if (first == path_.end()) return false;
    const std::string_view name = source.empty() ? content.type() : file_name(source);
    std::string chain(name);
    for (auto above = first + 1; above != path_.end(); ++above) {
      chain += concat(" -> ", (*above)->source.empty() ? (*above)->content.type() : file_name((*above)->source));
    }
    const std::string& placer = path_.back()->source;
    recover(
        {Status::cycle, concat("the content refers to itself: ", chain, " -> ", name, "; that placement is left out")},
        placer.empty() ? source : placer);
    return true;
  }

  const Node* visit(const Content& content, std::string_view source, bool may_model) {
    Node& node = nodes_.emplace_back(content, source);
    check_depth(path_.size(), node);
    path_.push_back(&node);
    if (content.is(Object::type_name)) {
      node.object = objects_++;
      node.instances = 1;
      builder_.add("placed", *make_reference(tree_.store(), content, source));
    }
    const std::size_t references = node.placements.reference_count();
    const std::vector<AnswerPtr> ready = load_ahead(node.placements);
    for (std::size_t i = 0; i < references; ++i) {
      if (path_.size() == 1) report_progress(i, references);
      node.targets.push_back(follow(node.placements.reference(i), ready[i]));
    }
    for (const Content& layer : content.child_list("layer")) node.parts.push_back(visit_layer(layer, source));
    if (may_model && !node.object && node.placements.empty() && node.parts.empty()) add_model(node);
    path_.pop_back();

    for (const Node* part : node.parts) count(node, part);
    for (std::size_t i = 0; i < node.placements.size(); ++i)
      count(node, node.targets[node.placements.reference_index(i)]);
    return &node;
  }

  const Node* visit_layer(const Content& layer, std::string_view source) {
    if (const auto known = layers_.find(layer.record()); known != layers_.end()) return known->second;
    const Node* node = visit(layer, source, true);
    return layers_[layer.record()] = node;
  }

  [[nodiscard]] bool is_left_unmodelled(const Content& content) const {
    return call_.link() == nullptr &&
           Heightfield(content).grid().size() >= settings_in(tree_.options().later).unmodelled_samples;
  }

  /// Content with nothing to draw, such as a heightfield, may have a generator that models it.
  void add_model(Node& node) {
    if (is_left_unmodelled(node.content)) {
      const Content stand_in = *Builder(tree_.store(), Object::type_name).add(unmodelled_child, node.content).seal();
      return node.parts.push_back(visit(stand_in, node.source, false));
    }
    const bool scenery = path_.size() > 1 && has_scenery_along_track(path_[path_.size() - 2]);
    const Request request{
        .kind = "model", .parameters = {{"content", node.content}, {"scenery", scenery}}, .hints = true};
    const auto model = serve(call_, {.operation = Operation::generate, .request = request, .optional = true});
    if (model) {
      node.parts.push_back(visit(*model, node.source, false));
    } else if (model.status() != Status::declined) {
      Error error = model.error();
      const std::string who = error.plugin.empty() ? "no plugin could" : concat("'", error.plugin, "' could not");
      error.message = concat(who, " make a model of the ", node.content.type(), ": ", error.message);
      recover(std::move(error), node.source);
    }
  }

  void check_depth(std::uint64_t depth, const Node& node) const {
    if (depth <= tree_.limits().depth) return;
    throw Failure(over_limit(Limit::depth, tree_.limits().depth, depth, "levels of nested placements", {node.source}));
  }

  void count(Node& node, const Node* below) const {
    if (below == nullptr) return;
    node.instances += below->instances;
    node.expansions += below->expansions + 1;
    node.height = std::max(node.height, below->height + 1);
    check_depth(node.height, node);
    if (const std::uint64_t most = tree_.limits().placements; node.expansions > most) {
      throw Failure(over_limit(Limit::placements, most, node.expansions, "nested placements", {node.source}));
    }
  }

  void emit(const Node& node, const Transform& transform, TrackRange track, detail::PlacementLink link) {
    if (node.object) {
      if (written_ % 65536 == 0 && tree_.cancelled()) throw Failure({Status::cancelled, "cancelled"});
      link.reference = *node.object;
      links_[written_] = link;
      tracks_[written_] = track;
      transforms_[written_++] = transform;
    }
    const Placements& placed = node.placements;
    const bool has_track = track != TrackRange();
    const bool has_role = link.role != Role::scenery || link.tag != 0;
    for (std::size_t i = 0; i < placed.size(); ++i) {
      const Node* target = node.targets[placed.reference_index(i)];
      if (target == nullptr || target->instances == 0) continue;
      emit(*target, transform * placed.transform(i), has_track ? track : placed.track(i),
           has_role ? link : detail::PlacementLink{0, placed.role(i), placed.tag(i)});
    }
    for (const Node* part : node.parts) emit(*part, transform, track, link);
  }

  CallContext& call_;
  RequestTree& tree_;
  Builder builder_;
  std::deque<Node> nodes_;
  std::vector<const Node*> path_;
  std::unordered_map<Hash, const Node*, Hash::Bucket> followed_;
  std::unordered_map<const wayside_content*, const Node*> layers_;
  std::uint32_t objects_ = 0;
  std::span<detail::PlacementLink> links_;
  std::span<TrackRange> tracks_;
  std::span<Transform> transforms_;
  std::size_t written_ = 0;
  std::mutex reporting_;
  double reported_ = 0;
};

}  // namespace

Result<Content> traverse(CallContext& call, const Content& content) try {
  if (!content) return Error{Status::invalid, "there is no content to traverse"};
  return Traversal(call).run(content);
} catch (const Failure& failure) {
  if (taints(failure.error().status)) call.taint();
  return failure.error();
}

}  // namespace wayside::host
