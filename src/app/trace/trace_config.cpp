#include "app/trace/trace_config.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "capture_config/presets.h"
#include "capture_config/settings.h"

namespace frameowl::tracing {
namespace {

using config::AndroidVersion;
using config::Node;

constexpr std::string_view kBom = "\xEF\xBB\xBF";
constexpr std::size_t kErrorsShown = 10;
constexpr int kFirstAndroidWithSnapshots = 15;
// A preset's 64 MiB hold this much on a busy phone. A longer trace is streamed into its file.
constexpr Nanos kLongestInBuffer = 15 * kSecond;
constexpr Nanos kLongestTrace = Nanos{7} * 24 * 3600 * kSecond;

// A config that passes lint after each edit.
class Draft {
 public:
  Draft(const ConfigChoice& choice, const std::string& app, std::optional<AndroidVersion> phone,
        std::string_view usual_preset)
      : phone_(phone), is_preset_(!choice.text), origin_(is_preset_ ? say("the preset") : choice.origin) {
    if (choice.text && !choice.preset.empty()) {
      throw Error(Error::Kind::kUsage, say("both a preset and a config are given"), say("Give one of them."));
    }
    ready_.text =
        choice.text ? *choice.text
                    : config::preset(choice.preset.empty() ? usual_preset : choice.preset, app,
                                     phone.value_or(config::android_version(config::kDefaultPresetAndroid)));
    if (ready_.text.starts_with(kBom)) ready_.text.erase(0, kBom.size());
    for (const config::Problem& problem : check()) {
      if (!is_preset_) ready_.warnings.push_back(described(problem));
    }
    // It excludes -o, and its file would not be known as ours.
    remove("output_path");
  }

  const Node& root() const { return ready_.document.root; }
  bool is_preset() const { return is_preset_; }

  void remove(std::string_view field) {
    const Node* node = root().find(field);
    if (node == nullptr) return;
    const config::Span span = node->span();
    const std::size_t next = ready_.text.find_first_not_of(" \t\r\n", span.end);
    const bool semicolon = next != std::string::npos && ready_.text[next] == ';';
    ready_.text.erase(span.begin, (semicolon ? next + 1 : span.end) - span.begin);
    read_again();
  }
  void insert(std::size_t at, const std::string& lines) {
    ready_.text.insert(at, "\n" + lines + "\n");
    read_again();
  }
  void set(const Node& field, std::string_view value) {
    ready_.text.replace(field.value_span.begin, field.value_span.end - field.value_span.begin, value);
    read_again();
  }
  void append(const std::string& lines) { insert(ready_.text.size(), lines); }
  void set_duration(Nanos duration) {
    if (duration < kMillisecond || duration > kLongestTrace) {
      throw Error(Error::Kind::kUsage, say("the duration is out of range"), say("Give from 1ms to 168h."));
    }
    remove("duration_ms");
    append(fmt::format("duration_ms: {}", duration / kMillisecond));
  }

  ReadyConfig finish() {
    check();
    const std::uint64_t ms = root().number("duration_ms").value_or(0) & 0xFFFFFFFF;
    if (ms > 0) ready_.duration = static_cast<Nanos>(ms) * kMillisecond;
    return std::move(ready_);
  }

 private:
  Message described(const config::Problem& problem) const {
    return say("{}:{}: {}", origin_, problem.line, problem.message);
  }

  std::vector<config::Problem> read_again() {
    try {
      config::Linted linted = config::lint(ready_.text, phone_);
      ready_.document = std::move(linted.document);
      return std::move(linted.problems);
    } catch (const Error& error) {
      throw Error(error.kind(), origin_ + " " + error.cause(), error.next_step());
    }
  }

  // Returns the warnings.
  std::vector<config::Problem> check() {
    std::vector<config::Problem> problems = read_again();
    Message errors;
    std::size_t count = 0;
    for (const config::Problem& problem : problems) {
      if (problem.severity != config::Severity::kError || ++count > kErrorsShown) continue;
      errors += (errors.empty() ? "" : "\n") + described(problem);
    }
    if (errors.empty()) return problems;
    throw Error(Error::Kind::kInput, errors,
                say("`frameowl config lint{}` lists every problem, and repairs some with --fix.",
                    phone_ ? fmt::format(" --android {}", phone_->number) : ""));
  }

  std::optional<AndroidVersion> phone_;
  bool is_preset_;
  Message origin_;
  ReadyConfig ready_;
};

void require_rings(const Node& root) {
  const std::vector<const Node*> buffers = root.all("buffers");
  const bool rings =
      std::ranges::all_of(buffers, [](const Node* buffer) { return config::is_ring(*buffer); });
  if (rings && !root.is_true("write_into_file") && config::trigger_mode(root) != "START_TRACING") return;
  throw Error(
      Error::Kind::kUsage, say("this config does not keep its last seconds in a ring"),
      say("A flight recorder takes no DISCARD, write_into_file or START_TRACING. Start from `frameowl config "
          "preset flight-recorder`."));
}

}  // namespace

ReadyConfig config_for_trace(const ConfigChoice& choice, const std::string& app,
                             std::optional<AndroidVersion> phone, const Length& length) {
  Draft draft(choice, app, phone, "jank");
  // The service refuses a duration beside triggers; the caller then stops it.
  if (length.duration && config::trigger_mode(draft.root()).empty()) draft.set_duration(*length.duration);
  if (!length.duration && length.until_stopped) draft.remove("duration_ms");
  if (draft.is_preset() && (length.duration ? *length.duration > kLongestInBuffer : length.until_stopped)) {
    draft.set(draft.root().block("buffers").block("fill_policy"), "RING_BUFFER");
    // The limit keeps a recording that has lost us from filling the phone.
    draft.append("write_into_file: true\nfile_write_period_ms: 2500\nflush_period_ms: 10000");
    draft.append("max_file_size_bytes: 2000000000");
  }
  return draft.finish();
}

ReadyConfig config_for_probe(const ConfigChoice& choice, const std::string& app,
                             std::optional<AndroidVersion> phone, Nanos duration) {
  Draft draft(choice, app, phone, "jank");
  // Estimates are about the config as it was written.
  const config::Document written = Draft(draft).finish().document;
  draft.remove("trigger_config");
  draft.set_duration(duration);
  ReadyConfig ready = draft.finish();
  ready.document = written;
  return ready;
}

ReadyConfig config_for_flight(const ConfigChoice& choice, const std::string& app,
                              std::optional<AndroidVersion> phone, const std::string& own_trigger) {
  Draft draft(choice, app, phone, "flight-recorder");
  require_rings(draft.root());
  draft.remove("duration_ms");
  if (config::trigger_mode(draft.root()).empty()) {
    const bool snapshots = phone && phone->number >= kFirstAndroidWithSnapshots;
    draft.remove("trigger_config");
    draft.append(fmt::format("trigger_config {{\n  trigger_mode: {}\n  trigger_timeout_ms: 3600000\n}}",
                             snapshots ? "CLONE_SNAPSHOT" : "STOP_TRACING"));
  }
  draft.insert(draft.root().block("trigger_config").value_span.end - 1,
               fmt::format("triggers {{ name: \"{}\" stop_delay_ms: {} }}", own_trigger,
                           kOwnStopDelay / kMillisecond));
  return draft.finish();
}

bool is_flight_config(const ConfigChoice& choice, const std::string& app) {
  const Draft draft(choice, app, std::nullopt, "jank");
  const std::string_view mode = config::trigger_mode(draft.root());
  return mode == "STOP_TRACING" || mode == "CLONE_SNAPSHOT";
}

}  // namespace frameowl::tracing
