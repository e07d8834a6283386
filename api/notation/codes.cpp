#include <wayside/notation/codes.hpp>

namespace wayside {

std::string_view code_of(std::string_view message) {
  if (!message.ends_with(']')) return {};
  message.remove_suffix(1);
  const std::size_t start = message.find_last_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") + 1;
  const std::string_view code = message.substr(start);
  const bool starts_with_letter = !code.empty() && code.front() >= 'a';
  return starts_with_letter && message.substr(0, start).ends_with(" [") ? code : std::string_view();
}

std::string with_code(std::string_view message, std::string_view code) {
  return std::string(message).append(" [").append(code).append("]");
}

}  // namespace wayside
