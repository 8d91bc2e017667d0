#include "app/lab/fixture_checks.h"

#include <fmt/format.h>

#include <algorithm>

#include "catalog/recalled.h"
#include "devices/wire/sha256.h"
#include "fixture/logic/protocol.h"

namespace frameowl::lab {
namespace {

// A round's recording and its exports.
constexpr double kRoundGrowthMib = 32;

bool lists(const RawValue& names, const std::string& name) {
  return std::ranges::count(names.items(), RawValue(name)) > 0;
}

bool holds(const RawValue& survey, const std::string& path) { return !survey["sha256"][path].is_null(); }

bool has_pending(const RawValue& survey) {
  return holds(survey, fixture::kPendingFile) || holds(survey, fixture::kPendingPart);
}

void check_identity(const Attempt& attempt, const RawValue& survey) {
  if (survey["udid"] != attempt.facts["udid"] || survey["simulated"] != attempt.facts["simulated"])
    give_up("wrong-phone", say("another phone answered than the one that was chosen"));
  if (survey["build"].is_null())
    give_up("wrong-fixture", say("Fixture Lab has not written its build file. Open it once on the phone."));
  const std::string& found = survey["build"]["source_digest"].text();
  if (found != attempt.facts["source_digest"].text()) {
    give_up("wrong-fixture",
            say("Fixture Lab on the phone has the source digest {}, not {}. Build it again, and open it.",
                found, attempt.facts["source_digest"].text()));
  }
}

void check_no_run_active(const RawValue& survey) {
  const RawValue& state = survey["state"];
  if (state["pid"] == survey["pid"] && !state["run"].text().empty())
    give_up("recording-active", say("Fixture Lab is still doing the run {}", state["run"].text()));
}

void check_room(const Attempt& attempt, const RawValue& before) {
  const LabPlan& plan = attempt.plan;
  const std::int64_t runs = whole(before["runs_to_make"]);
  if (before["runs"].items().size() + runs > fixture::kRunSlots) {
    give_up("no-free-slot", say("{} of the fixture's {} run slots are taken, and {} are needed. "
                                "`frameowl qualify archive` frees them.",
                                before["runs"].items().size(), fixture::kRunSlots, runs));
  }
  const double on_phone = static_cast<double>(runs) * plan.max_run_kib / 1024;
  const double on_host = attempt.facts["kind"].text() == kRounds ? static_cast<double>(runs) * kRoundGrowthMib
                                                                 : plan.max_output_mib + plan.export_mib;
  const auto require = [&](const Message& where, const char* key, double growth_mib) {
    const double needed = std::max(plan.min_free_mib, 2 * growth_mib);
    if (const double free = real(before[key]) / kMib; free < needed)
      give_up("low-space", say("{} has {:.0f} MiB free, and {:.0f} are needed", where, free, needed));
  };
  require(say("the phone"), "free_bytes", on_phone);
  require(say("this computer"), "host_free_bytes", on_phone + on_host);
}

void check_claim(const Attempt& attempt, const std::string& leg, const std::string& nonce,
                 const RawValue& after) {
  if (holds(after, fixture::claimed_path(nonce, 2)))
    give_up("claimed-twice", say("the request was claimed a second time"));
  if (has_pending(after))
    give_up("request-pending", say("a request is still pending: the app did not claim it"));
  if (!holds(after, fixture::gate_path(nonce)))
    give_up("not-admitted", say("the app never decided on the request"));
  const RawValue gate = attempt.evidence.json(leg + "phone/" + fixture::gate_path(nonce));
  const std::string& refusal = gate["refusal"].text();
  if (refusal == "expired")
    give_up("request-expired", say("the request had expired when the app claimed it"));
  if (!gate["admitted"].is_true())
    give_up("request-refused", say("the app refused the request: {}", refusal));

  const std::string sent = devices::sha256(attempt.evidence.bytes(leg + "request.json"));
  if (gate["request_sha256"].text() != sent || after["sha256"][fixture::claimed_path(nonce)].text() != sent)
    give_up("request-corrupt", say("the app claimed other bytes than were sent"));
  const RawValue launch = attempt.evidence.json(leg + "launch.json");
  if (gate["pid"] != launch["pid"] || after["pid"] != launch["pid"])
    give_up("process-changed", say("the process that was launched did not do the run, or has not lasted"));
  const double waited = to_seconds(whole(gate["decided_ns"]) - whole(launch["uptime_ns"]));
  if (waited < 0 || waited > attempt.plan.admission_seconds)
    give_up("admitted-late", say("the run began {:.2f} s after the launch", waited));
}

void check_sealed(const Attempt& attempt, const std::string& leg, const RawValue& before,
                  const RawValue& after) {
  const std::string& run = before["run"].text();
  const auto written = std::ranges::count_if(
      fixture::kRunFiles, [&](const char* name) { return holds(after, fixture::run_path(run, name)); });
  if (written < std::ssize(fixture::kRunFiles))
    give_up("run-half-written", say("the run was not sealed: it has {} of its six files", written));
  const RawValue manifest = run_file(attempt, leg, fixture::kManifest);
  std::size_t size = 0;
  for (const std::string name : fixture::kRunFiles) {
    const std::string bytes = attempt.evidence.bytes(leg + "phone/" + fixture::run_path(run, name));
    size += bytes.size();
    if (name != fixture::kManifest && devices::sha256(bytes) != manifest["sha256"][name].text())
      give_up("run-half-written", say("the run's {} is not what its manifest says", name));
  }
  if (manifest["nonce"] != before["nonce"] || manifest["source_digest"] != attempt.facts["source_digest"])
    give_up("wrong-fixture", say("the run's manifest names another request or build"));
  if (static_cast<double>(size) > attempt.plan.max_run_kib * 1024)
    give_up("run-too-large", say("the run has {} bytes", size));
  // With the claimed request and its gate.
  if (after["sha256"].keys().size() != before["sha256"].keys().size() + fixture::kRunFiles.size() + 2 ||
      after["runs"].items().size() != before["runs"].items().size() + 1) {
    give_up("unexpected-files", say("more is new on the phone than one run, its request and its gate"));
  }
}

}  // namespace

void check_guards(const Attempt& attempt, const std::string& leg) {
  const RawValue before = attempt.evidence.json(leg + "before.json");
  check_identity(attempt, before);
  if (before["first_pid"] != before["pid"])
    give_up("process-unstable", say("Fixture Lab started or ended while it was being watched"));
  check_no_run_active(before);
  if (!before["active_recordings"].items().empty())
    give_up("recording-active", say("{} is running. Let it end first.",
                                    catalog::recalled(before["active_recordings"].at(0).text())));
  if (has_pending(before))
    give_up("request-pending",
            say("an earlier request is still pending. `frameowl qualify archive` moves it away."));
  const std::string& run = before["run"].text();
  if (lists(before["runs"], run) || lists(before["archived"], run) ||
      holds(before, fixture::claimed_path(before["nonce"].text()))) {
    give_up("name-clash", say("the phone has a run or a request by the name {}", run));
  }
  check_room(attempt, before);
  if (const double took = to_seconds(whole(before["took_ns"])); took > attempt.plan.guard_seconds)
    give_up("guards-too-slow", say("the guards took {:.1f} s", took));
}

void check_old_files(const RawValue& earlier, const RawValue& later) {
  for (const RawValue& path : earlier["sha256"].keys()) {
    if (later["sha256"][path.text()] == earlier["sha256"][path.text()]) continue;
    give_up("old-file-changed",
            holds(later, path.text()) ? say("{} has changed", path.text()) : say("{} is gone", path.text()));
  }
}

void check_unchanged(const Attempt& attempt, const std::string& leg) {
  const RawValue before = attempt.evidence.json(leg + "before.json");
  const RawValue again = attempt.evidence.json(leg + "again.json");
  check_identity(attempt, again);
  check_old_files(before, again);
  if (again["sha256"] != before["sha256"])
    give_up("unexpected-files", say("files have appeared since the guards"));
  if (again["pid"] != before["pid"])
    give_up("process-unstable", say("Fixture Lab started or ended since the guards"));
}

void check_absent(const Attempt& attempt, const std::string& leg) {
  const RawValue stop = attempt.evidence.json(leg + "stop.json");
  for (const std::size_t look : {0, 1}) {
    const std::int64_t pid = whole(stop["seen"].at(look));
    if (pid == 0) continue;
    if (pid == whole(stop["terminated"]))
      give_up("process-survived", say("Fixture Lab did not end on SIGTERM"));
    give_up("process-revived", say("Fixture Lab came back as process {} before it was launched", pid));
  }
}

void check_request(const Attempt& attempt, const std::string& leg) {
  const std::string request = attempt.evidence.bytes(leg + "request.json");
  if (request != attempt.evidence.bytes(leg + "request-read-back.json"))
    give_up("request-corrupt", say("the request did not read back as it was written"));
  if (static_cast<double>(request.size()) > attempt.plan.max_request_kib * 1024)
    give_up("request-too-large", say("the request has {} bytes", request.size()));
}

void check_handover(const Attempt& attempt, const std::string& leg) {
  check_unchanged(attempt, leg);
  check_absent(attempt, leg);
  check_request(attempt, leg);
  attempt.evidence.path(leg + "launch.json");
}

void check_run(const Attempt& attempt, const std::string& leg) {
  const RawValue before = attempt.evidence.json(leg + "before.json");
  const RawValue after = attempt.evidence.json(leg + "after.json");
  check_identity(attempt, after);
  check_old_files(before, after);
  check_claim(attempt, leg, before["nonce"].text(), after);
  check_sealed(attempt, leg, before, after);
  const RawValue summary = run_file(attempt, leg, "summary.json");
  if (!summary["completed"].is_true())
    give_up("run-cancelled", say("the run ended early: {}", summary["cancelled"].text()));
  if (!summary["released"].is_true())
    give_up("load-not-released", say("the app still held its load at the end"));
  if (!summary["idle_restored"].is_true() || !after["state"]["run"].text().empty())
    give_up("idle-not-restored", say("the app did not return to idle"));
}

RawValue run_file(const Attempt& attempt, const std::string& leg, const std::string& name) {
  const std::string run = attempt.evidence.json(leg + "before.json")["run"].text();
  return attempt.evidence.json(leg + "phone/" + fixture::run_path(run, name));
}

std::vector<Nanos> presented_times(const Attempt& attempt, const std::string& leg) {
  const RawValue presented = run_file(attempt, leg, "presented.json");
  std::vector<Nanos> times;
  for (const RawValue& time : presented["presented_ns"].items()) {
    if (real(time) > 0) times.push_back(whole(time));
  }
  if (times.empty() || std::ranges::adjacent_find(times, std::greater_equal()) != times.end() ||
      times.back() - times.front() > 2 * fixture::kMaxRunMs * kMillisecond) {
    give_up("evidence-unreadable", say("presented.json has no frames, or impossible times"));
  }
  return times;
}

void check_archivable(const Attempt& attempt) {
  const RawValue before = attempt.evidence.json("before.json");
  check_no_run_active(before);
  for (const RawValue& run : before["runs"].items()) {
    if (lists(before["archived"], run.text()))
      give_up("name-clash", say("the archive has a run {}", run.text()));
  }
}

std::map<std::string, std::string> archive_moves(const Attempt& attempt) {
  const RawValue before = attempt.evidence.json("before.json");
  std::map<std::string, std::string> moves;
  for (const RawValue& run : before["runs"].items())
    moves[fmt::format("{}/{}", fixture::kRuns, run.text())] =
        fmt::format("{}/{}", fixture::kArchive, run.text());
  for (const std::string path : {fixture::kPendingFile, fixture::kPendingPart}) {
    if (!holds(before, path)) continue;
    moves[path] = fmt::format("{}/{}-{}", fixture::kArchive, attempt.facts["name"].text(),
                              path.substr(path.rfind('/') + 1));
  }
  return moves;
}

void check_archive(Attempt& attempt) {
  check_archivable(attempt);
  const RawValue before = attempt.evidence.json("before.json");
  const RawValue after = attempt.evidence.json("after.json");
  const std::map<std::string, std::string> moves = archive_moves(attempt);
  for (const RawValue& key : before["sha256"].keys()) {
    const std::string& path = key.text();
    const auto move = std::ranges::find_if(
        moves, [&](const auto& each) { return path == each.first || path.starts_with(each.first + '/'); });
    const RawValue& found = move == moves.end()
                                ? after["sha256"][path]
                                : after["moved"][move->second + path.substr(move->first.size())];
    if (found != before["sha256"][path])
      give_up("old-file-changed", say("{} is not the same after the move", path));
  }
  if (!after["runs"].items().empty()) give_up("unexpected-files", say("runs are left after the move"));
  attempt.figures.push_back({"runs_archived", static_cast<double>(before["runs"].items().size())});
}

}  // namespace frameowl::lab
