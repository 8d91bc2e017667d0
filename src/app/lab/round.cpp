#include "app/lab/round.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/tokenizer.hpp>
#include <sstream>

#include "app/lab/fixture_checks.h"
#include "app/lab/frame_checks.h"
#include "app/record/replay.h"
#include "devices/ios/services/service_names.h"
#include "fixture/logic/figures.h"
#include "live/projector/frame_track.h"
#include "model/live/recorded_run.h"
#include "model/raw_json.h"
#include "recording/reader.h"

namespace frameowl::lab {
namespace {

// The values that were measured, by second and series.
using SampleTable = std::map<std::pair<double, std::string>, double>;

constexpr std::ptrdiff_t kJankHistory = 3;

void require_whole(const Attempt& attempt, const RecordingInfo& info) {
  const Subject& subject = info.subject;
  if (subject.phone_id != attempt.facts["udid"].text() || subject.app_id != attempt.facts["app"].text() ||
      subject.simulated != attempt.facts["simulated"].is_true()) {
    give_up("wrong-phone", say("the recording is of another phone or app"));
  }
  if (info.state != RecordingInfo::State::kFinished ||
      info.duration < from_seconds(attempt.plan.round_seconds))
    give_up("recording-incomplete", say("the recording ended after {:.1f} s", to_seconds(info.duration)));
}

void read_events(const recording::Reader& reader, Round& round) {
  std::map<std::pair<std::string, std::int32_t>, std::uint64_t> sequences;
  const auto on_event = [&](const RawEvent& event) {
    std::uint64_t& last = sequences[{event.source, event.channel}];
    if (last != 0 && event.sequence > last + 1)
      round.anomalies.push_back(say("events of {} were lost", event.source));
    last = event.sequence;
    if (!event.decoded) round.anomalies.push_back(say("an event of {} could not be decoded", event.source));
    if (event.source != devices::ios::kGraphics.source || !event.selector.empty()) return;
    round.gauge_arrivals.push_back(event.arrival - reader.info().plan.start);
    // Only every other one is published, so the samples would not show them all.
    for (const RawValue& key : event.value.keys()) {
      const double percent = event.value[key.text()].number().value_or(-1);
      if (key.text().ends_with("Utilization %") && !(percent >= 0 && percent <= 100))
        round.anomalies.push_back(say("{} was not a number from 0 to 100", key.text()));
    }
  };
  reader.for_each_entry(on_event, [](const Tick&) {});
  for (const Mark& mark : reader.marks()) {
    if (!mark.by_user()) round.anomalies.push_back(say("{} at {:.1f} s", mark.kind, to_seconds(mark.time)));
  }
}

SampleTable read_points(const recording::Reader& reader, const std::string& metric, Round& round) {
  SampleTable table;
  reader.for_each_tick([&](const Tick& tick) {
    std::optional<Measured> missing;
    double sum = 0;
    double count = 0;
    for (const Sample& sample : tick.samples) {
      const double second = to_seconds(tick.time - (is_lagged(sample.series.metric) ? kTickPeriod : 0));
      if (sample.value) table[{second, sample.series.text()}] = *sample.value;
      if (sample.series.metric != metric) continue;
      if (!sample.value) missing = sample.value;
      sum += sample.value ? *sample.value : 0;
      ++count;
    }
    if (tick.closing) return;
    round.points.push_back(
        {tick.time, missing.value_or(count > 0 ? sum / count : Measured::missing("absent"))});
  });
  return table;
}

std::vector<std::string> csv_cells(const std::string& line) {
  using Separator = boost::escaped_list_separator<char>;
  const boost::tokenizer<Separator> cells(line, Separator("", ",", "\""));
  return {cells.begin(), cells.end()};
}

SampleTable read_csv(const std::string& text) {
  std::istringstream lines(text);
  std::string line;
  std::getline(lines, line);
  const std::vector<std::string> header = csv_cells(line);
  SampleTable table;
  while (std::getline(lines, line)) {
    const std::vector<std::string> cells = csv_cells(line);
    for (std::size_t i = 1; i < std::min(cells.size(), header.size()); ++i) {
      if (header[i].starts_with("ios.") && !cells[i].empty())
        table[{std::strtod(cells[0].c_str(), nullptr), header[i]}] = std::strtod(cells[i].c_str(), nullptr);
    }
  }
  return table;
}

SampleTable read_jsonl(const std::string& text) {
  std::istringstream lines(text);
  SampleTable table;
  for (std::string line; std::getline(lines, line);) {
    const RawValue sample = parse_json(line).value_or(RawValue());
    const SeriesKey key{sample["metric"].text(), sample["instance"].text()};
    const double time = real(sample["t"]);
    if (!sample["value"].is_null()) table[{time, key.text()}] = real(sample["value"]);
  }
  return table;
}

// An export also has the last second's frame metrics, which no tick published.
SampleTable published_part(SampleTable exported, const Round& round) {
  const double last = round.points.empty() ? 0 : to_seconds(round.points.back().time);
  std::erase_if(exported, [&](const auto& entry) {
    return entry.first.first >= last && is_lagged(entry.first.second);
  });
  return exported;
}

// `zero` is the recording's start on the phone's clock.
void read_steps(const RawValue& events, Nanos zero, Round& round) {
  for (std::size_t i = 0; events.at(i)["kind"].text() == "step"; ++i) {
    round.steps.push_back(
        {static_cast<int>(whole(events.at(i)["level"])),
         {whole(events.at(i)["uptime_ns"]) - zero, whole(events.at(i + 1)["uptime_ns"]) - zero}});
  }
}

void add_truth(const std::vector<Nanos>& presented, const std::string& figure, Nanos zero, Round& round) {
  for (Round::Point& point : round.points) {
    const Nanos end = zero + point.time - metrics::kFrameLag;
    const auto first = std::ranges::lower_bound(presented, end - kTickPeriod);
    if (first - presented.begin() <= kJankHistory) continue;
    const auto figures = fixture::figures_of(
        {first - kJankHistory - 1, std::ranges::lower_bound(presented, end)}, kJankHistory);
    if (figures.contains(figure)) point.truth = figures.at(figure);
  }
}

}  // namespace

Round read_round(const Attempt& attempt, const std::string& leg) {
  const Evidence& evidence = attempt.evidence;
  const std::string path = evidence.path(leg + kRecordingFile);
  const std::string& metric = attempt.facts["metric"]["id"].text();
  const recording::Reader reader(path);
  require_whole(attempt, reader.info());
  Round round{.duration = reader.info().duration};
  read_events(reader, round);

  const SampleTable stored = read_points(reader, metric, round);
  if (recorder::replay(path).differences > 0) round.disagreements.push_back(say("the raw events"));
  if (published_part(read_csv(evidence.bytes(leg + kCsvFile)), round) != stored)
    round.disagreements.emplace_back(kCsvFile);
  if (published_part(read_jsonl(evidence.bytes(leg + kJsonlFile)), round) != stored)
    round.disagreements.emplace_back(kJsonlFile);

  const RawValue launch = evidence.json(leg + "launch.json");
  const Nanos zero = reader.info().plan.start - whole(launch["host_ns"]) + whole(launch["uptime_ns"]);
  read_steps(run_file(attempt, leg, "events.json")["events"], zero, round);
  if (const std::string figure = figure_name(metric); !figure.empty())
    add_truth(presented_times(attempt, leg), figure, zero, round);
  return round;
}

}  // namespace frameowl::lab
