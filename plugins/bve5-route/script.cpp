#include "script.hpp"

#include "expression.hpp"

namespace bve5 {

namespace {

/// In metres, to either side of 0. A distance beyond it is a slip of the keyboard, and would cost gigabytes.
constexpr double farthest_distance = 1e7;
/// About what a token may come to cost. A longer one counts as several.
constexpr std::uint64_t token_bytes = 128;

class Evaluator {
 public:
  Evaluator(v1::IHost& host, Sources& sources, Dice& dice)
      : host_(host), sources_(sources), scope_{dice, script_.strings, host.limit(Limit::formula_nesting)} {}

  Script run(const Source& map) && {
    folder_ = folder_of(map.path);
    read(adopt(map), {});
    const auto order = [](const Statement& each) {
      return std::pair(each.spec->pass, each.spec->pass == Pass::lists ? 0 : each.distance);
    };
    std::stable_sort(script_.statements.begin(), script_.statements.end(),
                     [&](const Statement& a, const Statement& b) { return order(a) < order(b); });
    return std::move(script_);
  }

 private:
  /// How a file came to be read.
  struct Nesting {
    std::uint64_t depth = 0;
    std::uint64_t computed = 0;  ///< How many of those includes had an expression for a name.
  };
  struct File {
    std::uint32_t number = 0;
    std::vector<Token> tokens;
    bool was_read = false;
    std::optional<std::uint64_t> reading{};  ///< While it is being read, the Nesting::computed of that.
  };

  File& adopt(const Source& source) {
    script_.files.push_back(source.file);
    return files_[source.path] = {source.number, tokenize(source)};
  }

  void read(File& file, Nesting nesting) {
    constexpr std::uint64_t mistake_tokens = 64;  // A mistake takes about as long as this many tokens.
    const bool again = std::exchange(file.was_read, true);
    if (again) {
      for (const Token& token : file.tokens) repeated_tokens_ += 1 + token.text.size() / token_bytes;
    }
    const auto outer = std::exchange(file.reading, nesting.computed);
    Cursor cursor(file.tokens, scope_);
    while (cursor.peek().kind != Token::Kind::end) {
      if (cursor.take_if(';')) continue;
      const Place place{file.number, cursor.peek().line};
      try {
        statement(cursor, place, nesting);
      } catch (const Mistake& mistake) {
        sources_.error(place, std::string(mistake.what()) + "; the statement is skipped");
        if (again) repeated_tokens_ += mistake_tokens;
        while (cursor.peek().kind != Token::Kind::end && !cursor.peek().is(';')) cursor.take();
      }
      check_growth(place);
    }
    file.reading = outer;
  }

  /// Includes and joined strings can both double a map's size with each line.
  void check_growth(Place place) {
    constexpr std::uint64_t joined_share = 16;
    if (++statements_read_ % 1024 == 0) host_.check_cancelled().value();
    const std::uint64_t bytes = repeated_tokens_ * token_bytes + scope_.joined_bytes * joined_share;
    if (bytes <= host_.limit(Limit::file_bytes)) return;
    throw Failure({Status::over_limit,
                   "the map's includes or strings multiply past what limits.file_bytes allows; look for a loop, or "
                   "raise that limit",
                   sources_.locate(place)});
  }

  void statement(Cursor& cursor, Place place, Nesting nesting) {
    const Token& first = cursor.peek();
    const bool named = first.kind == Token::Kind::name;
    if (first.kind == Token::Kind::variable && cursor.peek(1).is('=')) {
      cursor.take();
      cursor.take();
      const Datum value = cursor.expression();
      finish(cursor, place);
      scope_.variables[folded(first.text)] = value;
    } else if (named && sdk::equals_ignoring_case(first.text, "include")) {
      cursor.take();
      const Token* start = &cursor.peek();
      const std::string name = text_of(cursor.expression());
      const bool computed = start->kind != Token::Kind::string || &cursor.peek() != start + 1;
      finish(cursor, place);
      include(name, place, {nesting.depth + 1, nesting.computed + (computed ? 1 : 0)});
    } else if (named && (cursor.peek(1).is('.') || cursor.peek(1).is('['))) {
      call(cursor, place);
    } else {
      const double distance = cursor.numeric_expression();
      finish(cursor, place);
      if (std::isnan(distance)) throw Mistake("the distance is not a number");
      if (std::abs(distance) > farthest_distance) throw Mistake("the distance is beyond 10,000 km");
      scope_.distance = distance;
    }
  }

