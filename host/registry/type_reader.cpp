#include "registry/type_reader.hpp"

#include <wayside/notation/toml.hpp>
#include <wayside/spelling.hpp>

#include "content/record.hpp"
#include "content/type_table.hpp"
#include "platform/message.hpp"

namespace wayside::host {

namespace {

constexpr std::int64_t widest_element = 1024;
// Arrays and children are looked up by going through them all.
constexpr std::size_t most_parts = 256;

struct SpaceWord {
  std::string_view word;
  std::uint32_t columns;
  std::optional<Spatial> meaning;
};

constexpr std::array<SpaceWord, 6> space_words{{{"none", 1, std::nullopt},
                                                {"point", 3, Spatial::point},
                                                {"direction", 3, Spatial::direction},
                                                {"height", 1, Spatial::height},
                                                {"heading", 1, Spatial::heading},
                                                {"transform", 12, Spatial::transform}}};

bool is_plain_name(std::string_view name) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' || c == '_' ||
           c == '.';
  };
  return !name.empty() && name.size() <= 256 && std::all_of(name.begin(), name.end(), is_plain);
}

bool is_type_name(std::string_view name) {
  const std::size_t slash = name.find('/');
  return is_plain_name(name.substr(0, slash)) &&
         (slash == std::string_view::npos || (name.size() <= 256 && is_type_name(name.substr(slash + 1))));
}

const SpaceWord& space_word(const TomlTable& table, std::string_view word) {
  std::vector<std::string_view> known{"line"};
  for (const SpaceWord& each : space_words) {
    if (each.word == word) return each;
    known.push_back(each.word);
  }
  if (word == "line") table.reject("space", R"(a line takes the whole array, so write space = "line")");
  table.reject("space", concat("'space' cannot be '", word, "'", suggestion(word, known)));
}

/// One word fills the element, as often as it fits. Several words share it, in order.
std::vector<SpatialField> spatial_fields(const TomlTable& table, Texts words, std::uint32_t width) {
  if (words.size() == 1) {
    const SpaceWord& only = space_word(table, words.front());
    if (width == 2 && only.columns == 3) {
      return {{0, only.meaning == Spatial::point ? Spatial::plan_point : Spatial::plan_direction}};
    }
    words.assign(std::max(width / only.columns, 1U), std::string(only.word));
  }
  std::vector<SpatialField> fields;
  std::uint32_t column = 0;
  for (const std::string& word : words) {
    const SpaceWord& each = space_word(table, word);
    if (each.meaning) fields.push_back({column, *each.meaning});
    column += each.columns;
  }
  if (column != width) {
    table.reject("space", concat("this 'space' takes ", column, " numbers of each element, but 'width' is ", width));
  }
  return fields;
}

class TypeReader {
 public:
  TypeReader(bool built_in, std::vector<Diagnostic>& problems) : built_in_(built_in), problems_(problems) {}

  WrittenType read(const TomlTable& types, const std::string& name) {
    if (!is_type_name(name)) {
      types.reject(name, "a type's name may hold only letters, digits, '-', '_' and '.', with '/' before a subtype");
    }
    const TomlTable table = *types.table(name);
    allow(table, {"arrays", "children", "grid", "order", "help"});
    Builder builder = start(TypeDeclaration::type_name, name);
    if (table.boolean("grid")) builder.value("grid", true);
    if (const auto order = table.integer("order", INT32_MIN, INT32_MAX)) {
      builder.value("order", static_cast<std::int32_t>(*order));
    }
    const auto arrays = table.table("arrays");
    const auto children = table.table("children");
    const Texts array_names = arrays ? arrays->keys() : Texts();
    const Texts child_names = children ? children->keys() : Texts();
    if (array_names.size() + child_names.size() > most_parts) {
      types.reject(name, concat("a type may declare at most ", most_parts, " arrays and children"));
    }
    for (const std::string& key : array_names) builder.add("array", array(part(*arrays, key), key));
    for (const std::string& key : child_names) {
      if (arrays && arrays->has(key)) children->reject(key, concat("'", key, "' is the name of an array too"));
      builder.add("child", child(part(*children, key), key));
    }
    return {*builder.seal<TypeDeclaration>(), types.location(name), std::exchange(mentions_, {})};
  }

 private:
  using Keys = std::initializer_list<std::string_view>;

  void allow(const TomlTable& table, Keys keys) {
    for (Diagnostic& unknown : table.unknown_keys(keys)) problems_.push_back(std::move(unknown));
  }

  Builder start(std::string_view type, std::string_view name) {
    Builder builder(store_, type);
    builder.text("name", name).value("built_in", built_in_);
    return builder;
  }

  static void copy_flags(const TomlTable& table, Keys keys, Builder& builder) {
    for (const std::string_view key : keys) builder.value(key, table.boolean(key));
  }

  static TomlTable part(const TomlTable& parts, const std::string& name) {
    if (!is_plain_name(name)) parts.reject(name, "a name may hold only letters, digits, '-', '_' and '.'");
    if (name == "placed" || name.starts_with("placed.")) {
      parts.reject(name, "every type may hold placements, under names that start with 'placed'; do not declare them");
    }
    try {
      return *parts.table(name);
    } catch (const Failure&) {
      parts.reject(name, concat("'", name, R"(' must be a table, such as { scalar = "f64" } or { type = "object" })"));
    }
  }

