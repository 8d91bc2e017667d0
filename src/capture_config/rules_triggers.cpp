#include <re2/re2.h>

#include <set>

#include "capture_config/rules.h"
#include "capture_config/settings.h"
#include "capture_config/tokens.h"

namespace frameowl::config {
namespace {

constexpr std::uint64_t kDayMs = 86'400'000;
constexpr int kSnapshotAndroid = 15;

std::uint64_t longest_ms(const Node& root) {
  return root.is_true("enable_extra_guardrails") ? kDayMs : 7 * kDayMs;
}

void check_producer(const Node& filter, Report& report) {
  constexpr const char* kCommandProducer = "perfetto_cmd_producer";
  if (filter.kind != Node::Kind::kString || filter.value.empty()) return;
  RE2::Options options(RE2::Quiet);
  options.set_max_mem(256 << 10);
  const RE2 pattern(filter.value, options);
  if (!pattern.ok()) {
    report.error(filter.at(), "trigger-producer",
                 say("producer_name_regex is not a regular expression ({}); for any name write \".*\"",
                     shown(pattern.error())));
  } else if (!RE2::FullMatch(kCommandProducer, pattern)) {
    report.warn(
        filter.at(), "trigger-producer",
        say("producer_name_regex {} does not match all of {}, so a trigger from trigger_perfetto or the "
            "command line is ignored without a word; leave it out, or add \"|{}\"",
            shown(filter.value), kCommandProducer, kCommandProducer));
  }
}

void check_each_trigger(const Node& triggers, Report& report) {
  std::set<std::string_view> names;
  for (const Node* trigger : triggers.all("triggers")) {
    if (report.full()) return;
    if (!names.insert(trigger->text("name")).second) {
      report.error(trigger->find("name") ? trigger->block("name").at() : trigger->at(), "trigger",
                   say("two triggers are named {}; rename one", shown(trigger->text("name"))));
    }
    check_producer(trigger->block("producer_name_regex"), report);
  }
}

void check_mode(const Node& root, const Node& triggers, Report& report) {
  const std::string_view mode = trigger_mode(root);
  const std::optional<std::uint64_t> timeout = triggers.number("trigger_timeout_ms");
  if (timeout && (*timeout == 0 || *timeout > longest_ms(root))) {
    report.error(
        triggers.find("trigger_timeout_ms") ? triggers.block("trigger_timeout_ms").at() : triggers.at(),
        "trigger",
        say("{} needs a trigger_timeout_ms from 1 to {}, such as 3600000", mode, longest_ms(root)));
  }
  if (root.number("duration_ms").value_or(0) != 0) {
    report.error(root.block("duration_ms").at(), "trigger",
                 say("a config with triggers takes no duration_ms; remove it, as trigger_timeout_ms and "
                     "stop_delay_ms end the trace"));
  }
  if (mode != "START_TRACING" && root.is_true("write_into_file")) {
    report.error(root.block("write_into_file").at(), "trigger",
                 say("{} rules out write_into_file; remove that", mode));
  }
  if (!triggers.find("triggers")) {
    report.warn(triggers.at(), "trigger",
                say("no trigger is named, so none can fire; add triggers {{ name: \"...\" }}"));
  }
  if (mode == "CLONE_SNAPSHOT" && report.phone_is_before(kSnapshotAndroid) &&
      !report.phone_is_before(kSnapshotAndroid - 1)) {
    report.warn(triggers.block("trigger_mode").at(), "trigger",
                say("CLONE_SNAPSHOT is faulty on Android 14; use STOP_TRACING"));
  }
}

}  // namespace

void check_triggers(const Document& document, Report& report) {
  const Node& root = document.root;
  const Node& triggers = root.block("trigger_config");
  if (root.number("duration_ms").value_or(0) > longest_ms(root)) {
    report.error(root.block("duration_ms").at(), "duration",
                 say("duration_ms may be {} at most", longest_ms(root)));
  }
  check_each_trigger(triggers, report);
  if (triggers.block("trigger_mode").kind == Node::Kind::kBroken) return;
  if (!trigger_mode(root).empty()) {
    check_mode(root, triggers, report);
  } else if (triggers.find("triggers")) {
    report.warn(triggers.at(), "trigger",
                say("without a trigger_mode the triggers do nothing; add trigger_mode: STOP_TRACING"));
  }
  if (triggers.is_true("use_clone_snapshot_if_available") && trigger_mode(root) != "STOP_TRACING") {
    report.error(triggers.block("use_clone_snapshot_if_available").at(), "trigger",
                 say("use_clone_snapshot_if_available needs trigger_mode: STOP_TRACING"));
  }
}

}  // namespace frameowl::config
