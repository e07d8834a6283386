// What the host's tests need of the operating system.
#pragma once

#include <optional>
#include <string>

namespace wayside::testing {

int own_process();
/// Whether it runs, or on Linux has ended with nobody having waited for it.
bool process_exists(int process);
/// Returns once it has ended. Its parent can still wait for it.
void kill_process(int process);

/// Sets an environment variable for as long as it lives.
class Variable {
 public:
  Variable(const char* name, const std::string& value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    set(value);
  }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable() { set(old_); }

 private:
  void set(const std::optional<std::string>& value) const;

  const char* name_;
  std::optional<std::string> old_;
};

}  // namespace wayside::testing
