#include "app/lab/trace_checks.h"

#include <fmt/core.h>

#include <boost/algorithm/string/predicate.hpp>

#include "catalog/recalled.h"
#include "devices/wire/sha256.h"
#include "os/input_file.h"

namespace frameowl::lab {
namespace {

bool tells_of_disconnect(const std::string& text) {
  return boost::icontains(text, "kAMDNotConnectedError") || boost::icontains(text, "disconnect");
}

std::unique_ptr<ByteSource> open_export(const Evidence& evidence, const std::string& name) {
  const std::string problem = evidence.json("trace/exports.json")[name].text();
  if (!problem.empty())
    give_up("export-failed", say("the export of {} failed: {}", name, catalog::recalled(problem)));
  return open_file(evidence.path("trace/" + name + ".xml"));
}

xctrace::Export read_tables(const Evidence& evidence, const xctrace::Contents& contents) {
  const auto read = [&](const char* schema) {
    xctrace::Export table = xctrace::read_export(*open_export(evidence, schema), contents);
    if (table.tables.was_cut) give_up("export-failed", say("the export of {} is cut short", schema));
    return table;
  };
  const auto [time, displays, surfaces] = kTraceTables;
  return {.surfaces = read(surfaces).surfaces,
          .displays = read(displays).displays,
          .time_bases = read(time).time_bases};
}

// Returns how long it ran, from its notice.
double check_recorder(Attempt& attempt) {
  const RawValue start = attempt.evidence.json("trace/start.json");
  const RawValue end = attempt.evidence.json("trace/end.json");
  const double wall = to_seconds(whole(end["ended_ns"]) - whole(start["notice_ns"]));
  double peak = 0;
  for (const RawValue& sample : end["samples"].items()) peak = std::max(peak, real(sample["rss_bytes"]));
  attempt.figures.push_back({"trace_wall_s", wall});
  if (peak > 0) attempt.figures.push_back({"xctrace_peak_rss_mib", peak / kMib});
  const bool too_large = real(end["output_bytes"]) >= attempt.plan.max_output_mib * kMib;
  if (const std::string cap = too_large ? "output" : end["cap"].text(); !cap.empty())
    give_up("trace-cap", cap == "memory" ? say("xctrace reached the cap on its memory")
                                         : say("xctrace reached the cap on its output"));
  if (real(end["exit_code"]) != 0)
    give_up("trace-exit-code", say("xctrace exited with {}: see trace/record.log", real(end["exit_code"])));
  // The log names the output's path, which may hold any word.
  std::string log = attempt.evidence.bytes("trace/record.log");
  const RawValue::List& command = start["command"].items();
  const std::string folder =
      std::filesystem::path(command.empty() ? "" : command.back().text()).parent_path().string();
  for (std::size_t at = 0; !folder.empty() && (at = log.find(folder, at)) != std::string::npos;)
    log.erase(at, folder.size());
  if (tells_of_disconnect(log))
    give_up("trace-disconnected",
            say("xctrace exited with 0 after {:.1f} s, but its log has a disconnect", wall));
  return wall;
}

}  // namespace

void check_template(const Attempt& attempt) {
  const std::string found = devices::sha256(attempt.evidence.bytes(kTemplateFile));
  if (found != attempt.plan.template_sha256)
    give_up("template-changed", say("the template's SHA-256 is {}, not the plan's", found));
}

void check_notice(Attempt& attempt) {
  const RawValue start = attempt.evidence.json("trace/start.json");
  if (start["notice_ns"].is_null())
    give_up("no-start-notice", say("xctrace never said that it had started, so the phone was left alone"));
  attempt.figures.push_back(
      {"spawn_to_notice_s", to_seconds(whole(start["notice_ns"]) - whole(start["spawned_ns"]))});
}

xctrace::Export check_trace(Attempt& attempt) {
  const Evidence& evidence = attempt.evidence;
  const double wall = check_recorder(attempt);
  const xctrace::Contents contents = xctrace::read_contents(*open_export(evidence, "toc"));
  if (contents.runs.size() != 1 || !contents.runs[0].duration)
    give_up("export-failed", say("the table of contents does not have one run with a duration"));
  const xctrace::ListedRun& run = contents.runs[0];
  if (tells_of_disconnect(run.end_reason))
    give_up("trace-disconnected", say("the trace ended with: {}", run.end_reason));
  if (!run.device_id.empty() && !boost::iequals(run.device_id, attempt.facts["udid"].text()))
    give_up("wrong-phone", say("the trace is of another device"));

  xctrace::Export tables = read_tables(evidence, contents);
  const double held = to_seconds(*run.duration);
  attempt.figures.push_back({"trace_contents_s", held});
  attempt.figures.push_back({"display_frames", static_cast<double>(tables.surfaces.size())});
  const double may_lack = attempt.plan.trace_seconds - attempt.plan.min_trace_seconds;
  const double least = real(evidence.json("trace/start.json")["seconds"]) - may_lack;
  if (std::min(wall, held) < least) {
    give_up(
        "trace-too-short",
        say("the trace ran {:.2f} s and holds {:.2f} s, of {:g} needed: {} frames and {} metadata rows", wall,
            held, least, tables.surfaces.size(), tables.displays.size() + tables.time_bases.size()));
  }
  return tables;
}

}  // namespace frameowl::lab
