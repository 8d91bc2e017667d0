#include "app/trace/target.h"

#include <fmt/core.h>

#include <set>

#include "app/phones/android_phones.h"
#include "base/text.h"
#include "capture_config/settings.h"

namespace frameowl::tracing {
namespace {

namespace adb = devices::android;

constexpr int kAndroid10 = 29;

// Android 12L has a level of its own, and from 13 on each version has one.
int android_number(int sdk) { return sdk <= 31 ? sdk - 19 : sdk - 20; }

std::string describe(const dumpsys::AppEvent& event) {
  using Kind = dumpsys::AppEvent::Kind;
  if (event.kind == Kind::kMemoryKill) return say("the app was killed for lack of memory").english();
  const bool crashed = event.kind == Kind::kCrash;
  return (crashed ? say("the app crashed: {}", event.detail)
                  : say("the app stopped responding: {}", event.detail))
      .english();
}

}  // namespace

Target Target::reach(const phones::Platform& platform, const std::string& phone_id, const std::string& app) {
  const auto* androids = dynamic_cast<const phones::AndroidPhones*>(&platform);
  if (androids == nullptr) {
    throw Error(
        Error::Kind::kUsage, say("only Android phones record Perfetto traces"),
        say("For an iPhone, use `frameowl record` without --flight, or analyze an Instruments export."));
  }
  const adb::Phone phone = androids->phone(phone_id);
  const adb::PhoneFacts facts = adb::read_facts(phone);
  if (facts.sdk < kAndroid10) {
    throw Error(
        Error::Kind::kDevice, say("tracing needs Android 10, and this phone has {}", facts.os),
        say("Save `adb exec-out atrace -t 5 -a APP gfx view sched freq` to a file, and analyze that."));
  }
  adb::Shell shell(phone);
  return {phone, facts, config::android_version(android_number(facts.sdk)), app,
          adb::find_package(shell, app.substr(0, app.find(':')))};
}

std::vector<Message> Target::category_warnings(const config::Node& config) const {
  const adb::Output listing = phone.run("atrace --list_categories");
  std::set<std::string_view> known;
  for (const std::string_view line : lines_of(listing.out)) {
    const std::vector<std::string_view> words = words_of(line);
    if (words.size() > 1 && words[1] == "-") known.insert(words[0]);
  }
  std::vector<Message> warnings;
  for (const config::Node* source : config::sources_named(config, config::kFtraceSource)) {
    for (const config::Node* category : source->block("ftrace_config").all("atrace_categories")) {
      if (known.empty() || known.contains(category->value)) continue;
      warnings.push_back(say(
          "this phone does not list the atrace category \"{}\", and atrace may give up on the others over it",
          category->value));
    }
  }
  return warnings;
}

CrashWatch::CrashWatch(const Target& target, adb::Shell& shell) : package_(target.package) {
  failures(shell);
}

std::vector<std::string> CrashWatch::failures(adb::Shell& shell) {
  const adb::Output output = shell.run(adb::EventLog::kCommand);
  std::vector<std::string> found;
  launch_time_.reset();
  for (const std::string_view line : lines_of(output.out)) {
    if (!log_.is_news(line, package_)) continue;
    if (const auto event = dumpsys::parse_app_event(line, package_)) found.push_back(describe(*event));
    if (!launch_time_) launch_time_ = dumpsys::parse_launch_time(line, package_.name);
  }
  return found;
}

}  // namespace frameowl::tracing
