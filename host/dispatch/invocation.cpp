#include "dispatch/invocation.hpp"

#include "dispatch/engine.hpp"
#include "dispatch/sources.hpp"
#include "platform/message.hpp"

namespace wayside::host {

namespace {

const ChainLink*& running_link() {
  thread_local const ChainLink* link = nullptr;
  return link;
}

/// Runs a function of the plugin, and takes over what it returns.
template <class Function>
Result<Content> call_into(CallContext& call, Function function) {
  const Result<wayside_result> returned = call_plugin(function);
  if (!returned) return call.blame(Fault::exception, returned.error());
  if (!is_genuine(*returned)) return call.blame(Fault::bad_result, take_from_plugin(returned).error());
  return take_from_plugin(returned);
}

bool repeats(const ChainLink& link, const ChainLink& earlier) {
  // Unpacking one entry of an archive may well need another.
  return link.candidate.capability == earlier.candidate.capability && link.operation == earlier.operation &&
         link.operation != Operation::read_archive && link.name == earlier.name &&
         same_value(link.parameters, earlier.parameters) && same_value(link.input, earlier.input);
}

Result<void> check_for_cycle(const ChainLink& link) {
  const ChainLink* first = link.outer;
  while (first != nullptr && !repeats(link, *first)) first = first->outer;
  if (first == nullptr) return {};
  Texts links;
  for (const ChainLink* each = &link; each != first->outer; each = each->outer) {
    links.insert(links.begin(),
                 concat(each->candidate.id(), " (", each->name.empty() ? each->kind : file_name(each->name), ")"));
  }
  return Error{Status::cycle, "the chain leads back to itself: " + join(links, " -> ")};
}

bool offers(const Tables& tables, PluginRole role) {
  const std::array<const void*, 5> by_role{tables.loader, tables.generator, tables.session, tables.exporter,
                                           tables.archive};
  return by_role[static_cast<std::size_t>(role)] != nullptr;
}

Result<const Tables*> open_for(CallContext& call, PluginRole role) {
  Plugin& plugin = *call.link()->candidate.plugin;
  const std::string& id = plugin.info().id;
  if (!plugin.is_open()) call.tree().engine().log().write(LogLevel::debug, concat("opening the plugin '", id, "'"));
  const Result<const Tables*> tables = plugin.tables();
  if (tables && offers(**tables, role)) return *tables;
  const std::string reason =
      !tables ? tables.error().message
              : concat("its manifest declares a ", to_string(role),
                       ", but it offers no version of that interface that this host knows (wayside.", to_string(role),
                       role == PluginRole::loader ? "/1 or /2" : "/1", "); it may need a later version of Wayside");
  return unusable(call, failed(reason));
}

using Function = wayside_result (*)(void*, const wayside_call*, const wayside_request*);

/// The function for an operation that takes only a request.
Function function_for(const Tables& tables, Operation operation) {
  switch (operation) {
    case Operation::probe:
      return tables.loader->probe;
    case Operation::describe:
      return tables.describe;
    case Operation::load:
      return tables.loader->load;
    case Operation::generate:
      return tables.generator->generate;
    case Operation::encode:
      return tables.exporter->encode;
    default:
      return tables.archive->list;
  }
}

/// It keeps its instance in use.
class LocalSession final : public OpenSession {
 public:
  LocalSession(Candidate candidate, Plugin::Lease lease, const wayside_session_v1& table, void* state)
      : OpenSession(std::move(candidate)), lease_(std::move(lease)), table_(table), state_(state) {}
  ~LocalSession() override {
    if (table_.close != nullptr) (void)call_plugin([&] { return table_.close(state_), true; });
  }

 private:
  Result<Content> ask(CallContext& call, const Content& query) override {
    const RunningPlugin running(call.link());
    return call_into(call, [&] { return table_.query(state_, &call, query.record()); });
  }

