#include <wayside/sdk/report.hpp>

namespace wayside::sdk::report {

std::string to_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json point(Vec3d at) { return Json::array({at.x + 0.0, at.y + 0.0, at.z + 0.0}); }

void Lists::add_items(std::string_view text) {
  if (text.empty()) return;
  if (++additions_ % 256 == 0) host_.check_cancelled().value();
  check_room(text.size() + 1);
  bytes_ += text.size() + 1;
  open_->append(open_->empty() ? "" : ",").append(text);
}

void Lists::check_room(std::uint64_t bytes) const {
  host_.check_limit(Limit::file_bytes, bytes_ + bytes, "bytes of JSON").value();
}

}  // namespace wayside::sdk::report
