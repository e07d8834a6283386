#include <wayside/detail/abi.hpp>

#include "embed/c/options.hpp"
#include "embed/c/request.hpp"

using namespace wayside;
using namespace wayside::c_api;

struct wayside_session : Handle {
  static constexpr const char* name = "session";
  Session session;
};

namespace {

Request request_from(const wayside_request* given) {
  require(given, "request");
  const wayside_request request = host::read_request(given);
  if ((request.flags & ~(WAYSIDE_REQUEST_GUESSING | WAYSIDE_REQUEST_HINTS)) != 0) {
    reject_argument("an embedder's request takes only the flags WAYSIDE_REQUEST_GUESSING and WAYSIDE_REQUEST_HINTS");
  }
  return detail::from_abi(request);
}

/// Runs `body`, which takes the Host and the RequestOptions.
template <class Body>
wayside_result ask(wayside_host* host, const wayside_call_options* options, Body body) {
  return answer([&] {
    const RequestOptions call(options);
    return body(*use(host).host, call);
  });
}

}  // namespace

wayside_result wayside_host_create(const wayside_host_options* options, wayside_host** host) {
  return answer([&] {
    auto& made = output(host, "host");
    made = make_handle<wayside_host>(std::make_shared<Host>(read_host_options(options))).release();
  });
}

wayside_result wayside_host_configure(wayside_host* host, const wayside_content* settings) {
  return answer([&] { use(host).host->configure(read_configuration(settings)); });
}

wayside_result wayside_host_poll_changes(wayside_host* host) {
  return answer([&] { return listing_builder(answer_store(), use(host).host->poll_changes()).seal(); });
}

wayside_result wayside_host_probe(wayside_host* host, const wayside_request* request,
                                  const wayside_call_options* options) {
  return ask(host, options, [&](Host& self, const RequestOptions& call) {
    call.finish(self.probe(request_from(request), call.options())).value();
  });
}

wayside_result wayside_host_describe(wayside_host* host, const wayside_request* request,
                                     const wayside_call_options* options) {
  return ask(host, options, [&](Host& self, const RequestOptions& call) {
    return call.finish(self.describe(request_from(request), call.options()))->seal(answer_store());
  });
}

wayside_result wayside_host_load(wayside_host* host, const wayside_request* request,
                                 const wayside_call_options* options) {
  return ask(host, options, [&](Host& self, const RequestOptions& call) {
    return call.finish(self.load(request_from(request), call.options()));
  });
}

wayside_result wayside_host_generate(wayside_host* host, const wayside_request* request,
                                     const wayside_call_options* options) {
  return ask(host, options, [&](Host& self, const RequestOptions& call) {
    return call.finish(self.generate(request_from(request), call.options()));
  });
}

wayside_result wayside_host_encode(wayside_host* host, const wayside_request* request,
                                   const wayside_call_options* options) {
  return ask(host, options, [&](Host& self, const RequestOptions& call) {
    return call.finish(self.encode(request_from(request), call.origin(), call.options()));
  });
}

wayside_result wayside_host_save(wayside_host* host, const wayside_request* request,
                                 const wayside_call_options* options) {
  return ask(host, options, [&](Host& self, const RequestOptions& call) {
    call.finish(self.save(request_from(request), call.origin(), call.options())).value();
  });
}

wayside_result wayside_host_register_content(wayside_host* host, const wayside_request* request) {
  return answer([&]() -> Result<Reference> { return use(host).host->register_content(request_from(request)); });
}

wayside_result wayside_host_resolve(wayside_host* host, const wayside_content* reference,
                                    const wayside_call_options* options) {
  return ask(host, options, [&](Host& self, const RequestOptions& call) {
    return call.finish(self.resolve(required_content<Reference>(reference, "reference"), call.options()));
  });
}

wayside_result wayside_host_traverse(wayside_host* host, const wayside_content* content,
                                     const wayside_call_options* options) {
  return ask(host, options, [&](Host& self, const RequestOptions& call) {
    return call.finish(self.traverse(required_content(content, "content"), call.options()));
  });
}

wayside_result wayside_host_find(wayside_host* host, wayside_string path) {
  return answer([&]() -> Result<Entry> { return use(host).host->find(host::read_text(path)); });
}

wayside_result wayside_host_read(wayside_host* host, wayside_string path, uint64_t offset, uint64_t size) {
  return answer([&]() -> Result<Bytes> { return use(host).host->read(host::read_text(path), offset, size); });
}

wayside_result wayside_host_list(wayside_host* host, wayside_string path) {
  return answer([&]() -> Result<Listing> { return use(host).host->list(host::read_text(path)); });
}

wayside_result wayside_host_open_session(wayside_host* host, const wayside_request* request,
                                         const wayside_call_options* options, wayside_session** session) {
  return answer([&] {
    auto& made = output(session, "session");
    const RequestOptions call(options);
    auto opened = call.finish(use(host).host->open_session(request_from(request), call.options()));
    made = make_handle<wayside_session>(*std::move(opened)).release();
  });
}

wayside_result wayside_session_query(wayside_session* session, const wayside_content* query,
                                     const wayside_call_options* options) {
  return answer([&] {
    const RequestOptions call(options);
    const Parameters parameters = Parameters::from(host::read_content(query, Parameters::type_name));
    return call.finish(use(session).session.query(parameters, call.options()));
  });
}
