#include "boarding.hpp"

#include <map>

#include <wayside/world.hpp>

namespace wayside::viewer {
namespace {

class TrainLoader {
 public:
  TrainLoader(Host& host, Subject& subject, const Reporter& report, const CallOptions& options)
      : host_(host), subject_(subject), report_(report), options_(options) {}

  Train load(const Request& request, bool with_cab) {
    const Outcome<Consist> consist = host_.load<Consist>(request, options_);
    note(consist);
    train_.consist = *consist;
    const std::vector<Car> cars = consist->cars();
    const std::vector<Coupler> couplers = consist->couplers();
    for (std::uint32_t i = 0; i < cars.size(); ++i) {
      const CarData car = cars[i].data();
      const bool seen = car.visible_from_interior;
      fit(car.exterior, i, Mount::body, car.reversed, seen);
      fit(car.front_bogie.object, i, Mount::front_bogie, car.front_bogie.reversed, seen);
      fit(car.rear_bogie.object, i, Mount::rear_bogie, car.rear_bogie.reversed, seen);
      train_.length += car.length;
      if (i == couplers.size()) break;
      fit(couplers[i].object, i, Mount::coupler, false, seen);
      train_.length += (couplers[i].min_gap + couplers[i].max_gap) / 2;
    }

    const Driving driving = driving_of(*consist);
    train_.controls = driving.controls.value_or(TrainControls());
    if (with_cab) fit_cab(driving.cab, request.source);
    return std::move(train_);
  }

 private:
  template <class T>
  void note(const Outcome<T>& outcome) {
    for (const Diagnostic& diagnostic : outcome.diagnostics()) report_(diagnostic);
    const Texts files = outcome.dependencies();
    subject_.files.insert(subject_.files.end(), files.begin(), files.end());
  }

  /// A part that fails is reported, and the train goes without it.
  template <class T>
  bool usable(const Outcome<T>& outcome) {
    note(outcome);
    if (outcome.status() == Status::cancelled) throw Failure(outcome.error());
    if (!outcome) report_(outcome.error().diagnostic());
    return static_cast<bool>(outcome);
  }

  void fit(const Reference& reference, std::uint32_t car, Mount mount, bool reversed, bool seen_from_cab) {
    if (!reference) return;
    const Outcome<Content> content = host_.resolve(reference, options_);
    if (!usable(content)) return;
    const Outcome<Instances> instances = host_.traverse(*content, options_);
    if (!usable(instances)) return;
    const Transform turn = reversed ? Transform{{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}} : Transform();
    const Placements placed = instances->placements();
    for (std::size_t i = 0; i < placed.size(); ++i) {
      const Object object(placed[i].reference.wrapped());
      vertices_ += object.mesh().positions().size();
      if (vertices_ > subject_.most_vertices) {
        throw Failure(over_limit(Limit::vertices, subject_.most_vertices, vertices_, "vertices in the train"));
      }
      auto rig = rigs_.find(object.record());
      if (rig == rigs_.end()) rig = rigs_.emplace(object.record(), *make_rig(host_, object)).first;
      train_.fittings.push_back({rig->second, car, mount, turn * placed.transform(i), seen_from_cab});
    }
  }

  void fit_cab(const Reference& reference, const std::string& train_source) {
    if (!reference) {
      return report_({Severity::warning, "this train has no cab that Wayside reads, so none is drawn", {train_source}});
    }
    const Outcome<Cab> cab = host_.resolve<Cab>(reference, options_);
    if (!usable(cab)) return;
    train_.panel = cab->panel();
    fit(cab->object(), train_.consist.driver_car(), Mount::cab, false, true);
  }

  Host& host_;
  Subject& subject_;
  const Reporter& report_;
  const CallOptions& options_;
  Train train_;
  std::uint64_t vertices_ = 0;
  std::map<const wayside_content*, Rig> rigs_;  // A rig keeps its object alive.
};

Content plain_line(Host& host) {
  constexpr double metres = 5000;
  const RailwayData line{.rails = {{0, {{.start = 0, .end = metres, .run = metres}}}}};
  return *make_world(host, {.layers = {*make_railway(host, line)}});
}

}  // namespace

Subject make_subject_with_train(Host& host, const Content& content, const Request& request, const TrainChoice& choice,
                                const Reporter& report, const CallOptions& options) {
  const bool is_train = choice.source.empty() && content.is(Consist::type_name);
  if (!is_train && !World(content).layer<Railway>()) {
    throw Failure(
        {Status::invalid, "--train and --view need a railway, and this " + std::string(content.kind()) + " has none"});
  }
  Subject subject = make_subject(host, is_train ? plain_line(host) : content, request.source, report, options);
  Request train{.source = is_train ? request.source : choice.source, .parameters = request.parameters, .hints = true};
  if (choice.prefer_panel) train.parameters.set("cab", "2d");
  if (train.source.empty()) {
    train.source = subject.railway->service().train;
    if (train.source.empty()) throw Failure({Status::not_found, "this route names no train; give one with --train"});
    if (host.probe(train, options).status() == Status::not_found) {
      throw Failure(
          {Status::not_found, "this route's train '" + train.source + "' is not found; give one with --train"});
    }
  }
  subject.train =
      std::make_shared<const Train>(TrainLoader(host, subject, report, options).load(train, choice.with_cab));
  return subject;
}

}  // namespace wayside::viewer
