// Resolving many references in the background.
#pragma once

#include <wayside/host.hpp>

namespace wayside {

namespace host {
struct ResolvingState;
}

/// References that are being loaded on the host's executor, in the order given and several at once. Each gives exactly
/// one result. One thread at a time may use it, and it must not outlive its host.
class WAYSIDE_HOST_API Resolving {
 public:
  /// The outcome for one reference.
  struct Resolved {
    std::size_t index;  ///< Among the references.
    Outcome<Content> content;
  };

  /// Returns at once. Work of a higher `priority` starts first. CallOptions::progress is not used.
  Resolving(Host& host, std::span<const Reference> references, double priority = 0, const CallOptions& options = {});
  Resolving(Resolving&& other) noexcept = default;
  Resolving& operator=(Resolving&&) = delete;
  /// Cancels, and waits for the loads that are under way to notice.
  ~Resolving();

  /// A result that is ready, if any. It neither loads nor waits, so a frame may call it.
  std::optional<Resolved> take();
  /// Waits for the next result. Nothing once all have been taken.
  std::optional<Resolved> wait();
  /// How many results have not been taken.
  [[nodiscard]] std::size_t remaining() const;
  /// Those that have not loaded yet give Status::cancelled. It does not wait.
  void cancel();

 private:
  std::shared_ptr<host::ResolvingState> state_;
};

}  // namespace wayside
