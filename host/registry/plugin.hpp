// One plugin: its manifest, its library once that is needed, and its instances.
#pragma once

#include <atomic>
#include <mutex>

#include <wayside/wayside.h>

#include "registry/discovery.hpp"
#include "registry/library.hpp"

namespace wayside::host {

/// The highest version of each interface that a plugin offers. Null where it offers none that this host knows.
struct Tables {
  Library library;
  const wayside_instance_v1* instance = nullptr;
  const wayside_loader_v1* loader = nullptr;
  decltype(wayside_loader_v2::describe) describe = nullptr;
  const wayside_generator_v1* generator = nullptr;
  const wayside_session_v1* session = nullptr;
  const wayside_exporter_v1* exporter = nullptr;
  const wayside_archive_v1* archive = nullptr;
};

/// Runs a function of a plugin. One that lets an exception out breaks the ABI's rules, but need not end the process.
template <class Function>
auto call_plugin(Function function) -> Result<decltype(function())> try {
  return function();
} catch (const std::exception& exception) {
  return failed(std::string("the plugin let an exception out: ") + exception.what());
} catch (...) {
  return failed("the plugin let an exception out");
}

/// Whether what a plugin returned holds no record, or one that the host made.
bool is_genuine(const wayside_result& returned);
/// Takes over what a plugin returned, if it is genuine.
Result<Content> take_from_plugin(const Result<wayside_result>& returned);

/// No lock is held while the plugin's code runs, its library's static constructors included.
class Plugin {
 public:
  /// The use of one instance, until this is destroyed.
  class Lease {
   public:
    Lease(Plugin* pool, void* instance) : pool_(pool), instance_(instance) {}
    Lease(Lease&& other) noexcept : pool_(std::exchange(other.pool_, nullptr)), instance_(other.instance_) {}
    Lease& operator=(Lease&&) = delete;
    ~Lease();
    [[nodiscard]] void* instance() const { return instance_; }

   private:
    Plugin* pool_;  // Null for an instance that is shared.
    void* instance_;
  };

  Plugin(FoundPlugin found, std::shared_ptr<Libraries> libraries)
      : info_(std::move(found.info)),
        linked_entry_(found.entry),
        linked_instance_(std::move(found.instance)),
        libraries_(std::move(libraries)) {}
  Plugin(const Plugin&) = delete;
  Plugin& operator=(const Plugin&) = delete;
  ~Plugin();

  [[nodiscard]] const PluginInfo& info() const { return info_; }
  [[nodiscard]] bool is_open() const { return opened_.load(std::memory_order_acquire); }
  /// Opens the library at first use. After a failure, which may be for want of a descriptor, it tries again.
  Result<const Tables*> tables();
  /// An idle instance, or a new one. The library must be open.
  Result<Lease> lease(const wayside_call& call);

  /// Remembers how the library is now, if this is its first use.
  void note_library();
  [[nodiscard]] bool was_rebuilt();
  /// The same plugin, with nothing opened yet.
  [[nodiscard]] std::shared_ptr<Plugin> unopened() const;

  /// Set once the plugin has said that it leaves probing to the host, so that it is not asked again.
  std::atomic<bool> has_no_probe{false};
  /// For an isolated override: whether its last load passed the request on unchanged, as the next one then likely will.
  std::atomic<bool> passes_on{false};

 private:
  [[nodiscard]] Result<Tables> open() const;
  void destroy(void* instance) const;

  PluginInfo info_;
  wayside_entry linked_entry_;
  std::shared_ptr<void> linked_instance_;
  std::shared_ptr<Libraries> libraries_;
  std::mutex mutex_;
  std::atomic<bool> opened_{false};
  std::optional<Tables> tables_;
  std::vector<void*> idle_;
  std::size_t made_ = 0;
  std::atomic<bool> has_shared_{false};
  void* shared_ = nullptr;
  std::optional<FileStatus> library_status_;
};

}  // namespace wayside::host
