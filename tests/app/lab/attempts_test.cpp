// Whole attempts, over the real wire protocol, with the simulated tools as processes of their own.
#include <gmock/gmock.h>
#include <unistd.h>

#include <fstream>

#include "app/lab/ledger.h"
#include "app/lab/qualify.h"
#include "app/lab/round_checks.h"
#include "app/lab/verdict.h"
#include "model/raw_json.h"
#include "recording/event_codec.h"
#include "recording/reader.h"
#include "recording/writer.h"
#include "sim/lab/simulated_lab.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace frameowl::lab {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kJitter = "ios.frame.pacing_jitter";
constexpr const char* kDeviceGpu = "ios.foreground.gpu.device_utilization";
constexpr const char* kLaunch =
    "launchSuspendedProcessWithDevicePath:bundleIdentifier:environment:arguments:options:";
constexpr const char* kEarlierSummary = "/Documents/FixtureLab/runs/earlier/summary.json";

class LabRig {
 public:
  explicit LabRig(const std::string& fault = "", const std::string& os = "16") : lab(os, fault) {
    setenv("FRAMEOWL_HOME", home.path("").c_str(), 1);
    options.link = {.usbmuxd = lab.simulator().address(), .wait_limit = {.timeout = 120 * kSecond}};
    // The computer's disk and its `ps` are real.
    options.plan.min_free_mib = 100;
    options.plan.sample_seconds = 4;
  }

  // For what does not depend on the lengths.
  void shorten() {
    LabPlan& plan = options.plan;
    plan.trace_seconds = 8, plan.min_trace_seconds = 7.5, plan.workload_seconds = 3,
    plan.min_paired_seconds = 2;
    plan.round_seconds = 30, plan.samples = 25, plan.min_valid = 24, plan.settle_seconds = 3,
    plan.apart_seconds = 5;
    plan.seal_seconds = 2, plan.notice_seconds = 2;
  }

  sim::Iphone::Memory phone() { return lab.simulator().phone().memory(); }
  LedgerRow row(const std::string& id) const {
    const Ledger ledger = read_ledger(options.lab);
    return *std::ranges::find(ledger.metrics, id, &LedgerRow::id);
  }
  test::Finished run(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"env", "USBMUXD_SOCKET_ADDRESS=" + options.link.usbmuxd,
                                         test::binary_path("frameowl"), "qualify"});
    return test::run_program(arguments);
  }

  sim::SimulatedLab lab;
  test::TempDir home;
  Options options{.lab = home.path("lab"), .simulator = test::binary_path("frameowl-sim")};
};

std::string told(const Outcome& outcome) {
  if (!outcome.verdict) return outcome.changes.at(0).english();
  const std::optional<Failure>& failure = outcome.verdict->failure;
  return failure ? failure->reason + ": " + failure->text().english() : "passed";
}

double figure(const Outcome& outcome, const std::string& name) {
  const std::vector<Figure>& figures = outcome.verdict->figures;
  const auto found = std::ranges::find(figures, name, &Figure::name);
  return found == figures.end() ? NAN : found->value;
}

// With its files kept, and the same verdict from them alone.
void expect_failure(const Outcome& outcome, const std::string& words, const std::vector<std::string>& kept) {
  EXPECT_THAT(told(outcome), testing::ContainsRegex("^" + words));
  for (const std::string& name : kept) EXPECT_TRUE(fs::exists(fs::path(outcome.folder) / name)) << name;
  EXPECT_EQ(told(verify(outcome.folder)), told(outcome));
}

void replace_file(const fs::path& path, const std::string& bytes) {
  fs::remove(path);
  std::ofstream(path, std::ios::binary) << bytes;
}

void seal_again(const std::string& folder) {
  fs::remove(folder + "/SHA256SUMS");
  Evidence(folder).seal();
}

