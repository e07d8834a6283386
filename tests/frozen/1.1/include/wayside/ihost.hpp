// IHost: what a plugin can ask of the host. c/host.h states each callback's contract.
#pragma once

#include <memory>

#include <wayside/c/host.h>
#include <wayside/files.hpp>
#include <wayside/placement.hpp>
#include <wayside/provenance.hpp>
#include <wayside/request.hpp>

namespace wayside {

/// See WAYSIDE_LIMIT_... in c/host.h.
enum class Limit : std::uint32_t {
  file_bytes = WAYSIDE_LIMIT_FILE_BYTES,
  samples = WAYSIDE_LIMIT_SAMPLES,
  vertices = WAYSIDE_LIMIT_VERTICES,
  placements = WAYSIDE_LIMIT_PLACEMENTS,
  depth = WAYSIDE_LIMIT_DEPTH,
  formula_nesting = WAYSIDE_LIMIT_FORMULA_NESTING,
  calls = WAYSIDE_LIMIT_CALLS,
  threads = WAYSIDE_LIMIT_THREADS,
};

/// A limit's key under [limits] in the configuration.
inline std::string_view to_string(Limit limit) {
  constexpr std::array<std::string_view, 8> names{"file_bytes", "samples",         "vertices", "placements",
                                                  "depth",      "formula_nesting", "calls",    "threads"};
  const auto index = static_cast<std::size_t>(limit);
  return index < names.size() ? names[index] : "unknown";
}

/// The error for `amount` of `what` (a plural, such as "pixels") where `most` are allowed.
Error over_limit(Limit limit, std::uint64_t most, std::uint64_t amount, std::string_view what, Location location = {});

namespace detail {
template <class Typed>
Result<Typed> typed(Result<Content> result) {
  if (!result) return result.error();
  if (!result->is(Typed::type_name)) {
    return Error{Status::invalid, "expected content of type '" + std::string(Typed::type_name) + "', but got '" +
                                      std::string(result->type()) + "'"};
  }
  return Typed(*std::move(result));
}

/// The kind to ask for to get a view of type Typed.
template <class Typed>
constexpr std::string_view kind_of = Typed::type_name.substr(0, Typed::type_name.find('/'));
}  // namespace detail

namespace v1 {

class IHost;

/// A generator that is prepared once and queried every frame, by one thread at a time.
class ISession {
 public:
  virtual Result<Content> query(IHost& host, const Parameters& query) = 0;

  ISession() = default;
  ISession(const ISession&) = delete;
  ISession& operator=(const ISession&) = delete;
  virtual ~ISession() = default;
};

/// The host, as seen from one call into a plugin, and valid until that call returns. Any thread may use it.
///
/// Each chained call comes in three forms: by any plugin, by the one that Request::plugin names, and `..._next`, by
/// the candidates strictly below this plugin. With no taker, `..._next` gives Status::declined: return that as it is.
class IHost : public Store {
 public:
  Result<void> probe(const Request& request) { return without_content(chain(Chain::probe, request, {}, false)); }
  Result<void> probe_next(const Request& request) { return without_content(chain(Chain::probe, request, {}, true)); }

  /// If the request names no kind, a typed load asks for that of its type.
  template <class Typed = Content>
  Result<Typed> load(const Request& request) {
    return detail::typed<Typed>(chain(Chain::load, request, detail::kind_of<Typed>, false));
  }
  template <class Typed = Content>
  Result<Typed> load_next(const Request& request) {
    return detail::typed<Typed>(chain(Chain::load, request, detail::kind_of<Typed>, true));
  }

  template <class Typed = Content>
  Result<Typed> generate(const Request& request) {
    return detail::typed<Typed>(chain(Chain::generate, request, {}, false));
  }
  template <class Typed = Content>
  Result<Typed> generate_next(const Request& request) {
    return detail::typed<Typed>(chain(Chain::generate, request, {}, true));
  }

  /// Exports into memory: `host.encode({.source = "frame.png", .input = texture})`.
  Result<Bytes> encode(const Request& request);
  Result<Bytes> encode_next(const Request& request);

