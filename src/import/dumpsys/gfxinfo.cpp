#include "import/dumpsys/gfxinfo.h"

#include <algorithm>
#include <map>
#include <utility>

#include "import/dumpsys/framestats.h"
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

struct PolledRow {
  RenderedFrame frame;
  // Some table has it after another row.
  bool follows = false;
  bool starts_full_table = false;
};

struct PolledApp {
  DumpedApp app;
  // graphicsstats counts each version of a package apart.
  std::string version;
  // The latest summary of each stretch between resets.
  std::map<std::string, GfxinfoTotals> totals;
  // By the line that names it, since two may have one title.
  std::map<std::string, std::map<FrameKey, PolledRow>> windows;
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
    ++line_number_;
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
    // Half a row is the cut.
    if (is_open_ && damage_ && --damage_->count == 0) damage_.reset();
    end_process();
    std::map<std::string, int> versions;
    for (const PolledApp& process : processes_) versions[process.app.name] += process.version.empty() ? 0 : 1;
    for (PolledApp& process : processes_) {
      if (!process.version.empty() && versions[process.app.name] > 1)
        process.app.name += " v" + process.version;
      result_.apps.push_back(app_of(process));
    }
    return std::move(result_);
  }

 private:
  // An excerpt may start below the line that names its process.
  PolledApp& process() {
    if (processes_.empty()) processes_.emplace_back();
    return processes_[current_];
  }

  void start_process(const std::string& name, std::int64_t pid, const std::string& version = "") {
    end_process();
    const auto [entry, is_new] = by_identity_.try_emplace({pid, name, version}, processes_.size());
    if (is_new) processes_.push_back({{name, pid}, version});
    current_ = entry->second;
    window_.clear();
    in_summary_ = true;
    in_profile_ = false;
  }

  void end_process() {
    end_table();
    if (!totals_.values.empty()) {
      // Dumps may have been joined in any order.
      GfxinfoTotals& kept = process().totals[totals_.since];
      if (totals_.frames() >= kept.frames()) kept = totals_;
    }
    totals_ = {};
  }

  void add_other(std::string_view line) {
    if (const std::size_t at = line.find(kProcessMark); at != kNotFound) {
      // A dump that broke off inside a table.
      if (std::exchange(is_open_, false)) note_damage();
      line.remove_prefix(at + kProcessMark.size());
      const std::int64_t pid = take_number<std::uint32_t>(line).value_or(0);
      take_prefix(line, " [");
      start_process(std::string(line.substr(0, line.rfind(']'))), pid);
    } else if (take_prefix(line, "Package: ")) {
      package_ = trim(line);
    } else if (!package_.empty() && take_prefix(line, "Version: ")) {
      start_process(std::exchange(package_, {}), 0, std::string(trim(line)));
    } else if (contains(line, "while dumping the app")) {
      if (process().app.failed_in_line == 0) process().app.failed_in_line = line_number_;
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
    if (line.starts_with("Stats since")) {
      if (!package_.empty()) start_process(std::exchange(package_, {}), 0);
      end_process();
    }
    totals_.add_line(line);
  }

  // Android 4 counts frames only here: "41 views, 1.36 kB of display lists, 191 frames rendered".
  void add_window_count(std::string_view line) {
    std::string_view last = trim_front(line.substr(line.rfind(',') + 1));
    totals_.values["total frames rendered"] += take_number<std::uint32_t>(last).value_or(0);
  }

  void add_row(std::string_view line) {
    const std::optional<RenderedFrame> frame = layout_->parse_row(line);
    ++rows_;
    if (!frame) return note_damage();
    // Unused slots come first. A blank one among the frames was a frame.
    if (frame->intended_vsync == 0) {
      blank_rows_ += table_.empty() ? 0 : 1;
      return;
    }
    for (; blank_rows_ > 0; --blank_rows_) note_damage();
    if (damage_ && !table_.empty())
      damage_->window = Interval{table_.back().intended_vsync, frame->intended_vsync};
    end_damage();
    table_.push_back(*frame);
  }

  void note_damage() {
    if (!damage_) damage_ = Loss{.kind = Loss::Kind::kDamagedData, .line = line_number_};
    ++damage_->count;
  }

  void end_damage() {
    if (damage_) result_.losses.push_back(*std::exchange(damage_, std::nullopt));
  }

  void end_table() {
    layout_.reset();
    blank_rows_ = 0;
    end_damage();
    // The window had let earlier frames go. Rows that were damaged count too.
    const bool is_full = std::exchange(rows_, 0) >= kFramestatsRows;
    if (table_.empty()) return;
    auto& frames = process().windows[window_];
    for (const RenderedFrame& frame : table_) {
      PolledRow& kept = frames[key_of(frame)];
      if (frame.completed > 0 || kept.frame.completed == 0) kept.frame = frame;
      const bool is_first = &frame == table_.data();
      kept.follows |= !is_first;
      kept.starts_full_table |= is_first && is_full;
    }
    table_.clear();
  }

  DumpedApp app_of(PolledApp& process) {
    for (const auto& [since, totals] : process.totals) process.app.totals.add(totals);
    result_.was_reset |= process.totals.size() > 1;
    for (const auto& [line, frames] : process.windows) {
      DumpedWindow& window = process.app.windows.emplace_back();
      window.name = line.substr(0, line.find(kWindowMark));
      for (const auto& [key, row] : frames) {
        if (!window.rendered.empty() && row.starts_full_table && !row.follows) {
          result_.losses.push_back(
              {Loss::Kind::kPollsApart, 1,
               Interval{window.rendered.back().intended_vsync, row.frame.intended_vsync}});
        }
        window.rendered.push_back(row.frame);
      }
    }
    return std::move(process.app);
  }

  Gfxinfo result_;
  EndWatch end_;
  std::vector<PolledApp> processes_;
  std::map<std::tuple<std::int64_t, std::string, std::string>, std::size_t> by_identity_;
  std::size_t current_ = 0;
  GfxinfoTotals totals_;
  std::uint64_t line_number_ = 0;
  // Named by graphicsstats, before its version is.
  std::string package_;
  std::string window_;
  bool in_summary_ = true;
  bool in_profile_ = false;

  // Between the two marks around a table.
  bool is_open_ = false;
  std::optional<FramestatsLayout> layout_;
  std::vector<RenderedFrame> table_;
  std::size_t rows_ = 0;
  std::size_t blank_rows_ = 0;
  // Of the rows since the last whole one.
  std::optional<Loss> damage_;
};

}  // namespace

Gfxinfo parse_gfxinfo(std::string_view text) {
  Parser parser;
  while (!text.empty()) parser.add_line(trim_front(take_line(text)));
  return parser.finish();
}

}  // namespace frameowl::dumpsys