TEST(Qualify, PacingJitterPassesAReferenceAndFiveRounds) {
  LabRig rig;
  const Outcome reference = run_reference(rig.options, "");
  ASSERT_EQ(told(reference), "passed");
  EXPECT_NEAR(figure(reference, "paired_frames"), 35 * (52 + 40 + 28) / 3.0, 8);
  EXPECT_EQ(figure(reference, "largest_distance_us"), 19);
  EXPECT_NEAR(figure(reference, "spawn_to_notice_s"), 1, 0.051);
  // Each slow frame differs from both its neighbours by 33, 83 or 133 ms.
  EXPECT_NEAR(figure(reference, "ios.frame.pacing_jitter/display"), 8 * 250.0 / 120, 0.15);
  EXPECT_NEAR(figure(reference, "ios.frame.time_p95/display"), 100, 0.02);
  EXPECT_EQ(rig.phone()->calls["sendSignal:toPid:"], 1);
  EXPECT_EQ(rig.phone()->calls[kLaunch], 1);
  EXPECT_EQ(rig.row(kJitter).simulated.status(), "OPEN");

  const Outcome rounds = run_rounds(rig.options, kJitter);
  ASSERT_EQ(told(rounds), "passed");
  EXPECT_EQ(figure(rounds, "round-5/valid_samples"), 120);
  EXPECT_NEAR(figure(rounds, "round-5/step_4_mean"), 8 * 133.333 / 28, 0.01);
  EXPECT_EQ(rig.phone()->calls[kLaunch], 7);
  EXPECT_GT(to_seconds(rig.lab.simulator().phone().now()), 40 + 6 * 140 + 4 * 600);

  const LedgerRow row = rig.row(kJitter);
  EXPECT_EQ(row.simulated.status(), "QUALIFIED");
  EXPECT_EQ(row.evidence(), "simulated");
  EXPECT_EQ(row.real.status(), "NOT_STARTED");
  EXPECT_EQ(row.real.rounds, 0);
  EXPECT_EQ(read_ledger(rig.options.lab).accepted(&LedgerRow::real), 0);
}

TEST(Qualify, EvidenceNamesNeitherThePhoneNorAHomeFolder) {
  LabRig rig;
  rig.shorten();
  rig.options.lab = rig.home.path("Users/ann/lab");
  rig.options.plan.rounds = 1;
  for (const Outcome& outcome : {run_reference(rig.options, ""), run_rounds(rig.options, kJitter)}) {
    EXPECT_EQ(told(verify(outcome.folder)), "passed");
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(outcome.folder)) {
      if (!entry.is_regular_file()) continue;
      std::string text = test::read_file(entry);
      if (entry.path().extension() == ".frameowl") {
        const recording::Reader reader(entry.path());
        text = reader.info().subject.phone_id + reader.info().subject.phone_name;
        reader.for_each_entry([&](const RawEvent& event) { recording::append_event(event, text); },
                              [](const Tick&) {});
      }
      for (const std::string& secret :
           {rig.lab.simulator().phone().udid(), std::string("Owl's"), std::string("/Users/ann")}) {
        EXPECT_EQ(text.find(secret), std::string::npos) << secret << " in " << entry;
      }
    }
  }
  EXPECT_FALSE(fs::is_empty(rig.options.lab / "bundles"));
}

TEST(Qualify, DeviceGpuPassesUnderTheNoReferencePolicy) {
  LabRig rig;
  rig.options.plan.candidates = read_plan(test::source_path("examples/lab-plan.toml")).candidates;
  const Outcome rounds = run_rounds(rig.options, kDeviceGpu);
  ASSERT_EQ(told(rounds), "passed");
  EXPECT_NEAR(figure(rounds, "round-1/source_hz"), 2, 0.01);
  EXPECT_EQ(figure(rounds, "round-3/step_4_mean"), 77);
  EXPECT_EQ(rounds.status, "NO_REFERENCE_ACCEPTED_OWNER_POLICY");
  EXPECT_FALSE(rig.row(kDeviceGpu).simulated.reference_validated);
  EXPECT_EQ(rig.row(kDeviceGpu).real.status(), "NOT_STARTED");

  // Each of these is found in the files, whatever the seal says.
  Attempt attempt(rounds.folder);
  const auto reason_with = [&](const std::string& name, const std::string& old_text,
                               const std::string& new_text) {
    const std::string path = attempt.evidence.path(name);
    const std::string bytes = test::read_file(path);
    replace_file(path, std::string(bytes).replace(bytes.find(old_text), old_text.size(), new_text));
    std::string reason = "none";
    try {
      check_round(attempt, 2);
    } catch (const Failed& failed) {
      reason = failed.failure.reason;
    }
    replace_file(path, bytes);
    return reason;
  };
  EXPECT_EQ(reason_with("round-2/samples.csv", ",77,", ",76,"), "outputs-disagree");
  EXPECT_EQ(reason_with("round-2/samples.jsonl", "\"value\":77", "\"value\":76"), "outputs-disagree");
  EXPECT_EQ(reason_with("round-1/after.json", "\"unix_ms\":", "\"unix_ms\":9"), "rounds-too-close");
  EXPECT_EQ(reason_with("round-1/after.json", "\"host_ns\":", "\"host_ns\":9"), "rounds-too-close");
  EXPECT_EQ(reason_with("round-2/before.json", "\"simulated\":true", "\"simulated\":false"), "wrong-phone");
  EXPECT_EQ(reason_with("round-2/before.json", "\"first_pid\":", "\"first_pid\":9"), "process-unstable");
  EXPECT_EQ(reason_with("round-2/before.json", "\"took_ns\":", "\"took_ns\":46"), "guards-too-slow");
  EXPECT_EQ(reason_with("round-2/before.json", "\"active_recordings\":[", R"("active_recordings":["x")"),
            "recording-active");
  EXPECT_EQ(reason_with("round-2/request-read-back.json", "fragment", "fragmenu"), "request-corrupt");
  EXPECT_EQ(reason_with("round-2/launch.json", "\"pid\":", "\"pid\":9"), "process-changed");
}

