#include <charconv>

#include <wayside/sdk/model.hpp>
#include <wayside/sdk/text.hpp>
#include <wayside/texture.hpp>

namespace wayside::sdk {
namespace {

std::string without_percent_escapes(std::string_view uri) {
  std::string path;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    std::uint8_t code = 0;
    const char* digits = uri.data() + i + 1;
    const bool escaped =
        uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    path += escaped ? static_cast<char>(code) : uri[i];
    if (escaped) i += 2;
  }
  return name_to_utf8(path);
}

}  // namespace

std::string locate_companion(v1::IHost& host, std::string_view name) {
  const std::string unescaped = without_percent_escapes(name);
  for (const std::string_view path : {name, std::string_view(unescaped), file_name(unescaped)}) {
    if (!path.empty() && host.find(path)) return std::string(path);
  }
  return std::string(name);
}

Reference ModelTextures::file(const std::string& name) {
  if (name.empty()) return {};
  if (const auto known = known_.find(name); known != known_.end()) return known->second;
  return keep(name, host_.register_content<Texture>(
                        {.source = locate_companion(host_, name), .parameters = parameters_, .hints = true}));
}

Reference ModelTextures::embedded(int number, std::string_view bytes, std::string_view extension) {
  const std::string name = "#" + std::to_string(number);
  if (const auto known = known_.find(name); known != known_.end()) return known->second;
  // Any number of images can name the same bytes.
  host_.check_limit(Limit::file_bytes, embedded_bytes_ += bytes.size(), "bytes of images").value();
  const auto texture = host_.load<Texture>(
      {.source = model_ + name + "." + name_to_utf8(extension), .input = *make_bytes(host_, bytes)});
  return keep(name, texture ? make_reference(host_, *texture, model_ + name) : texture.error());
}

Reference ModelTextures::keep(const std::string& name, const Result<Reference>& reference) {
  if (reference) return known_[name] = *reference;
  if (reference.status() == Status::cancelled) throw Failure(reference.error());
  const bool missing = reference.status() == Status::not_found;
  host_.error("the texture " + quote(name) +
              (missing ? " is not found" : " is of no use: " + reference.error().message) + "; its faces stay plain");
  return known_[name];
}

}  // namespace wayside::sdk
