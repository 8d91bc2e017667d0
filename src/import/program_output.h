#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/byte_source.h"
#include "base/clock.h"
#include "os/temporary_folder.h"

namespace frameowl {

struct ProgramLimits {
  Nanos time = 0;
  // Of all output so far.
  std::uint64_t bytes = 0;
};

struct ProgramResult {
  enum End { kDone, kFailed, kAbsent, kTookTooLong, kWroteTooMuch };

  End end = kDone;
  int exit_code = 0;
  // The start of what it wrote to standard error.
  std::string log;
};

// What other programs write for a reader, one after the other in a temporary file.
class ProgramOutput {
 public:
  explicit ProgramOutput(Clock clock = steady_now) : clock_(std::move(clock)) {}

  ProgramResult add(const std::vector<std::string>& command, ProgramLimits limits,
                    std::string_view input = {}, const std::map<std::string, std::string>& environment = {});
  std::unique_ptr<ByteSource> read() const;

 private:
  Clock clock_;
  TemporaryFolder folder_;
};

}  // namespace frameowl
