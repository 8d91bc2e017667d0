#include "sim/android/perfetto/service.h"

#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "capture_config/presets.h"
#include "sim/android/perfetto/cues.h"

namespace frameowl::sim::android {
namespace {

constexpr std::size_t kMaxSessionsOfOneUser = 5;
constexpr Nanos kDay = Nanos{24} * 3600 * kSecond;

bool admits(std::string_view pattern, std::string_view producer) {
  RE2::Options extended(RE2::POSIX);
  extended.set_log_errors(false);
  return pattern.empty() || RE2::FullMatch(std::string(producer), RE2(std::string(pattern), extended));
}

// Chance plays no part here: only a probability of 1 skips.
bool accepts(const config::Node& trigger, std::string_view producer, std::size_t accepted_today) {
  const std::uint64_t most = trigger.number("max_per_24_h").value_or(0);
  return admits(trigger.text("producer_name_regex"), producer) && (most == 0 || accepted_today < most) &&
         std::strtod(std::string(trigger.text("skip_probability")).c_str(), nullptr) < 1;
}

}  // namespace

TracingService::Session::Session(TracingService& service, const config::Node& config)
    : service_(service), config_(config) {
  const std::scoped_lock lock(service.mutex_);
  service.catch_up();
  const std::string_view name = config.text("unique_session_name");
  const auto has_name = [&](const Session* other) {
    return other->config_.text("unique_session_name") == name;
  };
  if (!name.empty() && std::ranges::any_of(service.sessions_, has_name)) {
    refusal_ = "A trace with this unique session name (" + std::string(name) + ") already exists";
  } else if (service.sessions_.size() == kMaxSessionsOfOneUser) {
    refusal_ = "Too many concurrent tracing sesions (5) for uid 2000 limit is 5";
  } else {
    service.sessions_.push_back(this);
  }
}

TracingService::Session::~Session() {
  const std::scoped_lock lock(service_.mutex_);
  service_.catch_up();
  service_.sessions_.remove(this);
}

std::vector<ReceivedTrigger> TracingService::Session::take_triggers() {
  const std::scoped_lock lock(service_.mutex_);
  service_.catch_up();
  return std::exchange(triggers_, {});
}

void TracingService::activate(const std::string& name, std::string_view producer) {
  const std::scoped_lock lock(mutex_);
  catch_up();
  deliver(name, producer, caught_up_);
}

Nanos TracingService::busy_time() {
  const std::scoped_lock lock(mutex_);
  catch_up();
  return busy_;
}

void TracingService::deliver(const std::string& name, std::string_view producer, Nanos time) {
  std::vector<Nanos>& today = accepted_[name];
  std::erase_if(today, [&](Nanos then) { return time - then >= kDay; });
  bool matched = false;
  for (Session* session : sessions_) {
    for (const config::Node* trigger : session->config_.block("trigger_config").all("triggers")) {
      if (trigger->text("name") != name || !accepts(*trigger, producer, today.size())) continue;
      session->triggers_.push_back(
          {name, std::string(producer), time, milliseconds_of(*trigger, "stop_delay_ms")});
      matched = true;
    }
  }
  if (matched) today.push_back(time);
}

// The app fires through the Perfetto SDK, as soon as a long frame is shown.
void TracingService::catch_up() {
  const Interval since = {caught_up_, phone_.now()};
  caught_up_ = since.end;
  if (sessions_.empty()) return;
  busy_ += since.length();
  for (const ShownFrame& frame : shown_frames(phone_.app(), since)) {
    const double from_ms = phone_.app().at(frame.time).conditions.trigger_ms;
    if (from_ms > 0 && frame.cue.cost > 0 &&
        to_ms(frame.cue.cost + frame.cue.period + kMicrosecond) >= from_ms) {
      deliver(std::string(config::kJankTrigger), kAppId, frame.time);
    }
  }
}

}  // namespace frameowl::sim::android
