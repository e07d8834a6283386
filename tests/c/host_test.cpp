#include <mutex>
#include <set>
#include <thread>

#include <wayside/c/work.h>

#include "c/support.hpp"

namespace wayside::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view notes_manifest = R"(format = 1
id = "notes"
version = "1.0.0"
concurrent = true
[[loader]]
kind = "bytes"
extensions = ["note"]
[[exporter]]
extensions = ["origin"]
[parameters.volume]
type = "number"
default = 3
)";

/// An embedder with files, a log, threads and a plugin of its own. The plugin loads a file as its bytes, sharing out a
/// loop and warning as it does, and exports where content came from.
class Embedder {
 public:
  Embedder() {
    const wayside_file_system table{sizeof table, 0, this, status, list, read, write};
    const wayside_linked_plugin plugin{.manifest = to_abi(notes_manifest), .serve = serve, .context = this};
    host = make_host({.files = &table,
                      .context = this,
                      .log = log,
                      .submit = submit,
                      .linked_plugins = &plugin,
                      .linked_plugin_count = 1},
                     "bundled_plugins = false\ncount_content = true");
    configure("[limits]\nthreads = 3");
  }

  void configure(const std::string& text) const {
    need(wayside_host_configure(host.get(), toml("configuration = '''" + text + "'''").record()));
  }
  [[nodiscard]] Content info() const { return need(wayside_host_info(host.get())); }

  std::mutex mutex;
  std::map<std::string, std::string, std::less<>> files{{"/A.note", "first"}, {"/locked.note", "x"}};
  std::vector<std::string> logged;
  std::atomic<int> loads = 0;
  std::vector<std::jthread> threads;
  Owned<wayside_host> host;

 private:
  static Embedder& self(void* context) { return *static_cast<Embedder*>(context); }

  static void status(void* context, wayside_string path, wayside_file_status* found) {
    const std::scoped_lock lock(self(context).mutex);
    if (from_abi(path) == "/") *found = {WAYSIDE_FILE_TYPE_FOLDER, 0, 0, self(context).files.size()};
    if (const auto file = self(context).files.find(from_abi(path)); file != self(context).files.end()) {
      *found = {WAYSIDE_FILE_TYPE_FILE, 0, file->second.size(), std::hash<std::string>()(file->second)};
    }
  }
  static const char* list(void* context, wayside_string /*folder*/, wayside_add_name add, void* listing) {
    const std::scoped_lock lock(self(context).mutex);
    for (const auto& [name, text] : self(context).files) add(listing, to_abi(name.substr(1)), WAYSIDE_FILE_TYPE_FILE);
    return nullptr;
  }
  static const char* read(void* context, wayside_string path, std::uint64_t offset, void* into, std::uint64_t size) {
    if (from_abi(path) == "/locked.note") return "the pack is locked";
    const std::scoped_lock lock(self(context).mutex);
    self(context).files.find(from_abi(path))->second.copy(static_cast<char*>(into), size, offset);
    return nullptr;
  }
  static const char* write(void* context, wayside_string path, const void* bytes, std::uint64_t size) {
    const std::scoped_lock lock(self(context).mutex);
    self(context).files[std::string(from_abi(path))].assign(static_cast<const char*>(bytes), size);
    return nullptr;
  }
  static void log(void* context, std::uint32_t level, wayside_string message) {
    self(context).logged.push_back(std::to_string(level) + " " + std::string(from_abi(message)));
  }
  static void submit(void* context, void (*run)(void*), void* work, double /*priority*/) {
    const std::scoped_lock lock(self(context).mutex);
    self(context).threads.emplace_back(run, work);
  }

