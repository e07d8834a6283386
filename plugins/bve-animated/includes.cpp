#include "includes.hpp"

#include <map>
#include <set>

#include <wayside/sdk/text_file.hpp>

namespace bve_animated {
namespace {

namespace sdk = wayside::sdk;

// Includes are expanded here and not asked of the host, which caches nothing that met a loop: a few files that all
// include each other would be loaded once for every order of them.
class Expander {
 public:
  explicit Expander(Context& context) : context_(context), host_(context.host) {}

  std::vector<LoadedPart> run(const std::string& source) {
    read(source, {}).value();
    expand(source, {});
    std::vector<LoadedPart> parts;
    parts.reserve(uses_.size());
    for (const auto& [part, offset] : uses_) {
      wayside::Vec3d& origin = parts.emplace_back(*part).part.transform.origin;
      origin = origin + offset;
    }
    return parts;
  }

 private:
  // The largest real objects come to a few thousand.
  static constexpr std::size_t most_pieces = 100'000;
  static constexpr std::uint64_t deepest = 1000;

  wayside::Result<void> read(const std::string& path, std::string_view folder) {
    if (files_.contains(path)) return {};
    const auto file = sdk::read_text(host_, path, {context_.encoding});
    if (!file) return file.error();
    files_.emplace(path, read_definition(context_, path, folder, file->text));
    return {};
  }

  void count(std::size_t pieces, const wayside::Location& at) {
    pieces_ += pieces;
    if (pieces_ <= most_pieces) return;
    throw wayside::Failure({wayside::Status::over_limit,
                            "the object has grown past " + std::to_string(most_pieces) +
                                " includes, parts and states; check for files that include each other many times",
                            at});
  }

  /// Why an include cannot be followed. Empty if it can.
  std::string obstacle(const Include& include) {
    const auto loop = std::find(chain_.begin(), chain_.end(), include.path);
    if (loop != chain_.end()) {
      std::string names;
      for (auto each = loop; each != chain_.end(); ++each) names.append(wayside::file_name(*each)).append(" -> ");
      return "this include makes a loop (" + names.append(wayside::file_name(include.path)) + ")";
    }
    if (const std::uint64_t most = std::min(host_.limit(wayside::Limit::depth), deepest); chain_.size() >= most) {
      return "includes nest more than " + std::to_string(most) + " deep (limits.depth)";
    }
    const auto known = read(include.path, wayside::folder_of(include.path));
    if (known.status() == wayside::Status::cancelled) known.value();
    return known ? "" : sdk::quote(wayside::file_name(include.path)) + " does not load: " + known.error().message;
  }

  void expand(const std::string& path, wayside::Vec3d offset) {
    chain_.push_back(path);
    for (const auto& item : files_.at(path)) {
      if (const auto* loaded = std::get_if<LoadedPart>(&item)) {
        count(1 + loaded->part.states.size() + loaded->part.sounds.size(), via_ != nullptr ? via_->at : loaded->at);
        uses_.emplace_back(loaded, offset);
        continue;
      }
      const auto& include = std::get<Include>(item);
      count(1, include.at);
      if (const std::string problem = obstacle(include); problem.empty()) {
        const Include* outer = std::exchange(via_, &include);
        expand(include.path, offset + include.offset);
        via_ = outer;
      } else if (reported_.insert(&include).second) {
        host_.error(problem + "; it is skipped", include.at);
      }
    }
    chain_.pop_back();
  }

  Context& context_;
  IHost& host_;
  std::map<std::string, Definition> files_;
  std::vector<std::string_view> chain_;
  const Include* via_ = nullptr;  // What led to the file being expanded.
  std::set<const Include*> reported_;
  std::vector<std::pair<const LoadedPart*, wayside::Vec3d>> uses_;
  std::size_t pieces_ = 0;
};

}  // namespace

std::vector<LoadedPart> expand_includes(Context& context, const std::string& source) {
  return Expander(context).run(source);
}

}  // namespace bve_animated
