#include <wayside/plugin.hpp>
#include <wayside/sdk/text_file.hpp>

#include "format.hpp"

namespace wayside::stored {

namespace {

Error other_kind(std::string_view type) { return declined("it holds content of type '" + std::string(type) + "'"); }

class WaysideJson final : public v1::IPlugin {
  /// A file that does not say what it holds is taken, so that loading it tells what is wrong.
  Result<void> probe(v1::IHost& host, const Request& request) override {
    if (request.kind.empty()) return {};
    const std::string type = peek_type(sdk::peek_text(host, request.source)->text);
    if (type.empty() || (type + "/").starts_with(request.kind + "/")) return {};
    return other_kind(type);
  }

  Result<Content> load(v1::IHost& host, const Request& request) override {
    const Document document = parse_document(host, sdk::read_text(host, request.source)->text,
                                             "write NaN as null, and an infinity with 'hex'");
    Content content = read_content(host, document, folder_of(request.source));
    if (!content.is(request.kind)) return other_kind(content.type());
    return content;
  }

  Result<Bytes> encode(v1::IHost& host, const Request& request) override {
    return make_bytes(host, write_content(host, request.input));
  }
};

}  // namespace

}  // namespace wayside::stored

WAYSIDE_PLUGIN(wayside::stored::WaysideJson)
