#include <magic.h>

#include <wayside/plugin.hpp>

#ifdef WAYSIDE_MAGIC_DATABASE
asm(".data\n.balign 16\nmagic_database:\n.incbin \"" WAYSIDE_MAGIC_DATABASE "\"\nmagic_database_end:\n.text");
extern "C" char magic_database[], magic_database_end[];  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
#endif

namespace {

using namespace wayside;

bool load_database(magic_t magic) {
#ifdef WAYSIDE_MAGIC_DATABASE
  void* bytes = magic_database;
  auto size = static_cast<std::size_t>(magic_database_end - magic_database);
  return magic_load_buffers(magic, &bytes, &size, 1) == 0;
#else
  return magic_load(magic, nullptr) == 0;
#endif
}

class FileType final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    // Its readers of executables and of office documents are left out, since they follow offsets in the file.
    const std::unique_ptr<magic_set, void (*)(magic_t)> magic(magic_open(MAGIC_NO_CHECK_ELF | MAGIC_NO_CHECK_CDF),
                                                              magic_close);
    if (!magic || !load_database(magic.get())) return failed("libmagic cannot read its database");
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
