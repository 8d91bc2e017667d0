#include "sim/ios/instruments/service.h"

#include "devices/ios/codec/archive.h"

namespace frameowl::sim {

Service::Service(Iphone& phone, Sender send) : phone_(phone), send_(std::move(send)) {
  ++phone_.memory()->open_channels;
}

Service::~Service() { --phone_.memory()->open_channels; }

void Service::when(const std::string& selector, const std::function<void(const RawValue&)>& action) {
  on(selector, [action](const RawValue& arguments) {
    action(arguments);
    return RawValue();
  });
}

void Service::every(Nanos period, std::function<void(Interval)> sample) {
  period_ = std::clamp(period, 10 * kMillisecond, 3600 * kSecond);
  sample_ = std::move(sample);
  sampled_until_ = phone_.now();
}

// A few periods at a time, so that a clock that leaps does not keep the client's calls waiting.
void Service::catch_up() {
  const Nanos now = phone_.now();
  for (int turn = 0; turn < 64 && sample_ && sampled_until_ + period_ <= now; ++turn) {
    sample_({sampled_until_, sampled_until_ + period_});
    sampled_until_ += period_;
  }
}

void Service::flush_and_stop() {
  catch_up();
  if (const Interval rest = unsampled(); sample_ && !rest.empty() && rest.length() <= period_) sample_(rest);
  stop();
}

void Service::push(const RawValue& value, bool wants_reply) const {
  send_({.wants_reply = wants_reply, .kind = ios::DtxKind::kObject, .payload = ios::archive(value)});
}

void Service::push_bytes(std::string bytes, ios::DtxKind kind) const {
  send_({.kind = kind, .payload = std::move(bytes)});
}

void Service::push_call(const std::string& selector, const ios::DtxArguments& arguments) const {
  send_({.kind = ios::DtxKind::kCall, .arguments = arguments.encode(), .payload = ios::archive(selector)});
}

void Service::push_tap_message(const std::string& class_name, const RawValue& fields) const {
  push(RawValue::object(class_name, RawValue::dictionary({{"DTTapMessagePlist", fields}})));
}

void Service::push_tap_failure(const std::string& notice) const {
  push_tap_message("DTTapStatusMessage",
                   RawValue::dictionary({{"k", 8}, {"status", 0x80000000}, {"notice", notice}}));
}

RawValue Service::call(const std::string& selector, const RawValue& arguments) {
  const auto method = methods_.find(selector);
  if (method == methods_.end())
    return error("Unable to invoke " + selector + " - it does not respond to the selector");
  ++phone_.memory()->calls[selector];
  return method->second(arguments);
}

RawValue Service::error(const std::string& description, int code, const char* domain) {
  return RawValue::object(
      "NSError", RawValue::dictionary(
                     {{"NSCode", code},
                      {"NSDomain", domain},
                      {"NSUserInfo", RawValue::dictionary({{"NSLocalizedDescription", description}})}}));
}

}  // namespace frameowl::sim
