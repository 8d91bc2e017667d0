#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/phones/platform.h"
#include "app/record/session.h"
#include "devices/live/source.h"

namespace frameowl::recorder {

struct Options {
  std::string path;
  bool replace = false;
  // Globs; none takes the platform's default metrics.
  std::vector<std::string> metrics;
  // Without it, until stop().
  std::optional<Nanos> duration;
  std::map<std::string, std::string> tags;
  // If given, it is stored in place of the phone's id and name.
  std::string phone_alias;
  // Its `metrics` are filled in from the globs.
  devices::LiveOptions live;
};

// One recording of one phone. Any thread may call all but run().
class Recorder {
 public:
  // Reaches the phone and finds the app. Throws if there can be no recording.
  Recorder(const phones::Platform& platform, const std::string& phone_id, Options options);
  ~Recorder();

  const Subject& subject() const;
  const Plan& plan() const;

  // Records until the duration is over or stop() is called. Throws, with the file left readable, if it
  // cannot go on, as on a full disk.
  // `before_closing` runs after the closing tick, as the last chance to attach() or fail().
  RecordingInfo run(const Listener& listener, const std::function<void()>& before_closing = {});

  // Before its duration is over, stop() leaves a run that ended early, and complete() a whole one.
  void stop();
  void complete();
  // Since the start.
  Nanos now() const;
  // `kind` is Mark::kScene or Mark::kMarker. Throws for a text that cannot name one.
  void mark(const std::string& kind, const std::string& text);
  void attach(Attachment attachment, std::string bytes, std::function<void()> when_saved = [] {});
  // The attachment with that description is taken out of the file when the run has ended.
  void withdraw(const std::string& description);
  // Keeps the run from passing a gate.
  void fail(const std::string& why);

 private:
  class State;
  std::unique_ptr<State> state_;
};

// Marks the recording at `path` from another process; for an empty path, all that run. Returns their paths.
std::vector<std::string> mark_running(const std::string& path, const std::string& kind,
                                      const std::string& text);

}  // namespace frameowl::recorder
