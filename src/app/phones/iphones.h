#pragma once

#include "app/phones/platform.h"
#include "devices/ios/link/phone.h"

namespace frameowl::phones {

class Iphones : public Platform {
 public:
  // With a Wi-Fi address in `link`, the one phone is there, and `wifi_udid` (which may be empty) is its id.
  explicit Iphones(devices::ios::LinkOptions link, std::string wifi_udid = {})
      : link_(std::move(link)), wifi_udid_(std::move(wifi_udid)) {}

  std::string name() const override { return "ios"; }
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

 private:
  std::vector<devices::ios::Attachment> attachments(const devices::ios::LinkOptions& link) const;

  devices::ios::LinkOptions link_;
  std::string wifi_udid_;
};

// Throws if the phone is not among them. An empty id takes the first.
devices::ios::Attachment choose_iphone(const std::vector<devices::ios::Attachment>& attachments,
                                       const std::string& id);

PhoneSummary summarize(const devices::ios::Attachment& attachment, const devices::ios::PhoneFacts& facts);

}  // namespace frameowl::phones
