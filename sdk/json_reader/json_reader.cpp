#include <bit>
#include <set>

#include <nlohmann/json.hpp>

#include <wayside/sdk/json_reader.hpp>
#include <wayside/spelling.hpp>

namespace wayside::sdk::json {

namespace {

using Json = nlohmann::json;

/// Gives the parser its characters, and keeps `line` at that of the last one that it took.
class LineCounter {
 public:
  using difference_type = std::ptrdiff_t;
  using value_type = char;
  using pointer = const char*;
  using reference = const char&;
  using iterator_category = std::input_iterator_tag;

  LineCounter(std::string_view::iterator at, std::uint32_t* line) : at_(at), line_(line) {}
  reference operator*() const { return *at_; }
  LineCounter& operator++() {
    if (last_ == '\n' || (last_ == '\r' && *at_ != '\n')) ++*line_;
    last_ = *at_++;
    return *this;
  }
  bool operator==(const LineCounter& other) const { return at_ == other.at_; }

 private:
  std::string_view::iterator at_;
  std::uint32_t* line_;
  char last_ = 0;
};

/// With no host it keeps nothing, and stops at the outermost "type".
class Listener {
 public:
  explicit Listener(v1::IHost* host, std::string_view for_nan = {}) : host_(host), for_nan_(for_nan) {}

  void parse(std::string_view text) {
    Json::sax_parse(LineCounter(text.begin(), &line_), LineCounter(text.end(), &line_), this);
  }
  Document document;
  std::string type;

  bool null() { return add(Kind::null, 0); }
  bool boolean(bool value) { return add(Kind::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) {
    return add(value < 0 ? Kind::negative : Kind::whole, static_cast<std::uint64_t>(value));
  }
  bool number_unsigned(std::uint64_t value) { return add(Kind::whole, value); }
  bool number_float(double value, const std::string& /*text*/) {
    return add(Kind::real, std::bit_cast<std::uint64_t>(value));
  }
  static bool binary(Json::binary_t& /*bytes*/) { return false; }
  bool string(std::string& value) {
    if (host_ == nullptr && at_type_) type = value;
    return add_text(value);
  }
  bool key(std::string& name) {
    const bool goes_on = add_text(name);
    at_type_ = depth_ == 1 && name == "type";
    return goes_on;
  }
  bool start_object(std::size_t /*size*/) { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) { return open(Kind::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t /*position*/, const std::string& token, const std::exception& error) const {
    if (host_ == nullptr) return false;
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find(" - ") != std::string_view::npos ? cause.find(" - ") + 3 : cause.find("] ") + 2);
    const std::string advice = token.ends_with('N') || token.ends_with('I') ? "; " + std::string(for_nan_) : "";
    throw Failure(failed("this is not valid JSON: " +
                             std::string(cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200))) +
                             advice,
                         Location::at_line(line_)));
  }

 private:
  bool add(Kind kind, std::uint64_t bits) {
    if (host_ == nullptr) return !at_type_;
    if (document.tokens.size() % 4096 == 0) {
      const std::uint64_t bytes = document.tokens.size() * sizeof(Document::Token) + document.texts.size() * 32;
      host_->check_limit(Limit::file_bytes, bytes / 2, "pairs of bytes of parsed JSON", Location::at_line(line_))
          .value();
      host_->check_cancelled().value();
    }
    document.tokens.push_back({kind, line_, bits});
    return true;
  }
  bool add_text(const std::string& value) {
    if (host_ != nullptr) document.texts.push_back(value);
    return add(Kind::text, document.texts.size() - 1);
  }
  bool open(Kind kind) {
    ++depth_;
    if (host_ != nullptr) open_.push_back(document.tokens.size());
    return add(kind, 0);
  }
  bool close() {
    --depth_;
    if (host_ == nullptr) return true;
    document.tokens[open_.back()].bits = document.tokens.size();
    open_.pop_back();
    return true;
  }

  v1::IHost* host_;
  std::string_view for_nan_;
  std::uint32_t line_ = 1;
  std::size_t depth_ = 0;
  bool at_type_ = false;
  std::vector<std::size_t> open_;
};

}  // namespace

std::optional<double> Node::number() const {
  if (kind() == Kind::whole) return static_cast<double>(bits());
  if (kind() == Kind::negative) return static_cast<double>(static_cast<std::int64_t>(bits()));
  return kind() == Kind::real ? std::optional(std::bit_cast<double>(bits())) : std::nullopt;
}

std::vector<std::pair<Node, Node>> Node::members(const std::string& what) const {
  if (kind() != Kind::object) reject(what + " must be a JSON object, in { }");
  std::vector<std::pair<Node, Node>> all;
  std::set<std::string_view> seen;
  for (Node key(*document_, at_ + 1); key.at_ < bits(); key = key.next().next()) {
    if (!seen.insert(key.text()).second) key.reject(what + " has the key '" + key.text() + "' twice");
    all.emplace_back(key, key.next());
  }
  return all;
}

Fields::Fields(Node object, std::string what, std::initializer_list<std::string_view> known)
    : object_(object), what_(std::move(what)), members_(object.members(what_)) {
  for (const auto& [key, value] : members_) {
    if (std::find(known.begin(), known.end(), key.text()) != known.end()) continue;
    const std::string name = key.text().substr(0, 100);
    key.reject(what_ + " has the unknown key '" + name + "'" + suggestion(name, known));
  }
}

std::optional<Node> Fields::find(std::string_view key) const {
  for (const auto& [name, value] : members_) {
    if (name.text() == key) return value;
  }
  return std::nullopt;
}

const std::string& Fields::text(const std::string& key, std::string_view example) const {
  const std::optional<Node> value = find(key);
  if (!value || value->kind() != Kind::text) {
    value.value_or(object_).reject(what_ + " needs a text for '" + key + "', such as \"" + std::string(example) + "\"");
  }
  return value->text();
}

Document parse_document(v1::IHost& host, std::string_view text, std::string_view for_nan) {
  Listener listener(&host, for_nan);
  listener.parse(text);
  return std::move(listener.document);
}

std::string peek_type(std::string_view text) {
  Listener listener(nullptr);
  listener.parse(text);
  return listener.type;
}

std::optional<std::string> as_json_string(std::string_view text) try {
  return Json(text).dump();
} catch (const Json::type_error&) {
  return std::nullopt;
}

}  // namespace wayside::sdk::json
