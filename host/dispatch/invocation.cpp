#include "dispatch/invocation.hpp"

#include "dispatch/sources.hpp"
#include "engine.hpp"
#include "isolation/remote_call.hpp"
#include "message.hpp"

namespace wayside::host {

namespace {

bool repeats(const Task& task, const Task& earlier) {
  const auto input = [](const Task& each) { return each.input != nullptr ? *each.input : Content(); };
  // Unpacking one entry of an archive may well need another.
  return task.candidate.capability == earlier.candidate.capability && task.operation == earlier.operation &&
         task.operation != Operation::read_archive && task.name == earlier.name &&
         same_value(task.parameters, earlier.parameters) && same_value(input(task), input(earlier));
}

Result<void> check_for_cycle(const Task& task) {
  const Task* first = task.outer;
  while (first != nullptr && !repeats(task, *first)) first = first->outer;
  if (first == nullptr) return {};
  Texts links;
  for (const Task* link = &task; link != first->outer; link = link->outer) {
    links.insert(links.begin(),
                 concat(link->candidate.id(), " (", link->name.empty() ? link->kind : file_name(link->name), ")"));
  }
  return Error{Status::cycle, "the chain leads back to itself: " + join(links, " -> ")};
}

bool offers(const Tables& tables, PluginRole role) {
  const std::array<const void*, 5> by_role{tables.loader, tables.generator, tables.session, tables.exporter,
                                           tables.archive};
  return by_role[static_cast<std::size_t>(role)] != nullptr;
}

Result<const Tables*> open_for(Call& call, PluginRole role) {
  Plugin& plugin = *call.task()->candidate.plugin;
  const std::string& id = plugin.info().id;
  if (!plugin.is_open()) call.job().engine().log().write(LogLevel::debug, concat("opening the plugin '", id, "'"));
  const Result<Tables>& tables = plugin.tables();
  if (!tables) return failed(concat("the plugin '", id, "' cannot be used: ", tables.error().message));
  if (!offers(*tables, role)) {
    return failed(concat("the plugin '", id, "' cannot be used: its manifest declares a ", to_string(role),
                         ", but it offers no version of that interface that this host knows (wayside.", to_string(role),
                         role == PluginRole::loader ? "/1 or /2" : "/1", "); it may need a later version of Wayside"));
  }
  return &*tables;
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
  Result<Content> ask(Call& call, const Content& query) override {
    return take_from_plugin(call_plugin([&] { return table_.query(state_, &call, query.record()); }));
  }

  Plugin::Lease lease_;
  const wayside_session_v1& table_;
  void* state_;
};

Result<Content> open_session(Call& call, const Order& order, const wayside_session_v1& table, Plugin::Lease lease,
                             const wayside_request& request) {
  if (table.open == nullptr || table.query == nullptr) return Error{Status::unsupported};
  void* state = nullptr;
  auto opened = take_from_plugin(call_plugin([&] { return table.open(lease.instance(), &call, &request, &state); }));
  if (opened) *order.session = std::make_shared<LocalSession>(call.task()->candidate, std::move(lease), table, state);
  return opened;
}

Result<Content> enter(Call& call, const Order& order) {
  const Task& task = *call.task();
  if (task.outer != nullptr) {
    if (auto clear = check_for_cycle(task); !clear) return clear.error();
  }
  call.evidence().plugins.set(task.candidate.number % PluginSet().size());
  if (task.candidate.plugin->info().isolated) return call_in_worker(call, order);
  const auto opened = open_for(call, role_of(task.operation));
  if (!opened) return opened.error();
  const Tables& tables = **opened;
  auto lease = task.candidate.plugin->lease(call);
  if (!lease) return lease.error();

  const wayside_request request{sizeof(wayside_request),
                                task.guessing ? WAYSIDE_REQUEST_GUESSING : 0U,
                                detail::to_abi(task.kind),
                                detail::to_abi(task.name),
                                {},
                                task.input != nullptr ? task.input->record() : nullptr,
                                task.parameters.record()};
  if (task.operation == Operation::open_session) {
    return open_session(call, order, *tables.session, *std::move(lease), request);
  }
  if (task.operation == Operation::read_archive) {
    if (tables.archive->read == nullptr) return Error{Status::unsupported};
    const wayside_content* listing = order.request.input.record();
    return take_from_plugin(
        call_plugin([&] { return tables.archive->read(lease->instance(), &call, &request, listing, order.entry); }));
  }
  const Function function = function_for(tables, task.operation);
  if (function == nullptr) return Error{Status::unsupported};
  return take_from_plugin(call_plugin([&] { return function(lease->instance(), &call, &request); }));
}

std::string_view expected_type(const Task& task) {
  if (task.operation == Operation::describe) return Parameters::type_name;
  if (task.operation == Operation::list_archive) return Listing::type_name;
  if (task.operation == Operation::encode || task.operation == Operation::read_archive) return Bytes::type_name;
  const Texts& kinds = task.candidate.capability->kinds;
  return kinds.empty() ? std::string_view() : kinds.front();
}

Result<Content> with_placements(Call& call, const Content& content) try {
  std::vector<Placement>& added = call.placements();
  if (const Placements own(content); !own.empty()) {
    std::vector<Placement> all;
    all.reserve(own.size() + added.size());
    for (std::size_t i = 0; i < own.size(); ++i) all.push_back(own[i]);
    std::move(added.begin(), added.end(), std::back_inserter(all));
    added.swap(all);
  }
  Builder builder(call.job().store(), content);
  return set_placements(builder, added).seal();
} catch (const Failure& failure) {
  return failure.error();
}

Result<Content> check_content(Call& call, Content content) {
  const Task& task = *call.task();
  if (task.operation == Operation::probe || task.operation == Operation::open_session) return Content();
  if (const std::string_view type = expected_type(task); !content.is(type)) {
    return failed(concat("the plugin '", task.candidate.id(), "' returned ",
                         content ? concat("content of type '", content.type(), "'") : "no content",
                         type.empty() ? "" : concat(", where '", type, "' is needed")));
  }
  if (call.placements().empty()) return content;
  return with_placements(call, content);
}

/// Holds what the plugin returned to the contract.
Result<Content> settle(Call& call, Result<Content> result) {
  const Task& task = *call.task();
  if (result) result = check_content(call, *std::move(result));
  if (result) return result;
  const bool has_default = task.operation == Operation::probe || task.operation == Operation::describe;
  const bool unimplemented = result.status() == Status::unsupported && result.error().message.empty();
  if (result.status() == Status::declined || (unimplemented && has_default)) return result;

  Error error = result.error();
  if (error.message.empty()) {
    error.message = error.status == Status::cancelled
                        ? "cancelled"
                        : concat("the plugin '", task.candidate.id(), "' ",
                                 unimplemented ? concat("declares that it can ", to_string(task.operation),
                                                        " this, but does not implement it")
                                               : "failed without giving a reason");
  }
  if (error.status == Status::unsupported) error.status = Status::failed;
  call.attribute(error.location, error.plugin);
  if (taints(error.status)) call.evidence().tainted = true;
  return error;
}

}  // namespace

Result<Content> invoke(Call& call, const Order& order) { return settle(call, enter(call, order)); }

Result<Content> OpenSession::answer(Call& call, const Content& query) { return settle(call, ask(call, query)); }

AnswerPtr OpenSession::query(Call& caller, const Content& query) {
  auto given = std::make_shared<Answer>();
  given->plugin = candidate_.id();
  const Task task{
      .operation = Operation::query_session, .candidate = candidate_, .kind = candidate_.key, .outer = caller.task()};
  Call call(caller, task);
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
