#include "registry/plugin.hpp"

#include <wayside/detail/abi.hpp>

#include "content/record.hpp"

namespace wayside::host {

namespace {

template <class Table>
const Table* ask(wayside_entry entry, std::string_view name) {
  return static_cast<const Table*>(*call_plugin([&] { return entry(detail::to_abi(name)); }));
}

}  // namespace

bool is_genuine(const wayside_result& returned) { return returned.content == nullptr || is_record(returned.content); }

Result<Content> take_from_plugin(const Result<wayside_result>& returned) {
  if (!returned) return returned.error();
  if (!is_genuine(*returned)) return failed("the plugin returned a record that the host did not seal");
  return detail::take(*returned);
}

Plugin::Lease::~Lease() {
  if (pool_ == nullptr) return;
  const std::scoped_lock lock(pool_->mutex_);
  pool_->idle_.push_back(instance_);
}

Plugin::~Plugin() {
  for (void* instance : idle_) destroy(instance);
  if (has_shared_) destroy(shared_);
}

void Plugin::destroy(void* instance) const {
  (void)call_plugin([&] {
    if (const auto function = tables_->instance->destroy) function(instance);
    return true;
  });
}

Result<Tables> Plugin::open() const try {
  Tables tables{linked_entry_ != nullptr ? Library{linked_entry_} : *libraries_->open(info_.library)};
  const wayside_entry entry = tables.library.entry;
  tables.instance = ask<wayside_instance_v1>(entry, WAYSIDE_INSTANCE_V1);
  if (const auto* second = ask<wayside_loader_v2>(entry, WAYSIDE_LOADER_V2)) {
    tables.loader = &second->v1;
    tables.describe = second->describe;
  } else {
    tables.loader = ask<wayside_loader_v1>(entry, WAYSIDE_LOADER_V1);
  }
  tables.generator = ask<wayside_generator_v1>(entry, WAYSIDE_GENERATOR_V1);
  tables.session = ask<wayside_session_v1>(entry, WAYSIDE_SESSION_V1);
  tables.exporter = ask<wayside_exporter_v1>(entry, WAYSIDE_EXPORTER_V1);
  tables.archive = ask<wayside_archive_v1>(entry, WAYSIDE_ARCHIVE_V1);
  return tables;
} catch (const Failure& failure) {
  return failure.error();
}

Result<const Tables*> Plugin::tables() {
  if (!is_open()) {
    note_library();
    Result<Tables> opened = open();
    if (!opened) return opened.error();
    const std::scoped_lock lock(mutex_);
    if (!tables_) tables_ = *std::move(opened);
    opened_.store(true, std::memory_order_release);
  }
  return &*tables_;
}

void Plugin::note_library() {
  if (linked_entry_ != nullptr) return;
  const FileStatus status = native_file_system()->status(info_.library);
  const std::scoped_lock lock(mutex_);
  if (!library_status_) library_status_ = status;
}

bool Plugin::was_rebuilt() {
  std::unique_lock lock(mutex_);
  const std::optional<FileStatus> before = library_status_;
  lock.unlock();
  if (!before) return false;
  // A linker removes the old file before it writes the new one. Until then the old code serves.
  const FileStatus now = native_file_system()->status(info_.library);
  return now.type == FileType::file && now != *before;
}

std::shared_ptr<Plugin> Plugin::unopened() const {
  return std::make_shared<Plugin>(FoundPlugin{info_, linked_entry_, linked_instance_}, libraries_);
}

Result<Plugin::Lease> Plugin::lease(const wayside_call& call) {
  if (has_shared_.load(std::memory_order_acquire)) return Lease(nullptr, shared_);
  const wayside_instance_v1* table = tables_->instance;
  if (table == nullptr || table->create == nullptr) return Lease(nullptr, linked_instance_.get());
  if (!info_.concurrent) {
    const std::scoped_lock lock(mutex_);
    if (!idle_.empty()) {
      void* instance = idle_.back();
      idle_.pop_back();
      return Lease(this, instance);
    }
    // Room for every instance, so that giving one back cannot fail.
    idle_.reserve(++made_);
  }

  void* instance = nullptr;
  if (auto made = take_from_plugin(call_plugin([&] { return table->create(&call, &instance); })); !made) {
    return Error{Status::failed, "it could not start: " + made.error().message, made.error().location};
  }
  if (!info_.concurrent) return Lease(this, instance);

  std::unique_lock lock(mutex_);
  if (has_shared_) {
    lock.unlock();
    destroy(instance);
  } else {
    shared_ = instance;
    has_shared_.store(true, std::memory_order_release);
  }
  return Lease(nullptr, shared_);
}

}  // namespace wayside::host
