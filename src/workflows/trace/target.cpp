#include "workflows/trace/target.h"

#include <fmt/core.h>

#include "base/text.h"
#include "capture_config/settings.h"
#include "devices/android/adb/quote.h"
#include "workflows/phones/android_phones.h"

namespace frameowl::tracing {
namespace {

namespace adb = devices::android;

constexpr int kAndroid10 = 29;
constexpr const char* kAppEvents = "logcat -d -b events -v threadtime -s am_crash am_anr killinfo";

// Android 12L has a level of its own, and from 13 on each version has one.
int android_number(int sdk) { return sdk <= 31 ? sdk - 19 : sdk - 20; }

dumpsys::Package find_package(const adb::Phone& phone, const std::string& app) {
  const std::string name = app.substr(0, app.find(':'));
  // An app's name never begins with a dash, which dumpsys would take for an option.
  const std::string dump =
      name.empty() || name[0] == '-' ? "" : phone.run(adb::command_line({"dumpsys", "package", name})).out;
  if (std::optional<dumpsys::Package> package = dumpsys::parse_package(dump, name)) return *package;
  throw Error(Error::Kind::kUsage, fmt::format("the phone has no app \"{}\"", app),
              "`frameowl apps` lists what is installed.");
}

std::string describe(const dumpsys::AppEvent& event) {
  using Kind = dumpsys::AppEvent::Kind;
  if (event.kind == Kind::kMemoryKill) return "the app was killed for lack of memory";
  return fmt::format("the app {}: {}", event.kind == Kind::kCrash ? "crashed" : "stopped responding",
                     event.detail);
}

}  // namespace

Target Target::reach(const phones::Platform& platform, const std::string& phone_id, const std::string& app) {
  const auto* androids = dynamic_cast<const phones::AndroidPhones*>(&platform);
  if (androids == nullptr) {
    throw Error(Error::Kind::kUsage, "only Android phones record Perfetto traces",
                "For an iPhone, use `frameowl record` without --flight, or analyze an Instruments export.");
  }
  const adb::Phone phone = androids->phone(phone_id);
  const adb::PhoneFacts facts = adb::read_facts(phone);
  if (facts.sdk < kAndroid10) {
    throw Error(Error::Kind::kDevice,
                fmt::format("tracing needs Android 10, and this phone has {}", facts.os),
                "Save `adb exec-out atrace -t 5 -a APP gfx view sched freq` to a file, and analyze that.");
  }
  return {phone, facts, config::android_version(android_number(facts.sdk)), app, find_package(phone, app)};
}

std::vector<std::string> Target::category_warnings(const config::Node& config) const {
  const adb::Output listing = phone.run("atrace --list_categories");
  std::set<std::string_view> known;
  for (const std::string_view line : lines_of(listing.out)) {
    const std::vector<std::string_view> words = words_of(line);
    if (words.size() > 1 && words[1] == "-") known.insert(words[0]);
  }
  std::vector<std::string> warnings;
  for (const config::Node* source : config::sources_named(config, config::kFtraceSource)) {
    for (const config::Node* category : source->block("ftrace_config").all("atrace_categories")) {
      if (known.empty() || known.contains(category->value)) continue;
      warnings.push_back(fmt::format(
          "this phone does not list the atrace category \"{}\", and atrace may give up on the others over it",
          category->value));
    }
  }
  return warnings;
}

CrashWatch::CrashWatch(const Target& target, adb::Shell& shell) : package_(target.package) {
  const adb::Output log = shell.run(kAppEvents);
  for (const std::string_view line : lines_of(log.out)) known_lines_.emplace(line);
}

std::vector<std::string> CrashWatch::failures(adb::Shell& shell) const {
  const adb::Output log = shell.run(kAppEvents);
  std::vector<std::string> found;
  for (const std::string_view line : lines_of(log.out)) {
    if (known_lines_.contains(line)) continue;
    if (const auto event = dumpsys::parse_app_event(line, package_)) found.push_back(describe(*event));
  }
  return found;
}

}  // namespace frameowl::tracing
