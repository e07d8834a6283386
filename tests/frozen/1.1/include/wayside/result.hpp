// Diagnostics, errors, and Result: a value or the reason why there is none.
#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

#include <wayside/c/base.h>

namespace wayside {

/// See wayside_status.
enum class Status : std::int32_t {
  ok = WAYSIDE_OK,
  failed = WAYSIDE_FAILED,
  declined = WAYSIDE_DECLINED,
  unsupported = WAYSIDE_UNSUPPORTED,
  not_found = WAYSIDE_NOT_FOUND,
  invalid = WAYSIDE_INVALID,
  cycle = WAYSIDE_CYCLE,
  over_limit = WAYSIDE_OVER_LIMIT,
  cancelled = WAYSIDE_CANCELLED,
};

enum class Severity : std::uint32_t {
  error = WAYSIDE_SEVERITY_ERROR,
  warning = WAYSIDE_SEVERITY_WARNING,
  note = WAYSIDE_SEVERITY_NOTE,
};

/// A place in a file.
struct Location {
  std::string file{};                     ///< Empty for the source of the current call.
  std::uint32_t line = 0;                 ///< From 1. 0 for none.
  std::optional<std::uint64_t> offset{};  ///< In bytes, for binary files.

  static Location at_line(std::uint32_t line) { return {.line = line}; }
  static Location at_byte(std::uint64_t offset) { return {.offset = offset}; }
  friend bool operator==(const Location&, const Location&) = default;
};

/// A problem that the work went on from.
struct Diagnostic {
  Severity severity = Severity::error;
  std::string message{};  ///< What is wrong, and what was or should be done about it.
  Location location{};
  std::string plugin{};  ///< Filled in by the host.
  friend bool operator==(const Diagnostic&, const Diagnostic&) = default;
};

/// Why there is no result.
struct Error {
  Status status = Status::failed;
  std::string message{};
  Location location{};
  std::string plugin{};  ///< Filled in by the host.

  [[nodiscard]] Diagnostic diagnostic() const { return {Severity::error, message, location, plugin}; }
};

/// It was this plugin's to do, and it went wrong.
inline Error failed(std::string message, Location location = {}) {
  return {Status::failed, std::move(message), std::move(location)};
}

/// Not this plugin's to do. The reason shows in `wayside explain`.
inline Error declined(std::string reason = {}) { return {Status::declined, std::move(reason)}; }

inline std::string_view to_string(Severity severity) {
  if (severity == Severity::note) return "note";
  return severity == Severity::warning ? "warning" : "error";
}

/// `file:line: severity: message`, or `file: severity: at byte N: message`.
std::string to_string(const Diagnostic& diagnostic);

std::string to_string(const Error& error);

/// An Error as an exception. A plugin may let one escape: it becomes the call's result, unchanged.
class Failure : public std::exception {
 public:
  explicit Failure(Error error);
  [[nodiscard]] const Error& error() const noexcept { return error_; }
  [[nodiscard]] const char* what() const noexcept override { return text_.c_str(); }

 private:
  Error error_;
  std::string text_;
};

/// A value or an Error. Taking the value of an error throws Failure, so `*host.read(path)` passes a failure on.
template <class T>
class [[nodiscard]] Result {
 public:
  template <class U = T>
    requires(std::is_convertible_v<U, T> && !std::is_same_v<std::remove_cvref_t<U>, Result>)
  Result(U&& value) : state_(std::in_place_index<0>, std::forward<U>(value)) {}
  Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}
  template <class U>
    requires(std::is_convertible_v<U, T> && !std::is_same_v<U, T>)
  Result(Result<U> other) : Result(other ? Result(*std::move(other)) : Result(other.error())) {}

  explicit operator bool() const noexcept { return state_.index() == 0; }
  [[nodiscard]] Status status() const { return *this ? Status::ok : error().status; }
  /// Only for a result that has no value.
  [[nodiscard]] const Error& error() const { return std::get<1>(state_); }

  T& value() & { return throw_if_error(), *std::get_if<0>(&state_); }
  const T& value() const& { return throw_if_error(), *std::get_if<0>(&state_); }
  T value() && { return std::move(value()); }
  T& operator*() & { return value(); }
  const T& operator*() const& { return value(); }
  T operator*() && { return std::move(value()); }
  T* operator->() { return &value(); }
  const T* operator->() const { return &value(); }

 private:
  void throw_if_error() const {
    if (!*this) throw Failure(error());
  }
  std::variant<T, Error> state_;
};

/// Success, written `return {};`, or an Error.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() noexcept : error_(std::nullopt) {}  // With `= default`, `return {};` would zero a whole Error.
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const noexcept { return !error_; }
  [[nodiscard]] Status status() const { return error_ ? error_->status : Status::ok; }
  [[nodiscard]] const Error& error() const { return error_.value(); }
  /// Throws Failure for an error.
  void value() const {
    if (error_) throw Failure(*error_);
  }

 private:
  std::optional<Error> error_;
};

}  // namespace wayside

#ifndef WAYSIDE_SEPARATE_GLUE
#include <wayside/glue/result.hpp>
#endif
