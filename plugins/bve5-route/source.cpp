#include "source.hpp"

namespace bve5 {

namespace {

std::string_view first_line(std::string_view text) {
  text = sdk::trim(text);
  return text.substr(0, text.find_first_of("\r\n"));
}

}  // namespace

std::optional<Header> read_header(std::string_view text) {
  constexpr std::string_view mark = "bvets";
  std::string_view line = first_line(text);
  if (line.starts_with('"')) line.remove_prefix(1);  // Spreadsheets add quotes, and commas at the end.
  if (!sdk::starts_ignoring_case(line, mark)) return std::nullopt;
  line = line.substr(0, line.find_first_of("\",;#/")).substr(mark.size());

  const std::string_view name = sdk::take_field(line, ':');
  const std::size_t digits = std::min(name.find_first_of("0123456789"), name.size());
  return Header{sdk::to_lower(sdk::trim(name.substr(0, digits))), sdk::parse_number(name.substr(digits)).value_or(2),
                std::string(sdk::trim(line))};
}

Result<Source> Sources::open(std::string_view folder, std::string_view name, std::string_view kind) {
  const auto entry = host_.find(folder.empty() ? std::string(name) : sdk::bve::path_in(host_, folder, name));
  if (!entry) return entry.error();
  const std::string path(entry->path());
  const auto peeked = sdk::peek_text(host_, path);
  if (!peeked) return peeked.error();
  const std::optional<Header> header = read_header(peeked->text);
  // The first word tells the kinds apart.
  if (header && !sdk::starts_ignoring_case(header->kind, kind.substr(0, kind.find(' ')))) {
    return failed("its first line makes it a " + sdk::quote(sdk::name_to_utf8(header->kind)) + ", and not a " +
                  sdk::quote(sdk::to_lower(kind)));
  }
  const auto file = sdk::read_text(host_, path, {header && !header->encoding.empty() ? header->encoding : encoding_});
  if (!file) return file.error();

  Source source{*file, path, add_file(path), header ? header->version : 2, file->text};
  if (header) {
    const std::string_view line = first_line(file->text);
    const auto end = static_cast<std::size_t>(line.data() - file->text.data()) + line.size();
    for (const sdk::Line& each : sdk::Lines(file->text.substr(0, end))) source.lines_before = each.number - 1;
    source.body.remove_prefix(end);
  } else {
    warn({source.number, 1}, "the first line should be 'BveTs " + std::string(kind) + " 2.00'; read as if it were");
  }
  return source;
}

void Sources::report_file(Place place, const Error& cause, std::string_view name, std::string_view outcome) {
  if (cause.status == Status::cancelled || cause.status == Status::over_limit) throw Failure(cause);
  error(place, sdk::bve::explain(cause, name) + "; " + std::string(outcome));
}

}  // namespace bve5
