#include <fmt/format.h>

#include "views/analysis/analysis_views.h"

namespace frameowl {
namespace {

class CsvRow {
 public:
  explicit CsvRow(std::string& out) : out_(out) {}
  CsvRow(const CsvRow&) = delete;
  CsvRow& operator=(const CsvRow&) = delete;
  ~CsvRow() { out_.back() = '\n'; }

  CsvRow& operator<<(std::optional<std::int64_t> number) {
    if (number) out_ += fmt::format_int(*number).c_str();
    out_ += ',';
    return *this;
  }

  CsvRow& operator<<(std::string_view text) {
    // A spreadsheet would run such a cell as a formula.
    const bool is_formula =
        !text.empty() && std::string_view("=+-@\t\r").find(text[0]) != std::string_view::npos;
    const std::string_view quote = text.find_first_of(",;\"\r\n\t") != std::string_view::npos ? "\"" : "";
    out_.append(quote).append(is_formula ? "'" : "");
    for (const char c : text) out_.append(c == '"' ? 2 : 1, c);
    out_.append(quote) += ',';
    return *this;
  }

 private:
  std::string& out_;
};

void add_row(const Trace& trace, const App& app, const Frame& frame, std::string& out) {
  const std::optional<Nanos> empty;
  CsvRow row(out);
  row << app.pid << app.name << trace.strings[frame.layer] << frame.token << name_of(frame.source)
      << frame.span.start << frame.span.end << frame.deadline << frame.present << name_of(frame.verdict)
      << name_of(frame.blame) << (frame.ui ? frame.ui->span.start : empty)
      << (frame.ui ? frame.ui->span.length() : empty);
  for (const auto state :
       {&StateTimes::running, &StateTimes::runnable, &StateTimes::sleeping, &StateTimes::blocked}) {
    row << (frame.ui_states ? (*frame.ui_states).*state : empty);
  }
  const Share* const top = frame.incident != kNone ? &app.incidents[frame.incident].top() : nullptr;
  row << frame.render_time << (top != nullptr ? info_of(top->cause).id : "")
      << (top != nullptr ? top->full_text() : "");
}

}  // namespace

std::string frames_csv(const Trace& trace, const Analysis& analysis) {
  std::string out =
      "pid,process,layer,token,source,start_ns,end_ns,deadline_ns,present_ns,verdict,blame,ui_start_ns,ui_ns,"
      "ui_running_ns,ui_runnable_ns,ui_sleeping_ns,ui_blocked_ns,render_ns,cause,culprit\n";
  for (const App& app : analysis.apps) {
    for (const Frame& frame : app.frames) add_row(trace, app, frame, out);
  }
  return out;
}

}  // namespace frameowl
