// The longer functions of builder.hpp. Not part of the API.
#pragma once

#include <wayside/builder.hpp>
#include <wayside/glue/linkage.hpp>

#pragma push_macro("small")  // A macro of windows.h.
#undef small

namespace wayside {

WAYSIDE_GLUE Result<Content> seal(Store& store, std::string_view type, std::span<const wayside_array> arrays,
                                  std::span<const wayside_child> children) {
  return store.seal(
      {sizeof(wayside_draft), 0, detail::to_abi(type), arrays.data(), arrays.size(), children.data(), children.size()});
}

WAYSIDE_GLUE Builder::Builder(Store& store, std::string_view type) : store_(store), type_(type) {
  arrays_.reserve(usual_arrays);
}

WAYSIDE_GLUE Builder::Builder(Store& store, const Content& base) : Builder(store, base.type()) {
  for (const wayside_array& array : base.arrays()) share(detail::from_abi(array.name), array);
  for (const auto& each : base.children()) add(detail::from_abi(each.name), Content::share(each.content));
}

WAYSIDE_GLUE Builder& Builder::type(std::string_view type) {
  type_ = type;
  return *this;
}

WAYSIDE_GLUE Builder& Builder::share(std::string_view name, const wayside_array& array) {
  slot(name) = {std::string(name), array, Content::share(array.owner), {}};
  return *this;
}

WAYSIDE_GLUE Builder& Builder::add(std::string_view name, Content child) {
  if (child) children_.emplace_back(name, std::move(child));
  return *this;
}

WAYSIDE_GLUE Builder& Builder::set(std::string_view name, Content child) {
  return remove(name).add(name, std::move(child));
}

WAYSIDE_GLUE Builder& Builder::remove(std::string_view name) {
  std::erase_if(arrays_, [&](const Slot& each) { return each.name == name; });
  std::erase_if(children_, [&](const auto& each) { return each.first == name; });
  return *this;
}

WAYSIDE_GLUE Builder::Slot& Builder::slot(std::string_view name) {
  for (Slot& each : arrays_) {
    if (each.name == name) return each;
  }
  return arrays_.emplace_back();
}

WAYSIDE_GLUE Result<Content> Builder::seal_record() const {
  std::vector<wayside_array> arrays;
  arrays.reserve(arrays_.size());
  for (const Slot& each : arrays_) {
    arrays.push_back(each.array);
    arrays.back().name = detail::to_abi(each.name);
    if (!each.owner) arrays.back().data = each.small.data();
  }
  std::vector<wayside_child> children;
  children.reserve(children_.size());
  for (const auto& [name, child] : children_) children.push_back({detail::to_abi(name), child.record()});
  return wayside::seal(store_, type_, arrays, children);
}

WAYSIDE_GLUE Builder& Builder::copy_raw(wayside_array array, std::size_t size) {
  const std::string_view name = detail::from_abi(array.name);
  if (size <= small_bytes) {
    slot(name) = {
        std::string(name), array, {}, std::string(std::string_view(static_cast<const char*>(array.data), size))};
    return *this;
  }
  const Allocation memory = *store_.allocate(size);
  array.data = std::memcpy(memory.data.data(), array.data, size);
  array.owner = memory.owner.record();
  return share(name, array);
}

WAYSIDE_GLUE Result<Bytes> make_bytes(Store& store, std::span<const std::uint8_t> data) {
  auto memory = store.allocate(data.size());
  if (!memory) return memory.error();
  std::copy(data.begin(), data.end(), memory->data.begin());
  return memory->owner;
}

WAYSIDE_GLUE Result<Bytes> make_bytes(Store& store, std::string_view chars) {
  return make_bytes(store, std::span(reinterpret_cast<const std::uint8_t*>(chars.data()), chars.size()));
}

}  // namespace wayside

#pragma pop_macro("small")
