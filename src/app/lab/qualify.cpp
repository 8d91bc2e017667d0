#include "app/lab/qualify.h"

#include <fmt/chrono.h>

#include "app/lab/fixture_steps.h"
#include "app/lab/ledger.h"
#include "app/lab/round_checks.h"
#include "app/lab/round_recording.h"
#include "app/lab/trace_checks.h"
#include "app/lab/tracer.h"
#include "app/lab/verdict.h"
#include "base/privacy.h"
#include "base/wall_clock.h"
#include "catalog/metrics.h"
#include "devices/wire/fault.h"
#include "devices/wire/sha256.h"
#include "fixture/logic/recipe.h"
#include "os/input_file.h"

namespace frameowl::lab {
namespace {

constexpr std::size_t kMaxTemplateBytes = 16 << 20;
// So that the phone's clock, which may run a little slow, has seen the whole pause too.
constexpr Nanos kPauseMargin = kSecond;

using Metrics = std::vector<const metrics::Metric*>;
using Steps = std::function<void(Station&, Attempt&)>;

const metrics::Metric& ios_metric(const std::string& id) {
  const metrics::Metric* metric = metrics::find_metric(id);
  if (metric != nullptr && metric->platform() == "ios") return *metric;
  throw Error(Error::Kind::kUsage, say("\"{}\" is not a metric of an iPhone", id),
              say("`frameowl metrics --platform ios` lists them."));
}

std::string recipe_of(const metrics::Metric& metric) {
  return std::string(metric.recipe.empty() ? fixture::kSteadyRecipe : metric.recipe);
}

File lock_lab(const std::filesystem::path& lab) {
  std::error_code ignored;
  std::filesystem::create_directories(lab / "attempts", ignored);
  File lock((lab / "attempts/.lock").string(), File::Mode::kUpdateOrCreate);
  if (!lock)
    throw Error(Error::Kind::kOutput, say("cannot write in {}", lab.string()),
                say("Choose another folder with --lab."));
  if (!lock.try_lock(File::Lock::kExclusive))
    throw Error(Error::Kind::kDevice, say("another attempt is running in {}", lab.string()),
                say("Let it end first."));
  return lock;
}

// A simulated phone needs none, so a stand-in is pinned for it.
std::string read_template(LabPlan& plan, bool simulated) {
  if (plan.template_path.empty() && !simulated) {
    throw Error(Error::Kind::kUsage, say("the plan names no Display-only template"),
                say("This takes a Mac with Xcode. Save one in Instruments, and set trace.template: see "
                    "docs/qualify.md."));
  }
  const bool stand_in = plan.template_path.empty();
  std::string bytes = stand_in ? "simulated\n" : read_whole_file(plan.template_path, kMaxTemplateBytes);
  if (plan.template_sha256.empty() && !stand_in) {
    throw Error(Error::Kind::kUsage, say("the plan does not pin the template"),
                say("If it has Display alone, set trace.template_sha256 = \"{}\".", devices::sha256(bytes)));
  }
  if (plan.template_sha256.empty()) plan.template_sha256 = devices::sha256(bytes);
  return bytes;
}

RawValue facts_of(const std::string& kind, const Station& station, const LabPlan& plan,
                  const Metrics& about) {
  const std::int64_t unix_ms = unix_now_ms();
  const ios::PhoneFacts& phone = station.phone();
  const std::string usual_app = phone.simulated ? station.simulated_app() : fixture::kBundleId;
  RawValue formulas = RawValue::dictionary();
  for (const metrics::Metric* metric : about) formulas.add(metric->id, metric->formula);
  RawValue facts = RawValue::dictionary(
      {{"schema", "frameowl.attempt.v1"},
       {"name", fmt::format("{:%Y%m%dT%H%M%S}.{:03}Z-{}", fmt::gmtime(unix_ms / 1000), unix_ms % 1000, kind)},
       {"kind", kind},
       {"started_unix_ms", unix_ms},
       {"udid", phone_alias(phone.udid)},
       {"model", phone.model},
       {"os", phone.os},
       {"simulated", phone.simulated},
       {"app", plan.app.empty() || phone.simulated ? usual_app : plan.app},
       {"source_digest", plan.source_digest.empty() ? fixture::source_digest() : plan.source_digest},
       {"metrics", formulas}});
  if (kind == kRounds) {
    facts.add("metric", RawValue::dictionary(
                            {{"id", about[0]->id},
                             {"recipe", recipe_of(*about[0])},
                             {"direction", about[0]->direction},
                             {"gauge", about[0]->formula.find("gpu-gauge") != std::string_view::npos}}));
  }
  return facts;
}

// Returns whether it went well. Whatever went wrong is evidence.
bool try_step(const Attempt& attempt, const std::function<void()>& step) {
  Failure failure;
  try {
    step();
    return true;
  } catch (const Failed& failed) {
    failure = failed.failure;
  } catch (const LinkError& error) {
    failure = {std::string(error.id()), error.cause(), false, error.next_step()};
  } catch (const Error& error) {
    failure = {"host-error", error.cause(), false, error.next_step()};
  } catch (const std::exception& error) {
    failure = {"host-error", error.what()};
  }
  attempt.evidence.note(failure);
  return false;
}

Outcome make_attempt(const Options& options, const std::string& kind, const Metrics& about,
                     const Steps& steps) {
  for (const Candidate& candidate : options.plan.candidates) ios_metric(candidate.metric);
  Station station(options.link, options.device, options.simulator);
  keep_phone_private(station.phone().udid, station.phone().name);
  keep_homes_private(std::filesystem::absolute(options.lab).string());
  keep_homes_private(options.plan.template_path);
  LabPlan plan = options.plan;
  const bool traces = kind == kReference || kind == kSmoke;
  const std::string template_bytes = traces ? read_template(plan, station.phone().simulated) : "";
  const File lock = lock_lab(options.lab);
  const RawValue facts = facts_of(kind, station, plan, about);
  const Evidence evidence(std::filesystem::absolute(options.lab) / "attempts" / facts["name"].text());
  evidence.save(kAttemptFile, facts);
  evidence.save_bytes(kPlanFile, to_toml(plan));
  if (traces) evidence.save_bytes(kTemplateFile, template_bytes);

  Attempt attempt(evidence.folder());
  try_step(attempt, [&] { steps(station, attempt); });
  evidence.conceal();
  const Verdict verdict = judge(attempt, options.formulas);
  evidence.save(kVerdictFile, to_value(verdict));
  evidence.seal();
  Outcome outcome = evidence.check_seal();
  outcome.verdict = verdict;
  return outcome;
}

void reference_steps(const Options& options, Station& station, Attempt& attempt) {
  const LabPlan& plan = attempt.plan;
  options.progress(say("Checking the phone."));
  check_template(attempt);
  guard(station, attempt, "", 1);
  options.progress(say("Tracing the display for {:g} s. Do not touch the phone.", plan.trace_seconds));
  Tracer tracer(station, attempt, plan.trace_seconds);
  const bool noticed = tracer.noticed();
  const Workload tail{fixture::kTailRecipe, {1, 2, 3}, plan.workload_seconds};
  if (noticed) try_step(attempt, [&] { hand_over(station, attempt, "", tail); });
  try_step(attempt, [&] { tracer.finish(); });
  if (!noticed) return;
  options.progress(say("Reading the run."));
  collect(station, attempt, "");
}

void run_leg(Station& station, Attempt& attempt, const std::string& leg, const Workload& workload,
             const std::function<void()>& meanwhile) {
  const bool went_well = try_step(attempt, [&] {
    hand_over(station, attempt, leg, workload);
    await_admission(station, attempt, leg);
    meanwhile();
  });
  collect(station, attempt, leg);
  if (!went_well) attempt.evidence.require_nothing_noted();
}

void rounds_steps(const Options& options, const std::string& recipe, Station& station, Attempt& attempt) {
  const LabPlan& plan = attempt.plan;
  const auto count = static_cast<int>(plan.rounds);
  const Workload steps{recipe, {0, 1, 2, 3, 0}, plan.round_seconds};
  options.progress(say("Baseline: {:g} s without a recording. Do not touch the phone.", plan.round_seconds));
  guard(station, attempt, kBaselineLeg, count + 1);
  run_leg(station, attempt, kBaselineLeg, steps, [&] { station.sleep(from_seconds(plan.round_seconds)); });
  check_baseline(attempt);
  for (int number = 1; number <= count; ++number) {
    if (number > 1) {
      options.progress(say("Waiting {:g} s.", plan.apart_seconds));
      station.sleep(from_seconds(plan.apart_seconds) + kPauseMargin);
    }
    options.progress(say("Round {} of {}.", number, count));
    const std::string leg = round_leg(number);
    guard(station, attempt, leg, count - number + 1);
    check_interval(attempt, number);
    run_leg(station, attempt, leg, steps, [&] { record_round(station, attempt, leg); });
    check_next_round(attempt);
  }
}

}  // namespace

Outcome run_reference(const Options& options, const std::string& metric) {
  if (!metric.empty() && figure_name(ios_metric(metric).id).empty()) {
    throw Error(Error::Kind::kUsage, say("a Display trace is no reference for {}", metric),
                say("Record its candidates in the plan, and run `frameowl qualify rounds {}`.", metric));
  }
  Metrics about;
  for (const metrics::Metric& each : metrics::registry()) {
    if (metric.empty() ? !figure_name(each.id).empty() : each.id == metric) about.push_back(&each);
  }
  return make_attempt(options, kReference, about, [&](Station& station, Attempt& attempt) {
    reference_steps(options, station, attempt);
  });
}

Outcome run_smoke(const Options& options) {
  return make_attempt(options, kSmoke, {}, [](Station& station, Attempt& attempt) {
    check_template(attempt);
    Tracer(station, attempt, attempt.plan.smoke_seconds).finish();
  });
}

Outcome run_rounds(const Options& options, const std::string& metric) {
  const metrics::Metric& known = ios_metric(metric);
  if (!known.live) {
    throw Error(Error::Kind::kUsage, say("{} comes only from a file, so no round can record it", metric),
                say("Choose a metric that `frameowl record` gives."));
  }
  const std::string recipe = recipe_of(known);
  Outcome outcome = make_attempt(options, kRounds, {&known}, [&](Station& station, Attempt& attempt) {
    rounds_steps(options, recipe, station, attempt);
  });
  const Ledger ledger = read_ledger(options.lab);
  const LedgerRow& row = *std::ranges::find(ledger.metrics, metric, &LedgerRow::id);
  outcome.status = (outcome.verdict->simulated ? row.simulated : row.real).status();
  return outcome;
}

Outcome run_archive(const Options& options) { return make_attempt(options, kArchive, {}, archive_runs); }

}  // namespace frameowl::lab
