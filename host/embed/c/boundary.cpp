#include "embed/c/boundary.hpp"

#include "content/record.hpp"
#include "platform/message.hpp"

namespace wayside::c_api {

namespace {

bool is_handle(const void* handle) {
  std::uint64_t mark = 0;
  std::memcpy(&mark, handle, sizeof mark);
  return mark == Handle::genuine;
}

}  // namespace

void require(const void* pointer, std::string_view what) {
  if (pointer == nullptr) reject_argument(host::concat("'", what, "' is null"));
}

void check_handle(const void* handle, const char* type) {
  require(handle, type);
  if (!is_handle(handle)) reject_argument(host::concat("'", type, "' is no handle of this library"));
  const std::string_view found = static_cast<const Handle*>(handle)->type;
  if (found != type) reject_argument(host::concat("'", type, "' is a handle of another type: ", found));
}

std::span<const double> finite_numbers(const double* first, std::uint64_t count, std::string_view what) {
  const auto numbers = elements(first, count, what);
  if (!std::ranges::all_of(numbers, [](double each) { return std::isfinite(each); })) {
    reject_argument(host::concat("'", what, "' holds a number that is not finite"));
  }
  return numbers;
}

Vec3d read_point(const double* first, std::string_view what) {
  const auto numbers = finite_numbers(first, 3, what);
  return {numbers[0], numbers[1], numbers[2]};
}

Store& answer_store() {
  static constexpr Limits none{.file_bytes = UINT64_MAX};
  static host::RecordStore store(none);
  return store;
}

wayside_result to_result(const Error& error) noexcept {
  const auto status = static_cast<wayside_status>(error.status);
  try {
    return {status, 0, host::make_diagnostic(answer_store(), error.diagnostic()).detach()};
  } catch (...) {
    return {status, 0, nullptr};
  }
}

wayside_result to_result() noexcept {
  try {
    return to_result(host::current_error());
  } catch (...) {
    return {WAYSIDE_FAILED, 0, nullptr};
  }
}

}  // namespace wayside::c_api

void wayside_destroy(void* handle) {
  if (handle == nullptr || !wayside::c_api::is_handle(handle)) return;
  auto* base = static_cast<wayside::c_api::Handle*>(handle);
  base->destroy(base);
}
