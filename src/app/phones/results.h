#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/message.h"

// What `devices`, `apps` and `doctor` find, on any platform. Text that a phone did not tell is empty.
namespace frameowl::phones {

struct Problem {
  // Such as "locked". Scripts rely on it.
  std::string id;
  Message cause;
  Message fix;
};

struct PhoneSummary {
  std::string id;
  std::string platform;
  std::string name;
  std::string os;
  std::string model;
  // "usb" or "wifi".
  std::string connection;
  bool simulated = false;
  // The first thing that keeps it from being profiled.
  std::optional<Problem> problem;

  std::string state() const { return problem ? problem->id : "ready"; }
};

struct PhoneList {
  std::vector<PhoneSummary> phones;
  // Why a platform's phones could not be looked for.
  std::vector<Problem> notes;
};

struct AppSummary {
  std::string id;
  std::string name;
  std::string version;
  bool system = false;
  // Of a running app.
  std::optional<std::int64_t> pid;
  bool foreground = false;
};

struct AppList {
  PhoneSummary phone;
  std::vector<AppSummary> apps;
};

struct Check {
  // kMissing is a service that this phone lacks; the others still work.
  enum class Status { kOk, kMissing, kBroken };

  // Scripts rely on its English.
  Message name;
  Status status = Status::kOk;
  Message detail;
  std::optional<Problem> problem;
};

struct Diagnosis {
  std::optional<PhoneSummary> phone;
  std::vector<Check> checks;
  // The exchange as JSON lines, if it was asked for.
  std::string capture;
  // The report of --measure, if it was asked for and the phone was ready.
  std::string measurement_json;

  bool ok() const {
    return std::none_of(checks.begin(), checks.end(),
                        [](const Check& check) { return check.status == Check::Status::kBroken; });
  }
};

}  // namespace frameowl::phones
