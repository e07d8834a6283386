#include <magic.h>

#include <wayside/plugin.hpp>

namespace {

using namespace wayside;

class FileType final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    // Its readers of executables and of office documents are left out, since they follow offsets in the file.
    const std::unique_ptr<magic_set, void (*)(magic_t)> magic(magic_open(MAGIC_NO_CHECK_ELF | MAGIC_NO_CHECK_CDF),
                                                              magic_close);
    if (!magic || magic_load(magic.get(), nullptr) != 0) return failed("libmagic cannot read its database");
    const Bytes bytes = request.parameters.content<Bytes>("bytes");
    const char* found = magic_buffer(magic.get(), bytes.data().data(), bytes.data().size());
    std::string_view description = found != nullptr ? found : "data";
    if (description == "data") return declined("it is of no known type");
    // Details follow the name, as in "RAR archive data, v5". RIFF has its true name in the second place.
    const std::size_t first_comma = description.find(',');
    description =
        description.substr(0, description.starts_with("RIFF") ? description.find(',', first_comma + 1) : first_comma);
    return Parameters{{"description", description}}.seal(host);
  }
};

}  // namespace

WAYSIDE_PLUGIN(FileType)
