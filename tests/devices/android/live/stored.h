#pragma once

#include "analysis/analyze.h"
#include "analysis/result/recording_summary.h"
#include "app/record/session.h"
#include "import/open_run.h"
#include "tests/devices/android/live/session.h"
#include "tests/support/files.h"

namespace frameowl::devices::android {

// The phone's events, through the recorder and its file.
inline frameowl::Run stored_run(Session& phone, int seconds, int planned_seconds = 0) {
  const test::Recorded& recorded = phone.record(seconds);
  const test::TempDir folder;
  const std::string path = folder.path("run.frameowl");
  {
    recorder::Session session(path, {phone.subject, recorded.plan}, false,
                              std::max(seconds, planned_seconds) * kSecond);
    for (const RawEvent& event : recorded.events) {
      if (event.arrival > seconds * kSecond) session.stop(seconds * kSecond);
      session.feed(event);
    }
    session.stop(seconds * kSecond);
    session.finish();
  }
  return open_run(path, 1);
}

inline Analysis analyze_session(Session& phone, int seconds, int planned_seconds = 0) {
  return analyze(stored_run(phone, seconds, planned_seconds), {});
}

}  // namespace frameowl::devices::android
