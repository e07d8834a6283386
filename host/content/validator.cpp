#include "content/validator.hpp"

#include <bit>

#include "content/limit_fields.hpp"
#include "content/record.hpp"
#include "content/rules.hpp"
#include "content/type_table.hpp"
#include "platform/message.hpp"

namespace wayside::host {

namespace {

using detail::from_abi;

std::vector<Rule> all_rules() {
  std::vector<Rule> rules;
  for (const auto list : {core_rules, object_rules, animation_rules, railway_rules, terrain_rules, territories_rules,
                          train_rules, tubes_rules, lanes_rules}) {
    for (const Rule& rule : list()) rules.push_back(rule);
  }
  // A subtype's rule may rely on its base's having held.
  std::stable_sort(rules.begin(), rules.end(), [](const Rule& a, const Rule& b) { return a.type < b.type; });
  return rules;
}

/// The rules of a kind and of its subtypes, and of no other kind unless its name starts the same.
std::span<const Rule> rules_for(std::string_view kind) {
  static const std::vector<Rule> rules = all_rules();
  const auto first = std::partition_point(rules.begin(), rules.end(), [&](const Rule& r) { return r.type < kind; });
  return {first, std::find_if(first, rules.end(), [&](const Rule& rule) { return !rule.type.starts_with(kind); })};
}

/// An exponent of all ones carries into the sign bit. The loops take no branch, so that they are vectorised.
template <class Float>
bool all_finite(const wayside_array& array, bool allow_nan) {
  const auto* numbers = static_cast<const Float*>(array.data);
  const std::size_t count = array.count * array.components;
  std::uint32_t bad = 0;
  if (allow_nan) {
    for (std::size_t i = 0; i < count; ++i) bad |= std::isinf(numbers[i]) ? 1U : 0U;
    return bad == 0;
  }
  for (std::size_t i = 0; i < count; ++i) {
    if constexpr (sizeof(Float) == 4) {
      bad |= (std::bit_cast<std::uint32_t>(numbers[i]) & 0x7F800000U) + 0x00800000U;
    } else {
      bad |= (static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(numbers[i]) >> 32U) & 0x7FF00000U) + 0x00100000U;
    }
  }
  return (bad >> 31U) == 0;
}

void check_finite(const Inspection& record, const wayside_array& array, bool allow_nan) {
  if ((array.scalar == WAYSIDE_SCALAR_F32 && !all_finite<float>(array, allow_nan)) ||
      (array.scalar == WAYSIDE_SCALAR_F64 && !all_finite<double>(array, allow_nan))) {
    record.reject(concat("array '", from_abi(array.name), "' holds a number that is not finite"));
  }
}

void check_encoding(const Inspection& record, const wayside_array& array) {
  if (array.scalar < WAYSIDE_SCALAR_BOOL) return;
  const std::span bytes(static_cast<const std::uint8_t*>(array.data), byte_size(array));
  const auto reject = [&](std::string_view problem) {
    record.reject(concat("array '", from_abi(array.name), "' ", problem));
  };
  if (array.scalar == WAYSIDE_SCALAR_BOOL) {
    if (std::any_of(bytes.begin(), bytes.end(), [](std::uint8_t b) { return b > 1; })) reject("is not all 0 or 1");
  } else if (array.components != 1) {
    reject("is text, so it must have one component");
  } else if (array.scalar == WAYSIDE_SCALAR_TEXTS && !bytes.empty() && bytes.back() != 0) {
    reject("does not end its last text with a zero byte");
  }
}

void check_placements(const Inspection& record) {
  const auto links = record.array<detail::PlacementLink>("placed.link");
  record.within(Limit::placements, links.size(), "placements");
  record.exactly<Transform>("placed.transform", links.size());
  record.optional<TrackRange>("placed.track", links.size());
  const std::size_t references = record.children("placed", Reference::type_name);
  for (const auto& link : links) record.index("placed.link", link.reference, references);
}

std::string shape_name(std::uint32_t scalar, std::uint32_t components) {
  return components == 1 ? concat(scalar_names.at(scalar)) : concat(scalar_names.at(scalar), " x ", components);
}

}  // namespace

