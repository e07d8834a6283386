#include <wayside/plugin.hpp>
#include <wayside/sdk/text_file.hpp>

#include "rolling_stock.hpp"

namespace bve_train {
namespace {

namespace sdk = wayside::sdk;
using wayside::Request;
using wayside::Result;

/// The source itself or, if that is a folder, the train.dat in it.
Result<std::string> train_dat_of(IHost& host, const Request& request) {
  if (request.input || !host.find(request.source)->is_folder()) return request.source;
  const auto inside = host.find(request.source + "/train.dat");
  if (!inside || inside->is_folder()) return wayside::declined("the folder has no train.dat");
  return std::string(inside->path());
}

Train read_train(IHost& host, const Request& request) {
  Train train{*train_dat_of(host, request), request.parameters};
  train.parameters.erase("car");
  const sdk::TextOptions options{request.parameters.text("encoding")};
  train.plan = *read_train_dat(host, train.train_dat, sdk::read_text(host, train.train_dat, options)->text);
  if (const auto found = host.find(std::string(wayside::folder_of(train.train_dat)) + "extensions.cfg")) {
    const std::string path(found->path());
    apply_extensions_cfg(host, path, sdk::read_text(host, path, options)->text, train.plan);
  }
  return train;
}

class Plugin final : public wayside::v1::IPlugin {
  Result<void> probe(IHost& host, const Request& request) override {
    const auto path = train_dat_of(host, request);
    if (!path) return path.error();
    if (!has_car_section(sdk::peek_text(host, *path)->text)) return wayside::declined("it has no #CAR section");
    return {};
  }

  Result<wayside::Content> load(IHost& host, const Request& request) override {
    const Train train = read_train(host, request);
    if (request.kind != wayside::Car::type_name) return build_consist(host, train);
    const auto number = static_cast<std::size_t>(request.parameters.integer("car"));
    if (number < train.plan.cars.size()) return build_car(host, train, train.plan.cars[number]);
    return wayside::failed("there is no car " + std::to_string(number) + "; this train's are 0 to " +
                           std::to_string(train.plan.cars.size() - 1));
  }
};

}  // namespace
}  // namespace bve_train

WAYSIDE_PLUGIN(bve_train::Plugin)
