// A railway's small parts, such as stations, are plain structs. Each is stored as a child record, with an array or a
// child for each field that its `fields` function names. Those functions are not part of the API.
#pragma once

#include <iterator>

#include <wayside/reference.hpp>

namespace wayside {

namespace detail {

struct FieldReader {
  const Content& record;

  template <class T>
  void operator()(std::string_view name, T& field) const {
    field = record.value(name, field);
  }
  template <class T>
  void operator()(std::string_view name, std::optional<T>& field) const {
    if (const auto found = record.array<T>(name); !found.empty()) field = found.front();
  }
  template <class T>
  void operator()(std::string_view name, std::vector<T>& field) const {
    const auto found = record.array<T>(name);
    field.assign(found.begin(), found.end());
  }
  void operator()(std::string_view name, std::string& field) const { field = record.text(name); }
  void operator()(std::string_view name, Reference& field, std::string_view /*kind*/) const {
    field = record.child<Reference>(name);
  }
};

struct FieldWriter {
  std::vector<wayside_array> arrays;
  std::vector<wayside_child> children;

  template <class T>
  void operator()(std::string_view name, const T& field) {
    arrays.push_back(draft_array<T>(name, {&field, 1}));
  }
  template <class T>
  void operator()(std::string_view name, const std::optional<T>& field) {
    if (field) (*this)(name, *field);
  }
  template <class T>
  void operator()(std::string_view name, const std::vector<T>& field) {
    arrays.push_back(draft_array<T>(name, field));
  }
  void operator()(std::string_view name, const std::string& field) { arrays.push_back(draft_text(name, field)); }
  void operator()(std::string_view name, const Reference& field, std::string_view /*kind*/) {
    if (field) children.push_back({to_abi(name), field.record()});
  }
};

template <class Item>
Item read_record(const Content& record) {
  Item item;
  Item::fields(item, FieldReader{record});
  return item;
}

/// Throws Failure.
template <class Item>
Content seal_record(Store& store, const Item& item) {
  FieldWriter writer;
  Item::fields(item, writer);
  return *seal(store, Item::type_name, writer.arrays, writer.children);
}

}  // namespace detail

/// A railway's parts of one type, each read when it is asked for. It keeps the railway alive.
template <class Item>
class RecordList {
 public:
  class Iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Item;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Item;

    Iterator() = default;
    explicit Iterator(const wayside_child* child) : child_(child) {}
    Item operator*() const { return detail::read_record<Item>(Content::share(child_->content)); }
    Iterator& operator++() { return ++child_, *this; }
    Iterator operator++(int) { return Iterator(child_++); }
    friend bool operator==(const Iterator&, const Iterator&) = default;

   private:
    const wayside_child* child_ = nullptr;
  };

  explicit RecordList(Content owner) : owner_(std::move(owner)), children_(owner_.children(Item::type_name)) {}

  [[nodiscard]] std::size_t size() const { return children_.size(); }
  [[nodiscard]] bool empty() const { return children_.empty(); }
  Item operator[](std::size_t index) const { return *Iterator(&children_[index]); }
  [[nodiscard]] Iterator begin() const { return Iterator(children_.data()); }
  [[nodiscard]] Iterator end() const { return Iterator(children_.data() + children_.size()); }

 private:
  Content owner_;
  std::span<const wayside_child> children_;
};

}  // namespace wayside
