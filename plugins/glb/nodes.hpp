// The scene and its nodes, as JSON. tinygltf takes 2 kB for each node, and a world can have millions.
#pragma once

#include <charconv>
#include <span>
#include <string>

#include <wayside/result.hpp>

#include "poses.hpp"

namespace glb {

/// Names must be UTF-8.
class Nodes {
 public:
  void add(std::string_view name, int mesh, const Pose& pose) {
    std::string content = "\"mesh\":" + std::to_string(mesh);
    if (pose.inner_rotation)
      content = "\"children\":[" + add_node({}, {.rotation = *pose.inner_rotation}, content) + "]";
    tops_.append(tops_.empty() ? "" : ",").append(add_node(name, pose, content));
  }

  [[nodiscard]] std::size_t text_size() const { return nodes_.size() + tops_.size(); }

  /// The members `nodes`, `scene` and `scenes`, each with a comma after it. Call it once.
  std::string finish(std::string_view name, wayside::Vec3d origin) {
    if (origin != wayside::Vec3d() && count_ != 0) tops_ = add_node("origin", {origin}, "\"children\":[" + tops_ + "]");
    std::string text = std::move(nodes_);
    if (count_ != 0) text.insert(0, "\"nodes\":[").append("],");
    append_string(text.append(R"("scene":0,"scenes":[{"name":)"), name);
    if (count_ != 0) text.append(",\"nodes\":[").append(tops_).push_back(']');
    return std::move(text.append("}],"));
  }

 private:
  static void append_string(std::string& text, std::string_view value) {
    constexpr std::string_view digits = "0123456789abcdef";
    text += '"';
    for (const char c : value) {
      const auto code = static_cast<unsigned char>(c);
      if (code < ' ' || c == '"' || c == '\\') {
        text.append("\\u00").append({digits[code / 16U], digits[code % 16U]});
      } else {
        text += c;
      }
    }
    text += '"';
  }

  void append_numbers(std::string_view key, std::span<const double> numbers) {
    nodes_.append(",\"").append(key).append("\":[");
    for (const double number : numbers) {
      if (!std::isfinite(number)) throw wayside::Failure(wayside::failed("a placement is too far away or too large"));
      std::array<char, 32> digits{};
      nodes_.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr) += ',';
    }
    nodes_.back() = ']';
  }

  /// Gives its number.
  std::string add_node(std::string_view name, const Pose& pose, std::string_view content) {
    const auto& [move, turn, scale, inner] = pose;
    nodes_.append(count_ == 0 ? "{" : ",{").append(content);
    if (!name.empty()) append_string(nodes_.append(",\"name\":"), name);
    if (move != wayside::Vec3d()) append_numbers("translation", std::array{move.x, move.y, move.z});
    if (turn != no_turn) append_numbers("rotation", turn);
    if (scale != wayside::Vec3d{1, 1, 1}) append_numbers("scale", std::array{scale.x, scale.y, scale.z});
    nodes_ += '}';
    return std::to_string(count_++);
  }

  std::string nodes_;
  std::string tops_;  // The numbers of the nodes that have no parent.
  std::size_t count_ = 0;
};

}  // namespace glb
