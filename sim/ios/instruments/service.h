#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "devices/ios/codec/dtx.h"
#include "sim/ios/iphone.h"

namespace frameowl::sim {

// One open channel of Instruments: the methods that it answers, and what it pushes as time passes.
class Service {
 public:
  // Takes the array of arguments. Returns null for no result, or an error().
  using Method = std::function<RawValue(const RawValue&)>;
  using Sender = std::function<void(ios::DtxMessage)>;

  Service(Iphone& phone, Sender send);
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;
  ~Service();

  Iphone& phone() const { return phone_; }
  AppModel& app() const { return phone_.app(); }

  void on(const std::string& selector, Method method) { methods_[selector] = std::move(method); }
  // For a method without a result.
  void when(const std::string& selector, const std::function<void(const RawValue&)>& action);
  // From now on, calls `sample` for each whole period of the phone's time.
  void every(Nanos period, std::function<void(Interval)> sample);
  void stop() { sample_ = nullptr; }
  // Samples the rest first.
  void flush_and_stop();
  // The time that no sample has covered yet.
  Interval unsampled() const { return {sampled_until_, phone_.now()}; }

  void push(const RawValue& value, bool wants_reply = false) const;
  void push_bytes(std::string bytes, ios::DtxKind kind = ios::DtxKind::kData) const;
  void push_call(const std::string& selector, const ios::DtxArguments& arguments) const;
  void push_tap_message(const std::string& class_name, const RawValue& fields) const;
  void push_tap_failure(const std::string& notice) const;

  RawValue call(const std::string& selector, const RawValue& arguments);
  void catch_up();

  static RawValue error(const std::string& description, int code = 1, const char* domain = "DTXMessage");

 private:
  Iphone& phone_;
  Sender send_;
  std::map<std::string, Method> methods_;
  std::function<void(Interval)> sample_;
  Nanos period_ = 0;
  Nanos sampled_until_ = 0;
};

// Each gives a new channel its methods.
void offer_device_info(Service& service);
void offer_app_listing(Service& service);
void offer_process_control(Service& service);
void offer_app_state(Service& service);
void offer_screenshot(Service& service);
void offer_sysmon(Service& service);
void offer_graphics(Service& service);
void offer_kernel_trace(Service& service);
void offer_activity_trace(Service& service);
void offer_gpu_counters(Service& service);
void offer_connections(Service& service);
void offer_network_gauge(Service& service);
void offer_energy_gauge(Service& service);

// The names that the system monitor knows.
RawValue process_attribute_names();
RawValue system_attribute_names();

constexpr int kSpringBoardPid = 61;

}  // namespace frameowl::sim
