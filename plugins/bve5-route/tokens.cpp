#include "tokens.hpp"

namespace bve5 {

namespace {

class Lexer {
 public:
  explicit Lexer(const Source& source) : rest_(source.body), line_(source.place(1).line), bare_(source.version < 2) {}

  std::vector<Token> run() && {
    for (skip_blanks(); !rest_.empty(); skip_blanks()) {
      const Token token = add_next();
      if (bare_ && token.is('[')) add_bare_word(rest_.find_first_of("];\r\n"));
      if (bare_ && token.is('(')) add_bare_arguments();
    }
    tokens_.push_back({Token::Kind::end, line_});
    return std::move(tokens_);
  }

 private:
  static bool is_digit(char c) { return c >= '0' && c <= '9'; }

  /// The bytes from `from` on that can be part of a name.
  [[nodiscard]] std::size_t name_end(std::size_t from) const {
    for (; from < rest_.size(); ++from) {
      const char c = sdk::to_lower(rest_[from]);
      const bool foreign = static_cast<unsigned char>(c) >= 0x80 && sdk::leading_blank(rest_.substr(from)) == 0;
      if (!(c >= 'a' && c <= 'z') && !is_digit(c) && c != '_' && !foreign) break;
    }
    return from;
  }

  [[nodiscard]] bool at_comment() const { return rest_.starts_with('#') || rest_.starts_with("//"); }

  void skip_blanks() {
    while (!rest_.empty()) {
      if (rest_.front() == '\n' || (rest_.front() == '\r' && !rest_.starts_with("\r\n"))) ++line_;
      std::size_t size = sdk::leading_blank(rest_);
      if (at_comment()) {
        while (size < rest_.size() && rest_[size] != '\n' && rest_[size] != '\r') ++size;
      }
      if (size == 0) return;
      rest_.remove_prefix(size);
    }
  }

  Token& add(Token::Kind kind, std::size_t size) {
    Token& token = tokens_.emplace_back(Token{kind, line_, rest_.substr(0, size)});
    rest_.remove_prefix(token.text.size());
    return token;
  }

  Token add_next() {
    const char first = rest_.front();
    if (is_digit(first) || first == '.') {
      std::string_view after = rest_;
      if (const auto number = sdk::take_number(after)) {
        add(Token::Kind::number, rest_.size() - after.size()).number = *number;
        return tokens_.back();
      }
    }
    if (first == '\'') {
      const std::string_view inside = rest_.substr(1, rest_.find_first_of("'\r\n", 1) - 1);
      if (!rest_.substr(inside.size() + 1).starts_with('\'')) {
        return add(Token::Kind::unclosed_string, std::min(inside.find(';'), inside.size()) + 1);
      }
      add(Token::Kind::string, inside.size() + 2).text = inside;
      return tokens_.back();
    }
    if (first == '$' && name_end(1) > 1) return add(Token::Kind::variable, name_end(1));
    const std::size_t size = name_end(0);
    return size > 0 ? add(Token::Kind::name, size) : add(Token::Kind::symbol, 1);
  }

  void add_bare_word(std::size_t size) {
    std::string_view word = sdk::trim(rest_.substr(0, size));
    if (word.empty()) return;
    const Token::Kind kind = sdk::equals_ignoring_case(word, "null") ? Token::Kind::name : Token::Kind::string;
    if (word.size() > 1 && word.front() == '\'' && word.back() == '\'') word = word.substr(1, word.size() - 2);
    add(kind, size).text = word;
  }

  /// Up to the closing bracket. A file's name may have brackets of its own.
  void add_bare_arguments() {
    for (;;) {
      skip_blanks();
      std::size_t size = 0;
      for (int depth = 0; size < rest_.size(); ++size) {
        const char c = rest_[size];
        depth += (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0);
        if (depth < 0 || std::string_view(",;#\r\n").find(c) != std::string_view::npos) break;
        if (rest_.substr(size).starts_with("//")) break;
      }
      add_bare_word(size);
      skip_blanks();
      if (!rest_.starts_with(',')) return;
      add(Token::Kind::symbol, 1);
    }
  }

  std::string_view rest_;
  std::uint32_t line_;
  bool bare_;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenize(const Source& source) { return Lexer(source).run(); }

}  // namespace bve5
