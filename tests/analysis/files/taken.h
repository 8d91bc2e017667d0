#pragma once

#include <cmath>
#include <functional>

#include "analysis/result/recording_summary.h"
#include "model/live/recorded_run.h"
#include "tests/analysis/files/analyzed.h"

namespace frameowl::test {

// A finished recording, to which a test adds what it is about.
struct Taken : Recording {
  explicit Taken(int seconds, const std::string& platform = "ios") {
    info = {.subject = {.platform = platform, .model = "Phone 1", .app_id = "com.owl"},
            .state = RecordingInfo::State::kFinished,
            .duration = seconds * kSecond};
    for (int second = 1; second <= seconds; ++second) ticks.push_back(second * kSecond);
  }

  void add(const std::string& name, const std::function<Measured(int second)>& value_at) {
    Series& added = series.emplace_back(Series{{info.subject.platform + "." + name}});
    for (int second = 1; second <= std::ssize(ticks); ++second) {
      const Measured value = value_at(second);
      auto& names = added.reason_names;
      if (!value && std::ranges::count(names, value.reason()) == 0) names.push_back(value.reason());
      added.values.push_back(value ? *value : NAN);
      added.reasons.push_back(value ? 0 : std::ranges::find(names, value.reason()) - names.begin());
    }
  }
  void add(const std::string& name, Measured value) {
    add(name, [=](int) { return value; });
  }

  void draw(Nanos frame_time, Nanos until) {
    if (frames.empty()) frames.push_back({0});
    while (frames.back().time + frame_time <= until)
      frames.push_back({frames.back().time + frame_time, frame_time});
  }

  Analyzed analyzed(const AnalysisOptions& options = {}) const { return Analyzed(run_of(*this), options); }
};

}  // namespace frameowl::test