bool is_hosts_type(std::string_view type) {
  const auto rules = rules_for(type.substr(0, type.find('/')));
  return std::any_of(rules.begin(), rules.end(), [&](const Rule& rule) { return rule.type == type; }) ||
         type == Entry::type_name || type == Provenance::type_name || type == "diagnostic" || type.starts_with("type.");
}

void validate(const Content& content, const Limits& limits, const TypeTable* declared) {
  const Inspection record(content, limits);
  const auto rules = rules_for(content.kind());

  const auto levels = declared != nullptr ? declared->of(content.type()) : std::vector<TypeDeclaration>();
  bool known = !levels.empty();
  std::string_view nan_array;
  for (const Rule& rule : rules) {
    if (!content.is(rule.type)) continue;
    known = true;
    if (!rule.nan_array.empty()) nan_array = rule.nan_array;
  }

  bool placing = false;
  std::string_view last;
  for (const wayside_array& array : content.arrays()) {
    const std::string_view name = from_abi(array.name);
    if (name == last) record.reject(concat("two arrays are named '", name, "'"));
    last = name;
    check_encoding(record, array);
    const bool places = name.starts_with("placed.");
    placing = placing || places;
    if (known || places) check_finite(record, array, name == nan_array || (!places && allows_nan(levels, name)));
  }
  if (placing && content.type() != Parameters::type_name) check_placements(record);

  for (const Rule& rule : rules) {
    if (content.is(rule.type)) rule.check(record);
  }
  for (const TypeDeclaration& level : levels) check_declared(record, level);
}

void Inspection::reject(std::string_view problem) const {
  throw Failure({Status::invalid, concat("invalid content of type '", content_.type(), "': ", problem)});
}

void Inspection::within(Limit which, std::uint64_t amount, std::string_view what) const {
  if (const auto most = value_of(limits_, which); amount > most) throw Failure(over_limit(which, most, amount, what));
}

std::size_t Inspection::texts(std::string_view name) const {
  check_shape(name, WAYSIDE_SCALAR_TEXTS, 1);
  return content_.texts(name).size();
}

std::size_t Inspection::children(std::string_view name, std::string_view type, std::size_t most) const {
  const auto named = content_.children(name);
  if (named.size() > most) reject(concat("it has ", named.size(), " children named '", name, "', but may have ", most));
  for (const wayside_child& child : named) {
    const std::string_view found = from_abi(child.content->type);
    if (found != type && !Content::share(child.content).is(type)) {
      reject(concat("child '", name, "' is of type '", found, "', but must be '", type, "'"));
    }
  }
  return named.size();
}

std::size_t Inspection::references(std::string_view name, std::string_view kind, std::size_t most) const {
  const std::size_t count = children(name, Reference::type_name, most);
  if (count == 0 || kind.empty()) return count;
  for (const wayside_child& child : content_.children(name)) {
    if (const Reference reference(Content::share(child.content)); reference.target_kind() != kind) {
      reject(
          concat("child '", name, "' refers to kind '", reference.target_kind(), "', but must refer to '", kind, "'"));
    }
  }
  return count;
}

void Inspection::check_shape(std::string_view name, std::uint32_t scalar, std::uint32_t components) const {
  const wayside_array* found = content_.find_array(name);
  if (found != nullptr && (found->scalar != scalar || found->components != components)) {
    reject(concat("array '", name, "' is of ", shape_name(found->scalar, found->components), ", but must be of ",
                  shape_name(scalar, components)));
  }
}

void Inspection::check_count(std::string_view name, std::uint64_t count, std::uint64_t expected) const {
  if (count != expected) reject(concat("array '", name, "' has ", count, " elements, but must have ", expected));
}

void Inspection::reject_index(std::string_view name, std::uint64_t index, std::uint64_t count) const {
  reject(concat("array '", name, "' uses index ", index, ", but there are only ", count));
}

}  // namespace wayside::host
