#pragma once

#include <atomic>
#include <functional>
#include <initializer_list>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "devices/android/adb/shell.h"
#include "devices/live/source.h"
#include "import/dumpsys/app_status.h"

namespace frameowl::devices::android {

// What a command answered, and when.
struct Reply {
  std::string command;
  Nanos asked = 0;
  Nanos read = 0;
  Output output;
};

// With only those lines of its output, each trimmed.
Reply keeping_lines(Reply reply, const std::function<bool(std::string_view)>& keep);

// The app that is being recorded, as the pollers of all threads share it.
class Target {
 public:
  Target(const LiveOptions& options, dumpsys::Package package)
      : options_(options), package_(std::move(package)) {}

  const LiveOptions& options() const { return options_; }
  const dumpsys::Package& package() const { return package_; }
  Nanos now() const { return options_.clock(); }
  // Whether a metric is asked for whose id, after "android.", begins with one of these.
  bool wants(std::initializer_list<std::string_view> prefixes) const;

  // Those that only gfxinfo and meminfo give, which disturb the phone.
  bool wants_framestats() const { return wants({"frame.overrun", "frame.slow_share", "frame.frozen_share"}); }
  bool wants_meminfo() const;

  std::vector<dumpsys::AppProcess> processes() const;
  void set_processes(std::vector<dumpsys::AppProcess> processes);
  // A process or a window came or went, so the costly questions about the app are due at once.
  void note_change() { changed_ = true; }
  bool take_change() { return changed_.exchange(false); }
  // The main process's priority and group of cores, which change when it leaves or takes the front. Empty
  // where they cannot be read.
  void set_standing(std::string standing);
  bool has_standing() const;

  Reply ask(Shell& shell, std::string command) const;
  void set_sink(const LiveSink& sink) { sink_ = sink; }
  const LiveSink& sink() const { return sink_; }
  // `more` is a dictionary of further fields.
  void send(std::string_view source, const Reply& reply, RawValue more = RawValue::dictionary());

 private:
  const LiveOptions options_;
  const dumpsys::Package package_;
  LiveSink sink_;
  std::atomic<bool> changed_ = false;
  mutable std::mutex mutex_;
  std::vector<dumpsys::AppProcess> processes_;
  std::string standing_;
  std::map<std::string_view, std::uint64_t> sequences_;
};

}  // namespace frameowl::devices::android
