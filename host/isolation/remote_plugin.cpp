#include "isolation/remote_plugin.hpp"

#include <bit>

#include <wayside/detail/abi.hpp>

#include "dispatch/arguments.hpp"
#include "dispatch/binding.hpp"
#include "dispatch/dispatch.hpp"
#include "dispatch/engine.hpp"
#include "dispatch/sources.hpp"
#include "platform/message.hpp"

namespace wayside::host {

RemotePlugin::RemotePlugin(RequestTree& tree, const std::shared_ptr<Plugin>& plugin)
    : id_(plugin->info().id), plugin_(plugin), process_(plugin->info(), tree.limits()) {
  plugin->note_library();
  const std::string& root = tree.engine().resolver().root();
  Encoder out = process_.channel().write(Message::start);
  out.text(version()).text(id_).text(plugin->info().library).text(root).raw(&tree.limits(), sizeof(Limits));
  if (const Content types = tree.registry().types().pack(tree.store())) out.content(types);
}

RemotePlugin::~RemotePlugin() {
  for (const auto& [number, handle] : sessions_) host_tables().v1.close_session(handle);
}

Result<Content> RemotePlugin::run(CallContext& call, const DispatchRequest& asked) {
  const ChainLink& link = *call.link();
  const bool overrides = link.candidate.capability->overrides;
  if (link.unprobed && overrides) {
    // Its probe would ask whether the next plugin takes the source, and loading that answers it.
    Request request{std::string(link.name), std::string(link.kind), Parameters::from(link.parameters), {}, link.input};
    remove_callers_defaults(call, request.parameters);
    ahead_ = dispatch(call, {.operation = Operation::load, .request = request, .next = true});
    if (ahead_->result.status() == Status::declined) return call.absorb(*std::exchange(ahead_, nullptr));
  }
  passed_on_ = false;
  Result<Content> result = converse(call, Message::call, [&](Encoder& out) {
    const Texts& kinds = link.candidate.capability->kinds;
    // The worker reads plain files by itself, which saves most round trips.
    const bool plain_source = link.source == nullptr || (link.source->is_plain() && !link.source->lookup->outside_root);
    out.number(static_cast<std::uint64_t>(link.operation)).text(kinds.empty() ? "" : kinds.front()).text(link.kind);
    out.number(link.guessing ? 1 : 0).text(link.name).number(plain_source ? 1 : 0);
    out.number(static_cast<std::uint64_t>(link.source != nullptr ? link.source->type : FileType::missing));
    out.content(link.input).content(link.parameters).number(asked.entry);
    out.content(link.operation == Operation::read_archive ? asked.request.input : Content());
    out.number(link.unprobed && !overrides ? 1 : 0).number(ahead_ ? 1 : 0);
    if (ahead_) write_result(out, ahead_->result);
  });
  // Even unused, it decided that this plugin was called.
  if (const AnswerPtr unused = std::exchange(ahead_, nullptr)) call.evidence().add_unheard(unused->evidence);
  if (link.operation == Operation::load && !link.guessing) link.candidate.plugin->passes_on = passed_on_;
  return result;
}

Result<Content> RemotePlugin::query(CallContext& call, const Content& query) {
  if (!is_running()) return failed(concat("the session was lost when the plugin '", id_, "' ended; open it again"));
  return converse(call, Message::query, [&](Encoder& out) { out.content(query); });
}

bool RemotePlugin::close_session() noexcept try {
  if (!is_running()) return false;
  process_.begin_call({});
  process_.channel().write(Message::close);
  const Limits limits;
  RecordStore store(limits);
  while (true) {
    auto [kind, in] = process_.channel().receive(store);
    if (kind != Message::close_session) return kind == Message::done;
    close_nested(in.number());
  }
} catch (...) {
  return false;
}

Result<Content> RemotePlugin::converse(CallContext& call, Message kind, const std::function<void(Encoder&)>& write) {
  RequestTree& tree = call.tree();
  Channel& channel = process_.channel();
  Hangup hangup;
  try {
    Encoder out = channel.write(kind);
    out.number(process_.begin_call(tree.options().cancel)).number(call.depth).text(call.folder());
    out.number(tree.engine().has_native_files() ? 1 : 0)
        .number(tree.engine().polls())
        .number(tree.options().progress ? 1 : 0);
    write(out);
    while (true) {
      auto [message, in] = channel.receive(tree.store());
      if (message == Message::done) {
        Result<Content> result = read_result(in);
        channel.forget_content();
        return result;
      }
      serve_message(call, message, in);
      process_.resume_clock();
    }
  } catch (const Hangup& caught) {
    hangup = caught;
  } catch (const Failure& failure) {
    hangup.cause = "sent something that the host cannot take: " + failure.error().message;
  } catch (const std::bad_alloc&) {
    hangup = {"was stopped, since the host ran out of memory", Status::over_limit};
  } catch (const std::exception& exception) {
    hangup.cause = concat("was stopped, since the host could not serve it: ", exception.what());
  }
  // It may well not happen again, so nothing that was built around this failure is cached.
  call.taint();
  const Error ending = process_.finish(hangup);
  return call.blame(Fault::process_ended, {ending.status, concat("the plugin '", id_, "' ", ending.message)});
}

void RemotePlugin::serve_message(CallContext& call, Message message, Decoder& in) {
  if (message == Message::evidence) {
    Evidence evidence = read_evidence(in);
    for (Diagnostic& diagnostic : evidence.diagnostics) call.report(std::move(diagnostic));
    for (const Dependency& dependency : evidence.files) {
      call.tree().engine().resolver().watch(dependency);
      call.depend(dependency);
    }
  } else if (message == Message::progress) {
    const auto fraction = std::bit_cast<double>(in.number());
    host_tables().v1.progress(&call, fraction, detail::to_abi(in.text()));
  } else if (message == Message::fault) {
    const auto fault = static_cast<Fault>(in.number(static_cast<std::uint64_t>(Fault::process_ended)));
    if (fault != Fault::none) call.blame(fault, failed(std::string(in.text())));
    call.taint();
  } else if (message == Message::took_ahead) {
    if (!ahead_) in.reject("a message is out of turn");
    call.absorb(*std::exchange(ahead_, nullptr));
    passed_on_ = true;
  } else if (message == Message::close_session) {
    close_nested(in.number());
  } else {
    const auto result = detail::take(callback(call, message, in));
    write_result(process_.channel().write(Message::reply), result);
  }
}

/// Goes through the host's own C table, so that a callback behaves the same from either process.
wayside_result RemotePlugin::callback(CallContext& call, Message message, Decoder& in) {
  const wayside_host_v1& host = host_tables().v1;
  if (message >= Message::probe && message <= Message::open_session) return chain(call, message, in);
  switch (message) {
    case Message::query_session: {
      const auto session = sessions_.find(in.number());
      return host.query_session(&call, session != sessions_.end() ? session->second : nullptr, in.content().record());
    }
    case Message::resolve:
      return host.resolve(&call, in.content().record());
    case Message::traverse:
      return host.traverse(&call, in.content().record());
    case Message::find:
      return host.find(&call, detail::to_abi(in.text()));
    case Message::read: {
      const std::string_view path = in.text();
      const std::uint64_t offset = in.number();
      return host.read(&call, detail::to_abi(path), offset, in.number());
    }
    case Message::list:
      return host.list(&call, detail::to_abi(in.text()));
    case Message::provenance:
      return host.provenance(&call);
    default:
      in.reject("a message is out of turn");
  }
}

wayside_result RemotePlugin::chain(CallContext& call, Message message, Decoder& in) {
  const wayside_host_v2& host = host_tables();
  wayside_request request{sizeof request, static_cast<std::uint32_t>(in.number(UINT32_MAX)), detail::to_abi(in.text()),
                          detail::to_abi(in.text()), detail::to_abi(in.text())};
  const Content input = in.content();
  const Content parameters = in.content();
  request.input = input.record();
  request.parameters = parameters.record();
  passed_on_ = passed_on_ || (message == Message::load && is_passed_on(request, *call.link()));
  if (message == Message::open_session) {
    const auto [slot, added] = sessions_.try_emplace(in.number());
    if (!added) in.reject("a session's number is in use");
    const wayside_result result = host.v1.open_session(&call, &request, &slot->second);
    if (result.status != WAYSIDE_OK) sessions_.erase(slot);
    return result;
  }
  const std::array functions{host.v1.probe,    host.describe,  host.v1.load,
                             host.v1.generate, host.v1.encode, host.v1.register_content};
  return functions.at(static_cast<std::size_t>(message) - static_cast<std::size_t>(Message::probe))(&call, &request);
}

void RemotePlugin::close_nested(std::uint64_t number) {
  if (const auto session = sessions_.extract(number)) host_tables().v1.close_session(session.mapped());
}

}  // namespace wayside::host
