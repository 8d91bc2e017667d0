#include "import/dumpsys/gfxinfo.h"

#include <algorithm>
#include <map>
#include <utility>

#include "import/dumpsys/framestats.h"
#include "import/dumpsys/gfxinfo_totals.h"
#include "import/dumpsys/text.h"

namespace frameowl::dumpsys {
namespace {

constexpr std::string_view kProcessMark = "** Graphics info for pid ";
constexpr std::string_view kTableMark = "---PROFILEDATA---";
constexpr std::string_view kWindowMark = "/android.view.ViewRootImpl@";

// The sum of a line such as "20.51 0.49 7.13 16.37". Some locales write a comma.
std::optional<double> profile_row_ms(std::string_view line) {
  double sum = 0;
  int cells = 0;
  for (; !line.empty(); ++cells) {
    std::string_view word = take_word(line);
    const auto whole = take_number<std::uint32_t>(word);
    const bool has_point = (take_prefix(word, ".") || take_prefix(word, ",")) && word.size() == 2;
    const auto hundredths = to_number<std::uint32_t>(word);
    if (!whole || !has_point || !hundredths) return std::nullopt;
    sum += *whole + *hundredths / 100.0;
  }
  return cells == 3 || cells == 4 ? std::optional(sum) : std::nullopt;
}

// The render thread's own animations may draw for the same vsync as the UI thread.
using FrameKey = std::pair<Nanos, Nanos>;
FrameKey key_of(const RenderedFrame& frame) { return {frame.intended_vsync, frame.sync}; }

struct Process {
  ReportedApp app;
  // The latest summary of each stretch between resets.
  std::map<std::string, GfxinfoTotals> totals;
  // By the line that names it, since two may have one title.
  std::map<std::string, std::map<FrameKey, RenderedFrame>> windows;
};

// Tells a dump that breaks off from an excerpt of its summary or of its tables.
class EndWatch {
 public:
  void add_line(std::string_view line) {
    if (contains(line, kProcessMark)) has_heading_ = true;
    if (line.starts_with("Stats since") || contains(line, "gpu percentile")) in_summary_ = true;
    // Only a dump that was saved in full has these, and it goes on to the views.
    if (line.ends_with("Caches:") || line.starts_with("Pipeline=")) before_views_ = true;
    if (line.starts_with("View hierarchy:")) before_views_ = in_summary_ = false;
    if (contains(line, "HISTOGRAM:") || line.starts_with("Profile data in") || contains(line, kTableMark))
      in_summary_ = false;
  }

  bool is_cut() const { return has_heading_ && (in_summary_ || before_views_); }

 private:
  bool has_heading_ = false;
  bool in_summary_ = false;
  bool before_views_ = false;
};

class Parser {
 public:
  void add_line(std::string_view line) {
    if (line.empty()) return;
    end_.add_line(line);
    if (const auto layout = FramestatsLayout::of(line)) {
      end_table();
      layout_ = layout;
    } else if (contains(line, kTableMark)) {
      is_open_ = !layout_;
      end_table();
    } else if (layout_ && layout_->is_row(line)) {
      add_row(line);
    } else {
      add_other(line);
    }
  }

  Gfxinfo finish() {
    result_.was_cut = is_open_ || end_.is_cut();
    if (is_open_ && last_row_damaged_) --result_.damaged_rows;
    end_process();
    for (Process& process : processes_) result_.apps.push_back(app_of(process));
    return std::move(result_);
  }

 private:
  // An excerpt may start below the line that names its process.
  Process& process() {
    if (processes_.empty()) processes_.emplace_back();
    return processes_[current_];
  }

  void start_process(std::string_view text) {
    end_process();
    const std::int64_t pid = take_number<std::uint32_t>(text).value_or(0);
    take_prefix(text, " [");
    const std::string name(text.substr(0, text.rfind(']')));
    const auto [entry, is_new] = by_identity_.try_emplace({pid, name}, processes_.size());
    if (is_new) processes_.push_back({{name, pid}});
    current_ = entry->second;
    window_.clear();
    in_summary_ = true;
    in_profile_ = false;
  }

