#include "app/batch/batch.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>
#include <tuple>

#include "analysis/analyze.h"
#include "analysis/frames/target.h"
#include "analysis/health_check.h"
#include "app/batch/find_files.h"
#include "app/batch/journal.h"
#include "app/batch/seen_incidents.h"
#include "base/error.h"
#include "base/parallel.h"
#include "catalog/language.h"
#include "import/open_run.h"
#include "import/symbols/symbols.h"
#include "model/live/recording.h"

namespace frameowl::batch {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kListedErrors = 5;
// A row under this key is not used again: its file may be readable, or finished, next time.
constexpr std::uint64_t kNoKey = 0;
// Raise it when a row's fields change.
constexpr int kRowLayout = 3;

std::string tags_text(const std::map<std::string, std::string>& tags) {
  std::string text;
  for (const auto& [name, value] : tags)
    text += fmt::format("{}{}={}", text.empty() ? "" : "; ", name, value);
  return text;
}

std::uint64_t key_of(const std::string& file, const Options& options) {
  std::error_code failure;
  if (!fs::is_regular_file(file, failure) || fs::exists(file + "-wal", failure)) return kNoKey;
  const auto changed = fs::last_write_time(file, failure).time_since_epoch().count();
  return std::hash<std::string>()(
      fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", kRowLayout, symbols_fingerprint(),
                  static_cast<int>(catalog::language()), options.edition + tags_text(options.tags),
                  options.app, fs::absolute(file).lexically_normal().string(), fs::file_size(file, failure),
                  static_cast<std::int64_t>(changed)));
}

void append(std::string& list, std::string_view item) { list.append(list.empty() ? "" : "; ").append(item); }

void add_app(const App& app, RunRow& row) {
  row.app = app.name;
  row.pid = app.pid;
  std::vector<NamedValue> values = named_values(app);
  if (!app.startups.empty()) values.push_back({"first_frame_ms", app.startups[0].first_frame_ms});
  for (const auto& [name, value] : values) {
    if (value && std::isfinite(*value)) row.values[name] = *value;
  }
  std::map<Culprit, std::size_t> places;
  for (const CulpritTotal& total : app.culprits) {
    const Culprit& culprit = total.culprit;
    places[culprit] = row.culprits.size();
    row.culprits.push_back(
        {culprit.id(), std::string(info_of(culprit.cause).id), catalog::spelled(culprit.text())});
  }
  for (const Incident& incident : app.incidents) {
    row.incidents.push_back({std::string(name_of(incident.kind)), incident.span.start, incident.span.end,
                             incident.lost, std::string(info_of(incident.cause()).id),
                             catalog::spelled(incident.top().full_text())});
    for (const Share& share : incident.breakdown) {
      if (const auto place = places.find(share.culprit); place != places.end())
        row.incidents.back().shares.emplace_back(place->second, share.lost);
    }
  }
}

RunRow row_of(const Run& trace, const Analysis& analysis, std::map<std::string, std::string> tags) {
  RunRow row{.format = trace.capture.format,
             .simulated = trace.capture.simulated,
             .complete = analysis.health.complete,
             .device = trace.capture.live ? trace.capture.live->subject.model : trace.capture.fingerprint,
             .end_ns = trace.span.end,
             .length_ns = trace.span.length()};
  for (const Problem& problem : analysis.health.problems) {
    if (is_caveat(problem)) append(row.problems, problem.kind);
  }
  const auto& own = trace.capture.live ? trace.capture.live->tags : trace.capture.tags;
  tags.insert(own.begin(), own.end());
  row.tags = tags_text(tags);
  if (!analysis.apps.empty()) add_app(analysis.apps[0], row);
  return row;
}

RunRow read_run(const std::string& file, const Options& options) {
  try {
    const Run trace = open_run(file, 1, {.only_to_analyze = true});
    const auto target = options.tags.find(kTargetTag);
    const Analysis analysis = analyze(
        trace, {.app = options.app,
                .list_frames = false,
                .target_fps = target != options.tags.end() ? parse_target_fps(kTargetTag, target->second)
                                                           : std::nullopt});
    if (options.also) options.also(file, trace, analysis);
    return row_of(trace, analysis, options.tags);
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::kOutput) throw;
    const std::string cause = catalog::spelled(error.cause());
    return {.error = cause.find(file) == std::string::npos ? fmt::format("{}: {}", file, cause) : cause};
  } catch (const std::exception& error) {
    return {.error = catalog::spelled(say("could not finish {}: {}", file, error.what()))};
  }
}

