#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.h"

namespace frameowl::sim::android {

class Phone;

// Android's numbers, whatever the host's are.
constexpr int kSigHup = 1;
constexpr int kSigInt = 2;
constexpr int kSigKill = 9;
constexpr int kSigTerm = 15;

// A process that adbd or a program started.
struct Job {
  int pid = 0;
  std::vector<std::string> words;
  // The signal that it has been sent, or 0.
  std::atomic<int> signal = 0;
  std::atomic<bool> ignores_hangup = false;
};

struct Streams {
  // Waits for more input; empty at its end.
  std::function<std::string()> in = [] { return std::string(); };
  std::function<void(std::string_view)> out = [](std::string_view) {};
  std::function<void(std::string_view)> err = [](std::string_view) {};
  // Output is gathered until this is called, which waiting does by itself.
  std::function<void()> flush = [] {};
  // `out` leads to another program.
  bool is_piped = false;
};

// One run of a program.
struct Call : Streams {
  Phone& phone;
  Job& job;
  // The program's name, then its arguments.
  std::vector<std::string> words;
  // The working folder.
  std::string folder = "/";

  // The absolute form of a path, without "." or "..".
  std::string path(const std::string& word) const;
  std::string all_input() const;
  // Waits until the phone's clock has moved on so far. False if a signal came first.
  bool sleep(Nanos length) const;
  // Writes "NAME: message" to standard error, and returns `status`.
  int fail(std::string_view message, int status = 1) const;
};

// Returns its exit status. Several threads may run it at once.
using Program = std::function<int(Call&)>;

}  // namespace frameowl::sim::android
