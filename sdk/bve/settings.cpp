#include <wayside/sdk/bve_settings.hpp>

namespace wayside::sdk::bve {

std::string keyword(std::string_view name) {
  std::string word = to_lower(name);
  std::erase(word, ' ');
  return word;
}

Reference register_named(v1::IHost& host, Request request, std::string_view name, const Location& at) {
  request.hints = true;
  const auto reference = host.register_content(request);
  if (reference) return *reference;
  const Error& error = reference.error();
  if (error.status == Status::cancelled) throw Failure(error);
  host.error("the " + request.kind + " " + quote(name) +
                 (error.status == Status::not_found ? " is not found" : " is of no use: " + error.message) +
                 "; it is left out",
             at);
  return {};
}

}  // namespace wayside::sdk::bve
