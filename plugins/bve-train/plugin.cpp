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

/// The consist asks the host for each car, and each of those loads reads the files again.
void check_rereading(IHost& host, const Train& train, std::uint64_t bytes) {
  constexpr std::uint64_t divisor = 8;
  const std::uint64_t most = host.limit(wayside::Limit::file_bytes) / divisor;
  if (bytes * train.plan.cars.size() <= most) return;
  throw wayside::Failure({wayside::Status::over_limit,
                          std::to_string(train.plan.cars.size()) + " cars times " + std::to_string(bytes) +
                              " bytes of train.dat and extensions.cfg are more than 1/" + std::to_string(divisor) +
                              " of limits.file_bytes; if that is intended, raise that limit in the configuration",
                          {train.train_dat}});
}

Train read_train(IHost& host, const Request& request, std::optional<std::size_t> only_car) {
  Train train{*train_dat_of(host, request), request.parameters};
  train.parameters.erase("car").erase("compatibility").erase("encoding");  // Its cars inherit the last two.
  const sdk::TextOptions options{request.parameters.text("encoding")};
  const bool compatibility = request.parameters.boolean("compatibility", true);
  const sdk::TextFile train_dat = *sdk::read_text(host, train.train_dat, options);
  train.plan = *read_train_dat(host, train.train_dat, train_dat.text, compatibility);
  std::uint64_t bytes = train_dat.text.size();
  if (const auto found = host.find(std::string(wayside::folder_of(train.train_dat)) + "extensions.cfg")) {
    const std::string path(found->path());
    const sdk::TextFile extensions = *sdk::read_text(host, path, options);
    apply_extensions_cfg(host, path, extensions.text, train.plan, only_car, compatibility);
    bytes += extensions.text.size();
  }
  if (!only_car) check_rereading(host, train, bytes);
  return train;
}

class Plugin final : public wayside::v1::IPlugin {
  Result<void> probe(IHost& host, const Request& request) override {
    const auto path = train_dat_of(host, request);
    if (!path) return path.error();
    if (!is_train_dat(sdk::peek_text(host, *path)->text))
      return wayside::declined("it has no #CAR section and no signature");
    return {};
  }

  Result<wayside::Content> load(IHost& host, const Request& request) override {
    if (request.kind != wayside::Car::type_name) return build_consist(host, read_train(host, request, {}));
    const auto number = static_cast<std::size_t>(request.parameters.integer("car"));
    const Train train = read_train(host, request, number);
    if (number < train.plan.cars.size()) return build_car(host, train, train.plan.cars[number]);
    return wayside::failed("there is no car " + std::to_string(number) + "; this train's are 0 to " +
                           std::to_string(train.plan.cars.size() - 1));
  }
};

}  // namespace
}  // namespace bve_train

WAYSIDE_PLUGIN(bve_train::Plugin)
