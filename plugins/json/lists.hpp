// The lists of an export. Each item becomes text as it is added: a tree of millions would take ten times the memory.
#pragma once

#include <map>

#include <nlohmann/json.hpp>

#include <wayside/ihost.hpp>

namespace wayside::json {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8, as in some files' names, become U+FFFD.
inline std::string to_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

class Lists {
 public:
  explicit Lists(v1::IHost& host) : host_(host) {}

  /// Chooses the list that `add` appends to. It is written even if it stays empty.
  void open(const std::string& key) { open_ = &lists_[key]; }

  /// Throws Failure if the file would pass its limit.
  void add(const Json& item) { add_items(to_text(item)); }
  /// Any number of items, as JSON with commas between them.
  void add_items(std::string_view text) {
    if (text.empty()) return;
    check_room(text.size() + 1);
    if (++items_ % 1024 == 0) host_.check_cancelled().value();
    bytes_ += text.size() + 1;
    open_->append(open_->empty() ? "" : ",").append(text);
  }
  /// Gives `key` a value that is no list.
  void set(const std::string& key, Json value) { others_[key] = std::move(value); }
  void check_room(std::uint64_t bytes) const {
    host_.check_limit(Limit::file_bytes, bytes_ + bytes, "bytes of JSON").value();
  }

  /// The object `report` with the lists added, on one line.
  [[nodiscard]] Bytes finish(Json report) const {
    report.update(others_);
    const std::string head = to_text(report);
    std::vector<std::string_view> pieces{std::string_view(head).substr(0, head.size() - 1)};
    for (const auto& [key, items] : lists_) pieces.insert(pieces.end(), {",\"", key, "\":[", items, "]"});
    pieces.emplace_back("}\n");
    std::uint64_t size = 0;
    for (const std::string_view piece : pieces) size += piece.size();
    const Allocation file = *host_.allocate(size);
    auto into = file.data.begin();
    for (const std::string_view piece : pieces) into = std::copy(piece.begin(), piece.end(), into);
    return file.owner;
  }

 private:
  v1::IHost& host_;
  std::map<std::string, std::string> lists_;
  Json others_ = Json::object();
  std::string* open_ = nullptr;
  std::uint64_t items_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace wayside::json
