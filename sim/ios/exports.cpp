#include "sim/ios/exports.h"

#include <algorithm>
#include <boost/algorithm/hex.hpp>
#include <map>

#include "sim/ios/export_table.h"
#include "sim/ios/workload.h"

namespace frameowl::sim {
namespace {

using workload::Role;
using workload::Turn;
using workload::Wait;

constexpr std::string_view kExportedDisplay = "Built-In Display 1";

std::string uuid_text(std::string_view bytes) {
  std::string text = boost::algorithm::hex(std::string(bytes));
  for (const std::size_t dash : {20, 16, 12, 8}) text.insert(dash, "-");
  return text;
}

std::string_view system_call_of(Wait wait) {
  switch (wait) {
    case Wait::kLock: return "BSC_ulock_wait2";
    case Wait::kIo: return "BSC_pread";
    case Wait::kSleep: return "BSC_semwait_signal";
    default: return "MSC_mach_msg2_trap";
  }
}

class ExportWriter {
 public:
  ExportWriter(const AppModel& app, Nanos duration) : duration_(duration), pid_(app.at(0).pid) {
    for (const workload::Frame& frame : workload::frames_in(app, {0, duration})) {
      if (frame.start < 0 || frame.shown >= duration || frame.pid != pid_) continue;
      frames_.push_back(frame);
      for (Turn& turn : frame.turns()) turns_[turn.role].push_back(std::move(turn));
    }
  }

  std::vector<std::pair<std::string, std::string>> write() && {
    add_surfaces();
    add_hitches();
    add_stages();
    add_hangs();
    add_signposts();
    add_samples();
    add_states();
    add_system_calls();
    tables_.insert(tables_.begin(), {"toc", contents()});
    return std::move(tables_);
  }

 private:
  ExportTable begin(std::string_view name, std::string_view columns) const {
    return {name, static_cast<int>(tables_.size()) + 1, columns};
  }
  void keep(ExportTable table) { tables_.push_back(std::move(table).finish()); }

  void process(ExportTable& table, Role role = Role::kMain) const {
    const workload::Identity who = workload::identity_of(role, pid_);
    const std::string label = fmt::format("{} ({})", who.process, who.pid);
    table.element("process", label, fmt::format(" fmt=\"{}\"", label), [&] { table.number("pid", who.pid); });
  }

  void thread(ExportTable& table, Role role = Role::kMain) const {
    const workload::Identity who = workload::identity_of(role, pid_);
    const std::string label =
        fmt::format("{} ({:#x}) ({}, pid: {})", who.name.empty() ? "Main Thread" : who.name, who.tid,
                    who.process, who.pid);
    table.element("thread", label, fmt::format(" fmt=\"{}\"", label), [&] {
      table.number("tid", static_cast<std::int64_t>(who.tid));
      process(table, role);
    });
  }