  void end_process() {
    end_table();
    if (!totals_.values.empty()) process().totals[totals_.since] = totals_;
    totals_ = {};
  }

  void add_other(std::string_view line) {
    if (const std::size_t at = line.find(kProcessMark); at != kNotFound) {
      // A dump that broke off inside a table.
      if (std::exchange(is_open_, false)) ++result_.damaged_rows;
      start_process(line.substr(at + kProcessMark.size()));
    } else if (contains(line, kWindowMark)) {
      window_ = line.substr(0, line.rfind(" (visibility"));
      // The summaries from here on are those of single windows.
      in_summary_ = in_profile_ = false;
    } else if (line.starts_with("Draw") && line.ends_with("Execute")) {
      in_profile_ = true;
    } else if (const auto ms = in_profile_ ? profile_row_ms(line) : std::nullopt) {
      process().app.profile_ms.push_back(*ms);
    } else if (line.ends_with(" frames rendered")) {
      add_window_count(line);
    } else if (in_summary_) {
      add_summary_line(line);
    }
  }

  void add_summary_line(std::string_view line) {
    if (line.starts_with("Window: ")) in_summary_ = false;
    if (line.starts_with("Stats since")) end_process();
    totals_.add_line(line);
  }

  // Android 4 counts frames only here: "41 views, 1.36 kB of display lists, 191 frames rendered".
  void add_window_count(std::string_view line) {
    std::string_view last = trim_front(line.substr(line.rfind(',') + 1));
    totals_.values["total frames rendered"] += take_number<std::uint32_t>(last).value_or(0);
  }

  void add_row(std::string_view line) {
    const std::optional<RenderedFrame> frame = layout_->parse_row(line);
    last_row_damaged_ = !frame;
    if (!frame) ++result_.damaged_rows;
    if (frame && frame->intended_vsync > 0) table_.push_back(*frame);
  }

  void end_table() {
    layout_.reset();
    last_row_damaged_ = false;
    if (table_.empty()) return;
    auto& frames = process().windows[window_];
    if (!frames.empty() && table_.size() >= kFramestatsRows &&
        frames.rbegin()->first < key_of(table_.front()))
      result_.gaps.push_back({frames.rbegin()->first.first, table_.front().intended_vsync});
    for (const RenderedFrame& frame : std::exchange(table_, {})) {
      RenderedFrame& kept = frames[key_of(frame)];
      if (frame.completed > 0 || kept.completed == 0) kept = frame;
    }
  }

  ReportedApp app_of(Process& process) {
    for (const auto& [since, totals] : process.totals) add_totals(totals, process.app);
    result_.was_reset |= process.totals.size() > 1;
    for (const auto& [line, frames] : process.windows) {
      ReportedSurface& surface = process.app.surfaces.emplace_back();
      surface.name = line.substr(0, line.find(kWindowMark));
      for (const auto& [key, frame] : frames) surface.rendered.push_back(frame);
    }
    return std::move(process.app);
  }

  Gfxinfo result_;
  EndWatch end_;
  std::vector<Process> processes_;
  std::map<std::pair<std::int64_t, std::string>, std::size_t> by_identity_;
  std::size_t current_ = 0;
  GfxinfoTotals totals_;
  std::string window_;
  bool in_summary_ = true;
  bool in_profile_ = false;

  // Between the two marks around a table.
  bool is_open_ = false;
  std::optional<FramestatsLayout> layout_;
  std::vector<RenderedFrame> table_;
  bool last_row_damaged_ = false;
};

}  // namespace

Gfxinfo parse_gfxinfo(std::string_view text) {
  Parser parser;
  while (!text.empty()) parser.add_line(trim_front(take_line(text)));
  return parser.finish();
}

}  // namespace frameowl::dumpsys