class Summarizer {
 public:
  void add(const RunRow& row, std::size_t repeated) {
    ++summary_.files;
    if (!row.error.empty()) {
      if (++summary_.failed <= kListedErrors) summary_.first_errors.push_back(row.error);
      return;
    }
    summary_.partial += row.complete ? 0 : 1;
    summary_.simulated += row.simulated ? 1 : 0;
    summary_.repeated += repeated;
    summary_.incidents += row.incidents.size();
    for (const auto& value : row.values) names_.insert(value.first);
    std::set<const CulpritRow*> in_this_run;
    for (const IncidentRow& incident : row.incidents) {
      for (const auto& [index, lost] : incident.shares) {
        const CulpritRow& one = row.culprits.at(index);
        CulpritRow& all = culprits_.try_emplace({one.id, row.simulated}, one).first->second;
        all.simulated = row.simulated;
        all.lost_ns += lost;
        ++all.incidents;
        all.runs += in_this_run.insert(&all).second ? 1 : 0;
      }
    }
  }

  Summary finish() {
    for (const NamedValue& usual : named_values(App())) {
      summary_.value_names.push_back(usual.name);
      names_.erase(usual.name);
    }
    summary_.value_names.insert(summary_.value_names.end(), names_.begin(), names_.end());
    for (const auto& entry : culprits_) summary_.culprits.push_back(entry.second);
    std::ranges::stable_sort(summary_.culprits, std::greater(), &CulpritRow::lost_ns);
    return summary_;
  }

 private:
  Summary summary_;
  std::set<std::string> names_;
  std::map<std::pair<std::string, bool>, CulpritRow> culprits_;
};

}  // namespace

Summary run(const Options& options, const std::function<void(const Summary&, const Rows&)>& write) {
  const std::vector<std::string> files = find_files(options.paths, options.folder);
  std::error_code left_to_the_journal;
  fs::create_directories(options.folder, left_to_the_journal);
  Journal journal((fs::path(options.folder) / kJournalName).string());
  std::vector<Journal::Place> places(files.size());
  std::size_t done = 0;
  std::size_t resumed = 0;
  std::mutex counting;
  parallel_for(files.size(), options.threads, [&](std::size_t index) {
    const std::uint64_t key = key_of(files[index], options);
    const std::optional<Journal::Place> earlier = key == kNoKey ? std::nullopt : journal.find(key);
    if (earlier) {
      places[index] = *earlier;
    } else {
      const RunRow row = read_run(files[index], options);
      places[index] = journal.add(row.error.empty() ? key : kNoKey, row);
    }
    const std::lock_guard lock(counting);
    resumed += earlier ? 1 : 0;
    if (options.progress) options.progress(++done, files.size());
  });

  // In the order of the files, so that the same one has a repeated incident each time.
  Summarizer summarizer;
  SeenIncidents seen;
  const auto add = [&](RunRow row) {
    const std::size_t repeated = seen.drop_repeats(row);
    summarizer.add(row, repeated);
  };
  std::vector<Journal::Place> with_unknown_causes;
  for (const Journal::Place place : places) {
    RunRow row = journal.read(place);
    if (seen.claim_known(row)) {
      add(std::move(row));
    } else {
      with_unknown_causes.push_back(place);
    }
  }
  for (const Journal::Place place : with_unknown_causes) add(journal.read(place));
  Summary summary = summarizer.finish();
  summary.resumed = resumed;
  write(summary, [&](const auto& visit) {
    for (std::size_t index = 0; index < files.size(); ++index) {
      RunRow row = journal.read(places[index]);
      row.file = files[index];
      seen.drop_repeats(row);
      visit(row);
    }
  });
  return summary;
}

}  // namespace frameowl::batch
