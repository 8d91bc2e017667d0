#include "app/lab/fixture_steps.h"

#include "app/lab/fixture_checks.h"
#include "app/lab/fixture_link.h"
#include "base/privacy.h"
#include "os/home.h"
#include "os/process_list.h"
#include "recording/live_file.h"
#include "recording/reader.h"

namespace frameowl::lab {
namespace {

// Between two looks at the process, or at a folder.
constexpr Nanos kPause = 400 * kMillisecond;

FixtureLink open_link(Station& station, const Attempt& attempt) {
  return {station, attempt.facts["app"].text()};
}

RawValue active_recordings(const Station& station) {
  RawValue found = RawValue::array();
  for (const std::string& path : recording::running_recordings(home_folder() / "running")) {
    const std::string phone = recording::Reader(path).info().subject.phone_id;
    if (phone != station.phone().udid && phone != phone_alias(station.phone().udid)) continue;
    found.push(for_others(say("The recording {} ({})", path, recording::recorder_of(path)).english()));
  }
  if (station.phone().simulated) return found;
  for (const HostProcess& process : host_processes()) {
    if (process.command.find("xctrace record") == std::string::npos) continue;
    found.push(say("xctrace record (process {})", process.pid).english());
  }
  return found;
}

void end_process(Station& station, FixtureLink& link, std::int64_t pid, const Evidence& evidence,
                 const std::string& leg) {
  if (pid != 0) link.terminate(pid);
  RawValue seen = RawValue::array();
  for (int look = 0; look < 2; ++look) {
    station.sleep(kPause);
    seen.push(link.pid());
  }
  evidence.save(leg + "stop.json", RawValue::dictionary({{"terminated", pid}, {"seen", seen}}));
}

fixture::Request request_for(const Attempt& attempt, const std::string& leg, const Workload& workload) {
  const RawValue before = attempt.evidence.json(leg + "before.json");
  fixture::Request request{.nonce = before["nonce"].text(),
                           .run = before["run"].text(),
                           .recipe = workload.recipe,
                           .source_digest = attempt.facts["source_digest"].text(),
                           .expiry_ms = std::llround(attempt.plan.expiry_seconds * 1000),
                           .admission_ms = std::llround(attempt.plan.admission_seconds * 1000)};
  const double step_ms = workload.seconds * 1000 / static_cast<double>(workload.levels.size());
  for (const int level : workload.levels)
    request.steps.push_back({level, static_cast<std::int64_t>(step_ms)});
  return request;
}

void wait_for(Station& station, double seconds, const std::function<bool()>& has_come) {
  for (const Nanos end = station.now() + from_seconds(seconds); !has_come() && station.now() < end;)
    station.sleep(kPause);
}

}  // namespace

void guard(Station& station, Attempt& attempt, const std::string& leg, int runs) {
  const Nanos start = station.now();
  const std::string nonce = new_nonce();
  FixtureLink link = open_link(station, attempt);
  const std::int64_t first_pid = link.pid();
  station.sleep(kPause);
  RawValue before = link.survey().facts;
  before.add("first_pid", first_pid);
  before.add("nonce", nonce);
  before.add("run", attempt.facts["kind"].text() + "-" + nonce);
  before.add("runs_to_make", runs);
  before.add("host_free_bytes", std::filesystem::space(attempt.evidence.folder()).available);
  before.add("active_recordings", active_recordings(station));
  before.add("took_ns", station.now() - start);
  attempt.evidence.save(leg + "before.json", before);
  check_guards(attempt, leg);
}

void hand_over(Station& station, Attempt& attempt, const std::string& leg, const Workload& workload) {
  const Evidence& evidence = attempt.evidence;
  FixtureLink link = open_link(station, attempt);
  const RawValue again = link.survey().facts;
  evidence.save(leg + "again.json", again);
  check_unchanged(attempt, leg);

  end_process(station, link, whole(again["pid"]), evidence, leg);
  check_absent(attempt, leg);

  fixture::Request request = request_for(attempt, leg, workload);
  request.issued_unix_ms = link.unix_ms();
  evidence.save_bytes(leg + "request.json", encode(request));
  link.write(fixture::kPendingPart, encode(request));
  evidence.save_bytes(leg + "request-read-back.json", link.read(fixture::kPendingPart));
  check_request(attempt, leg);
  link.rename(fixture::kPendingPart, fixture::kPendingFile);

  const ios::ClockReading clock = link.clock();
  const auto uptime =
      static_cast<Nanos>(__int128_t{clock.ticks} * clock.timebase.numerator / clock.timebase.denominator);
  evidence.save(leg + "launch.json",
                RawValue::dictionary({{"uptime_ns", uptime},
                                      {"host_ns", clock.host.start + clock.host.length() / 2},
                                      {"round_trip_ns", clock.host.length()},
                                      {"pid", link.launch()}}));
}

void await_admission(Station& station, const Attempt& attempt, const std::string& leg) {
  const std::string gate = fixture::gate_path(attempt.evidence.json(leg + "before.json")["nonce"].text());
  FixtureLink link = open_link(station, attempt);
  wait_for(station, attempt.plan.admission_seconds, [&] { return link.has(gate); });
}

void collect(Station& station, const Attempt& attempt, const std::string& leg) {
  const Evidence& evidence = attempt.evidence;
  const RawValue before = evidence.json(leg + "before.json");
  FixtureLink link = open_link(station, attempt);
  wait_for(station, evidence.has(leg + "launch.json") ? attempt.plan.seal_seconds : 0, [&] {
    return link.has(fixture::run_path(before["run"].text(), fixture::kManifest)) ||
           !link.json(fixture::gate_path(before["nonce"].text()))["refusal"].text().empty();
  });
  const Survey after = link.survey();
  const std::string copies = leg + "phone/";
  for (const auto& [path, bytes] : after.files) {
    if (after.facts["sha256"][path] != before["sha256"][path]) evidence.save_bytes(copies + path, bytes);
  }
  evidence.save(leg + "after.json", after.facts);
}

void archive_runs(Station& station, Attempt& attempt) {
  FixtureLink link = open_link(station, attempt);
  const RawValue before = link.survey().facts;
  attempt.evidence.save("before.json", before);
  check_archivable(attempt);
  std::map<std::string, std::string> moved;
  for (const auto& [from, to] : archive_moves(attempt)) {
    link.rename(from, to);
    link.read_all(to, moved);
  }
  RawValue after = link.survey().facts;
  after.add("moved", hashes_of(moved));
  attempt.evidence.save("after.json", after);
}

}  // namespace frameowl::lab
