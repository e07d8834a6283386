// Records, from a document to sealed content. The host's validator has the last word on each.
#include "format.hpp"

namespace wayside::stored {

namespace {

constexpr std::size_t deepest_nesting = 256;

/// A name has `%` and two hex digits for a `%`, and for each byte that JSON cannot hold.
std::string unescaped(Node name) {
  std::string plain;
  const std::string_view text = name.text();
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '%') {
      plain += text[at];
      continue;
    }
    const auto byte = from_hex(text.substr(at + 1, 2));
    if (!byte || byte->empty()) name.reject("in a name, '%' must be written as %25");
    plain += *byte;
    at += 2;
  }
  return plain;
}

class RecordReader {
 public:
  RecordReader(v1::IHost& host, std::string_view folder) : host_(host), folder_(folder) {}

  Content read_file(Node top) {
    check_format(top);
    const Fields fields(top, "the file", {"format", "type", "arrays", "children", "shared"});
    if (const auto shared = fields.find("shared")) {
      shared->for_each(
          [&](Node each) { shared_.push_back(record(each, "shared[" + std::to_string(shared_.size()) + "]", 0)); });
    }
    return record(top, fields, "", 0);
  }

 private:
  /// It comes first, since a later format may have other keys.
  static void check_format(Node top) {
    for (const auto& [key, value] : top.members("the file")) {
      if (key.text() != "format") continue;
      const std::uint32_t format = read_count(value).value_or(0);
      if (format == 0) value.reject("'format' must be the number 1");
      if (format == 1) return;
      value.reject("format " + std::to_string(format) + " needs a later version of Wayside; this one reads 1");
    }
    top.reject(R"('format' is missing; add "format": 1)");
  }

  /// `path`, such as "layer[0]/map[0]", says where it is in a file that may have only one line.
  Content record(Node node, const std::string& path, std::size_t depth) {
    if (depth > deepest_nesting) node.reject("the records are nested more than 256 deep");
    const std::optional<std::uint32_t> number = read_count(node);
    if (!number) return record(node, Fields(node, path, {"type", "arrays", "children"}), path, depth);
    if (*number >= shared_.size()) {
      node.reject(path + " is shared record " + std::to_string(*number) + ", but only " +
                  std::to_string(shared_.size()) +
                  " can be used here; they count from 0, and each uses only earlier ones");
    }
    return shared_[*number];
  }

  Content record(Node node, const Fields& fields, const std::string& path, std::size_t depth) {
    host_.check_cancelled().value();
    (void)fields.text("type", "world");
    const std::string type = unescaped(*fields.find("type"));
    const std::string of = path.empty() ? "" : " of " + path;

    std::deque<std::string> kept;  // What the draft points into.
    std::vector<Content> contents;
    std::vector<wayside_child> children;
    for (const auto& [key, list] : members(fields, "children", of)) {
      const std::string& name = kept.emplace_back(unescaped(key));
      const std::string start = (path.empty() ? "" : path + "/") + key.text().substr(0, 64) + "[";
      std::size_t number = 0;
      list.for_each([&](Node each) {
        contents.push_back(record(each, start + std::to_string(number++) + "]", depth + 1));
        children.push_back({to_abi(name), contents.back().record()});
      });
    }
    const bool names_file =
        type == Reference::type_name &&
        std::none_of(kept.begin(), kept.end(), [](const auto& name) { return name == "content" || name == "bytes"; });

    std::vector<wayside_array> arrays;
    for (const auto& [key, value] : members(fields, "arrays", of)) {
      // No file may let itself out of the root.
      if (type.starts_with(Reference::type_name) && unescaped(key) == "of_plugin") continue;
      StoredArray array = read_array(value, "array '" + key.text().substr(0, 64) + "'" + of);
      if (names_file && key.text() == "source" && array.scalar == WAYSIDE_SCALAR_TEXT) {
        array.bytes = located(std::move(array.bytes), value);
      }
      const std::string& bytes = kept.emplace_back(std::move(array.bytes));
      arrays.push_back({to_abi(kept.emplace_back(unescaped(key))), bytes.data(),
                        bytes.size() / (scalar_size(array.scalar) * array.width), array.scalar, array.width, nullptr});
    }

    Result<Content> sealed = seal(host_, type, arrays, children);
    if (sealed) return *std::move(sealed);
    throw Failure({sealed.status() == Status::invalid ? Status::failed : sealed.status(),
                   (path.empty() ? "the outermost record" : path) + ": " + sealed.error().message, node.location()});
  }

  static std::vector<std::pair<Node, Node>> members(const Fields& fields, const std::string& key,
                                                    const std::string& of) {
    const std::optional<Node> object = fields.find(key);
    return object ? object->members("'" + key + "'" + of) : std::vector<std::pair<Node, Node>>();
  }

  /// A file that is missing fails only the reference to it, when that is resolved.
  std::string located(std::string source, Node written) {
    const bool has_drive = source.size() > 2 && source[1] == ':';
    if (source.empty() || source.starts_with('/') || has_drive) return source;
    const Result<Entry> found = host_.find(source);
    if (found) return std::string(found->path());
    host_.warn("cannot find '" + source + "'; a relative source starts from this file's folder", written.location());
    return std::string(folder_) + source;
  }

  v1::IHost& host_;
  std::string_view folder_;
  std::vector<Content> shared_;
};

}  // namespace

Content read_content(v1::IHost& host, const Document& document, std::string_view folder) {
  return RecordReader(host, folder).read_file(Node(document));
}

}  // namespace wayside::stored
