// Putting a train on the subject's railway.
#pragma once

#include "subject.hpp"

namespace wayside::viewer {

struct TrainChoice {
  std::string source;         ///< Empty for the content itself if that is a train, and else for its railway's own.
  bool prefer_panel = false;  ///< Take the flat cab of a train that has two.
  bool with_cab = true;       ///< Otherwise the cab is not loaded, since it will not be seen.
};

/// As make_subject, with a train. Content that is a train itself gets a plain straight line to run on. `request` is
/// what loaded the content, and its parameters are the train's hints. Throws Failure, also if there is no railway.
Subject make_subject_with_train(Host& host, const Content& content, const Request& request, const TrainChoice& choice,
                                const Reporter& report, const CallOptions& options = {});

}  // namespace wayside::viewer
