#pragma once

#include <string>
#include <vector>

#include "app/record/session.h"
#include "tests/live/ticks.h"
#include "tests/support/files.h"

namespace frameowl::metrics {

// Raw events through the real engine, projector and recorder into a file.
class Take {
 public:
  explicit Take(const Plan& plan) : session(path(), {.subject = {plan.platform}, .plan = plan}, false) {}

  std::string path() const { return folder_.path("take.frameowl"); }
  std::string jsonl() const;
  // The file's ticks, the closing one included. Fails the test unless JSONL, CSV and a replay agree with
  // them.
  std::vector<Tick> finish();

 private:
  test::TempDir folder_;

 public:
  recorder::Session session;
};

std::vector<std::string> mark_kinds(const std::vector<Tick>& ticks);

}  // namespace frameowl::metrics