TEST(Qualify, WithoutAStartNoticeThePhoneIsLeftAlone) {
  LabRig rig("no-start-notice");
  rig.shorten();
  const auto files = rig.phone()->files;
  expect_failure(run_reference(rig.options, ""), "no-start-notice",
                 {"before.json", "trace/record.log", "trace/toc.xml"});
  EXPECT_EQ(rig.phone()->files, files);
  EXPECT_EQ(rig.phone()->calls["sendSignal:toPid:"], 0);
  EXPECT_EQ(rig.phone()->calls[kLaunch], 0);
}

TEST(Qualify, ARecordingOfThePhoneStopsItAndIsNamed) {
  LabRig rig;
  recording::Writer other(rig.home.path("other.frameowl"),
                          {.subject = {.phone_id = rig.lab.simulator().phone().udid()}}, false);
  other.live_file().announce(rig.home.path("running"));
  expect_failure(run_reference(rig.options, ""),
                 "recording-active: .*other.frameowl .process " + std::to_string(getpid()), {"before.json"});
}

TEST(Qualify, ExitZeroWithADisconnectIsNoTrace) {
  LabRig rig("disconnect");
  rig.options.plan.sample_seconds = 1;
  const Outcome outcome = run_reference(rig.options, "");
  expect_failure(outcome, "trace-disconnected: xctrace exited with 0 after 12\\.",
                 {"trace/toc.xml", "phone/runs"});
  EXPECT_EQ(outcome.exit_code(), ExitCode::kCannotConclude);
}

TEST(Qualify, MetadataRowsAreNoFrames) {
  LabRig rig("metadata-only");
  expect_failure(run_reference(rig.options, ""),
                 "trace-too-short.* holds 0.34 s, of 39.5 needed: 0 frames and 2 metadata rows",
                 {"trace/time-info.xml", "phone/runs"});
}

struct FaultCase {
  const char* fault;
  const char* words;
  ExitCode exit_code;
  std::vector<std::string> kept;
};

class ReferenceFault : public testing::TestWithParam<FaultCase> {};

TEST_P(ReferenceFault, FailsForItsOwnReason) {
  LabRig rig(GetParam().fault);
  rig.shorten();
  const Outcome outcome = run_reference(rig.options, kJitter);
  expect_failure(outcome, GetParam().words, GetParam().kept);
  EXPECT_EQ(outcome.exit_code(), GetParam().exit_code);
  EXPECT_LE(rig.phone()->calls["sendSignal:toPid:"], 1);
  EXPECT_EQ(rig.phone()->calls[kLaunch], fs::exists(outcome.folder + "/launch.json") ? 1 : 0);
  EXPECT_FALSE(rig.row(kJitter).simulated.reference_validated);
}

