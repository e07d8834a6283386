// Making content. The typed `make_...` functions beside each view are built on this.
#pragma once

#include <cstring>
#include <string>

#include <wayside/content.hpp>
#include <wayside/result.hpp>

#pragma push_macro("small")  // A macro of windows.h.
#undef small

namespace wayside {

/// Host memory that is not sealed yet.
struct Allocation {
  Bytes owner{};
  std::span<std::uint8_t> data{};  ///< Uninitialised. Fill all of it before `owner` is sealed or returned.
};

/// Where content is made: a plugin's IHost, or an embedder's Host.
class Store {
 public:
  virtual Result<Allocation> allocate(std::uint64_t size) = 0;
  virtual Result<Content> seal(const wayside_draft& draft) = 0;

  Store() = default;
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  virtual ~Store() = default;
};

/// An array of a draft that points at `elements`, to be copied on sealing.
template <class T>
wayside_array draft_array(std::string_view name, std::span<const T> elements) {
  return {detail::to_abi(name), elements.data(), elements.size(), Element<T>::scalar, Element<T>::components, nullptr};
}

inline wayside_array draft_text(std::string_view name, std::string_view text) {
  return {detail::to_abi(name), text.data(), text.size(), WAYSIDE_SCALAR_TEXT, 1, nullptr};
}

Result<Content> seal(Store& store, std::string_view type, std::span<const wayside_array> arrays,
                     std::span<const wayside_child> children = {});

/// Gathers the arrays and children of one record. Setting an array again replaces it. Running out of host memory
/// throws Failure.
class Builder {
 public:
  Builder(Store& store, std::string_view type);
  /// Starts from everything in `base`, shared and not copied, whether or not this code knows what it is.
  Builder(Store& store, const Content& base);

  Builder& type(std::string_view type);

  /// Copies a vector, span or array.
  template <class Range>
  Builder& copy(std::string_view name, const Range& elements) {
    using T = std::remove_cvref_t<decltype(*std::data(elements))>;
    return copy_raw(draft_array<T>(name, elements), std::size(elements) * sizeof(T));
  }
  /// An array of one element.
  template <class T>
  Builder& value(std::string_view name, const T& element) {
    return copy(name, std::span<const T>(&element, 1));
  }
  Builder& text(std::string_view name, std::string_view text) { return copy_raw(draft_text(name, text), text.size()); }
  /// A list of strings. A zero byte ends a string early.
  template <class Range>
  Builder& texts(std::string_view name, const Range& list) {
    std::string joined;
    for (const std::string_view each : list) joined.append(each.substr(0, each.find('\0'))).push_back('\0');
    wayside_array array = draft_text(name, joined);
    array.scalar = WAYSIDE_SCALAR_TEXTS;
    return copy_raw(array, joined.size());
  }
  /// An array to fill in place, all of it, before sealing. It starts uninitialised.
  template <class T>
  std::span<T> allocate(std::string_view name, std::size_t count) {
    const std::uint64_t size = count > UINT64_MAX / sizeof(T) ? UINT64_MAX : count * sizeof(T);
    const Allocation memory = *store_.allocate(size);
    const std::span<T> elements(reinterpret_cast<T*>(memory.data.data()), count);
    wayside_array array = draft_array<T>(name, elements);
    array.owner = memory.owner.record();
    share(name, array);
    return elements;
  }
  /// Shares an array of sealed content, under any name.
  Builder& share(std::string_view name, const wayside_array& array);

  /// Appends to the children of that name. An empty handle adds nothing.
  Builder& add(std::string_view name, Content child);
  /// Replaces the children of that name.
  Builder& set(std::string_view name, Content child);
  /// Removes the array and the children of that name.
  Builder& remove(std::string_view name);

  /// Fails with Status::invalid if a known type's rules are broken.
  template <class Typed = Content>
  Result<Typed> seal() const {
    auto sealed = seal_record();
    if (!sealed) return sealed.error();
    return Typed(*std::move(sealed));
  }

 private:
  static constexpr std::size_t usual_arrays = 6;
  static constexpr std::size_t small_bytes = 1024;

  struct Slot {
    std::string name;
    wayside_array array{};
    Content owner;
    std::string small;  // The data when there is no owner: copying it twice costs less than a block of its own.
  };

  Slot& slot(std::string_view name);
  Result<Content> seal_record() const;
  Builder& copy_raw(wayside_array array, std::size_t size);

  Store& store_;
  std::string type_;
  std::vector<Slot> arrays_;
  std::vector<std::pair<std::string, Content>> children_;
};

/// Copies the data into a "bytes" record.
Result<Bytes> make_bytes(Store& store, std::span<const std::uint8_t> data);

Result<Bytes> make_bytes(Store& store, std::string_view chars);

}  // namespace wayside

#pragma pop_macro("small")

#ifndef WAYSIDE_SEPARATE_GLUE
#include <wayside/glue/builder.hpp>
#endif