  Content child(const TomlTable& table, const std::string& name) {
    allow(table, {"type", "required", "single", "local", "help"});
    if (table.has("type") && !is_type_name(table.text("type"))) {
      table.reject("type", R"('type' must be a type's name, such as "object"; for any type, leave it out)");
    }
    Builder builder = start(ChildDeclaration::type_name, name);
    copy_flags(table, {"required", "single", "local"}, builder);
    return *builder.text("type", table.text("type")).seal();
  }

  Content array(const TomlTable& table, const std::string& name) {
    const std::uint32_t scalar = scalar_of(table, name);
    allow(table, {"scalar", "width", "required", "nan", "length", "indexes", "ranges", "space", "help"});
    const auto width = static_cast<std::uint32_t>(table.integer("width", 1, widest_element).value_or(1));
    const bool real = scalar == WAYSIDE_SCALAR_F32 || scalar == WAYSIDE_SCALAR_F64;
    if (scalar >= WAYSIDE_SCALAR_TEXT && width != 1) table.reject("width", "text has no 'width'");
    if (!real && table.boolean("nan")) table.reject("nan", "only an array of f32 or f64 can hold NaN");
    for (const std::string_view key : {"indexes", "ranges"}) {
      if (scalar > WAYSIDE_SCALAR_I64 && table.has(key)) {
        table.reject(key, concat("'", key, "' needs a 'scalar' of whole numbers, such as u32"));
      }
    }

    Builder builder = start(ArrayDeclaration::type_name, name);
    builder.value("scalar", scalar).value("width", width);
    copy_flags(table, {"required", "nan"}, builder);
    const bool line = table.texts("space") == Texts{"line"};
    add_length(table, builder);
    const bool points_at_others = add_targets(table, width, line, builder);
    if (real && table.has("space")) {
      builder.copy("fields", spatial_fields(table, line ? Texts{"point"} : table.texts("space"), width));
    } else if (table.has("space") && table.texts("space") != Texts{"none"} && !(line && points_at_others)) {
      table.reject("space", R"(only f32 and f64 lie in space; whole numbers can be a "line" through the points )"
                            "that 'indexes' or 'ranges' names");
    }
    return *builder.value("line", line).seal();
  }

  static std::uint32_t scalar_of(const TomlTable& table, const std::string& name) {
    if (const Texts keys = table.keys(); !table.has("scalar") && !keys.empty() && is_inner_table(table, keys.front())) {
      table.reject(keys.front(), concat("a name with a dot needs quotes: \"", name, ".", keys.front(), "\""));
    }
    table.require("scalar", R"("f64")");
    const std::string word = table.text("scalar");
    const auto* found = std::find(scalar_names.begin(), scalar_names.end(), word);
    if (found == scalar_names.end()) {
      table.reject("scalar", concat("'scalar' cannot be '", word, "'; the choices are ", join(scalar_names, ", ")));
    }
    return static_cast<std::uint32_t>(found - scalar_names.begin());
  }

  static bool is_inner_table(const TomlTable& table, std::string_view key) try {
    return table.table(key).has_value();
  } catch (const Failure&) {
    return false;
  }

  void mention(const TomlTable& table, const std::string& key, const std::string& name, bool needs_points) {
    if (!is_plain_name(name)) table.reject(key, concat("'", key, "' must be the name of an array or of children"));
    mentions_.push_back({key, name, needs_points, table.location(key)});
  }

  void add_length(const TomlTable& table, Builder& builder) {
    const std::optional<Value> length = table.value("length");
    if (!length) return;
    if (const auto* other = length->get<std::string>()) {
      builder.text("length_of", *other);
      mention(table, "length", *other, false);
    } else if (const auto* count = length->get<std::int64_t>(); count != nullptr && *count > 0) {
      builder.value("length", static_cast<std::uint64_t>(*count));
    } else {
      table.reject("length", "'length' must be a whole number above 0, or the name of an array in quotes");
    }
  }

  /// Whether it has any.
  bool add_targets(const TomlTable& table, std::uint32_t width, bool line, Builder& builder) {
    if (table.has("ranges")) {
      if (table.has("indexes")) table.reject("ranges", "an array has either 'indexes' or 'ranges'");
      if (width != 2) table.reject("ranges", "a range is a first index and a count, so it needs width = 2");
      builder.text("ranges", table.text("ranges"));
      mention(table, "ranges", table.text("ranges"), line);
      return true;
    }
    if (!table.has("indexes")) return false;
    Texts targets = table.texts("indexes");
    if (targets.size() != 1 && targets.size() != width) {
      table.reject("indexes", concat("'indexes' must be one name, or a list of ", width,
                                     R"(: one for each column, with "" for one that is no index)"));
    }
    // A line goes through the columns that index the same array as the first.
    for (std::size_t column = 0; column < targets.size(); ++column) {
      if (targets[column].empty() && !(line && column == 0)) continue;
      mention(table, "indexes", targets[column], line && column == 0);
    }
    targets.resize(width, std::string(targets.front()));
    builder.texts("indexes", targets);
    return true;
  }

  bool built_in_;
  std::vector<Diagnostic>& problems_;
  std::vector<WrittenType::Mention> mentions_;
  Limits limits_;
  RecordStore store_{limits_};
};

}  // namespace

std::vector<WrittenType> read_types(const TomlTable& manifest, bool built_in, std::vector<Diagnostic>& problems) {
  std::vector<WrittenType> written;
  const auto types = manifest.table("types");
  TypeReader reader(built_in, problems);
  for (const std::string& name : types ? types->keys() : Texts()) written.push_back(reader.read(*types, name));
  return written;
}

}  // namespace wayside::host
