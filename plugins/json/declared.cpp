// What a report says about a layer from its declaration alone.
#include <wayside/types.hpp>

#include "section.hpp"

namespace wayside::json {

Json scalar_at(const wayside_array& array, std::size_t index) {
  Json found;
  const auto as = [&]<class T>(T) {
    if (array.scalar == Element<T>::scalar) found = static_cast<const T*>(array.data)[index];
  };
  std::apply([&](auto... zeros) { (as(zeros), ...); },
             std::tuple<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, std::int16_t, std::int32_t,
                        std::int64_t, float, double, bool>());
  return found;
}

namespace {

bool is_one_value(const ArrayDeclaration& declared) {
  return declared.scalar() == WAYSIDE_SCALAR_TEXT || declared.length() == 1;
}

std::uint64_t element_count(const Content& record, const ArrayDeclaration& declared) {
  if (declared.scalar() == WAYSIDE_SCALAR_TEXTS) return record.texts(declared.name()).size();
  const wayside_array* array = record.find_array(declared.name());
  return array != nullptr ? array->count : 0;
}

/// A list of elements, or for an array of one value that element or null.
Json array_json(const Content& record, const ArrayDeclaration& declared) {
  if (declared.scalar() == WAYSIDE_SCALAR_TEXT) return record.text(declared.name());
  Json list = Json::array();
  const wayside_array* array = record.find_array(declared.name());
  if (declared.scalar() == WAYSIDE_SCALAR_TEXTS) {
    for (const std::string_view text : record.texts(declared.name())) list.push_back(text);
  } else if (array != nullptr) {
    for (std::size_t i = 0; i < array->count * array->components; ++i) {
      if (array->components > 1 && i % array->components == 0) list.push_back(Json::array());
      (array->components > 1 ? list.back() : list).push_back(scalar_at(*array, i));
    }
  }
  if (!is_one_value(declared)) return list;
  return list.empty() ? Json() : list.front();
}

class Lister {
 public:
  Lister(v1::IHost& host, const Lists& lists) : host_(host), lists_(lists) {}

  /// A shared child is listed each time that it is used, so a small record can stand for a huge list. This visits each
  /// only once, and throws Failure if there is no room. Gives about the bytes that listing takes.
  std::uint64_t measure(const Content& record) {
    if (const auto known = sizes_.find(record.record()); known != sizes_.end()) return known->second;
    const TypeDeclaration declaration = declaration_of(host_, record.type());
    std::uint64_t bytes = 0;
    const auto spend = [&](std::uint64_t more) { lists_.check_room(bytes += more); };
    spend(32 * sizeof(Json));
    for (const ArrayDeclaration& declared : declaration.declared_arrays()) {
      const wayside_array* array = record.find_array(declared.name());
      if (array != nullptr && !declared.built_in()) spend(array->count * array->components * sizeof(Json));
    }
    for (const ChildDeclaration& declared : declaration.declared_children()) {
      if (declared.built_in()) continue;
      for (const Content& child : record.child_list(declared.name())) spend(measure(child));
    }
    return sizes_[record.record()] = bytes;
  }

  /// Appends the record as a JSON object.
  void write(const Content& record, std::string& text) {
    host_.check_cancelled().value();
    Json item{{"type", record.type()}};
    if (const auto reference = record.as<Reference>()) item["source"] = reference->source();
    const TypeDeclaration declaration = declaration_of(host_, record.type());
    for (const ArrayDeclaration& declared : declaration.declared_arrays()) {
      if (!declared.built_in()) item["arrays"][std::string(declared.name())] = array_json(record, declared);
    }
    text += to_text(item);
    text.pop_back();  // The closing brace follows the children.
    bool has_children = false;
    for (const ChildDeclaration& declared : declaration.declared_children()) {
      if (declared.built_in()) continue;
      text += std::exchange(has_children, true) ? "," : R"(,"children":{)";
      text.append(to_text(declared.name())).append(":[");
      for (const Content& child : record.child_list(declared.name())) {
        if (text.back() != '[') text += ',';
        write(child, text);
      }
      text += ']';
    }
    text += has_children ? "}}" : "}";
    lists_.check_room(text.size());
  }

 private:
  v1::IHost& host_;
  const Lists& lists_;
  std::map<const wayside_content*, std::uint64_t> sizes_;
};

}  // namespace

void add_declared(v1::IHost& host, const Content& layer, const std::string& name, Summary& summary, Lists* lists) {
  const TypeDeclaration declaration = declaration_of(host, layer.type());
  for (const ArrayDeclaration& declared : declaration.declared_arrays()) {
    if (declared.built_in()) continue;
    summary[(name + '.').append(declared.name())] =
        is_one_value(declared) ? array_json(layer, declared) : Json(element_count(layer, declared));
  }
  for (const ChildDeclaration& declared : declaration.declared_children()) {
    if (!declared.built_in()) summary[(name + '.').append(declared.name())] = layer.children(declared.name()).size();
  }
  if (lists == nullptr) return;
  Lister lister(host, *lists);
  lister.measure(layer);
  std::string text;
  lister.write(layer, text);
  lists->open("layers");
  lists->add_items(text);
}

}  // namespace wayside::json
