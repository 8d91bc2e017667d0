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
    }
  }
  // The checks from here on do not depend on each other.
  void begin_optional() { optional_ = true; }

  bool broken() const { return !checks_.empty() && checks_.back().status == Check::Status::kBroken; }
  const std::vector<Check>& checks() const { return checks_; }

 private:
  Fault tolerated_;
  const DoctorOptions& options_;
  bool optional_ = false;
  std::vector<Check> checks_;
};

}  // namespace frameowl::phones
