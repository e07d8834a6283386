// A plugin's C tables over its IPlugin. Not part of the API.
#pragma once

#include <new>

#include <wayside/detail/host_client.hpp>
#include <wayside/iplugin.hpp>
#include <wayside/wayside.h>

namespace wayside::detail {

template <class Base>
struct PluginTables {
  using Host = Client<typename Base::IHost>;

  static wayside_result fail(const wayside_call* call, Status status, const wayside_diagnostic& reason) noexcept {
    const auto* table =
        static_cast<const wayside_host_v1*>(call->get_interface(call, WAYSIDE_LITERAL(WAYSIDE_HOST_V1)));
    return table->fail(call, static_cast<wayside_status>(status), &reason);
  }
  static wayside_result fail(const wayside_call* call, Status status, std::string_view message,
                             std::uint32_t flags) noexcept {
    wayside_diagnostic reason{};
    reason.size = sizeof(reason);
    reason.message = to_abi(message);
    reason.flags = flags;
    return fail(call, status, reason);
  }
  static wayside_result fail(const wayside_call* call, const Error& error) noexcept {
    const Status status = error.status == Status::ok ? Status::failed : error.status;
    if (error.message.empty()) return {static_cast<wayside_status>(status), 0, nullptr};
    return fail(call, status, to_abi(Severity::error, error.message, error.location, error.plugin));
  }

  /// Runs `body`, which takes the host and gives a Result, and lets no exception out.
  template <class Body>
  static wayside_result guarded(const wayside_call* call, Body body) noexcept {
    const auto* table =
        static_cast<const typename Host::Table*>(call->get_interface(call, to_abi(Host::interface_name)));
    if (table == nullptr) return fail(call, Status::failed, "this plugin needs a later version of Wayside", 0);
    try {
      Host host(call, *table);
      auto result = body(host);
      if (!result) return fail(call, result.error());
      if constexpr (std::is_same_v<decltype(result), Result<void>>) {
        return {WAYSIDE_OK, 0, nullptr};
      } else {
        return {WAYSIDE_OK, 0, result->detach()};
      }
    } catch (const Failure& failure) {
      return fail(call, failure.error());
    } catch (const std::bad_alloc&) {
      return fail(call, Status::over_limit, "the plugin ran out of memory", WAYSIDE_DIAGNOSTIC_THROWN);
    } catch (const std::exception& exception) {
      return fail_for(call, exception);
    } catch (...) {
      return fail(call, Status::failed, "the plugin threw an exception that is no std::exception",
                  WAYSIDE_DIAGNOSTIC_THROWN);
    }
  }
  static wayside_result fail_for(const wayside_call* call, const std::exception& exception) noexcept {
    try {
      return fail(call, Status::failed, std::string("the plugin threw an exception: ") + exception.what(),
                  WAYSIDE_DIAGNOSTIC_THROWN);
    } catch (...) {
      return fail(call, Status::failed, exception.what(), WAYSIDE_DIAGNOSTIC_THROWN);
    }
  }

  static Base& plugin(void* instance) { return *static_cast<Base*>(instance); }

  template <auto Function>
  static wayside_result forward(void* instance, const wayside_call* call, const wayside_request* request) noexcept {
    return guarded(call, [&](Host& host) { return (plugin(instance).*Function)(host, from_abi(*request)); });
  }

  static wayside_result describe(void* instance, const wayside_call* call, const wayside_request* request) noexcept {
    return guarded(call, [&](Host& host) -> Result<Content> {
      const auto facts = plugin(instance).describe(host, from_abi(*request));
      if (!facts) return facts.error();
      return facts->seal(host);
    });
  }

  static wayside_result open(void* instance, const wayside_call* call, const wayside_request* request,
                             void** session) noexcept {
    return guarded(call, [&](Host& host) -> Result<void> {
      auto opened = plugin(instance).open_session(host, from_abi(*request));
      if (!opened) return opened.error();
      if (*opened == nullptr) return failed("open_session gave a null session");
      *session = opened->release();
      return {};
    });
  }
  static wayside_result query(void* session, const wayside_call* call, const wayside_content* query) noexcept {
    return guarded(call, [&](Host& host) {
      return static_cast<v1::ISession*>(session)->query(host, Parameters::from(Content::share(query)));
    });
  }
  static void close(void* session) noexcept { delete static_cast<v1::ISession*>(session); }

  static wayside_result read(void* instance, const wayside_call* call, const wayside_request* request,
                             const wayside_content* listing, std::uint64_t index) noexcept {
    return guarded(call, [&](Host& host) {
      return plugin(instance).read_archive(host, from_abi(*request), Listing(Content::share(listing)),
                                           static_cast<std::size_t>(index));
    });
  }

  static const void* find(std::string_view name) {
    static constexpr wayside_loader_v1 loader{forward<&Base::probe>, forward<&Base::load>};
    static constexpr wayside_generator_v1 generator{forward<&Base::generate>};
    static constexpr wayside_session_v1 session{open, query, close};
    static constexpr wayside_exporter_v1 exporter{forward<&Base::encode>};
    static constexpr wayside_archive_v1 archive{forward<&Base::list_archive>, read};
    if constexpr (std::is_same_v<Base, v2::IPlugin>) {
      static constexpr wayside_loader_v2 second{loader, describe};
      if (name == WAYSIDE_LOADER_V2) return &second;
    } else {
      if (name == WAYSIDE_LOADER_V1) return &loader;
    }
    if (name == WAYSIDE_GENERATOR_V1) return &generator;
    if (name == WAYSIDE_SESSION_V1) return &session;
    if (name == WAYSIDE_EXPORTER_V1) return &exporter;
    return name == WAYSIDE_ARCHIVE_V1 ? &archive : nullptr;
  }
};

template <class Base>
wayside_result create_instance(const wayside_call* call, void** instance, Base* (*make)()) noexcept {
  return PluginTables<Base>::guarded(call, [&](typename Base::IHost&) {
    *instance = make();
    return Result<void>();
  });
}

template <class Base>
const void* find_table(std::string_view name) {
  return PluginTables<Base>::find(name);
}

}  // namespace wayside::detail
