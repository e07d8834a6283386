// The error for a request that no plugin took.
#include <set>

#include <wayside/spelling.hpp>

#include "dispatch/candidates.hpp"
#include "dispatch/dispatch.hpp"
#include "dispatch/sources.hpp"
#include "platform/message.hpp"

namespace wayside::host {

namespace {

/// An override that is asked about every file has nothing to say about this one, so it is left out.
std::string who_declined(const std::vector<Declined>& declined) {
  Texts asked;
  for (const auto& [candidate, reason] : declined) {
    const Capability& capability = *candidate->capability;
    if (capability.overrides && capability.extensions.empty() && capability.magic.empty()) continue;
    asked.push_back(reason.empty() ? candidate->id() : concat(candidate->id(), " (", reason, ")"));
  }
  return asked.empty() ? "" : "; these were asked: " + join(asked, ", ");
}

std::string extensions_to_try(std::span<const Candidate> exporters, const Content& content) {
  std::set<std::string_view> extensions;
  for (const Candidate& each : exporters) {
    if (exports(*each.capability, content))
      extensions.insert(each.capability->extensions.begin(), each.capability->extensions.end());
  }
  return extensions.empty() ? "" : "; try ." + join(extensions, ", .");
}

/// Such as "RAR archive data, v5". The host knows no file format, so it asks a generator. Empty if none knows.
std::string type_of_file(CallContext& scope, const Bytes& head) {
  const Request request{.kind = "file-type", .parameters = {{"bytes", head}}, .hints = true};
  const AnswerPtr answer = dispatch(scope, {.operation = Operation::generate, .request = request, .optional = true});
  return answer->result ? std::string(answer->result->text("description")) : "";
}

/// How the message about a file begins. `as` names the kind that was asked for, if any.
Result<std::string> what_it_is(CallContext& scope, Source& source, std::string_view as, bool briefly) {
  constexpr std::uint64_t telling_bytes = 4096;
  // If it cannot even be read, that is why no first bytes matched.
  const auto head = read_source(scope, source, 0, briefly ? 1 : telling_bytes);
  if (!head) return head.error();
  if (head->data().empty()) return concat("the file is empty, and no plugin can load this", as);
  if (briefly) return concat("no plugin can load this", as);
  const auto listing = source.lookup ? list_archive(scope, source.path()) : declined();
  if (!listing && listing.status() != Status::declined) return listing.error();
  if (listing) {
    return concat("this is an archive, so name a file in it, as in ", file_name(source.path()),
                  "/FOLDER/FILE; no plugin can load it whole", as);
  }
  const std::string type = type_of_file(scope, *head);
  return type.empty() ? concat("no plugin can load this", as)
                      : concat("this seems to be ", type, ", and no installed plugin reads it", as);
}

}  // namespace

Error Selection::no_taker(const std::vector<Declined>& declined, Source* source) const {
  const bool quiet = asked_.next || asked_.optional || asked_.operation == Operation::probe;
  const Status status = quiet ? Status::declined : Status::failed;
  const std::string who = who_declined(declined);
  if (asked_.next) return {status, "no plugin below takes it" + who};
  if (role_ == PluginRole::exporter) {
    const Content& content = asked_.request.input;
    return {status,
            concat("no plugin exports content of type '", content.type(), "' to this kind of file",
                   who.empty() ? extensions_to_try(all_, content) : who),
            {asked_.request.source}};
  }
  const auto is_of_kind = [&](const Candidate& each) { return each.key == kind_; };
  if (!kind_.empty() && declined.empty() && std::none_of(all_.begin(), all_.end(), is_of_kind)) {
    std::vector<std::string_view> known;
    for (const Candidate& candidate : scope_.tree().registry().candidates(role_, {})) known.push_back(candidate.key);
    std::erase(known, any_kind);
    const std::string what =
        role_ == PluginRole::loader ? "no plugin loads the kind" : concat("there is no ", to_string(role_));
    return {quiet ? status : Status::invalid, concat(what, " '", kind_, "'", suggestion(kind_, known))};
  }
  if (source == nullptr) return {status, concat("every ", to_string(role_), " named '", kind_, "' declined", who)};

  const std::string as = guessing_ || kind_.empty() ? "" : concat(" as ", kind_);
  const Result<std::string> what = source->type == FileType::folder
                                       ? Result<std::string>("no plugin can load this folder" + as)
                                       : what_it_is(scope_, *source, as, quiet);
  if (!what) return what.error();
  const std::string_view nobody = "; none claims its extension or first bytes (see 'wayside plugins')";
  return {status, concat(*what, who.empty() ? nobody : who), {source->path()}};
}

}  // namespace wayside::host
