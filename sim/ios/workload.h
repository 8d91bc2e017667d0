#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/app/app_model.h"

// What a simulated iPhone's threads do to make its frames, and to make them late for the scenario's
// `jank_cause`. The kernel trace and the activity trace both report from it.
namespace frameowl::sim::workload {

enum class Role { kMain, kWorker, kRenderServer, kHog, kDaemon };
constexpr Role kRoles[] = {Role::kMain, Role::kWorker, Role::kRenderServer, Role::kHog, Role::kDaemon};

struct Identity {
  std::uint64_t tid = 0;
  int pid = 0;
  std::string_view process;
  // A main thread has none.
  std::string_view name;
};
Identity identity_of(Role role, int app_pid);

struct Function {
  std::string_view name;
  // From the start of the app's program, or of the system's shared cache. Each is kFunctionSize long.
  std::uint64_t offset = 0;
  bool is_apps = true;
};
constexpr std::uint64_t kFunctionSize = 0x100;
constexpr Function kStart{"start", 0x5000, false};
constexpr Function kAppMain{"main", 0x4000};
constexpr Function kRunLoop{"CFRunLoopRun", 0x90000, false};
constexpr Function kUpdateCells{"-[FeedController updateCells]", 0x4100};
constexpr Function kDecodeImages{"-[FeedController decodeImages]", 0x4200};
constexpr Function kRebuildIndex{"-[FeedStore rebuildIndex]", 0x4300};
constexpr Function kCommitTransaction{"CA::Transaction::commit()", 0x200000, false};
constexpr Function kWorkerStart{"_pthread_start", 0x300000, false};

constexpr std::uint64_t kProgramBase = 0x104A00000;
constexpr std::uint64_t kSharedCacheBase = 0x18C8F0000;
constexpr std::string_view kProgramUuid = "\x5E\xED\x01\x02\x03\x04\x45\x06\x87\x08\x09\x0A\x0B\x0C\x0D\x0E";
constexpr std::string_view kSharedCacheUuid =
    "\x5E\xED\xCA\xCE\x03\x04\x45\x06\x87\x08\x09\x0A\x0B\x0C\x0D\x0F";

// Why a thread is off the CPU. kIdle waits for a message, kLock in ulock_wait, kIo in pread and kSleep in
// semwait_signal.
enum class Wait { kIdle, kLock, kIo, kSleep, kPreempted };

// One stay on a CPU.
struct Turn {
  Role role = Role::kMain;
  int cpu = 0;
  // It was woken then, unless it had been preempted.
  Nanos runnable = 0;
  Interval running;
  Wait before = Wait::kIdle;
  Wait after = Wait::kIdle;
  // Empty for an interrupt.
  std::optional<Role> waker;
  // From each time on, the outermost first. Empty for a thread that is not the app's.
  std::vector<std::pair<Nanos, std::vector<Function>>> stacks;
};

struct Signpost {
  std::string_view name;
  Interval span;
};

struct Frame {
  std::uint64_t swap_id = 0;
  int pid = 0;
  Nanos refresh = 0;
  // It could begin at `start`; it was late if `shown` is after `due`.
  Nanos start = 0;
  Nanos due = 0;
  Nanos shown = 0;
  // A game draws with Metal, and commits nothing.
  std::optional<Interval> commit;
  // The render server's work ends when it submits the swap; the GPU's lasts from then on.
  Interval render;
  Cause cause = Cause::kUiWork;

  bool is_late() const { return shown > due; }
  std::vector<Turn> turns() const;
  // On the main thread.
  std::vector<Signpost> signposts() const;
};

// Those that are shown in the window, and the next one if its work begins there.
std::vector<Frame> frames_in(const AppModel& app, Interval window);

// A daemon's, which runs whatever the app does.
std::vector<Turn> background_turns(Interval window);

}  // namespace frameowl::sim::workload
