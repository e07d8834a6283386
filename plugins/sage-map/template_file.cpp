// Reading road templates: the Roads.ini of Generals and BFME, and the XML of later games.
#include <set>

#include <pugixml.hpp>

#include <wayside/sdk/text_file.hpp>

#include "findings.hpp"
#include "templates.hpp"

namespace wayside::sage {

namespace {

using sdk::equals_ignoring_case;

struct Definition {
  std::string name;
  bool is_bridge = false;
  std::uint32_t line = 0;
  std::string texture;
  std::optional<double> width, share, scale;
};

// Gathers definitions field by field, whichever form they come in.
class Definitions {
 public:
  explicit Definitions(v1::IHost& host) : host_(host) {}

  [[nodiscard]] const std::optional<Definition>& current() const { return current_; }

  void begin(std::string_view name, bool is_bridge, std::uint32_t line) {
    current_ = is_bridge ? Definition() : defaults_;
    current_->name = name;
    current_->is_bridge = is_bridge;
    current_->line = line;
  }

  // False for a field that is not read.
  bool set(std::string_view field, std::string_view value, std::uint32_t line) {
    const auto number = [&](std::string_view name, std::optional<double>& to, double most) {
      if (!equals_ignoring_case(field, name)) return false;
      const auto read =
          sdk::parse_number(value.substr(0, value.size() - (value.ends_with('f') || value.ends_with('F') ? 1 : 0)));
      if (read && *read >= least && *read <= most) {
        to = read;
      } else {
        host_.error(std::string(name) + " is " + sdk::quote(value) + ", but must be a number from " + decimal(least) +
                        " to " + decimal(most) + ", with a point for decimals; it is ignored",
                    Location::at_line(line));
      }
      return true;
    };
    if (current_->is_bridge) return number("BridgeScale", current_->scale, largest_bridge_scale);
    if (equals_ignoring_case(field, "Texture")) {
      current_->texture = value;
      return true;
    }
    return number("RoadWidth", current_->width, widest_road) ||
           number("RoadWidthInTexture", current_->share, widest_share);
  }

  void end() {
    const Definition done = *std::exchange(current_, std::nullopt);
    const Location at = Location::at_line(done.line);
    host_.check_cancelled().value();
    if (done.name.empty()) {
      host_.error("this definition has no name; it is left out", at);
    } else if (!seen_.emplace(done.is_bridge, done.name).second) {
      host_.error(sdk::quote(done.name) + " is defined again, which the game refuses; the first one counts", at);
    } else if (done.is_bridge) {
      bridges_.push_back(done.name);
      scales_.push_back(done.scale.value_or(1));
    } else {
      add_road(done);
    }
  }

  [[nodiscard]] Content seal(std::string_view source) const {
    if (seen_.empty()) host_.warn("this file defines no roads or bridges");
    Builder builder(host_, templates_kind);
    builder.text("source", source).texts("bridge.name", bridges_).copy("bridge.scale", scales_);
    builder.texts("road.name", roads_).texts("road.texture", textures_);
    return *builder.copy("road.width", widths_).copy("road.width_in_texture", shares_).seal();
  }

 private:
  static constexpr double least = 0.01;

  void add_road(const Definition& road) {
    const Template guess = guess_template(road.name);
    if (road.name == "DefaultRoad") {
      defaults_ = road;
    } else if (!road.width) {
      host_.warn(sdk::quote(road.name) + " has no RoadWidth; " + decimal(guess.width) + " is used",
                 Location::at_line(road.line));
    }
    roads_.push_back(road.name);
    textures_.push_back(road.texture);
    widths_.push_back(road.width.value_or(guess.width));
    shares_.push_back(road.share.value_or(guess.share));
  }

  v1::IHost& host_;
  std::optional<Definition> current_;
  Definition defaults_;
  std::set<std::pair<bool, std::string>> seen_;
  std::vector<std::string> roads_, textures_, bridges_;
  std::vector<double> widths_, shares_, scales_;
};

// A line of the INI file. Blanks and `=` separate words, and nothing after the second is read. A word in double quotes
// may hold blanks.
struct IniLine {
  std::string_view key, value;

  explicit IniLine(std::string_view text) {
    text = text.substr(0, std::min(text.find(';'), text.find("//")));
    text = sdk::trim(text);
    while (text.ends_with(',')) text = sdk::trim(text.substr(0, text.size() - 1));
    key = take_word(text);
    value = take_word(text);
  }
  [[nodiscard]] bool is(std::string_view word) const { return equals_ignoring_case(key, word); }
  [[nodiscard]] bool opens() const { return is("Road") || is("Bridge"); }

