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

  Json list(const Content& record) {
    // Shared children are listed each time that they are used, so a small record can stand for a great many.
    spend(32);
    Json item{{"type", record.type()}};
    if (const auto reference = record.as<Reference>()) item["source"] = reference->source();
    const TypeDeclaration declaration = declaration_of(host_, record.type());
    for (const ArrayDeclaration& declared : declaration.declared_arrays()) {
      if (declared.built_in()) continue;
      if (const wayside_array* array = record.find_array(declared.name())) spend(array->count * array->components);
      item["arrays"][std::string(declared.name())] = array_json(record, declared);
    }
    for (const ChildDeclaration& declared : declaration.declared_children()) {
      if (declared.built_in()) continue;
      Json children = Json::array();
      for (const Content& child : record.child_list(declared.name())) children.push_back(list(child));
      item["children"][std::string(declared.name())] = std::move(children);
    }
    return item;
  }

 private:
  void spend(std::uint64_t values) {
    host_.check_cancelled().value();
    lists_.check_room(bytes_ += values * sizeof(Json));
  }

  v1::IHost& host_;
  const Lists& lists_;
  std::uint64_t bytes_ = 0;
};

}  // namespace

void add_declared(v1::IHost& host, const Content& layer, const std::string& name, Json& summary, Lists* lists) {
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
  lists->open("layers");
  lists->add(Lister(host, *lists).list(layer));
}

}  // namespace wayside::json
