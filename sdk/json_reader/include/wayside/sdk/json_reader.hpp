// JSON's syntax. A document is one flat list of values that know their lines, in a fraction of a tree's memory.
#pragma once

#include <deque>

#include <wayside/ihost.hpp>

namespace wayside::sdk::json {

enum class Kind : std::uint8_t { null, boolean, whole, negative, real, text, list, object };

struct Document {
  struct Token {
    Kind kind = Kind::null;
    std::uint32_t line = 0;
    /// A number's bits, a text's place in `texts`, or the place of the first token after a list or an object.
    std::uint64_t bits = 0;
  };
  std::deque<Token> tokens;  ///< In an object, each value follows its key.
  std::deque<std::string> texts;
};

/// One value of a document, which must outlive it.
class Node {
 public:
  explicit Node(const Document& document, std::size_t at = 0) : document_(&document), at_(at) {}

  [[nodiscard]] Kind kind() const { return token().kind; }
  [[nodiscard]] std::uint64_t bits() const { return token().bits; }
  [[nodiscard]] Location location() const { return Location::at_line(token().line); }
  /// Nothing unless it is a number.
  [[nodiscard]] std::optional<double> number() const;
  /// Only of Kind::text.
  [[nodiscard]] const std::string& text() const { return document_->texts[bits()]; }
  [[noreturn]] void reject(std::string message) const { throw Failure(failed(std::move(message), location())); }

  /// Visits a list's items. Anything else counts as a list of itself.
  template <class Visit>
  void for_each(Visit visit) const {
    if (kind() != Kind::list) return visit(*this);
    for (Node item(*document_, at_ + 1); item.at_ < bits(); item = item.next()) visit(item);
  }
  /// An object's keys and values. Throws Failure, naming it as `what`, if it is no object or repeats a key.
  [[nodiscard]] std::vector<std::pair<Node, Node>> members(const std::string& what) const;

 private:
  [[nodiscard]] const Document::Token& token() const { return document_->tokens[at_]; }
  [[nodiscard]] Node next() const { return Node(*document_, kind() >= Kind::list ? bits() : at_ + 1); }

  const Document* document_;
  std::size_t at_;
};

/// An object whose keys are all among those that the format has. Its functions throw Failure.
class Fields {
 public:
  Fields(Node object, std::string what, std::initializer_list<std::string_view> known);
  [[nodiscard]] std::optional<Node> find(std::string_view key) const;
  /// A text that must be there.
  [[nodiscard]] const std::string& text(const std::string& key, std::string_view example) const;

 private:
  Node object_;
  std::string what_;
  std::vector<std::pair<Node, Node>> members_;
};

/// Throws Failure with the line. `for_nan` is the advice for a file that has NaN or Infinity, which JSON lacks.
Document parse_document(v1::IHost& host, std::string_view text, std::string_view for_nan);

/// The "type" of the outermost object, reading no further than that. Empty if there is none, or a mistake before it.
std::string peek_type(std::string_view text);

/// As a JSON string. Nothing if it is not UTF-8.
std::optional<std::string> as_json_string(std::string_view text);

}  // namespace wayside::sdk::json