  static void frame_of(ExportTable& table, const workload::Function& function) {
    const bool is_apps = function.is_apps;
    const std::uint64_t base = is_apps ? workload::kProgramBase : workload::kSharedCacheBase;
    table.element(
        "frame", function.name,
        fmt::format(R"( name="{}" addr="{:#x}")", function.name, base + function.offset + 0x24), [&] {
          table.element(
              "binary", is_apps ? "app" : "system",
              fmt::format(R"( name="{}" UUID="{}" arch="arm64" load-addr="{:#x}" path="{}")",
                          is_apps ? kAppName : "UIKitCore",
                          uuid_text(is_apps ? workload::kProgramUuid : workload::kSharedCacheUuid), base,
                          is_apps ? "/private/var/containers/Bundle/Application/Owl.app/Owl"
                                  : "/System/Library/PrivateFrameworks/UIKitCore.framework/UIKitCore"),
              [] {});
        });
  }

  static void backtrace(ExportTable& table, const Turn& turn, Nanos time) {
    if (turn.stacks.empty()) return table.none();
    const auto after =
        std::ranges::upper_bound(turn.stacks, time, {}, [](const auto& stack) { return stack.first; });
    const std::vector<workload::Function>& stack =
        (after == turn.stacks.begin() ? after : std::prev(after))->second;
    table.element("tagged-backtrace", stack.back().name, "", [&] {
      table.element("backtrace", stack.back().name, "", [&] {
        for (auto call = stack.rbegin(); call != stack.rend(); ++call) frame_of(table, *call);
      });
    });
  }

  void add_surfaces() {
    ExportTable table =
        begin("displayed-surfaces-interval", "start:start-time duration:duration display-name:display-name");
    for (std::size_t at = 0; at < frames_.size(); ++at) {
      table.begin_row();
      table.span({frames_[at].shown, at + 1 < frames_.size() ? frames_[at + 1].shown : duration_});
      table.text("display-name", kExportedDisplay);
      table.end_row();
    }
    keep(std::move(table));
  }

  // Many real hitches have no description, and none has one here, so that the other tables must tell the
  // cause.
  void add_hitches() {
    ExportTable table = begin("hitches",
                              "start:start-time duration:duration process:process swap-id:uint32 "
                              "display:display-name narrative-description:string");
    for (const workload::Frame& frame : frames_) {
      if (!frame.is_late()) continue;
      table.begin_row();
      table.span({frame.due, frame.shown});
      process(table);
      table.number("uint32", static_cast<std::int64_t>(frame.swap_id));
      table.text("display-name", kExportedDisplay);
      table.none();
      table.end_row();
    }
    keep(std::move(table));
  }

  void add_stages() {
    for (const std::string_view stage : {"updates", "renders", "gpu"}) {
      const bool is_update = stage == "updates";
      ExportTable table =
          begin(fmt::format("hitches-{}", stage),
                fmt::format("start:start-time duration:duration {} display:display-name swap-id:uint32 "
                            "containment-level:uint32",
                            is_update ? "process:process" : ""));
      for (const workload::Frame& frame : frames_) {
        if (is_update && !frame.commit) continue;
        const Interval on_gpu = {frame.render.end, frame.shown - frame.refresh / 8};
        table.begin_row();
        table.span(is_update ? *frame.commit : stage == "renders" ? frame.render : on_gpu);
        if (is_update) process(table);
        table.text("display-name", kExportedDisplay);
        table.number("uint32", static_cast<std::int64_t>(frame.swap_id));
        table.number("uint32", 0);
        table.end_row();
      }
      keep(std::move(table));
    }
  }

  void add_hangs() {
    ExportTable table =
        begin("potential-hangs",
              "start:start-time duration:duration hang-type:hang-type thread:thread process:process");
    Nanos woke = 0;
    for (const Turn& turn : turns_[Role::kMain]) {
      if (turn.before == Wait::kIdle) woke = turn.running.start;
      const Interval busy = {woke, turn.running.end};
      if (turn.after != Wait::kIdle || busy.length() < 250 * kMillisecond) continue;
      table.begin_row();
      table.span(busy);
      table.text("hang-type", busy.length() < 500 * kMillisecond ? "Microhang" : "Hang");
      thread(table);
      process(table);
      table.end_row();
    }
    keep(std::move(table));
  }

  void add_signposts() {
    ExportTable table = begin("os-signpost",
                              "time:event-time thread:thread process:process event-type:event-type "
                              "identifier:os-signpost-identifier name:signpost-name subsystem:subsystem");
    for (const workload::Frame& frame : frames_) {
      for (const workload::Signpost& signpost : frame.signposts()) {
        for (const bool begins : {true, false}) {
          table.begin_row();
          table.time("event-time", begins ? signpost.span.start : signpost.span.end);
          thread(table);
          process(table);
          table.text("event-type", begins ? "Begin" : "End");
          table.text("os-signpost-identifier", "17216892719917625070", "OS_SIGNPOST_ID_EXCLUSIVE");
          table.text("signpost-name", signpost.name);
          table.text("subsystem", kAppId);
          table.end_row();
        }
      }
    }
    keep(std::move(table));
  }

  void add_samples() {
    ExportTable table = begin("time-profile",
                              "time:sample-time thread:thread process:process core:core "
                              "thread-state:thread-state weight:weight stack:tagged-backtrace");
    for (const Role role : {Role::kMain, Role::kWorker}) {
      for (const Turn& turn : turns_[role]) {
        for (Nanos time = (turn.running.start / kMillisecond + 1) * kMillisecond; time < turn.running.end;
             time += kMillisecond) {
          table.begin_row();
          table.time("sample-time", time);
          thread(table, role);
          process(table, role);
          table.text("core", std::to_string(turn.cpu), fmt::format("CPU {} (P Core)", turn.cpu));
          table.text("thread-state", "Running");
          table.text("weight", "1000000", "1.00 ms");
          backtrace(table, turn, time);
          table.end_row();
        }
      }
    }
    keep(std::move(table));
  }

  void add_state(ExportTable& table, const Turn& turn, std::string_view state, Interval span) const {
    if (span.empty()) return;
    table.begin_row();
    table.span(span);
    thread(table, turn.role);
    table.text("thread-state", state);
    process(table, turn.role);
    state == "Running" ? table.number("core", turn.cpu) : table.none();
    const bool by_interrupt = state == "Runnable" && !turn.waker;
    by_interrupt ? table.text("narrative", "made runnable by an interrupt") : table.none();
    state == "Runnable" && turn.waker ? thread(table, *turn.waker) : table.none();
    table.end_row();
  }

  void add_states() {
    ExportTable table = begin("thread-state",
                              "start:start-time duration:duration thread:thread state:thread-state "
                              "process:process core:core note:narrative made-runnable-by-thread:thread");
    for (const auto& [role, turns] : turns_) {
      Nanos stopped = 0;
      for (const Turn& turn : turns) {
        add_state(table, turn, "Blocked", {stopped, turn.runnable});
        add_state(table, turn, turn.before == Wait::kPreempted ? "Preempted" : "Runnable",
                  {turn.runnable, turn.running.start});
        add_state(table, turn, "Running", turn.running);
        stopped = turn.running.end;
      }
      if (!turns.empty()) add_state(table, turns.back(), "Blocked", {stopped, duration_});
    }
    keep(std::move(table));
  }

  void add_system_calls() {
    ExportTable table =
        begin("syscall",
              "start:start-time duration:duration thread:thread call:syscall backtrace:tagged-backtrace");
    const std::vector<Turn>& turns = turns_[Role::kMain];
    for (std::size_t at = 0; at + 1 < turns.size(); ++at) {
      if (turns[at].after == Wait::kPreempted) continue;
      const std::string_view call = system_call_of(turns[at].after);
      table.begin_row();
      table.span({turns[at].running.end - kMicrosecond, turns[at + 1].running.start + kMicrosecond});
      thread(table);
      table.text("syscall", call, call.substr(4));
      turns[at].after == Wait::kIdle ? table.none() : backtrace(table, turns[at], turns[at].running.end - 1);
      table.end_row();
    }
    keep(std::move(table));
  }

  std::string contents() const {
    std::string listed;
    for (const auto& [name, text] : tables_) listed += fmt::format("<table schema=\"{}\"/>", name);
    return fmt::format(R"(<?xml version="1.0"?>
<trace-toc><run number="1"><info>
<target><device platform="iOS" model="Simulated iPhone" os-version="26.0"/><process type="attached" name="{}" pid="{}"/></target>
<summary><duration>{:.6f}</duration><end-reason>Time limit reached</end-reason>
<instruments-version>simulated</instruments-version><template-name>Animation Hitches</template-name></summary>
</info><data>{}</data></run></trace-toc>
)",
                       kAppName, pid_, to_seconds(duration_), listed);
  }

  Nanos duration_;
  int pid_;
  std::vector<workload::Frame> frames_;
  std::map<Role, std::vector<Turn>> turns_;
  std::vector<std::pair<std::string, std::string>> tables_;
};

}  // namespace

std::vector<std::pair<std::string, std::string>> instruments_exports(const AppModel& app, Nanos duration) {
  return ExportWriter(app, duration).write();
}

}  // namespace frameowl::sim
