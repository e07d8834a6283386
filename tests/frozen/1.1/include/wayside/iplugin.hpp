// IPlugin: the class that a C++ plugin derives from.
#pragma once

#include <wayside/ihost.hpp>

namespace wayside {

namespace detail {  // The functions of IPlugin are declared here, for both of its versions.

/// Override the functions for the roles that the manifest declares. An exception that escapes one fails that request.
/// An instance serves one call at a time, unless the manifest says `concurrent = true`.
template <class HostInterface>
class BasicPlugin {
 public:
  using IHost = HostInterface;  ///< The version that goes with this IPlugin.

  /// Loader: `return {};` to take the source, or declined(). It may read files, but not load. By default the
  /// manifest's match is enough; for a capability marked `override`, the next loader is asked.
  virtual Result<void> probe(IHost& /*host*/, const Request& /*request*/) { return unsupported(); }
  /// Loader: content of `request.kind`.
  virtual Result<Content> load(IHost& /*host*/, const Request& /*request*/) { return unsupported(); }

  /// Generator: the same parameters must give the same bytes.
  virtual Result<Content> generate(IHost& /*host*/, const Request& /*request*/) { return unsupported(); }

  /// Session: this instance outlives the session.
  virtual Result<std::unique_ptr<v1::ISession>> open_session(IHost& /*host*/, const Request& /*request*/) {
    return unsupported();
  }

  /// Exporter: the bytes of a file that holds `request.input`.
  virtual Result<Bytes> encode(IHost& /*host*/, const Request& /*request*/) { return unsupported(); }

  /// Archive: every file in `request.source`, made with listing_builder.
  virtual Result<Listing> list_archive(IHost& /*host*/, const Request& /*request*/) { return unsupported(); }
  /// Archive: the unpacked bytes of one entry of the listing.
  virtual Result<Bytes> read_archive(IHost& /*host*/, const Request& /*request*/, const Listing& /*listing*/,
                                     std::size_t /*index*/) {
    return unsupported();
  }

  BasicPlugin() = default;
  BasicPlugin(const BasicPlugin&) = delete;
  BasicPlugin& operator=(const BasicPlugin&) = delete;
  virtual ~BasicPlugin() = default;

 protected:
  static Error unsupported() { return {Status::unsupported}; }
};

#ifdef WAYSIDE_SEPARATE_GLUE
extern template class BasicPlugin<v1::IHost>;
extern template class BasicPlugin<v2::IHost>;
#endif

}  // namespace detail

namespace v1 {
/// The class that a plugin derives from. detail::BasicPlugin has the functions to override.
class IPlugin : public detail::BasicPlugin<IHost> {};
}  // namespace v1

namespace v2 {
/// Version 1, and `describe`. detail::BasicPlugin has the other functions to override.
class IPlugin : public detail::BasicPlugin<IHost> {
 public:
  /// Loader: facts from the source's header. By default the host loads it.
  virtual Result<Parameters> describe(IHost& /*host*/, const Request& /*request*/) { return unsupported(); }
};
}  // namespace v2

}  // namespace wayside
