// Writing JSON straight as text. A library's tree takes 2 kB for each node, of which a world can have millions, and
// nlohmann's, which tinygltf uses, allocates in its destructor and so ends the process when memory runs out.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

namespace glb {

/// The members of one JSON object.
class Members {
 public:
  /// `value` is JSON already.
  Members& raw(std::string_view key, std::string_view value);
  /// A file's name can be any bytes, and JSON holds only Unicode, so each byte that is not UTF-8 becomes U+FFFD.
  Members& text(std::string_view key, std::string_view value);
  /// Throws wayside::Failure unless all are finite.
  Members& numbers(std::string_view key, std::span<const double> values);
  template <class Integer>
  Members& integer(std::string_view key, Integer value) {
    return raw(key, std::to_string(value));
  }
  Members& object(std::string_view key, const Members& value) { return raw(key, value.json()); }

  [[nodiscard]] std::string json() const { return '{' + text_ + '}'; }

 private:
  std::string text_;
};

/// The items of one JSON array.
class Items {
 public:
  /// Gives the item's index. `item` is JSON already.
  int add(std::string_view item) {
    text_.append(count_ == 0 ? "" : ",").append(item);
    return count_++;
  }

  [[nodiscard]] bool empty() const { return count_ == 0; }
  /// Without the brackets.
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::string json() const { return '[' + text_ + ']'; }

 private:
  std::string text_;
  int count_ = 0;
};

/// An array of objects in which equal items are stored once.
class DistinctItems {
 public:
  /// An item keeps the name under which it was first added.
  int add(Members item, std::string_view name = {}) {
    const auto [known, added] = indices_.try_emplace(item.json());
    if (!added) return known->second;
    if (!name.empty()) item.text("name", name);
    return known->second = items_.add(item.json());
  }
  [[nodiscard]] const Items& items() const { return items_; }

 private:
  Items items_;
  std::map<std::string, int> indices_;
};

}  // namespace glb