  /// Checks that the statement is over. One that ends with its line still counts.
  void finish(const Cursor& cursor, Place place) {
    const Token& next = cursor.peek();
    if (next.is(';')) return;
    if (next.kind != Token::Kind::end && next.line == cursor.last().line) cursor.refuse("';'");
    sources_.error({place.file, cursor.last().line}, "the statement lacks its ';'; read as if it had one");
  }

  void call(Cursor& cursor, Place place) {
    Statement statement{nullptr, scope_.distance, place};
    std::string name;
    do {
      if (cursor.peek().kind != Token::Kind::name) cursor.refuse("a name");
      name.append(name.empty() ? "" : ".").append(cursor.take().text);
      if (!cursor.take_if('[')) continue;
      if (!cursor.peek().is(']')) statement.key = cursor.expression();
      cursor.expect(']');
      name += "[]";
    } while (cursor.take_if('.'));

    cursor.expect('(');
    if (!cursor.peek().is(')')) {
      do {
        statement.arguments.push_back(cursor.peek().is(',') || cursor.peek().is(')') ? Datum() : cursor.expression());
      } while (cursor.take_if(','));
    }
    cursor.expect(')');
    statement.spec = find_statement(name);
    if (statement.spec == nullptr) throw Mistake("there is no statement " + sdk::quote(name));
    finish(cursor, place);

    const Arguments given(statement, sources_);
    if (const std::size_t most = statement.spec->most_arguments; given.size() > most && given.has(given.size() - 1)) {
      given.warn("too many arguments: it takes " + std::to_string(most) + " and has " + std::to_string(given.size()) +
                 "; the rest are ignored. Decimals need a point, not a comma");
    }
    host_.check_limit(Limit::placements, script_.statements.size() + 1, "statements").value();
    script_.first_distance = std::min(script_.first_distance, statement.distance);
    script_.last_distance = std::max(script_.last_distance, statement.distance);
    script_.statements.push_back(std::move(statement));
  }

  Result<File*> open(const std::string& name) {
    const auto entry = sdk::bve::find_in(host_, folder_, name);
    if (!entry) return entry.error();
    if (const auto known = files_.find(entry->path()); known != files_.end()) return &known->second;
    const auto source = sources_.open({}, entry->path(), "Map");
    if (!source) return source.error();
    return &adopt(*source);
  }

  void include(const std::string& name, Place place, Nesting nesting) {
    constexpr std::uint64_t inclusion_tokens = 32;  // So that empty files cannot multiply for free.
    repeated_tokens_ += inclusion_tokens;
    const Result<File*> found = open(name);
    if (!found) return sources_.report_file(place, found.error(), name, "the include is skipped");
    File& file = **found;
    // The language has no conditions, so only a computed name can lead out of a loop of includes.
    if (file.reading == nesting.computed) {
      return sources_.error(place, sdk::quote(name) + " includes itself without end; the include is skipped");
    }
    host_.check_limit(Limit::depth, nesting.depth, "levels of includes", sources_.locate(place)).value();
    read(file, nesting);
  }

  v1::IHost& host_;
  Sources& sources_;
  Script script_;
  Scope scope_;
  std::string folder_;  // Of the top map.
  std::map<std::string, File, std::less<>> files_;
  std::uint64_t repeated_tokens_ = 0;
  std::uint64_t statements_read_ = 0;
};

}  // namespace

Script evaluate(v1::IHost& host, Sources& sources, Dice& dice, const Source& map) {
  return Evaluator(host, sources, dice).run(map);
}

}  // namespace bve5