 private:
  static std::string_view take_word(std::string_view& rest) {
    const auto separator = [&] { return rest.starts_with('=') ? 1 : sdk::leading_blank(rest); };
    while (const std::size_t size = separator()) rest.remove_prefix(size);
    if (rest.starts_with('"')) {
      rest.remove_prefix(1);
      return sdk::take_field(rest, '"');
    }
    const std::string_view from = rest;
    while (!rest.empty() && separator() == 0) rest.remove_prefix(1);
    return from.substr(0, from.size() - rest.size());
  }
};

void read_ini(v1::IHost& host, std::string_view text, Definitions& definitions) {
  const auto close_unended = [&] {
    if (const auto& open = definitions.current()) {
      host.warn(sdk::quote(open->name) + " has no End; add one", Location::at_line(open->line));
      definitions.end();
    }
  };
  bool skipping = false;
  for (const sdk::Line& line : sdk::Lines(text)) {
    const IniLine words(line.text);
    if (words.key.empty()) continue;
    if (words.opens()) {
      close_unended();
      definitions.begin(words.value, words.is("Bridge"), line.number);
      skipping = false;
    } else if (!definitions.current()) {
      if (!std::exchange(skipping, true)) {
        host.warn(sdk::quote(words.key) + " is outside any Road or Bridge; all up to the next one is skipped",
                  Location::at_line(line.number));
      }
    } else if (words.is("End")) {
      definitions.end();
    } else if (!definitions.set(words.key, words.value, line.number) && !definitions.current()->is_bridge) {
      host.warn(sdk::quote(words.key) + " is not Texture, RoadWidth or RoadWidthInTexture; it is skipped",
                Location::at_line(line.number));
    }
  }
  close_unended();
}

class XmlReader final : public pugi::xml_tree_walker {
 public:
  XmlReader(std::string_view text, Definitions& definitions)
      : text_(text), line_(sdk::Lines(text).begin()), definitions_(definitions) {}

  void read() {
    pugi::xml_document document;
    const auto parsed = document.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!parsed) {
      throw Failure(failed("this is not well-formed XML: " + sdk::to_lower(parsed.description()),
                           Location::at_line(line_at(parsed.offset))));
    }
    document.traverse(*this);
  }

  bool for_each(pugi::xml_node& node) override {
    const std::string_view name = node.name();
    if (node.type() != pugi::node_element || !equals_ignoring_case(name.substr(name.find(':') + 1), "Road"))
      return true;
    // pugixml turns any character reference into bytes, even one that is no character.
    const auto value_of = [](const pugi::xml_attribute& each) { return sdk::name_to_utf8(sdk::trim(each.value())); };
    const auto is_id = [](const pugi::xml_attribute& each) { return equals_ignoring_case(each.name(), "id"); };
    const std::uint32_t line = line_at(node.offset_debug());
    definitions_.begin(value_of(node.find_attribute(is_id)), false, line);
    for (const pugi::xml_attribute& each : node.attributes()) definitions_.set(each.name(), value_of(each), line);
    definitions_.end();
    return true;
  }

 private:
  // Offsets must not go back.
  std::uint32_t line_at(std::ptrdiff_t offset) {
    while (line_ != sdk::Lines::end() && (*line_).text.data() - text_.data() + std::ssize((*line_).text) < offset) {
      ++line_;
    }
    return (*line_).number;
  }

  std::string_view text_;
  sdk::Lines::Iterator line_;
  Definitions& definitions_;
};

bool is_xml(std::string_view text) { return sdk::trim(text).starts_with('<'); }

}  // namespace

bool defines_templates(v1::IHost& host, const Request& request) {
  const sdk::TextFile file = *sdk::peek_text(host, request.source);
  if (is_xml(file.text)) return sdk::contains_ignoring_case(file.text, "RoadWidth");
  bool opened = false;
  for (const sdk::Line& line : sdk::Lines(file.text)) {
    const IniLine words(line.text);
    if (opened && (words.is("RoadWidth") || words.is("BridgeScale"))) return true;
    opened = opened || words.opens();
  }
  return false;
}

Content load_templates(v1::IHost& host, const Request& request) {
  const sdk::TextFile file = *sdk::read_text(host, request.source, {.encoding = request.parameters.text("encoding")});
  Definitions definitions(host);
  if (is_xml(file.text)) {
    XmlReader(file.text, definitions).read();
  } else {
    read_ini(host, file.text, definitions);
  }
  return definitions.seal(request.source);
}

}  // namespace wayside::sage
