// The embedding API: make a Host, and ask it for content.
#pragma once

#include <functional>
#include <stop_token>

#include <wayside/c/plugin.h>
#include <wayside/host/configuration.hpp>
#include <wayside/host/executor.hpp>
#include <wayside/host/file_system.hpp>
#include <wayside/host/outcome.hpp>
#include <wayside/host/plugin_info.hpp>
#include <wayside/ihost.hpp>

namespace wayside {

/// A plugin compiled into the embedder's own program.
struct LinkedPlugin {
  std::string manifest{};  ///< The text of a plugin.toml, without `library`.
  wayside_entry entry{};   ///< `wayside::plugin_entry<MyPlugin>` for a C++ class.
};

enum class LogLevel { debug, info, warning, error };

/// Plugins are found in this order, and the first with an id shadows later ones: `linked_plugins`, `plugin_folders`,
/// the configuration's folders, the user's, then the bundled ones. They are always read from the real file system.
struct HostOptions {
  std::vector<LinkedPlugin> linked_plugins{};
  std::vector<std::string> plugin_folders{};
  bool user_plugins = true;     ///< Search WAYSIDE_PLUGIN_PATH and the user's XDG data folder.
  bool bundled_plugins = true;  ///< Search the installation that the program or this library is part of.
  /// If unset, the user's is read.
  std::optional<Configuration> configuration{};
  /// If null, the operating system's.
  std::shared_ptr<FileSystem> files{};
  /// If set, plugins reach nothing outside this folder, through links either.
  std::string root{};
  /// Gets each request's diagnostics and the host's own events, from any thread, one at a time. It must not call the
  /// host. Without it nothing is logged.
  std::function<void(LogLevel, std::string_view)> log{};
  LogLevel log_level = LogLevel::info;
  /// Tables of the embedder's own, by versioned name, for IHost::find_interface. They must outlive the host.
  std::map<std::string, const void*, std::less<>> interfaces{};
  /// Keep the count that Host::live_content gives, at a small cost for each record.
  bool count_content = false;
  detail::Later later{};
};

/// Has the host run its work, and that of its plugins, on `executor` and not on threads of its own.
WAYSIDE_HOST_API void set_executor(HostOptions& options, std::shared_ptr<Executor> executor);

/// How to run one request: its cancellation, progress, caching and tracing.
struct CallOptions {
  std::stop_token cancel{};
  /// Gets a fraction from 0 to 1 and the name of a stage, from any thread, one at a time.
  std::function<void(double, std::string_view)> progress{};
  bool cache = true;   ///< Off, this request and those under it neither use nor fill the cache.
  bool trace = false;  ///< Record every decision, for Report::trace.
  detail::Later later{};
};

namespace host {
class Engine;
class OpenSession;
}  // namespace host

/// A generator that is prepared once and queried every frame, by one thread at a time. It may outlive its Host.
class WAYSIDE_HOST_API Session {
 public:
  Outcome<Content> query(const Parameters& query, const CallOptions& options = {});

 private:
  friend class Host;
  Session(std::shared_ptr<host::Engine> engine, std::shared_ptr<host::OpenSession> session)
      : engine_(std::move(engine)), session_(std::move(session)) {}

  std::shared_ptr<host::Engine> engine_;
  std::shared_ptr<host::OpenSession> session_;
};

/// Any number of threads may use one host at once. It touches no global state, so a program may have several. What it
/// has read stays cached until poll_changes finds that a file differs.
class WAYSIDE_HOST_API Host : public Store {
 public:
  /// Reads manifests and opens no library. A bad manifest or configuration goes to problems().
  explicit Host(HostOptions options = {});
  ~Host() override;

  /// If the request names no kind, a typed load asks for that of its type.
  template <class Typed = Content>
  Outcome<Typed> load(const Request& request, const CallOptions& options = {}) {
    return typed<Typed>(load_kind(request, detail::kind_of<Typed>, options));
  }
  template <class Typed = Content, class Path>
    requires std::is_constructible_v<std::string, const Path&>
  Outcome<Typed> load(const Path& path) {
    return load<Typed>(Request{.source = std::string(path)});
  }
  /// Whether a loader would take the request. Report::plugin says which.
  Outcome<void> probe(const Request& request, const CallOptions& options = {});
  /// Facts about a source, from its header alone where its loader can do that.
  Outcome<Parameters> describe(const Request& request, const CallOptions& options = {});

