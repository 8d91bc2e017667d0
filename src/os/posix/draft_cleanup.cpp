#include "os/draft_cleanup.h"

#include <unistd.h>

#include <csignal>

#include "os/draft_path.h"

namespace frameowl {
namespace {

// It changes only while the handler is not installed.
std::vector<std::string> drafts;

void remove_drafts_and_end(int number) {
  for (const std::string& draft : drafts) unlink(draft.c_str());
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

DraftCleanup::DraftCleanup(const std::vector<std::string>& outputs) {
  drafts.clear();
  for (const std::string& output : outputs) drafts.push_back(draft_path(output));
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction current{};
    sigaction(number, nullptr, &current);
    if (current.sa_handler != SIG_DFL) continue;  // ignored, or the command ends in its own way
    std::signal(number, remove_drafts_and_end);
    signals_.push_back(number);
  }
}

DraftCleanup::~DraftCleanup() {
  for (const int number : signals_) std::signal(number, SIG_DFL);
}

}  // namespace frameowl