  /// The session may be kept beyond this call, and queried with the IHost of a later one.
  Result<std::unique_ptr<ISession>> open_session(const Request& request) { return chain_session(request, false); }
  Result<std::unique_ptr<ISession>> open_session_next(const Request& request) { return chain_session(request, true); }

  /// A lazy reference to a source, which must exist: `host.register_content<Texture>({.source = "brick.bmp"})`. For
  /// content made in memory, see make_reference.
  template <class Typed = Content>
  Result<Reference> register_content(const Request& request) {
    return detail::typed<Reference>(chain(Chain::register_content, request, detail::kind_of<Typed>, false));
  }
  template <class Typed = Content>
  Result<Typed> resolve(const Reference& reference) {
    return detail::typed<Typed>(resolve_content(reference));
  }
  /// Appends to the placements of whatever this call goes on to return.
  virtual Result<void> place(std::span<const Placement> placements) = 0;
  Result<void> place(const Placement& placement) { return place({&placement, 1}); }
  /// Every object in `content` and under it, loaded.
  virtual Result<Instances> traverse(const Content& content) = 0;

  /// A relative path starts from the folder of this call's source.
  virtual Result<Entry> find(std::string_view path) = 0;
  /// Up to `size` bytes from `offset`. A size of 0 reads to the end.
  virtual Result<Bytes> read(std::string_view path, std::uint64_t offset, std::uint64_t size) = 0;
  Result<Bytes> read(std::string_view path) { return read(path, 0, 0); }
  virtual Result<Listing> list(std::string_view path) = 0;

  /// Records a problem that the call recovers from.
  virtual void report(const Diagnostic& diagnostic) = 0;
  void error(std::string message, Location at = {}) { report({Severity::error, std::move(message), std::move(at)}); }
  void warn(std::string message, Location at = {}) { report({Severity::warning, std::move(message), std::move(at)}); }
  /// This call's diagnostics so far and, in an exporter, where the content came from.
  virtual Result<Provenance> provenance() = 0;

  /// Says how far the call is, from 0 to 1. Fails once it is cancelled: `host.progress(0.5, "track").value();` both
  /// reports and stops.
  virtual Result<void> progress(double fraction, std::string_view stage) = 0;
  Result<void> check_cancelled() { return progress(-1, {}); }

  [[nodiscard]] virtual std::uint64_t limit(Limit which) const = 0;
  /// Fails, naming the setting, if `amount` of `what` (a plural) is over the limit. Call it before allocating.
  Result<void> check_limit(Limit which, std::uint64_t amount, std::string_view what, Location at = {}) const {
    if (amount <= limit(which)) return {};
    return over_limit(which, limit(which), amount, what, std::move(at));
  }

  /// A table that the embedder offers under a versioned name, such as "acme.audio/1". Null if it offers none, and in
  /// an isolated plugin.
  template <class Table>
  [[nodiscard]] const Table* find_interface(std::string_view name) const {
    return static_cast<const Table*>(call()->get_interface(call(), detail::to_abi(name)));
  }

  /// The call's context in the C ABI.
  [[nodiscard]] virtual const wayside_call* call() const = 0;

 protected:
  enum class Chain { probe, load, generate, encode, register_content };
  /// `kind` stands in for an empty Request::kind.
  virtual Result<Content> chain(Chain what, const Request& request, std::string_view kind, bool next) = 0;
  virtual Result<std::unique_ptr<ISession>> chain_session(const Request& request, bool next) = 0;
  virtual Result<Content> resolve_content(const Reference& reference) = 0;

 private:
  static Result<void> without_content(const Result<Content>& result) {
    if (!result) return result.error();
    return {};
  }
};

}  // namespace v1

namespace v2 {

using v1::ISession;

/// Version 1, and `describe`.
class IHost : public v1::IHost {
 public:
  /// Facts from a source's header, such as a texture's `width`, `height` and `frames`. A version 1 loader loads it.
  Result<Parameters> describe(const Request& request) { return chain_describe(request, false); }
  Result<Parameters> describe_next(const Request& request) { return chain_describe(request, true); }

 protected:
  virtual Result<Parameters> chain_describe(const Request& request, bool next) = 0;
};

}  // namespace v2

}  // namespace wayside

#ifndef WAYSIDE_SEPARATE_GLUE
#include <wayside/glue/ihost.hpp>
#endif
