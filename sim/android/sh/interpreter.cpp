#include "sim/android/sh/interpreter.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <thread>
#include <utility>

#include "sim/android/phone.h"
#include "sim/android/sh/pipe.h"
#include "sim/android/shell.h"

namespace frameowl::sim::android::sh {
namespace {

using Kind = Command::Kind;

// A pipe's stage runs to its end before the next begins, so an endless one must be stopped.
constexpr std::size_t kMaxPiped = 64 << 20;
constexpr std::chrono::milliseconds kGlance(5);

std::function<void(std::string_view)> collecting(const std::shared_ptr<std::string>& text) {
  return [text](std::string_view bytes) {
    if (text->size() + bytes.size() > kMaxPiped) throw FileError(EPIPE);
    *text += bytes;
  };
}

bool starts_a_job(const Command& command) {
  return command.kind == Kind::kBackground || std::ranges::any_of(command.parts, starts_a_job);
}

// The length of NAME in NAME=VALUE, or 0.
std::size_t assigned_name(const std::string& word) {
  const auto end = std::find_if(word.begin(), word.end(), [](unsigned char letter) {
    return std::isalnum(letter) == 0 && letter != '_';
  });
  return end != word.end() && *end == '=' ? end - word.begin() : 0;
}

}  // namespace

Interpreter::Interpreter(const Call& call, std::size_t first_argument)
    : phone_(&call.phone), job_(&call.job), folder_(call.folder) {
  variables_ = {{"$", std::to_string(job_->pid)}, {"0", "/system/bin/sh"},         {"PATH", "/system/bin"},
                {"TMPDIR", "/data/local/tmp"},    {"EXTERNAL_STORAGE", "/sdcard"}, {"USER", "shell"}};
  for (std::size_t i = first_argument; i < call.words.size(); ++i) {
    variables_[std::to_string(i - first_argument)] = call.words[i];
  }
}

void Interpreter::run_text(std::string_view& text, bool more_follows, const Streams& streams) {
  const Io io{streams};
  try {
    while (!text.empty() && !ended()) {
      const Command commands = take_line(text);
      if (!commands.parts.empty()) run(commands, io);
      jump_ = Jump::kNone;
    }
  } catch (const SyntaxError& error) {
    if (error.incomplete && more_follows) return;
    io.err(fmt::format("/system/bin/sh: syntax error: {}\n", error.what()));
    status_ = 1;
    exited_ = true;
  }
}

Interpreter::Io Interpreter::reading(std::string bytes, const Io& outputs) {
  Io io = outputs;
  io.unread = std::make_shared<std::string>(std::move(bytes));
  io.awaited = Io().awaited;
  io.in = Streams().in;
  return io;
}

std::string Interpreter::variable(const std::string& name) const {
  if (name == "?") return std::to_string(status_);
  if (name == "PWD") return folder_;
  const auto found = variables_.find(name);
  return found != variables_.end() ? found->second : "";
}

std::string Interpreter::output_of(std::string_view script, const Io& io) {
  const auto output = std::make_shared<std::string>();
  Streams streams = io;
  streams.out = collecting(output);
  // mksh reads $(<FILE) without starting cat.
  const std::string whole = (script.starts_with('<') ? "cat " : "") + std::string(script);
  script = whole;
  Interpreter subshell = *this;
  subshell.run_text(script, false, streams);
  status_ = subshell.status_;
  return *output;
}

Lookups Interpreter::lookups(const Io& io) {
  const auto glob = [this](const std::string& pattern) {
    const std::string prefix = pattern.starts_with('/') ? "" : (folder_ == "/" ? "" : folder_) + "/";
    std::vector<std::string> matches = phone_->files().glob(prefix + pattern);
    for (std::string& match : matches) match.erase(0, prefix.size());
    return matches;
  };
  return {[this](const std::string& name) { return variable(name); },
          [this, &io](std::string_view script) { return output_of(script, io); }, glob};
}

Interpreter::Io Interpreter::redirected(const Command& command, const Io& io) {
  Io result = io;
  for (const Redirection& redirection : command.redirections) {
    const std::string word = expand_whole(redirection.word, lookups(io));
    const std::string path = Call{{}, *phone_, *job_, {}, folder_}.path(word);
    auto& output = redirection.descriptor == 2 ? result.err : result.out;
    FileSystem& files = phone_->files();
    try {
      if (redirection.kind == "<") {
        result = reading(files.read(path), result);
      } else if (redirection.kind == ">&") {
        output = word == "2" ? result.err : result.out;
      } else {
        files.write(path, "", redirection.kind == ">>");
        output = [&files, path](std::string_view bytes) { files.write(path, std::string(bytes), true); };
      }
    } catch (const FileError& error) {
      result.err(fmt::format("/system/bin/sh: can't {} {}: {}\n", redirection.kind == "<" ? "open" : "create",
                             word, error.what()));
      throw;
    }
  }
  return result;
}

int Interpreter::run(const Command& command, const Io& io) {
  try {
    status_ =
        command.redirections.empty() ? run_kind(command, io) : run_kind(command, redirected(command, io));
  } catch (const FileError&) {
    status_ = 1;
  }
  return status_;
}

int Interpreter::run_kind(const Command& command, const Io& io) {
  const std::vector<Command>& parts = command.parts;
  switch (command.kind) {
    case Kind::kSimple: return run_simple(command, io);
    case Kind::kSubshell: return Interpreter(*this).run(parts[0], io);
    case Kind::kBackground: return run_background(parts[0], io);
    case Kind::kAndOr: return run_and_or(command, io);
    case Kind::kPipe: return run_pipe(command, io);
    case Kind::kNot: return run(parts[0], io) == 0 ? 1 : 0;
    case Kind::kIf:
      if (run(parts[0], io) == 0) return run(parts[1], io);
      return parts.size() > 2 ? run(parts[2], io) : 0;
    case Kind::kFor:
    case Kind::kWhile:
    case Kind::kUntil: return run_loop(command, io);
    case Kind::kList: break;
  }
  for (std::size_t i = 0; i < parts.size() && !interrupted(); ++i) run(parts[i], io);
  return status_;
}

int Interpreter::run_and_or(const Command& command, const Io& io) {
  for (std::size_t i = 0; i < command.parts.size() && !interrupted(); ++i) {
    if (i == 0 || (command.words[i - 1] == "&&") == (status_ == 0)) run(command.parts[i], io);
  }
  return status_;
}

int Interpreter::run_pipe(const Command& command, const Io& io) {
  if (command.parts.size() == 2 && starts_a_job(command.parts[0]))
    return run_side_by_side(command.parts[0], command.parts[1], io);
  Io stage = io;
  for (std::size_t i = 0; i + 1 < command.parts.size(); ++i) {
    const auto piped = std::make_shared<std::string>();
    stage.out = collecting(piped);
    stage.is_piped = true;
    Interpreter(*this).run(command.parts[i], stage);
    stage = reading(*piped, io);
  }
  return Interpreter(*this).run(command.parts.back(), stage);
}

int Interpreter::run_side_by_side(const Command& first, const Command& second, const Io& io) {
  const auto pipe = std::make_shared<Pipe>();
  Io writing = io;
  writing.out = [pipe](std::string_view bytes) { pipe->write(bytes); };
  writing.is_piped = true;
  Io taking = reading("", io);
  taking.in = [pipe] { return pipe->read(); };
  std::thread writer([&, subshell = *this]() mutable {
    subshell.run(first, writing);
    subshell.wait_for_jobs();
    pipe->close();
  });
  const int status = Interpreter(*this).run(second, taking);
  pipe->close();
  writer.join();
  return status;
}

void Interpreter::wait_for_jobs() const {
  const auto is_ours = [&](const std::shared_ptr<Job>& job) {
    return std::ranges::count(started_, job->pid) > 0;
  };
  while (job_->signal == 0 && std::ranges::any_of(phone_->jobs(), is_ours))
    std::this_thread::sleep_for(kGlance);
}

int Interpreter::run_loop(const Command& command, const Io& io) {
  std::vector<std::string> values;
  for (std::size_t i = 1; i < command.words.size(); ++i) {
    for (std::string& value : expand(command.words[i], lookups(io))) values.push_back(std::move(value));
  }
  int status = 0;
  for (std::size_t round = 0; !ended(); ++round) {
    if (command.kind == Kind::kFor) {
      if (round == values.size()) break;
      variables_[command.words[0]] = values[round];
    } else if ((run(command.parts[0], io) == 0) != (command.kind == Kind::kWhile)) {
      break;
    }
    status = run(command.parts.back(), io);
    if (std::exchange(jump_, Jump::kNone) == Jump::kBreak) break;
  }
  return status;
}

int Interpreter::run_background(const Command& command, const Io& io) {
  const auto work = [subshell = *this, command, detached = reading("", io)](Job& job) mutable {
    subshell.job_ = &job;
    subshell.run(command, detached);
    detached.flush();
  };
  child_ends_soon_ = command.kind == Kind::kPipe;
  const bool named = command.kind == Kind::kSimple && !command.words.empty();
  variables_["!"] =
      std::to_string(started_.emplace_back(phone_->spawn(named ? command.words : job_->words, work)->pid));
  return 0;
}

int Interpreter::run_simple(const Command& command, const Io& io) {
  Call call{io, *phone_, *job_, {}, folder_};
  call.in = [&io] { return io.unread->empty() ? io.in() : std::exchange(*io.unread, {}); };
  bool substituted = false;
  for (const std::string& word : command.words) {
    const bool may_assign = call.words.empty() || call.words[0] == "export";
    if (const std::size_t length = may_assign ? assigned_name(word) : 0; length > 0) {
      variables_[word.substr(0, length)] = expand_whole(word.substr(length + 1), lookups(io));
      substituted = substituted || word.find("$(") != std::string::npos;
    } else {
      for (std::string& value : expand(word, lookups(io))) call.words.push_back(std::move(value));
    }
  }
  if (call.words.empty()) return substituted ? status_ : 0;
  const std::optional<int> status = run_builtin(call, io);
  return status ? *status : run_program(call);
}

std::optional<int> Interpreter::run_builtin(Call& call, const Io& io) {
  const std::string name = call.words[0];
  const std::string first = call.words.size() > 1 ? call.words[1] : "";
  if (name == "read") return read_line(call.words, io);
  if (name == "exit") {
    exited_ = true;
    return first.empty() ? status_ : static_cast<std::uint8_t>(std::strtol(first.c_str(), nullptr, 10));
  }
  if (name == "exec" && !first.empty()) {
    exited_ = true;
    call.words.erase(call.words.begin());
    return run_program(call);
  }
  if (name == "cd") {
    if (phone_->files().kind(call.path(first)) != FileSystem::Kind::kFolder) {
      return call.fail(first + ": No such file or directory", 2);
    }
    folder_ = call.path(first);
  } else if (name == "break" || name == "continue") {
    jump_ = name == "break" ? Jump::kBreak : Jump::kContinue;
  } else if (name == "wait") {
    wait_for_jobs();
  } else if (name == "trap" && call.words == std::vector<std::string>{"trap", "", "HUP"}) {
    job_->ignores_hangup = true;
  } else if (name == "unset") {
    variables_.erase(first);
  } else if (name != "export" && name != ":") {
    return std::nullopt;
  }
  return 0;
}

// Empty if the phone's clock reached `end` first.
std::optional<std::string> Interpreter::input_until(Nanos end, const Io& io) const {
  std::future<std::string>& awaited = *io.awaited;
  if (end == kMaxTime && !awaited.valid()) return io.in();
  if (!awaited.valid()) awaited = std::async(std::launch::async, io.in);
  io.flush();
  while (awaited.wait_for(kGlance) != std::future_status::ready) {
    if (phone_->now() >= end) return std::nullopt;
  }
  return awaited.get();
}

int Interpreter::read_line(std::vector<std::string> words, const Io& io) {
  constexpr int kTimedOut = 142;
  Nanos limit = kMaxTime;
  if (words.size() > 2 && words[1] == "-t") {
    // As in mksh, where the signal of a child's end interrupts it.
    if (std::exchange(child_ends_soon_, false)) return 2;
    limit = phone_->now() + std::strtol(words[2].c_str(), nullptr, 10) * kSecond;
    words.erase(words.begin() + 1, words.begin() + 3);
  }
  std::string& unread = *io.unread;
  while (unread.find('\n') == std::string::npos) {
    const std::optional<std::string> more = input_until(limit, io);
    if (!more) return kTimedOut;
    if (more->empty()) break;
    unread += *more;
  }
  const std::size_t end = unread.find('\n');
  std::string line = unread.substr(0, end);
  unread.erase(0, end == std::string::npos ? end : end + 1);
  line.erase(line.find_last_not_of(" \t") + 1);
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i].starts_with('-')) continue;
    line.erase(0, line.find_first_not_of(" \t"));
    const std::size_t length = i + 1 < words.size() ? line.find_first_of(" \t") : std::string::npos;
    variables_[words[i]] = line.substr(0, length);
    line.erase(0, length);
  }
  return end == std::string::npos ? 1 : 0;
}

}  // namespace frameowl::sim::android::sh
