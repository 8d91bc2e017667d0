#include "import/dumpsys/saved_dump.h"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>

#include "import/dumpsys/framestats.h"
#include "import/dumpsys/gfxinfo.h"
#include "import/dumpsys/latency_polls.h"
#include "import/dumpsys/text.h"
#include "import/formats.h"
#include "import/trace_coverage.h"

namespace frameowl::dumpsys {
namespace {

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

Interval span_of(const std::vector<Surface>& surfaces) {
  Interval span = {kMaxTime, 0};
  const auto cover = [&](Nanos from, Nanos to) {
    span = {std::min(span.start, from), std::max({span.end, from, to})};
  };
  for (const Surface& surface : surfaces) {
    for (const RenderedFrame& frame : surface.rendered) cover(frame.intended_vsync, frame.completed);
    for (const Present& present : surface.presents) cover(present.time, present.time);
  }
  return span.end == 0 ? Interval() : span;
}

void note_cut(Run& run) {
  if (std::ranges::count(run.capture.losses, Loss::Kind::kCutFile, &Loss::kind) == 0)
    run.capture.losses.push_back({Loss::Kind::kCutFile, 1});
}

// What adb or dumpsys printed in place of a poll. An app that had not started yet lost nothing.
void note_failed_polls(std::string_view text, Run& run) {
  constexpr auto kFailures = std::to_array<std::string_view>(
      {"No process found for:", "*** SERVICE '", "Can't find service:", "adb: ", "adb.exe: ", "error: "});
  Loss loss = {Loss::Kind::kFailedPoll};
  bool has_begun = false;
  for (std::uint64_t number = 1; !text.empty(); ++number) {
    const std::string_view line = trim_front(take_line(text));
    has_begun |= line.starts_with("Total frames rendered") || (line.size() > 20 && is_digit(line.front()));
    if (!has_begun ||
        std::ranges::none_of(kFailures, [&](std::string_view one) { return line.starts_with(one); }))
      continue;
    if (loss.count++ == 0) loss.line = number;
  }
  if (loss.count > 0) run.capture.losses.push_back(loss);
}

Error empty_gfxinfo(std::string_view text, const Gfxinfo& found) {
  if (!found.losses.empty()) {
    return {Error::Kind::kInput, say("has a framestats table, but no row of whole numbers"),
            say("Give the dump as adb wrote it: a spreadsheet rounds its long numbers.")};
  }
  if (contains(text, "while dumping the app") || contains(text, "DUMP TIMEOUT")) {
    return {Error::Kind::kInput, say("holds no frames: the app did not answer when it was dumped"),
            say("It was hung, frozen in the background or ending. Bring it to the front, and dump again.")};
  }
  if (contains(text, "No process found for:")) {
    return {Error::Kind::kInput, say("holds no frames: the app was not running when it was dumped"),
            say("Check the package's name, start the app and use it, then dump again.")};
  }
  return {
      Error::Kind::kInput,
      found.was_cut ? say("is cut off before its first frame")
                    : say("is a gfxinfo dump that holds no frames"),
      say("Use the app, then save: adb shell dumpsys gfxinfo PACKAGE framestats. For a game, or to measure "
          "over time, use frameowl record. Before Android 6, first turn on Profile GPU rendering in the "
          "developer options.")};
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

void add_app(DumpedApp& app, Run& run) {
  const auto process = static_cast<ProcessId>(run.processes.size());
  run.processes.push_back({.pid = app.pid, .name = run.strings.intern(app.name)});
  for (DumpedWindow& window : app.windows) {
    run.surfaces.push_back({.process = process,
                            .name = run.strings.intern(window.name),
                            .rendered = std::move(window.rendered)});
  }
  std::ranges::move(app.totals.tallies(process), std::back_inserter(run.tallies));
  if (!app.profile_ms.empty())
    run.tallies.push_back({process, "frame_duration", std::nullopt, true, std::move(app.profile_ms)});
  if (app.failed_in_line != 0)
    run.capture.losses.push_back({.kind = Loss::Kind::kFailedPoll, .count = 1, .line = app.failed_in_line});
}

void read_gfxinfo(std::string_view text, Run& run) {
  Gfxinfo found = parse_gfxinfo(text);
  if (std::ranges::none_of(found.apps, &DumpedApp::has_frames)) throw empty_gfxinfo(text, found);
  Capture& capture = run.capture;
  capture.format = "gfxinfo";
  capture.simulated = contains(text, kSimulatedLine);
  capture.losses = std::move(found.losses);
  std::vector<Message> silent;
  for (DumpedApp& app : found.apps) {
    if (app.has_frames()) {
      add_app(app, run);
    } else if (app.failed_in_line != 0) {
      silent.emplace_back(app.name);
    }
  }
  if (!silent.empty()) capture.remarks.push_back(say("These apps did not answer: {}.", say_joined(silent)));
  if (found.was_reset)
    capture.remarks.push_back(say("The counters were reset between dumps; their totals are added up."));
  if (found.was_cut || ends_inside_a_histogram(text)) note_cut(run);
  const auto has_rows = [](const Latency& poll) { return poll.refresh_period > 0 && poll.frames.size() > 1; };
  if (std::ranges::any_of(parse_latency(text), has_rows))
    capture.unread_sources.emplace_back("dumpsys SurfaceFlinger --latency");
}

Error empty_latency(const std::vector<Latency>& polls) {
  const bool has_rows = std::ranges::any_of(polls, [](const Latency& poll) { return poll.rows() > 0; });
  return {Error::Kind::kInput,
          has_rows
              ? say("is a SurfaceFlinger --latency dump that holds no frames: the layer has shown nothing")
              : say("is a SurfaceFlinger --latency dump that holds no frames: no layer has the name that was "
                    "given"),
          say("Take the exact name from dumpsys SurfaceFlinger --list, in quotes; from Android 12 a "
              "SurfaceView's "
              "frames are on the layer with (BLAST). frameowl record finds the layer by itself.")};
}

// Returns what add_polls() does.
std::optional<Nanos> read_latency(std::string_view text, Run& run) {
  const std::vector<Latency> polls = parse_latency(text);
  run.capture.format = "latency";
  const std::optional<Nanos> still_from = add_polls(polls, run);
  if (run.surfaces.empty()) throw empty_latency(polls);
  const std::size_t rows = polls.back().rows();
  const bool lacks_rows = rows > 0 && rows < kLatencyRows - 1;
  if (ends_inside_a_row(text) ||
      (lacks_rows && ends_with_a_row(text) && std::ranges::any_of(polls, is_of_the_ring))) {
    note_cut(run);
  } else if (lacks_rows) {
    run.capture.remarks.push_back(
        say("The last poll has {} where most phones print {}, so the file may have been cut.",
            say_count(static_cast<double>(rows), "{} row", "{} rows"), kLatencyRows));
  }
  return still_from;
}

// PowerShell can end a line with CR CR LF, and a dump that is pasted from a page has no-break spaces.
std::string with_plain_blanks(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t next = std::min(text.find_first_not_of('\r', at), text.size());
    if (next == text.size() || text[next] != '\n') plain.append(next - at, '\n');
    if (next < text.size()) plain += text[next];
    at = next + 1;
  }
  boost::replace_all(plain, "\xc2\xa0", " ");
  return plain;
}

}  // namespace

bool looks_like_dump(std::string_view head) {
  const std::string text = with_plain_blanks(head);
  return is_gfxinfo(text) || (!contains(text, {"\0", 1}) && is_latency(text));
}

Run read_trace(ByteSource& source) {
  const std::string text = with_plain_blanks(source.read_all(kMaxDumpBytes));
  Run run;
  std::optional<Nanos> still_from;
  if (is_gfxinfo(text)) {
    read_gfxinfo(text, run);
  } else if (is_latency(text)) {
    still_from = read_latency(text, run);
  } else {
    throw refusal_of_unknown(text);
  }
  if (source.was_cut()) note_cut(run);
  note_failed_polls(text, run);
  std::ranges::move(other_dumps_in(text), std::back_inserter(run.capture.unread_sources));
  run.span = span_of(run.surfaces);
  observe_rows(run, {Source::kFrames});
  if (still_from) doubt_all_sources(run, {*still_from, kMaxTime}, "possible-freeze");
  return run;
}

}  // namespace frameowl::dumpsys

namespace frameowl {

extern const FormatReader kDumpReader = {
    .is_text = true,
    .recognises = dumpsys::looks_like_dump,
    .read = [](ByteSource& source, unsigned) { return dumpsys::read_trace(source); },
    .head_bytes = dumpsys::kHeadBytes};

}  // namespace frameowl
