#pragma once

#include <future>
#include <map>
#include <optional>

#include "sim/android/program.h"
#include "sim/android/sh/expansion.h"
#include "sim/android/sh/syntax.h"

namespace frameowl::sim::android::sh {

// A shell's state. A copy is a subshell. Programs run on its thread, and the stages of a pipe one after
// another, unless the first of two starts a job.
class Interpreter {
 public:
  // The words from `first_argument` on are $0, $1 and so on.
  Interpreter(const Call& call, std::size_t first_argument);

  // Takes commands off `text` and runs them. If `more_follows`, an unfinished one is left in it.
  void run_text(std::string_view& text, bool more_follows, const Streams& streams);
  bool ended() const { return exited_ || job_->signal != 0; }
  int status() const { return status_; }

 private:
  // Standard input, with what `read` took beyond its line.
  struct Io : Streams {
    std::shared_ptr<std::string> unread = std::make_shared<std::string>();
    // What a `read` that ran out of time is still waiting for.
    std::shared_ptr<std::future<std::string>> awaited = std::make_shared<std::future<std::string>>();
  };
  enum class Jump { kNone, kBreak, kContinue };

  static Io reading(std::string bytes, const Io& outputs);
  bool interrupted() const { return ended() || jump_ != Jump::kNone; }
  Lookups lookups(const Io& io);
  std::string variable(const std::string& name) const;
  std::string output_of(std::string_view script, const Io& io);
  Io redirected(const Command& command, const Io& io);

  int run(const Command& command, const Io& io);
  int run_kind(const Command& command, const Io& io);
  int run_and_or(const Command& command, const Io& io);
  int run_pipe(const Command& command, const Io& io);
  int run_side_by_side(const Command& first, const Command& second, const Io& io);
  int run_loop(const Command& command, const Io& io);
  int run_background(const Command& command, const Io& io);
  int run_simple(const Command& command, const Io& io);
  std::optional<int> run_builtin(Call& call, const Io& io);
  int read_line(std::vector<std::string> words, const Io& io);
  std::optional<std::string> input_until(Nanos end, const Io& io) const;
  void wait_for_jobs() const;

  Phone* phone_;
  Job* job_;
  std::string folder_;
  std::map<std::string, std::string> variables_;
  std::vector<int> started_;
  bool child_ends_soon_ = false;
  int status_ = 0;
  bool exited_ = false;
  Jump jump_ = Jump::kNone;
};

}  // namespace frameowl::sim::android::sh
