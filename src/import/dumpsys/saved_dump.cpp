#include "import/dumpsys/saved_dump.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/words.h"
#include "import/dumpsys/framestats.h"
#include "import/dumpsys/gfxinfo.h"
#include "import/dumpsys/latency_polls.h"
#include "import/dumpsys/text.h"
#include "import/formats.h"

namespace frameowl::dumpsys {
namespace {

constexpr std::string_view kHowToDump =
    "Use the app, then save: adb shell dumpsys gfxinfo PACKAGE framestats. For a game, or to measure over "
    "time, use frameowl record.";

bool is_gfxinfo(std::string_view text) {
  for (const std::string_view mark : {"Graphics Acceleration Info", "** Graphics info for pid",
                                      "Total frames rendered:", "No process found for:"}) {
    if (contains(text, mark)) return true;
  }
  while (!text.empty()) {
    if (FramestatsLayout::of(take_line(text))) return true;
  }
  return false;
}

// Any text may hold a number or three on a line, so most of this one must be such lines.
bool is_latency(std::string_view text) {
  std::size_t lines = 0;
  for (std::string_view rest = text; !rest.empty();) lines += take_line(rest).empty() ? 0 : 1;
  std::size_t fitting = 0;
  for (const Latency& dump : parse_latency(text)) {
    if (dump.refresh_period > 0 && dump.rows() >= kLatencyRows) return true;
    const bool has_real_times = !dump.frames.empty() && dump.frames.front().present > kSecond;
    if (dump.refresh_period > 0 || has_real_times) fitting += dump.rows() + (dump.refresh_period > 0 ? 1 : 0);
  }
  return fitting > 0 && 2 * fitting >= lines;
}

Interval span_of(const std::vector<ReportedApp>& apps) {
  Interval span = {kMaxTime, 0};
  const auto cover = [&](Nanos from, Nanos to) {
    span = {std::min(span.start, from), std::max({span.end, from, to})};
  };
  for (const ReportedApp& app : apps) {
    for (const ReportedSurface& surface : app.surfaces) {
      for (const RenderedFrame& frame : surface.rendered) cover(frame.intended_vsync, frame.completed);
      for (const ShownFrame& frame : surface.shown) cover(frame.present, frame.present);
    }
  }
  return span.end == 0 ? Interval() : span;
}

Run trace_of(std::string format, Reported reported) {
  Run trace;
  trace.capture.format = std::move(format);
  trace.span = span_of(reported.apps);
  set_reported(trace, std::move(reported));
  return trace;
}

void note_cut(Run& trace) {
  if (std::ranges::count(trace.capture.losses, Loss::Kind::kCutFile, &Loss::kind) == 0)
    trace.capture.losses.push_back({Loss::Kind::kCutFile, 1});
}

Error empty_gfxinfo(std::string_view text, const Gfxinfo& found) {
  if (found.damaged_rows > 0) {
    return {Error::Kind::kInput, "has a framestats table, but no row of whole numbers",
            "Give the dump as adb wrote it: a spreadsheet rounds its long numbers."};
  }
  if (contains(text, "No process found for:")) {
    return {Error::Kind::kInput, "holds no frames: the app was not running when it was dumped",
            "Check the package's name, start the app and use it, then dump again."};
  }
  return {Error::Kind::kInput,
          found.was_cut ? "is cut off before its first frame" : "is a gfxinfo dump that holds no frames",
          fmt::format("{} Before Android 6, first turn on Profile GPU rendering in the developer options.",
                      kHowToDump)};
}

std::string_view last_line(std::string_view text) { return text.substr(text.rfind('\n') + 1); }

// A last line without its end is usual in pasted text, so it counts only if part of it is plainly gone.
bool ends_inside_a_histogram(std::string_view text) {
  const std::string_view last = last_line(text);
  return contains(last, "HISTOGRAM:") && (!contains(last, " 4950ms=") || last.ends_with('='));
}

bool ends_inside_a_row(std::string_view text) {
  std::string_view last = trim(last_line(text));
  if (last.empty() || last.find_first_not_of("0123456789 \t") != kNotFound) return false;
  const std::size_t desired = take_word(last).size();
  const std::size_t present = take_word(last).size();
  return last != "0" && (last.empty() || last.size() < std::min(desired, present));
}

// A poll that has all its rows is followed by an empty line.
bool ends_with_a_row(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  const std::vector<Latency> last = parse_latency(last_line(text));
  return !last.empty() && last[0].rows() == 1;
}

bool is_of_the_ring(const Latency& poll) { return poll.unused > 0 || poll.rows() > kShortHistoryFrames; }

Run read_gfxinfo(std::string_view text) {
  Gfxinfo found = parse_gfxinfo(text);
  std::erase_if(found.apps, [](const ReportedApp& app) {
    return app.totals.empty() && app.surfaces.empty() && app.profile_ms.empty();
  });
  if (found.apps.empty()) throw empty_gfxinfo(text, found);
  Reported reported = {.apps = std::move(found.apps), .gaps = std::move(found.gaps)};
  if (found.was_reset)
    reported.remarks.emplace_back("The counters were reset between dumps; their totals are added up.");
  Run trace = trace_of("gfxinfo", std::move(reported));
  if (found.was_cut || ends_inside_a_histogram(text)) note_cut(trace);
  if (found.damaged_rows > 0) trace.capture.losses.push_back({Loss::Kind::kDamagedData, found.damaged_rows});
  return trace;
}

Error empty_latency(const std::vector<Latency>& polls) {
  const bool has_rows = std::ranges::any_of(polls, [](const Latency& poll) { return poll.rows() > 0; });
  return {
      Error::Kind::kInput,
      fmt::format("is a SurfaceFlinger --latency dump that holds no frames: {}",
                  has_rows ? "the layer has shown nothing" : "no layer has the name that was given"),
      "Take the exact name from dumpsys SurfaceFlinger --list, in quotes; from Android 12 a SurfaceView's "
      "frames are on the layer with (BLAST). frameowl record finds the layer by itself."};
}

Run read_latency(std::string_view text) {
  const std::vector<Latency> polls = parse_latency(text);
  Reported reported = merge_polls(polls);
  if (reported.apps.empty()) throw empty_latency(polls);
  const std::size_t rows = polls.back().rows();
  const bool lacks_rows = rows > 0 && rows < kLatencyRows - 1;
  const bool is_cut = ends_inside_a_row(text) ||
                      (lacks_rows && ends_with_a_row(text) && std::ranges::any_of(polls, is_of_the_ring));
  if (lacks_rows && !is_cut) {
    reported.remarks.push_back(
        fmt::format("The last poll has {} where most phones print {}, so the file may have been cut.",
                    counted(rows, "row"), kLatencyRows));
  }
  Run trace = trace_of("latency", std::move(reported));
  if (is_cut) note_cut(trace);
  return trace;
}

// PowerShell can end a line with CR CR LF.
std::string with_plain_line_ends(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t next = std::min(text.find_first_not_of('\r', at), text.size());
    if (next == text.size() || text[next] != '\n') plain.append(next - at, '\n');
    if (next < text.size()) plain += text[next];
    at = next + 1;
  }
  return plain;
}

Run read_text(std::string_view text) {
  if (is_gfxinfo(text)) return read_gfxinfo(text);
  if (is_latency(text)) return read_latency(text);
  throw refusal_of_unknown(text);
}

}  // namespace

bool looks_like_dump(std::string_view head) {
  const std::string text = with_plain_line_ends(head);
  return is_gfxinfo(text) || (!contains(text, {"\0", 1}) && is_latency(text));
}

Run read_trace(ByteSource& source) {
  const std::string text = with_plain_line_ends(source.read_all(kMaxDumpBytes));
  Run trace = read_text(text);
  if (source.was_cut()) note_cut(trace);
  return trace;
}

}  // namespace frameowl::dumpsys

namespace frameowl {

extern const FormatReader kDumpReader = {
    .is_text = true,
    .recognises = dumpsys::looks_like_dump,
    .read = [](ByteSource& source, unsigned) { return dumpsys::read_trace(source); },
    .head_bytes = dumpsys::kHeadBytes};

}  // namespace frameowl
