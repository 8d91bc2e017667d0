#pragma once

#include <optional>
#include <string>
#include <vector>

#include "os/child_process.h"

namespace frameowl::recorder {

// The UI test that runs beside a capture. Without any words, it does nothing and never ends.
class TestCommand {
 public:
  TestCommand(std::vector<std::string> words, ChildOptions options)
      : words_(std::move(words)), options_(std::move(options)) {}

  // Does nothing the second time.
  void start();
  bool ended();
  // Stops it if it still runs. Returns why the run fails, if it does.
  std::optional<std::string> finish();

 private:
  std::vector<std::string> words_;
  ChildOptions options_;
  std::optional<ChildProcess> process_;
  std::optional<std::string> not_started_;
};

}  // namespace frameowl::recorder
