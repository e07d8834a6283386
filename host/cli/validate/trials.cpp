#include "validate/trials.hpp"

namespace wayside::cli {

namespace {

constexpr std::size_t trials_for_each_capability = 3;

template <class T>
Outcome<Content> untyped(const Outcome<T>& outcome) {
  return {Result<T>(outcome), outcome};
}

class TrialSearch {
 public:
  TrialSearch(const Subject& subject, const Announce& announce)
      : subject_(subject), announce_(announce), host_(subject.host) {}

  std::vector<Trial> run() && {
    for (const Capability& capability : subject_.plugin.capabilities) {
      enough_ = trials_.size() + trials_for_each_capability;
      if (capability.role == PluginRole::loader || capability.role == PluginRole::archive) {
        add_samples(capability);
      } else if (capability.role == PluginRole::exporter) {
        add_exports(capability);
      } else {
        add_generator(capability);
      }
    }
    return std::move(trials_);
  }

 private:
  void add(Trial trial) {
    if (trials_.size() >= enough_) return;
    trial.request.plugin = subject_.plugin.id;
    trial.request.hints = true;
    for (const auto& [name, value] : subject_.parameters) trial.request.parameters.set(name, value);
    announce_(trial.name);
    const auto result = trial.run(host_);
    if (result) {
      trials_.push_back(std::move(trial));
    } else if (result.fault() == Fault::unimplemented) {
      throw Failure(failed(result.error().message));
    }
  }

  void add_samples(const Capability& capability) {
    for (const std::string& path : subject_.samples) {
      if (!capability.extensions.empty() && !capability.has_extension_of(path)) continue;
      const std::string kind = capability.kinds.empty() ? "" : capability.kinds.front();
      add({"loading " + std::string(file_name(path)), capability.role, {path, kind}});
    }
  }

  void add_exports(const Capability& capability) {
    const Texts kinds = capability.kinds.empty() ? Texts{"object", "world", "texture"} : capability.kinds;
    const std::size_t before = trials_.size();
    for (const bool generating : {false, true}) {
      for (const std::string& kind : kinds) {
        const Content content = trials_.size() > before && generating ? Content() : content_of(kind, generating);
        if (content)
          add({"exporting a " + kind,
               PluginRole::exporter,
               {.source = "trial." + capability.extensions.front(), .input = content}});
      }
    }
  }

  void add_generator(const Capability& capability) {
    Request request{.kind = capability.name};
    for (const ParameterInfo& each : subject_.plugin.parameters) {
      if (each.type != ParameterType::content || !each.required || subject_.parameters.contains(each.name)) continue;
      const Content loaded = content_of(each.kind, false);
      request.parameters.set(each.name, loaded ? loaded : content_of(each.kind, true));
    }
    add({"running " + capability.name, capability.role, request});
  }

  /// A sample's bytes, what it loads as, or else a layer of one that is a world. A layer also stands for any content.
  Content from_samples(const std::string& type, const std::string& kind) {
    for (const std::string& path : kind.empty() ? Texts() : subject_.samples) {
      const Result<Content> loaded =
          kind == Bytes::type_name ? Result<Content>(Result<Bytes>(host_.read(path)))
                                   : Result<Content>(host_.load({.source = path, .kind = kind, .guessing = true}));
      if (loaded && loaded->is(type)) return *loaded;
    }
    for (const std::string& path : subject_.samples) {
      const auto world = host_.load({.source = path, .kind = "world", .guessing = true});
      for (const Content& layer : world ? world->child_list("layer") : std::vector<Content>()) {
        if (layer.is(type)) return layer;
      }
    }
    return {};
  }

  /// Some content of a kind, from a sample or else from any generator's defaults.
  Content content_of(const std::string& type, bool generating) {
    const std::string kind = type.substr(0, type.find('/'));
    announce_("preparing content of kind " + kind);
    if (!generating) return from_samples(type, kind);
    for (const PluginInfo& plugin : host_.plugins()) {
      for (const Capability& each : plugin.capabilities) {
        if (each.role != PluginRole::generator || each.kinds != Texts{kind}) continue;
        if (auto made = host_.generate({.kind = each.name}); made && made->is(type)) return *made;
      }
    }
    return {};
  }

  const Subject& subject_;
  const Announce& announce_;
  Host host_;
  std::vector<Trial> trials_;
  std::size_t enough_ = 0;
};

}  // namespace

Outcome<Content> Trial::run(Host& host, CallOptions options) const {
  options.cache = false;
  switch (role) {
    case PluginRole::loader:
      return host.load(request, options);
    case PluginRole::generator:
      return host.generate(request, options);
    case PluginRole::exporter:
      return untyped(host.encode(request, {}, options));
    case PluginRole::archive:
      return untyped(host.list(request.source));
    case PluginRole::session:
      break;
  }
  auto session = host.open_session(request, options);
  if (!session) return {session.error(), session};
  return session->query({}, options);
}

std::vector<Trial> find_trials(const Subject& subject, const Announce& announce) {
  return TrialSearch(subject, announce).run();
}

}  // namespace wayside::cli
