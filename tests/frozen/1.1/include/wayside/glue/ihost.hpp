// The longer functions of ihost.hpp. Not part of the API.
#pragma once

#include <wayside/glue/linkage.hpp>
#include <wayside/ihost.hpp>

namespace wayside {

WAYSIDE_GLUE Error over_limit(Limit limit, std::uint64_t most, std::uint64_t amount, std::string_view what,
                              Location location) {
  std::string message = std::to_string(amount);
  message.append(" ").append(what).append(" are over the limit of ").append(std::to_string(most));
  message.append("; if that is intended, raise limits.").append(to_string(limit)).append(" in the configuration");
  return {Status::over_limit, std::move(message), std::move(location)};
}

WAYSIDE_GLUE Result<Bytes> v1::IHost::encode(const Request& request) {
  return detail::typed<Bytes>(chain(Chain::encode, request, {}, false));
}

WAYSIDE_GLUE Result<Bytes> v1::IHost::encode_next(const Request& request) {
  return detail::typed<Bytes>(chain(Chain::encode, request, {}, true));
}

}  // namespace wayside