  static void serve(void* context, std::uint32_t operation, const wayside_call* call, const wayside_request* request,
                    wayside_result* result) {
    const auto* host = static_cast<const wayside_host_v1*>(call->get_interface(call, to_abi(WAYSIDE_HOST_V1)));
    if (operation == WAYSIDE_OPERATION_ENCODE) {
      const Provenance origin(need(host->provenance(call)));
      LooseStore store;
      const std::string text = std::string(origin.source()) + " " + std::string(origin.plugin()) + " " +
                               to_string(origin.diagnostics().at(0));
      *result = {WAYSIDE_OK, 0, make_bytes(store, text)->detach()};
    }
    if (operation != WAYSIDE_OPERATION_LOAD) return;
    ++self(context).loads;
    const auto step = [](void* given, std::uint64_t index) {
      const auto* inner = static_cast<const wayside_call*>(given);
      const auto* table = static_cast<const wayside_host_v1*>(inner->get_interface(inner, to_abi(WAYSIDE_HOST_V1)));
      std::this_thread::sleep_for(std::chrono::microseconds(200));
      return table->progress(inner, static_cast<double>(index) / 16, to_abi("reading"));
    };
    const auto* work = static_cast<const wayside_work_v1*>(call->get_interface(call, to_abi(WAYSIDE_WORK_V1)));
    result->status = work->for_each(call, 16, step, const_cast<wayside_call*>(call));
    if (result->status != WAYSIDE_OK) return;
    const wayside_diagnostic warning{sizeof warning, WAYSIDE_SEVERITY_WARNING, to_abi("flat"), {}, 0, 7};
    host->report(call, &warning);
    *result = host->read(call, request->source, 0, 0);
  }
};

std::string text_of(const Content& bytes) { return std::string(Bytes(bytes).chars()); }

TEST(CHost, UsesTheEmbeddersFilesLogAndThreads) {
  Embedder embedder;
  EXPECT_EQ(text_of(load(embedder.host, "a.NOTE")), "first");
  EXPECT_THAT(embedder.logged, Contains("2 /A.note:7: warning: flat"));
  EXPECT_FALSE(embedder.threads.empty());
  EXPECT_EQ(need(wayside_host_find(embedder.host.get(), to_abi("a.note"))).text("path"), "/A.note");
  EXPECT_EQ(text_of(need(wayside_host_read(embedder.host.get(), to_abi("A.note"), 1, 3))), "irs");
  EXPECT_THAT(need(wayside_host_list(embedder.host.get(), to_abi("/"))).texts("names"),
              ElementsAre("A.note", "locked.note"));
  EXPECT_THAT(reason(wayside_host_read(embedder.host.get(), to_abi("locked.note"), 0, 0), Status::failed),
              HasSubstr("the pack is locked"));
}

TEST(CHost, AReportHasThePluginDiagnosticsDependenciesAndTrace) {
  Embedder embedder;
  const wayside_content* given = nullptr;
  const Content note = load(embedder.host, "a.note", {.flags = WAYSIDE_CALL_TRACE, .report = &given});
  const Content report = Content::adopt(given);
  EXPECT_EQ(report.text("plugin"), "notes");
  EXPECT_EQ(report.text("source"), "/A.note");
  EXPECT_THAT(report.texts("dependencies"), ElementsAre("/A.note"));
  EXPECT_EQ(report.child("diagnostic").value<std::uint32_t>("line"), 7);
  EXPECT_EQ(report.child("trace").child("step").text("verdict"), "answered");

  wayside_request request = request_for("out.origin");
  request.input = note.record();
  const wayside_call_options options{.size = sizeof options, .origin = report.record()};
  need(wayside_host_save(embedder.host.get(), &request, &options));
  EXPECT_EQ(embedder.files["/out.origin"], "a.note notes a.note:7: warning: flat");
}

TEST(CHost, AFailureHasAReportToo) {
  const Embedder embedder;
  const wayside_content* given = nullptr;
  EXPECT_THROW(load(embedder.host, "locked.note", {.report = &given}), Failure);
  EXPECT_EQ(Content::adopt(given).text("plugin"), "notes");
}

TEST(CHost, CachesUntilAPollFindsAChange) {
  Embedder embedder;
  load(embedder.host, "A.note");
  embedder.files["/A.note"] = "second";
  EXPECT_EQ(text_of(load(embedder.host, "A.note")), "first");
  EXPECT_THAT(need(wayside_host_poll_changes(embedder.host.get())).texts("names"), ElementsAre("/A.note"));
  EXPECT_EQ(text_of(load(embedder.host, "A.note")), "second");
  load(embedder.host, "A.note", {.flags = WAYSIDE_CALL_NO_CACHE});
  EXPECT_EQ(embedder.loads, 3);
}

