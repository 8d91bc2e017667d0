#pragma once

#include "app/phones/platform.h"
#include "devices/android/adb/facts.h"

namespace frameowl::phones {

class AndroidPhones : public Platform {
 public:
  explicit AndroidPhones(devices::android::AdbOptions adb) : adb_(std::move(adb)) {}

  std::string name() const override { return "android"; }
  std::vector<std::string> attached() const override;
  PhoneSummary describe(const std::string& id) const override;
  AppList apps(const std::string& id) const override;
  Diagnosis diagnose(const std::string& id, const DoctorOptions& options) const override;
  Measurement measure(const std::string& id, const MeasureOptions& options) const override;
  std::unique_ptr<devices::LiveSource> live_source(const std::string& id,
                                                   const devices::LiveOptions& options) const override;
  std::unique_ptr<devices::TraceSource> trace_source(const std::string& id,
                                                     const devices::LiveOptions& options,
                                                     devices::LiveSource& live) const override;

  devices::android::Phone phone(const std::string& id) const { return {adb_, id}; }

 private:
  devices::android::AdbOptions adb_;
};

// What the server alone knows stands in for facts that could not be read.
PhoneSummary summarize(const devices::android::Attachment& attachment,
                       const devices::android::PhoneFacts& facts);

}  // namespace frameowl::phones
