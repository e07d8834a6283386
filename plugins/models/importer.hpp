// assimp, with the host's files as the only ones that it can see.
#pragma once

#include <functional>
#include <memory>

#include <wayside/ihost.hpp>

#include "format.hpp"

struct aiScene;  // NOLINT(readability-identifier-naming): it is assimp's.

namespace models {

class Importer {
 public:
  using Scene = std::unique_ptr<const aiScene, std::function<void(const aiScene*)>>;

  Importer();
  Importer(const Importer&) = delete;
  Importer& operator=(const Importer&) = delete;
  ~Importer();

  /// Let go of the scene before the next import. Throws wayside::Failure.
  Scene import(wayside::v1::IHost& host, const wayside::Request& request, const Format& format);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace models
