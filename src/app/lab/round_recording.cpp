#include "app/lab/round_recording.h"

#include <thread>

#include "app/lab/round.h"
#include "app/phones/iphones.h"
#include "app/record/recorder.h"
#include "output/export/export.h"

namespace frameowl::lab {
namespace {

constexpr Nanos kSimulatedStride = 500 * kMillisecond;

// The clock never rests on a tick, where the recorder's thread could take it before or after that moment's
// events. At the end it waits for the recorder.
std::function<void()> simulated_time(Station& station, Nanos length, std::shared_ptr<Cancellation> stop) {
  return [&station, start = station.now(), length, stop = std::move(stop)] {
    const Nanos elapsed = station.now() - start;
    if (elapsed > length) return Deadline(kSecond, stop).sleep();
    station.sleep(kSimulatedStride + (elapsed == 0 ? kMillisecond : 0));
  };
}

// Ends the recording on Ctrl-C, and if a simulator has gone and taken the clock with it.
void stop_when_needed(const Station& station, const std::shared_ptr<Cancellation>& stop) {
  const WaitLimit& wait_limit = station.link().wait_limit;
  const int interruption = wait_limit.cancellation ? wait_limit.cancellation->descriptor() : -1;
  try {
    for (Nanos last = -1; std::exchange(last, station.now()) != station.now();) {
      if (Deadline(2 * wait_limit.timeout, stop).wait({interruption})) break;
    }
  } catch (const LinkError&) {
    return;
  }
  stop->cancel();
}

void export_to(const Attempt& attempt, const std::string& leg, const char* name,
               decltype(exports::write_csv) write) {
  std::string text;
  write(recording::Reader(attempt.evidence.path(leg + kRecordingFile)),
        [&](std::string_view piece) { text += piece; });
  attempt.evidence.save_bytes(leg + name, text);
}

}  // namespace

void record_round(Station& station, const Attempt& attempt, const std::string& leg) {
  recorder::Options options{.path = attempt.evidence.new_path(leg + kRecordingFile),
                            .metrics = {attempt.facts["metric"]["id"].text()},
                            .duration = from_seconds(attempt.plan.round_seconds),
                            .tags = {{"attempt", attempt.facts["name"].text()}},
                            .phone_alias = attempt.facts["udid"].text(),
                            .live = {.app_id = attempt.facts["app"].text(), .clock = station.link().clock}};
  const std::shared_ptr<Cancellation> stop = options.live.stop;
  if (station.phone().simulated) options.live.pass_time = simulated_time(station, *options.duration, stop);
  std::thread watcher([&] { stop_when_needed(station, stop); });
  const auto end_watcher = [&](std::thread* thread) {
    stop->cancel();
    thread->join();
  };
  const std::unique_ptr<std::thread, decltype(end_watcher)> watching(&watcher, end_watcher);
  recorder::Recorder(phones::Iphones(station.link()), station.phone().udid, options).run({});
  export_to(attempt, leg, kCsvFile, exports::write_csv);
  export_to(attempt, leg, kJsonlFile, exports::write_jsonl);
}

}  // namespace frameowl::lab