  template <class Typed = Content>
  Outcome<Typed> generate(const Request& request, const CallOptions& options = {}) {
    return typed<Typed>(generate_any(request, options));
  }
  Outcome<Session> open_session(const Request& request, const CallOptions& options = {});

  /// A lazy reference to a source, for placing it in a world of the embedder's own.
  Outcome<Reference> register_content(const Request& request);
  template <class Typed = Content>
  Outcome<Typed> resolve(const Reference& reference, const CallOptions& options = {}) {
    return typed<Typed>(resolve_any(reference, options));
  }
  /// Every object in `content` and under it, loaded. A reference that fails or leads back to itself is reported and
  /// left out, but one that passes a limit or runs out of memory fails the whole.
  Outcome<Instances> traverse(const Content& content, const CallOptions& options = {});

  /// Exports `request.input` into memory, by the extension of `request.source`. `origin` is the report of the request
  /// that gave the content, for exporters that say where it came from.
  Outcome<Bytes> encode(const Request& request, const Report& origin = {}, const CallOptions& options = {});
  /// As encode, and writes the file `request.source`. A failure leaves an older file whole.
  Outcome<void> save(const Request& request, const Report& origin = {}, const CallOptions& options = {});

  /// The second half of `save`: writes what `encode` gave to `path`, and its companions beside it.
  Result<void> write(std::string_view path, const Bytes& encoded);

  /// The file or folder that a path means. Like `read` and `list`, it sees files as plugins do: whatever their case,
  /// inside archives too, and only under the root.
  Outcome<Entry> find(std::string_view path);
  /// Up to `size` bytes from `offset`. A size of 0 reads to the end.
  Outcome<Bytes> read(std::string_view path, std::uint64_t offset = 0, std::uint64_t size = 0);
  /// The names in a folder or an archive.
  Outcome<Listing> list(std::string_view path);

  /// Enabled or not, in order of id.
  [[nodiscard]] std::vector<PluginInfo> plugins() const;
  /// What was wrong with manifests and the configuration.
  [[nodiscard]] std::vector<Diagnostic> problems() const;
  /// Those in force.
  [[nodiscard]] Limits limits() const;
  /// The embedder's, or else the host's own, which has Limits::threads threads and drops waiting work as the host ends.
  [[nodiscard]] Executor& executor() const;
  /// Finds plugins again under a new configuration and empties the cache. Requests under way end under the old one.
  void configure(Configuration configuration);
  /// Looks at the plugins and at every file that an earlier request depended on, and forgets the results that are out
  /// of date. A rebuilt plugin serves the next request. Gives the paths that changed, appeared or vanished. Content
  /// already handed out stays valid.
  std::vector<std::string> poll_changes();
  /// How many of the records made for this host's plugins are alive, if HostOptions::count_content is set. For finding
  /// leaked handles.
  [[nodiscard]] std::uint64_t live_content() const;

  Result<Allocation> allocate(std::uint64_t size) override;
  Result<Content> seal(const wayside_draft& draft) override;

 private:
  template <class Typed>
  static Outcome<Typed> typed(Outcome<Content> outcome) {
    Result<Content>& result = outcome;
    Report& report = outcome;
    return {detail::typed<Typed>(std::move(result)), std::move(report)};
  }
  Outcome<Content> load_kind(const Request& request, std::string_view kind, const CallOptions& options);
  Outcome<Content> generate_any(const Request& request, const CallOptions& options);
  Outcome<Content> resolve_any(const Reference& reference, const CallOptions& options);

  std::shared_ptr<host::Engine> engine_;
};

/// 32 hex digits that are equal for equal content, whoever made it. Not for use against an adversary.
WAYSIDE_HOST_API std::string digest(const Content& content);

/// Content as bytes, with shared records stored once, and back again through the validator.
WAYSIDE_HOST_API std::vector<std::uint8_t> serialize(const Content& content);
WAYSIDE_HOST_API Result<Content> deserialize(Store& store, std::span<const std::uint8_t> bytes);

/// What current_plugin_call gives.
struct PluginCall {
  std::string_view plugin;  ///< Its id. Empty if none is running.
  std::string_view source;  ///< Its file, or an exporter's output. Empty for a generator.
};
/// The innermost plugin that is running on this thread. A handler of crashes may call it.
WAYSIDE_HOST_API PluginCall current_plugin_call() noexcept;

/// Such as "1.0.0".
WAYSIDE_HOST_API std::string_view version();

}  // namespace wayside