  Plugin::Lease lease_;
  const wayside_session_v1& table_;
  void* state_;
};

Result<Content> open_session(CallContext& call, const DispatchRequest& asked, const wayside_session_v1& table,
                             Plugin::Lease lease, const wayside_request& request) {
  if (table.open == nullptr || table.query == nullptr) return Error{Status::unsupported};
  void* state = nullptr;
  auto opened = call_into(call, [&] { return table.open(lease.instance(), &call, &request, &state); });
  if (opened) *asked.session = std::make_shared<LocalSession>(call.link()->candidate, std::move(lease), table, state);
  return opened;
}

Result<Content> enter(CallContext& call, const DispatchRequest& asked) {
  const ChainLink& link = *call.link();
  if (link.outer != nullptr) {
    if (auto clear = check_for_cycle(link); !clear) return clear.error();
  }
  call.evidence().add_plugin(link.candidate.number);
  if (link.candidate.plugin->info().isolated) return call.tree().engine().isolator().invoke(call, asked);
  const RunningPlugin running(&link);
  const auto opened = open_for(call, role_of(link.operation));
  if (!opened) return opened.error();
  const Tables& tables = **opened;
  auto lease = link.candidate.plugin->lease(call);
  if (!lease) return lease.error();

  const wayside_request request{sizeof(wayside_request),
                                link.guessing ? WAYSIDE_REQUEST_GUESSING : 0U,
                                detail::to_abi(link.kind),
                                detail::to_abi(link.name),
                                {},
                                link.input.record(),
                                link.parameters.record()};
  if (link.operation == Operation::open_session) {
    return open_session(call, asked, *tables.session, *std::move(lease), request);
  }
  if (link.operation == Operation::read_archive) {
    if (tables.archive->read == nullptr) return Error{Status::unsupported};
    const wayside_content* listing = asked.request.input.record();
    return call_into(call,
                     [&] { return tables.archive->read(lease->instance(), &call, &request, listing, asked.entry); });
  }
  const Function function = function_for(tables, link.operation);
  if (function == nullptr) return Error{Status::unsupported};
  return call_into(call, [&] { return function(lease->instance(), &call, &request); });
}

std::string_view expected_type(const ChainLink& link) {
  if (link.operation == Operation::describe) return Parameters::type_name;
  if (link.operation == Operation::list_archive) return Listing::type_name;
  if (link.operation == Operation::encode || link.operation == Operation::read_archive) return Bytes::type_name;
  const Texts& kinds = link.candidate.capability->kinds;
  if (kinds.empty()) return {};
  return kinds.front() == any_kind ? link.kind : kinds.front();
}

Result<Content> with_placements(CallContext& call, const Content& content) try {
  std::vector<Placement>& added = call.placements();
  if (const Placements own(content); !own.empty()) {
    std::vector<Placement> all;
    all.reserve(own.size() + added.size());
    for (std::size_t i = 0; i < own.size(); ++i) all.push_back(own[i]);
    std::move(added.begin(), added.end(), std::back_inserter(all));
    added.swap(all);
  }
  Builder builder(call.tree().store(), content);
  return set_placements(builder, added).seal();
} catch (const Failure& failure) {
  return failure.error();
}

Result<Content> check_content(CallContext& call, Content content) {
  const ChainLink& link = *call.link();
  if (link.operation == Operation::probe || link.operation == Operation::open_session) return Content();
  if (const std::string_view type = expected_type(link); !content.is(type)) {
    return call.blame(Fault::bad_result,
                      failed(concat("the plugin '", link.candidate.id(), "' returned ",
                                    content ? concat("content of type '", content.type(), "'") : "no content",
                                    type.empty() ? "" : concat(", where '", type, "' is needed"))));
  }
  if (call.placements().empty()) return content;
  return with_placements(call, content);
}

/// Holds what the plugin returned to the contract.
Result<Content> settle(CallContext& call, Result<Content> result) {
  const ChainLink& link = *call.link();
  if (result) result = check_content(call, *std::move(result));
  if (result) return result;
  const bool has_default = link.operation == Operation::probe || link.operation == Operation::describe;
  const bool unimplemented = result.status() == Status::unsupported && result.error().message.empty();
  if (result.status() == Status::declined || (unimplemented && has_default)) return result;

  Error error = result.error();
  if (error.message.empty() && error.status == Status::cancelled) error.message = "cancelled";
  if (error.message.empty()) {
    error.message = concat(
        "the plugin '", link.candidate.id(), "' ",
        unimplemented ? concat("declares that it can ", to_string(link.operation), " this, but does not implement it")
                      : "failed without giving a reason");
    call.blame(unimplemented ? Fault::unimplemented : Fault::bad_result, error);
  }
  if (error.status == Status::unsupported) error.status = Status::failed;
  call.attribute(error.location, error.plugin);
  if (taints(error.status)) call.evidence().tainted = true;
  return error;
}

}  // namespace

Error unusable(CallContext& call, const Error& reason) {
  // It may open next time, so nothing that was built around this failure is cached.
  call.taint();
  const std::string& id = call.link()->candidate.id();
  return call.blame(Fault::unusable,
                    failed(concat("the plugin '", id, "' cannot be used: ", reason.message), reason.location));
}

RunningPlugin::RunningPlugin(const ChainLink* link) : outer_(std::exchange(running_link(), link)) {}
RunningPlugin::~RunningPlugin() { running_link() = outer_; }

Result<Content> invoke(CallContext& call, const DispatchRequest& asked) { return settle(call, enter(call, asked)); }

Result<Content> OpenSession::answer(CallContext& call, const Content& query) { return settle(call, ask(call, query)); }

AnswerPtr OpenSession::query(CallContext& caller, const Content& query) {
  auto given = std::make_shared<Answer>();
  given->plugin = candidate_.id();
  const ChainLink link{
      .operation = Operation::query_session, .candidate = candidate_, .kind = candidate_.key, .outer = caller.link()};
  CallContext call(caller, link);
  admit(caller);
  if (busy_.exchange(true, std::memory_order_acquire)) {
    given->result = Error{Status::invalid, "the session is being queried already; it serves one query at a time"};
  } else {
    const auto release = [](std::atomic<bool>* busy) { busy->store(false, std::memory_order_release); };
    const std::unique_ptr<std::atomic<bool>, decltype(release)> turn(&busy_);
    given->result = answer(call, query);
  }
  given->evidence = std::move(call.evidence());
  given->evidence.tainted = given->evidence.tainted || taints(given->result.status());
  given->evidence.remove_repeats();
  ++given->evidence.height;
  return given;
}

}  // namespace wayside::host

wayside::PluginCall wayside::current_plugin_call() noexcept {
  const host::ChainLink* link = host::running_link();
  return link != nullptr ? PluginCall{link->candidate.id(), link->name} : PluginCall();
}
