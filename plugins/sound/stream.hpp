// What libsndfile reads or writes in place of a file of the operating system.
#pragma once

#include <cstdio>
#include <exception>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <utility>

#include <sndfile.h>

namespace sound {

struct CloseFile {
  void operator()(SNDFILE* file) const { sf_close(file); }
};
using File = std::unique_ptr<SNDFILE, CloseFile>;

class Stream {
 public:
  Stream() = default;
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  virtual ~Stream() = default;

  /// Null on failure, for the reason in `why_not_open`. The stream must outlive the file.
  File open(int mode, SF_INFO& info) {
    SF_VIRTUAL_IO callbacks{
        [](void* self) { return static_cast<sf_count_t>(of(self).size()); },
        [](sf_count_t offset, int whence, void* self) { return of(self).seek(offset, whence); },
        [](void* into, sf_count_t count, void* self) {
          return of(self).transfer(&Stream::read, std::span(static_cast<char*>(into), to_size(count)));
        },
        [](const void* from, sf_count_t count, void* self) {
          return of(self).transfer(&Stream::write, std::span(static_cast<const char*>(from), to_size(count)));
        },
        [](void* self) { return of(self).at_; }};
    // Opening clears and sets the library's one error code for the whole process.
    static std::mutex opening;
    const std::scoped_lock lock(opening);
    File file(sf_open_virtual(&callbacks, mode, &info, this));
    if (!file) why_not_open_ = sf_strerror(nullptr);
    rethrow();
    return file;
  }

  [[nodiscard]] const std::string& why_not_open() const { return why_not_open_; }

  /// No exception may pass through the library, so one from `read` or `write` waits for this.
  void rethrow() const {
    if (thrown_) std::rethrow_exception(thrown_);
  }

 protected:
  [[nodiscard]] virtual std::size_t size() const = 0;
  /// These give the number of bytes moved.
  virtual std::size_t read(std::size_t /*offset*/, std::span<char> /*into*/) { return 0; }
  virtual std::size_t write(std::size_t /*offset*/, std::span<const char> /*from*/) { return 0; }

 private:
  static Stream& of(void* self) { return *static_cast<Stream*>(self); }
  static std::size_t to_size(sf_count_t count) { return count < 0 ? 0 : static_cast<std::size_t>(count); }

  sf_count_t seek(sf_count_t offset, int whence) {
    const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? at_ : static_cast<sf_count_t>(size());
    if (offset < -from || offset > SF_COUNT_MAX - from) return -1;
    return at_ = from + offset;
  }

  template <class Move, class Bytes>
  sf_count_t transfer(Move move, Bytes bytes) noexcept {
    try {
      const auto moved = static_cast<sf_count_t>((this->*move)(to_size(at_), bytes));
      at_ += moved;
      return moved;
    } catch (...) {
      thrown_ = std::current_exception();
      return 0;
    }
  }

  sf_count_t at_ = 0;
  std::exception_ptr thrown_;
  std::string why_not_open_;
};

}  // namespace sound