constexpr ExitCode kPartial = ExitCode::kCannotConclude;
INSTANTIATE_TEST_SUITE_P(
    Qualify, ReferenceFault,
    testing::Values(
        FaultCase{
            "half-written-run", "run-half-written.* 3 of its six", kPartial, {"phone/runs", "trace/toc.xml"}},
        FaultCase{
            "expired-request", "request-expired", kPartial, {"request.json", "phone/gates", "trace/toc.xml"}},
        FaultCase{"second-claim", "claimed-twice", kPartial, {"phone/requests/claimed", "phone/runs"}},
        FaultCase{
            "revived-process", "process-revived", kPartial, {"stop.json", "after.json", "trace/toc.xml"}},
        FaultCase{"changed-old-file",
                  "old-file-changed: runs/earlier/summary.json",
                  kPartial,
                  {"phone/runs/earlier/summary.json"}},
        FaultCase{"low-space", "low-space: the phone has 64 MiB", kPartial, {"before.json"}},
        FaultCase{"frame-off",
                  "frame-off: .* is 101 µs",
                  ExitCode::kGateFailed,
                  {"trace/displayed-surfaces-interval.xml"}},
        FaultCase{
            "two-displays", "two-displays", kPartial, {"trace/device-display-info.xml", "phone/runs"}}));

TEST(Qualify, AFailingThirdRoundEndsTheAttempt) {
  LabRig rig("third-round");
  rig.shorten();
  const Outcome outcome = run_rounds(rig.options, kJitter);
  expect_failure(outcome, "too-few-samples: round 3: .*not-foreground",
                 {"round-1/recording.frameowl", "round-2/samples.csv", "round-3/recording.frameowl"});
  EXPECT_FALSE(fs::exists(outcome.folder + "/round-4"));
  EXPECT_EQ(outcome.exit_code(), ExitCode::kGateFailed);
  EXPECT_EQ(rig.row(kJitter).simulated.rounds, 2);
}

TEST(Qualify, AWrongMetricFailsItsFirstRound) {
  LabRig rig("wrong-metric");
  rig.shorten();
  expect_failure(run_rounds(rig.options, kJitter), "metric-wrong: round 1: step 2 .* own frames",
                 {"round-1/samples.jsonl"});
  expect_failure(run_rounds(rig.options, kDeviceGpu), "metric-wrong: round 1: .* does not go up",
                 {"round-1/samples.csv"});
}

TEST(Qualify, AWrongFormulaFailsTheReferenceThoughBothSidesAgree) {
  LabRig rig;
  rig.shorten();
  rig.options.formulas = [](std::span<const Nanos> frames) {
    std::map<std::string, double> values = frameowl_formulas(frames);
    values.at(kJitter) *= 1.02;
    return values;
  };
  const Outcome outcome = run_reference(rig.options, "");
  EXPECT_THAT(told(outcome), testing::ContainsRegex("^metric-wrong: ios.frame.pacing_jitter .* own formula"));
  EXPECT_THAT(told(verify(outcome.folder)), HasSubstr("but the files give \"passed"));
}

TEST(Qualify, ACostlyRecordingFails) {
  LabRig rig("heavy-profiler");
  rig.shorten();
  expect_failure(run_rounds(rig.options, "ios.app.cpu.usage"), "overhead: round 1: .* \\+4.0 points",
                 {"baseline/phone"});
}

TEST(Qualify, SmokeOnlyTracesAndStopsAtACap) {
  LabRig rig;
  rig.options.plan.sample_seconds = 0.2;
  const auto files = rig.phone()->files;
  const Outcome outcome = run_smoke(rig.options);
  EXPECT_EQ(told(outcome), "passed");
  EXPECT_EQ(Evidence(outcome.folder).json("trace/end.json")["samples"].items().size(), 12U);
  EXPECT_EQ(rig.phone()->files, files);
  EXPECT_THAT(rig.phone()->calls, IsEmpty());

  rig.options.plan.max_rss_mib = 1;
  expect_failure(run_smoke(rig.options), "trace-cap.*memory", {"trace/end.json"});
  rig.options.plan.template_sha256 = "0";
  expect_failure(run_smoke(rig.options), "template-changed", {kTemplateFile});
}

