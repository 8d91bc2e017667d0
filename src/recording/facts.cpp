#include "recording/facts.h"

#include "base/message.h"
#include "model/live/state_name.h"

namespace frameowl::recording {
namespace {

// Gives each field with its section and name, so that writing and reading cannot disagree.
template <class Info, class Visit>
void for_each_field(Info& info, const Visit& visit) {
  visit("phone", "platform", info.subject.platform);
  visit("phone", "id", info.subject.phone_id);
  visit("phone", "name", info.subject.phone_name);
  visit("phone", "model", info.subject.model);
  visit("phone", "os", info.subject.os);
  visit("phone", "connection", info.subject.connection);
  visit("phone", "simulated", info.subject.simulated);
  visit("app", "id", info.subject.app_id);
  visit("app", "name", info.subject.app_name);
  visit("app", "version", info.subject.app_version);
  visit("condition", "", info.subject.conditions);
  visit("plan", "platform", info.plan.platform);
  visit("plan", "app_id", info.plan.app_id);
  visit("plan", "start_ns", info.plan.start);
  visit("plan", "metric", info.plan.metrics);
  visit("version", "", info.plan.versions);
  visit("run", "started_unix_ms", info.started_unix_ms);
  visit("run", "duration_ns", info.duration);
  visit("run", "planned_duration_ns", info.planned_duration);
  visit("run", "frames_known_until_ns", info.frames_known_until);
  visit("run", "state", info.state);
  visit("run", "warning", info.subject.warnings);
  visit("run", "failure", info.failures);
  visit("tag", "", info.tags);
}

using Pairs = std::map<std::string, std::string>;

template <class Value>
constexpr bool kIsList =
    std::is_same_v<Value, std::vector<std::string>> || std::is_same_v<Value, std::vector<Message>>;

struct FieldWriter {
  std::vector<Fact>& facts;

  template <class Value>
  void operator()(const std::string& section, const std::string& name, const Value& value) const {
    if constexpr (kIsList<Value>) {
      for (const auto& item : value) (*this)(section, name, item);
    } else if constexpr (std::is_same_v<Value, Pairs>) {
      for (const auto& [key, text] : value) (*this)(section, key, text);
    } else if constexpr (std::is_enum_v<Value>) {
      (*this)(section, name, state_name(value));
    } else if constexpr (std::is_integral_v<Value>) {
      facts.push_back({section, name, static_cast<std::int64_t>(value)});
    } else {
      facts.push_back({section, name, std::string(value)});
    }
  }
};

struct FieldReader {
  const Fact& fact;

  template <class Value>
  void operator()(std::string_view section, std::string_view name, Value& value) const {
    if (fact.section != section || (!name.empty() && fact.name != name)) return;
    if constexpr (kIsList<Value>) {
      value.emplace_back(as<std::string>());
    } else if constexpr (std::is_same_v<Value, Pairs>) {
      value[fact.name] = as<std::string>();
    } else if constexpr (std::is_enum_v<Value>) {
      using enum RecordingInfo::State;
      const std::string state = as<std::string>();
      value = state == state_name(kRunning)    ? kRunning
              : state == state_name(kFinished) ? kFinished
                                               : kInterrupted;
    } else if constexpr (std::is_integral_v<Value>) {
      value = static_cast<Value>(as<std::int64_t>());
    } else {
      value = as<std::string>();
    }
  }

  template <class Value>
  Value as() const {
    return std::holds_alternative<Value>(fact.value) ? std::get<Value>(fact.value) : Value();
  }
};

}  // namespace

std::vector<Fact> facts_of(const RecordingInfo& info) {
  std::vector<Fact> facts;
  for_each_field(info, FieldWriter{facts});
  // Nothing reads it yet, but a later release may have to know who wrote a file.
  facts.push_back({"run", "frameowl", std::string(FRAMEOWL_VERSION)});
  return facts;
}

RecordingInfo info_of(const std::vector<Fact>& facts) {
  RecordingInfo info;
  for (const Fact& fact : facts) for_each_field(info, FieldReader{fact});
  return info;
}

}  // namespace frameowl::recording