TEST(CHost, ProgressComesOneAtATimeAndMayCancel) {
  const Embedder embedder;
  struct Watch {
    wayside_cancellation* cancellation = nullptr;
    int reports = 0;  // ThreadSanitizer would see two at once.
  } watch;
  need(wayside_cancellation_create(&watch.cancellation));
  const Owned<wayside_cancellation> owned(watch.cancellation);
  const auto progress = [](void* context, double /*fraction*/, wayside_string stage) {
    auto& seen = *static_cast<Watch*>(context);
    EXPECT_EQ(from_abi(stage), "reading");
    if (++seen.reports == 6) need(wayside_cancel(seen.cancellation));
  };
  const wayside_request request = request_for("A.note");
  const wayside_call_options options{sizeof options, 0, watch.cancellation, progress, &watch};
  EXPECT_EQ(wayside_release(wayside_host_load(embedder.host.get(), &request, &options)), WAYSIDE_CANCELLED);
  EXPECT_GE(watch.reports, 6);
  EXPECT_LT(watch.reports, 16);
}

TEST(CHost, ManyThreadsShareItAndNothingIsLeftAlive) {
  Embedder embedder;
  const auto before = embedder.info().value<std::uint64_t>("live_content");
  {
    const Content held = load(embedder.host, "A.note", {.flags = WAYSIDE_CALL_NO_CACHE});
    EXPECT_GT(embedder.info().value<std::uint64_t>("live_content"), before);
    std::vector<std::jthread> callers(4);
    for (std::jthread& caller : callers) {
      caller = std::jthread([&] {
        for (int i = 0; i < 5; ++i)
          EXPECT_EQ(text_of(load(embedder.host, "A.note", {.flags = WAYSIDE_CALL_NO_CACHE})), "first");
      });
    }
  }
  EXPECT_EQ(embedder.info().value<std::uint64_t>("live_content"), before);
}

TEST(CHost, ContentOutlivesIt) {
  const Content note = load(Embedder().host, "A.note");
  const Content stored = need(wayside_serialize(note.record()));
  const Content back = need(wayside_deserialize(nullptr, Bytes(stored).data().data(), Bytes(stored).data().size()));
  EXPECT_EQ(text_of(back), "first");
  EXPECT_EQ(text_of(need(wayside_digest(back.record()))), text_of(need(wayside_digest(note.record()))));
}

TEST(CHost, ListsItsPluginsUnderTheConfigurationInForce) {
  const Embedder embedder;
  embedder.configure("[limits]\ndepth = 9\n[plugins.notes]\npriority = 12\n[plugins.notez]");
  const Content info = embedder.info();
  EXPECT_EQ(info.child("plugin").text("id"), "notes");
  EXPECT_EQ(info.child("plugin").child("capability").value<std::int32_t>("priority"), 12);
  EXPECT_EQ(Parameters::from(info.child("plugin").child("parameter")).number("default"), 3);
  EXPECT_EQ(Parameters::from(info.child("limits")).integer("depth"), 9);
  EXPECT_THAT(std::string(info.child("problem").text("message")), HasSubstr("'notez'"));
}

TEST(CHost, APluginWithAnEntryGetsItsContextAndTheEmbeddersTables) {
  static constexpr wayside_generator_v1 generator{[](void* instance, const wayside_call* call, const wayside_request*) {
    *static_cast<int*>(instance) = *static_cast<const int*>(call->get_interface(call, to_abi("game.answer/1")));
    return wayside_result{WAYSIDE_OK, 0, make_square().detach()};
  }};
  int seen = 0;
  const int answer = 42;
  const wayside_linked_plugin plugin{
      .manifest = to_abi("format = 1\nid = 'a'\nversion = '1.0.0'\n[[generator]]\nname = 'square'"),
      .entry = [](wayside_string name) -> const void* {
        return from_abi(name) == WAYSIDE_GENERATOR_V1 ? &generator : nullptr;
      },
      .context = &seen};
  const wayside_interface table{to_abi("game.answer/1"), &answer};
  const auto host =
      make_host({.linked_plugins = &plugin, .linked_plugin_count = 1, .interfaces = &table, .interface_count = 1});
  const wayside_request request = request_for({}, "square");
  EXPECT_EQ(need(wayside_host_generate(host.get(), &request, nullptr)).type(), "object");
  EXPECT_EQ(seen, 42);
}

}  // namespace
}  // namespace wayside::testing