TEST(Qualify, ArchiveFreesSlotsAndDeletesNothing) {
  LabRig rig;
  for (int i = 0; i < 10; ++i) rig.phone()->files["/Documents/FixtureLab/runs/" + std::to_string(i)];
  expect_failure(run_rounds(rig.options, kJitter), "no-free-slot", {"baseline/before.json"});
  rig.phone()->files["/Documents/FixtureLab/requests/pending.json.part"] = "left over";
  expect_failure(run_rounds(rig.options, kJitter), "request-pending", {});

  const auto summary = rig.phone()->files.at(kEarlierSummary);
  const std::size_t entries = rig.phone()->files.size();
  const Outcome archived = run_archive(rig.options);
  EXPECT_EQ(told(verify(archived.folder)), "passed");
  EXPECT_EQ(figure(verify(archived.folder), "runs_archived"), 11);
  EXPECT_EQ(rig.phone()->files.at("/Documents/FixtureLab/archive/earlier/summary.json"), summary);
  EXPECT_EQ(rig.phone()->files.size(), entries + 1);
  rig.options.plan.source_digest = "0";
  expect_failure(run_rounds(rig.options, kJitter), "wrong-fixture", {});
}

TEST(Qualify, AnInterruptedAttemptIsSealed) {
  LabRig rig;
  const auto stop = rig.options.link.wait_limit.cancellation = std::make_shared<Cancellation>();
  rig.options.progress = [&](const Message& text) {
    if (text.english().starts_with("Round 1")) stop->cancel();
  };
  rig.shorten();
  expect_failure(run_rounds(rig.options, kJitter), "cancelled", {"baseline/after.json", "problem.json"});
}

// Through the tunnel of a new iOS.
TEST(QualifyCommand, VerifyNoticesAnyChangedByte) {
  LabRig rig("", "26");
  rig.shorten();
  const std::string plan = rig.home.write("plan.toml", to_toml(rig.options.plan));
  const test::Finished made =
      rig.run({"reference", kJitter, "--plan", plan, "--timeout", "120", "--json", "-"});
  ASSERT_EQ(made.exit_code, 0) << made.out << made.err;
  const RawValue result = parse_json(made.out).value();
  EXPECT_TRUE(result["verdict"]["simulated"].is_true());
  const std::string folder = rig.home.path("moved");
  EXPECT_THAT(rig.run({"status"}).out,
              testing::ContainsRegex("^0 of [0-9]+ iPhone.*Not the default plan.*SIMULATED"));
  fs::copy(result["folder"].text(), folder, fs::copy_options::recursive);
  const test::Finished verified = rig.run({"verify", folder});
  EXPECT_EQ(verified.exit_code, 0);
  EXPECT_THAT(verified.out, HasSubstr(result["seal"].text()));

  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  EXPECT_GT(files.size(), 30U);
  for (const fs::path& file : files) {
    const std::string bytes = test::read_file(file);
    std::string changed = bytes.empty() ? " " : bytes;
    changed[changed.size() / 2] ^= 1;
    replace_file(file, changed);
    EXPECT_FALSE(verify(folder).verdict) << file;
    replace_file(file, bytes);
  }
  replace_file(folder + "/note", "");
  fs::rename(folder + "/stop.json", rig.home.path("stop.json"));
  EXPECT_THAT(verify(folder).changes, ElementsAre("stop.json is gone", "note was added"));
  EXPECT_EQ(rig.run({"verify", folder}).exit_code, 1);
  seal_again(folder);
  EXPECT_THAT(told(verify(folder)), HasSubstr("but the files give \"evidence-missing"));
}

TEST(QualifyCommand, RefusesBadUsageBeforeTouchingAnything) {
  LabRig rig;
  const std::pair<std::vector<std::string>, const char*> cases[] = {
      {{"rounds", "android.frame.fps"}, "not a metric of an iPhone"},
      {{"rounds", "ios.app.hang.rate"}, "comes only from a file"},
      {{"reference", kDeviceGpu}, "no reference for"},
      {{"smoke", "--plan", rig.home.write("a.toml", "[trace]\ntemplate = 'a.toml'\n")},
       "does not pin the template"},
      {{"verify", rig.home.path("")}, "not the folder of an attempt"}};
  for (const auto& [arguments, words] : cases) {
    const test::Finished result = rig.run(arguments);
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.err, HasSubstr(words));
  }
  EXPECT_FALSE(fs::exists(rig.options.lab / "attempts"));
}

}  // namespace
}  // namespace frameowl::lab
