#include <wayside/plugin.hpp>
#include <wayside/sdk/bve_settings.hpp>

#include "rolling_stock.hpp"
#include "sounds.hpp"
#include "train_dat.hpp"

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

/// The path of the first of these files that lies beside `train_dat`, or nothing.
std::string beside(IHost& host, std::string_view train_dat, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    const auto found = host.find(std::string(wayside::folder_of(train_dat)) + name);
    if (found && !found->is_folder()) return std::string(found->path());
  }
  return {};
}

/// A train.dat, and the text that it is a view of.
struct OpenTrainDat {
  OpenTrainDat(IHost& host, const Request& request)
      : options{request.parameters.text("encoding")},
        file{host, *train_dat_of(host, request), {}, request.parameters.boolean("compatibility", true)},
        decoded(*sdk::read_text(host, file.path, options)) {
    file.text = decoded.text;
  }

  sdk::TextOptions options;
  TrainDat file;
  sdk::TextFile decoded;
};

Train read_train(const OpenTrainDat& open, const Request& request, std::optional<std::size_t> only_car) {
  IHost& host = open.file.host;
  Train train{open.file.path, request.parameters, *read_cars(open.file)};
  train.parameters.erase("car").erase("cab").erase("compatibility").erase("encoding");  // It inherits the last two.
  std::uint64_t bytes = open.file.text.size();
  if (const std::string path = beside(host, train.train_dat, {"extensions.cfg"}); !path.empty()) {
    const sdk::TextFile extensions = *sdk::read_text(host, path, open.options);
    apply_extensions_cfg(host, path, extensions.text, train.plan, only_car, open.file.compatibility);
    bytes += extensions.text.size();
  }
  if (!only_car) check_rereading(host, train, bytes);
  return train;
}

Result<wayside::Car> load_car(IHost& host, const Request& request) {
  const auto number = static_cast<std::size_t>(request.parameters.integer("car"));
  const Train train = read_train(OpenTrainDat(host, request), request, number);
  if (number < train.plan.cars.size()) return build_car(host, train, train.plan.cars[number]);
  return wayside::failed("there is no car " + std::to_string(number) + "; this train's are 0 to " +
                         std::to_string(train.plan.cars.size() - 1));
}

Result<wayside::Consist> load_consist(IHost& host, const Request& request) {
  const OpenTrainDat open(host, request);
  const Train train = read_train(open, request, {});
  const auto refer = [&](const std::string& path, std::string_view kind) {
    const Request wanted{.source = path, .kind = std::string(kind), .parameters = train.parameters};
    return path.empty() ? wayside::Reference() : sdk::bve::register_named(host, wanted, wayside::file_name(path), {});
  };
  std::string sounds = beside(host, train.train_dat, {"sound.cfg"});
  if (sounds.empty() && !request.input) sounds = train.train_dat;  // Its folder may have files of the usual names.
  const std::string cab = request.parameters.text("cab") == "2d"
                              ? beside(host, train.train_dat, {"panel2.cfg", "panel.animated"})
                              : beside(host, train.train_dat, {"panel.animated", "panel2.cfg"});
  const wayside::Driving driving{read_controls(open.file), read_motor_tables(open.file),
                                 refer(sounds, wayside::TrainSounds::type_name), refer(cab, wayside::Cab::type_name)};
  return with_driving(host, *build_consist(host, train), driving);
}

bool is_sound_cfg(const Request& request) {
  return request.kind == wayside::TrainSounds::type_name && wayside::has_extension(request.source, "cfg");
}

class Plugin final : public wayside::v2::IPlugin {
  Result<void> probe(IHost& host, const Request& request) override {
    if (is_sound_cfg(request)) return {};
    const auto path = train_dat_of(host, request);
    if (!path) return path.error();
    if (!is_train_dat(sdk::peek_text(host, *path)->text))
      return wayside::declined("it has no #CAR section and no signature");
    return {};
  }

  Result<wayside::Content> load(IHost& host, const Request& request) override {
    if (request.kind == wayside::Car::type_name) return load_car(host, request);
    if (request.kind != wayside::TrainSounds::type_name) return load_consist(host, request);
    const std::string path = *train_dat_of(host, request);
    return load_sounds(host, std::string(wayside::folder_of(path)),
                       is_sound_cfg(request) ? path : beside(host, path, {"sound.cfg"}),
                       request.parameters.text("encoding"));
  }

  Result<wayside::Parameters> describe(IHost& host, const Request& request) override {
    if (request.kind != wayside::Consist::type_name) return unsupported();
    const OpenTrainDat open(host, request);
    const std::string_view folder = wayside::folder_of(open.file.path);
    const std::string notes = beside(host, open.file.path, {"train.txt", "readme.txt", "read me.txt"});
    std::string description;
    if (!notes.empty()) {
      const sdk::TextFile file = *sdk::read_text(host, notes, open.options);
      for (const sdk::Line& line : sdk::Lines(file.text)) description.append(line.text).push_back('\n');
    }
    return wayside::Parameters{{"title", wayside::file_name(folder.substr(0, folder.size() - 1))},
                               {"description", sdk::trim(description)},
                               {"picture", beside(host, open.file.path, {"train.png", "train.gif", "train.bmp"})},
                               {"cars", read_cars(open.file)->cars.size()}};
  }
};

}  // namespace
}  // namespace bve_train

WAYSIDE_PLUGIN(bve_train::Plugin)
