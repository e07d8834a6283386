#include "isolation/protocol.hpp"

#include "platform/path.hpp"

namespace wayside::host {

namespace {

constexpr std::size_t length_bytes = sizeof(std::uint64_t);
constexpr std::size_t usual_buffer = 1U << 16U;
constexpr std::size_t kept_buffer = 1U << 22U;

void write_diagnostic(Encoder& out, const Diagnostic& diagnostic) {
  const Location& at = diagnostic.location;
  out.number(static_cast<std::uint64_t>(diagnostic.severity)).text(diagnostic.message).text(diagnostic.plugin);
  out.text(at.file).number(at.line).number(at.offset ? 1 : 0).number(at.offset.value_or(0));
}

Diagnostic read_diagnostic(Decoder& in) {
  Diagnostic diagnostic{static_cast<Severity>(in.number(WAYSIDE_SEVERITY_NOTE)), std::string(in.text())};
  diagnostic.plugin = in.text();
  diagnostic.location = {std::string(in.text()), static_cast<std::uint32_t>(in.number(UINT32_MAX))};
  const bool has_offset = in.number(1) != 0;
  if (const std::uint64_t offset = in.number(); has_offset) diagnostic.location.offset = offset;
  return diagnostic;
}

}  // namespace

Encoder Channel::write(Message kind) {
  end_message();
  open_message_ = out_.size();
  Encoder out(out_, table_);
  out.number(0).number(static_cast<std::uint64_t>(kind));
  return out;
}

void Channel::end_message() {
  if (!open_message_) return;
  const std::uint64_t length = out_.size() - *open_message_ - length_bytes;
  std::memcpy(&out_[*open_message_], &length, length_bytes);
  open_message_.reset();
}

void Channel::flush() {
  end_message();
  for (std::size_t sent = 0; sent < out_.size();) {
    const auto count = connection_.send(std::span(out_).subspan(sent));
    if (!count) throw Hangup();
    sent += *count;
    if (sent < out_.size()) watch_();
  }
  out_.clear();
}

void Channel::fill(std::uint64_t wanted) {
  if (in_end_ - in_start_ >= wanted) return;
  std::copy(in_.data() + in_start_, in_.data() + in_end_, in_.data());
  in_end_ -= std::exchange(in_start_, 0);
  while (in_end_ < wanted) {
    // The buffer grows with what has come, and not with what was announced.
    if (in_end_ == in_.size()) in_.resize(std::max(usual_buffer, std::min<std::size_t>(4 * in_.size(), wanted)));
    const auto count = connection_.receive(std::span(in_).subspan(in_end_));
    if (!count) throw Hangup();
    in_end_ += *count;
    watch_();
  }
}

std::pair<Message, Decoder> Channel::receive(Store& store) {
  flush();
  fill(length_bytes);
  std::uint64_t length = 0;
  std::memcpy(&length, &in_[in_start_], length_bytes);
  if (length > longest_) throw Hangup{"sent a message that is larger than limits.worker_bytes"};
  in_start_ += length_bytes;
  fill(length);
  Decoder in({in_.data() + std::exchange(in_start_, in_start_ + length), length}, table_, store);
  const auto kind = static_cast<Message>(in.number(static_cast<std::uint64_t>(Message::took_ahead)));
  return {kind, in};
}

void Channel::forget_content() {
  table_ = {};
  if (out_.empty() && out_.capacity() > kept_buffer) out_ = std::vector<std::uint8_t>();
  if (in_start_ == in_end_ && in_.size() > kept_buffer) {
    in_ = std::vector<std::uint8_t>();
    in_start_ = in_end_ = 0;
  }
}

bool is_passed_on(const wayside_request& request, const ChainLink& link) {
  return link.operation == Operation::load && request.flags == WAYSIDE_REQUEST_NEXT && !link.guessing &&
         from_abi(request.source) == link.name && from_abi(request.kind) == link.kind && request.plugin.size == 0 &&
         request.input == link.input.record() && same_value(Content::share(request.parameters), link.parameters);
}

FileType read_file_type(Decoder& in) {
  return static_cast<FileType>(in.number(static_cast<std::uint64_t>(FileType::other)));
}

void write_result(Encoder out, const Result<Content>& result) {
  out.number(static_cast<std::uint64_t>(result.status()));
  if (result) {
    out.content(*result);
  } else {
    write_diagnostic(out, result.error().diagnostic());
  }
}

Result<Content> read_result(Decoder& in) {
  const auto status = static_cast<Status>(in.number(WAYSIDE_CANCELLED));
  if (status == Status::ok) return in.content();
  Diagnostic reason = read_diagnostic(in);
  return Error{status, std::move(reason.message), std::move(reason.location), std::move(reason.plugin)};
}

void write_evidence(Encoder out, const Evidence& evidence) {
  out.number(evidence.diagnostics.size());
  for (const Diagnostic& diagnostic : evidence.diagnostics) write_diagnostic(out, diagnostic);
  out.number(evidence.files.size());
  for (const auto& [lookup, contents] : evidence.files) {
    out.text(lookup->asked).text(lookup->path).number(static_cast<std::uint64_t>(lookup->type)).text(lookup->inside);
    out.number(lookup->outside_root ? 1 : 0);
    out.number(static_cast<std::uint64_t>(contents.type)).number(contents.size).number(contents.version);
  }
}

Evidence read_evidence(Decoder& in) {
  Evidence evidence;
  for (std::uint64_t left = in.number(); left > 0; --left) evidence.diagnostics.push_back(read_diagnostic(in));
  for (std::uint64_t left = in.number(); left > 0; --left) {
    Lookup lookup{std::string(in.text()), std::string(in.text()), read_file_type(in), std::string(in.text()),
                  in.number(1) != 0};
    if (!is_absolute(lookup.asked)) in.reject("a dependency's path is not absolute");
    evidence.files.push_back(
        {std::make_shared<const Lookup>(std::move(lookup)), {read_file_type(in), in.number(), in.number()}});
  }
  return evidence;
}

}  // namespace wayside::host
