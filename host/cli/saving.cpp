#include "cli/saving.hpp"

#include "platform/file_operations.hpp"

namespace wayside::cli {

namespace {

using platform::is_same_file;

bool is_written_back(Host& host, const Request& request, const Bytes& bytes, const Origin& origin) {
  if (origin.kind.empty() || !is_same_file(request.source, std::string(origin.report.source()))) return false;
  const auto again = host.load({.source = request.source, .input = bytes}, {.cache = false});
  return again && again->kind() == origin.kind;
}

Result<void> check_outputs(Host& host, const Request& request, const Outcome<Bytes>& encoded, const Origin& origin) {
  Texts outputs;
  if (!is_written_back(host, request, *encoded, origin)) outputs.push_back(request.source);
  for (const wayside_child& companion : encoded->children()) {
    outputs.push_back(std::string(folder_of(request.source)).append(from_abi(companion.name)));
  }
  for (const std::string& output : outputs) {
    if (native_file_system()->status(output).type != FileType::file) continue;
    for (const Texts& files : {origin.report.dependencies(), encoded.dependencies(), origin.other_files}) {
      if (std::none_of(files.begin(), files.end(), [&](const auto& file) { return is_same_file(output, file); }))
        continue;
      return failed("the result was made from this file, so it is not written over; give the output another name",
                    {output});
    }
  }
  return {};
}

}  // namespace

bool save(Host& host, const Request& request, const Origin& origin, const CallOptions& call, Account& account) {
  const Outcome<Bytes> encoded = host.encode(request, origin.report, call);
  if (!account.add(encoded)) return false;
  Result<void> written = check_outputs(host, request, encoded, origin);
  if (written) written = host.write(request.source, *encoded);
  if (!written) account.fail(written.error());
  return static_cast<bool>(written);
}

}  // namespace wayside::cli
