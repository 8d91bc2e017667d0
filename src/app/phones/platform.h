#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/phones/measurement.h"
#include "app/phones/results.h"
#include "devices/live/source.h"
#include "devices/live/trace_source.h"
#include "devices/wire/fault.h"

namespace frameowl::phones {

struct DoctorOptions {
  bool capture = false;
  // For iPhones: a developer disk image to mount if none is, and whether to show the Developer Mode switch.
  std::string disk_image;
  bool reveal_developer_mode = false;
  // Is told what the user must do now, such as tap Trust.
  std::function<void(const Message&)> prompt = [](const Message&) {};
  // Is told the name of each check as it begins.
  std::function<void(const Message&)> progress = [](const Message&) {};
};

struct MeasureOptions {
  // Empty for the app in front.
  std::string app;
  // Of all its steps together.
  Nanos duration = 45 * kSecond;
  std::shared_ptr<Cancellation> stop = std::make_shared<Cancellation>();
  // Is told what the user must do, and each step as it begins.
  std::function<void(const Message&)> tell = [](const Message&) {};
};

// One kind of phone. Any thread may call these.
class Platform {
 public:
  virtual ~Platform() = default;

  // "ios" or "android".
  virtual std::string name() const = 0;
  // The ids of its phones, without a word to them.
  virtual std::vector<std::string> attached() const = 0;
  // Never throws for a fault of the phone: that is the summary's problem.
  virtual PhoneSummary describe(const std::string& id) const = 0;
  virtual AppList apps(const std::string& id) const = 0;
  // Also explains why there is no such phone, or, for an empty id, none at all.
  virtual Diagnosis diagnose(const std::string& id, const DoctorOptions& options) const = 0;
  // Sets independent sources side by side while the user moves an app, and measures what recording costs.
  virtual Measurement measure(const std::string& id, const MeasureOptions& /*options*/) const {
    throw Error(Error::Kind::kUsage, say("{} cannot be recorded live", id), say("Choose another phone."));
  }
  // Says nothing to the phone yet. The source does not need this platform to live on.
  virtual std::unique_ptr<devices::LiveSource> live_source(const std::string& id,
                                                           const devices::LiveOptions& /*options*/) const {
    throw Error(Error::Kind::kUsage, say("{} cannot be recorded live", id), say("Choose another phone."));
  }
  // For --causes. `live` is prepared and not running yet, and outlives it. Throws if the phone cannot trace.
  virtual std::unique_ptr<devices::TraceSource> trace_source(const std::string& id,
                                                             const devices::LiveOptions& /*options*/,
                                                             devices::LiveSource& /*live*/) const {
    throw Error(Error::Kind::kUsage, say("{} cannot stream a trace", id), say("Record without --causes."));
  }
};

inline Problem to_problem(const LinkError& error) {
  return {std::string(error.id()), error.cause(), error.next_step()};
}

}  // namespace frameowl::phones
