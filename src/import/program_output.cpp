#include "import/program_output.h"

#include <boost/algorithm/string/trim.hpp>
#include <filesystem>
#include <thread>

#include "os/child_process.h"
#include "os/file.h"
#include "os/input_file.h"

namespace frameowl {

ProgramResult ProgramOutput::add(const std::vector<std::string>& command, ProgramLimits limits,
                                 std::string_view input,
                                 const std::map<std::string, std::string>& environment) {
  constexpr std::size_t kMaxLogBytes = 400;
  std::filesystem::remove(folder_.path("input"));
  std::filesystem::remove(folder_.path("log"));
  const File in(folder_.path("input"), File::Mode::kCreateNew);
  const File out(folder_.path("output"), File::Mode::kAppendOrCreate);
  const File log(folder_.path("log"), File::Mode::kCreateNew);
  if (!in || !out || !log || !in.write_at(0, input)) {
    throw Error(Error::Kind::kOutput, say("needs room in the temporary folder"),
                say("Free some space there, or set TMPDIR to another folder."));
  }
  std::optional<ChildProcess> child;
  try {
    child.emplace(command, ChildOptions{environment, in.number(), out.number(), log.number()});
  } catch (const Error&) {
    return {ProgramResult::kAbsent};
  }
  for (const Nanos start = clock_(); !child->poll();
       std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
    if (clock_() - start > limits.time) return {ProgramResult::kTookTooLong};
    if (out.size().value_or(0) + log.size().value_or(0) > limits.bytes) return {ProgramResult::kWroteTooMuch};
  }
  return {child->wait() == 0 ? ProgramResult::kDone : ProgramResult::kFailed, child->wait(),
          boost::trim_copy(std::string(open_file(folder_.path("log"))->peek(kMaxLogBytes)))};
}

std::unique_ptr<ByteSource> ProgramOutput::read() const { return open_file(folder_.path("output")); }

}  // namespace frameowl
