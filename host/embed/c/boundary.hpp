// What every C function does at its edge: it checks its arguments, and lets no exception out.
#pragma once

#include <wayside/c/embed.h>
#include <wayside/host.hpp>
#include <wayside/math.hpp>

#include "dispatch/arguments.hpp"

namespace wayside::c_api {

using host::reject_argument;

/// The base of all that wayside_destroy frees. A derived type has a `name` for messages.
struct Handle {
  /// It comes first, so that it can be read from whatever was passed in a handle's place.
  static constexpr std::uint64_t genuine = 0x6564697379615721;
  std::uint64_t mark = genuine;
  const char* type = nullptr;
  void (*destroy)(Handle*) = nullptr;
};

/// Makes a handle from its own members.
template <class Derived, class... Members>
std::unique_ptr<Derived> make_handle(Members&&... members) {
  const Handle base{.type = Derived::name, .destroy = [](Handle* self) { delete static_cast<Derived*>(self); }};
  return std::unique_ptr<Derived>(new Derived{base, std::forward<Members>(members)...});
}

// Each of these throws Failure for a wrong argument. `what` is the argument's name in the header.

void require(const void* pointer, std::string_view what);
void check_handle(const void* handle, const char* type);

template <class Derived>
Derived& use(Derived* handle) {
  check_handle(handle, Derived::name);
  return *handle;
}

/// Where a result goes. It is cleared, so that a failure leaves null there.
template <class T>
T& output(T* place, std::string_view what) {
  require(static_cast<const void*>(place), what);
  return *place = T();
}

template <class T>
std::span<const T> elements(const T* first, std::uint64_t count, std::string_view what) {
  constexpr std::uint64_t most = std::uint64_t{1} << 40U;
  if (count > most) reject_argument("the count of '" + std::string(what) + "' is larger than any memory");
  if (count > 0) require(first, what);
  return {first, static_cast<std::size_t>(count)};
}

template <class Typed = Content>
Typed required_content(const wayside_content* content, std::string_view what) {
  require(content, what);
  return Typed(host::read_content(content, Typed::type_name));
}

std::span<const double> finite_numbers(const double* first, std::uint64_t count, std::string_view what);
/// Three finite numbers.
Vec3d read_point(const double* first, std::string_view what);

/// For answers, which follow from arguments that are in memory already and so need no limits.
Store& answer_store();

wayside_result to_result(const Error& error) noexcept;
/// For the exception that is being handled.
wayside_result to_result() noexcept;

/// Runs `body`, which gives nothing, content, or a Result of either.
template <class Body>
wayside_result answer(Body body) noexcept {
  try {
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
      return {};
    } else {
      Result<Content> result = body();
      return result ? wayside_result{WAYSIDE_OK, 0, result->detach()} : to_result(result.error());
    }
  } catch (...) {
    return to_result();
  }
}

/// Adds an array that has `field` of each item. `field` is a member or a function.
template <class Items, class Field>
void add_column(Builder& builder, std::string_view name, const Items& items, Field field) {
  using T = std::remove_cvref_t<std::invoke_result_t<Field, decltype(*std::begin(items))>>;
  auto into = builder.allocate<T>(name, std::size(items)).begin();
  for (const auto& item : items) *into++ = std::invoke(field, item);
}

}  // namespace wayside::c_api

struct wayside_host : wayside::c_api::Handle {
  static constexpr const char* name = "host";
  std::shared_ptr<wayside::Host> host;  ///< Its streams share it.
};

struct wayside_cancellation : wayside::c_api::Handle {
  static constexpr const char* name = "cancellation";
  std::stop_source source;
};
