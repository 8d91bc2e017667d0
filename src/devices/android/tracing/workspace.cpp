#include "devices/android/tracing/workspace.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <random>

#include "base/text.h"
#include "devices/android/adb/faults.h"
#include "devices/android/adb/quote.h"

namespace frameowl::devices::android {
namespace {

constexpr std::string_view kPrefix = "frameowl-";
constexpr std::size_t kRandomDigits = 8;
// Only perfetto can make files in the first, so the note of a changed setting is in the second.
constexpr std::string_view kTraces = "/data/misc/perfetto-traces";
constexpr std::string_view kNotes = "/data/local/tmp";
constexpr std::string_view kKeeperEnding = ".unsaved";
constexpr std::string_view kSpoolMark = ".spool-";
constexpr std::string_view kServiceSwitch = "persist.traced.enable";
constexpr int kFirstSdkWithServiceOn = 30;

std::string first_word(const Output& output) {
  const std::vector<std::string_view> words = words_of(output.out);
  return std::string(words.empty() ? "" : words[0]);
}

// The note that keeps a trace.
std::string keeper_of(std::string_view trace) {
  return fmt::format("{}/{}{}", kNotes, trace.substr(trace.rfind('/') + 1), kKeeperEnding);
}

std::string list_files(Shell& shell) { return shell.run(fmt::format("ls {} {}", kTraces, kNotes)).out; }

// `name` is a WorkspaceName, so it needs no quotes. This must not run under `sh -c`, which pkill would match.
// Returns the traces that stay.
std::vector<std::string> remove_workspace(Shell& shell, const std::string& name) {
  const std::string note = fmt::format("{}/{}.service", kNotes, name);
  shell.run_batch(
      {fmt::format("pkill -f {}/{}", kTraces, name),
       fmt::format("[ -e {0} ] && setprop {1} 0 && setprop {1} \"$(cat {0})\"", note, kServiceSwitch)});
  const std::string listing = list_files(shell);
  const std::vector<std::string_view> files = lines_of(listing);
  const auto exists = [&](std::string_view file) { return std::ranges::count(files, file) > 0; };
  std::vector<std::string> kept;
  std::vector<std::string> removal = {"rm", "-f", note};
  for (const std::string_view file : files) {
    if (!file.starts_with(name + ".")) continue;
    const std::string trace = fmt::format("{}/{}", kTraces, file);
    if (contains(file, kSpoolMark)) {
      removal.push_back(fmt::format("{}/{}", kNotes, file));
    } else if (file.ends_with(kKeeperEnding)) {
      if (!exists(file.substr(0, file.size() - kKeeperEnding.size())))
        removal.push_back(fmt::format("{}/{}", kNotes, file));
    } else {
      (exists(fmt::format("{}{}", file, kKeeperEnding)) ? kept : removal).push_back(trace);
    }
  }
  shell.run(command_line(removal));
  return kept;
}

}  // namespace

std::optional<WorkspaceName> WorkspaceName::of_file(std::string_view file) {
  if (!file.starts_with(kPrefix)) return std::nullopt;
  const std::size_t dash = file.find_first_not_of("0123456789", kPrefix.size());
  if (dash == std::string_view::npos || dash == kPrefix.size() || file[dash] != '-') return std::nullopt;
  const std::size_t dot = file.find_first_not_of("0123456789abcdef", dash + 1);
  if (dot != dash + 1 + kRandomDigits || file[dot] != '.') return std::nullopt;
  return WorkspaceName{std::string(file.substr(0, dot)),
                       std::string(file.substr(kPrefix.size(), dash - kPrefix.size()))};
}

Workspace::Workspace(Phone phone, int sdk, const std::string& predecessor)
    : phone_(std::move(phone)),
      shell_(phone_),
      name_(fmt::format("{}{}-{:08x}", kPrefix, first_word(shell_.run("echo $$")), std::random_device()())) {
  if (!WorkspaceName::of_file(name_ + ".")) bad_data(say("something else than its shell's pid"));
  remove_leftovers(predecessor);
  start_service(sdk);
}

Workspace::~Workspace() {
  try {
    // Our own shell may be the one that failed.
    Shell fresh(phone_);
    remove_workspace(fresh, name_);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next run cleans up.
  }
}

void Workspace::remove_leftovers(const std::string& predecessor) {
  const std::string listing = list_files(shell_);
  std::map<std::string, std::string> owners;
  for (const std::string_view file : lines_of(listing)) {
    if (const auto name = WorkspaceName::of_file(file)) owners[name->text] = name->owner_pid;
  }
  for (const auto& [name, pid] : owners) {
    if (name != predecessor && shell_.run("kill -0 " + pid).ok()) continue;
    const std::vector<std::string> kept = remove_workspace(shell_, name);
    unsaved_.insert(unsaved_.end(), kept.begin(), kept.end());
    if (name != predecessor && kept.empty()) ++leftovers_;
  }
}

void Workspace::start_service(int sdk) {
  const std::string before = first_word(shell_.run(fmt::format("getprop {}", kServiceSwitch)));
  if (before != "0" && !(before.empty() && sdk < kFirstSdkWithServiceOn)) return;
  shell_.run(fmt::format("echo {} >{}/{}.service && setprop {} 1", before, kNotes, name_, kServiceSwitch));
  const WaitLimit& wait_limit = phone_.options().wait_limit;
  // If it does not come up, perfetto says so.
  for (const Deadline deadline = wait_limit.deadline(); !deadline.passed();) {
    if (first_word(shell_.run("getprop init.svc.traced_probes")) == "running") return;
    wait_limit.within(100 * kMillisecond).sleep();
  }
}

std::string Workspace::new_trace_path() { return fmt::format("{}/{}.{}.trace", kTraces, name_, ++paths_); }

std::string Workspace::new_spool() { return fmt::format("{}/{}.{}{}", kNotes, name_, ++paths_, kSpoolMark); }

void Workspace::keep(const std::string& path) { shell_.run("echo >" + command_line({keeper_of(path)})); }

void Workspace::discard(const std::string& path) {
  shell_.run(command_line({"rm", "-f", path, keeper_of(path)}));
}

}  // namespace frameowl::devices::android
