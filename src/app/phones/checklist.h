#pragma once

#include <functional>
#include <vector>

#include "app/phones/platform.h"

namespace frameowl::phones {

// Runs a doctor's checks in turn, and none after the first that is broken.
class Checklist {
 public:
  // A check that fails with `tolerated` is only missing.
  Checklist(const Fault& tolerated, const DoctorOptions& options)
      : tolerated_(tolerated), options_(options) {}

  // `check` returns what it found, or throws a LinkError.
  void run(const Message& name, const std::function<Message()>& check) {
    if (broken()) return;
    options_.progress(name);
    try {
      checks_.push_back({name, Check::Status::kOk, check()});
    } catch (const LinkError& error) {
      const bool missing = optional_ && error.is(tolerated_);
      checks_.push_back({name, missing ? Check::Status::kMissing : Check::Status::kBroken, error.cause(),
                         to_problem(error)});
      stopped_ = !missing && !(recovers_ && recovers_(error));
    }
  }
  // The checks from here on do not depend on each other. They go on after a broken one if `recovers` says so.
  void begin_optional(std::function<bool(const LinkError&)> recovers = {}) {
    optional_ = true;
    recovers_ = std::move(recovers);
  }

  // The last check was broken, and no other can run.
  bool broken() const { return stopped_; }
  const std::vector<Check>& checks() const { return checks_; }

 private:
  Fault tolerated_;
  const DoctorOptions& options_;
  bool optional_ = false;
  bool stopped_ = false;
  std::function<bool(const LinkError&)> recovers_;
  std::vector<Check> checks_;
};

}  // namespace frameowl::phones
