#pragma once

#include <string>
#include <vector>

namespace frameowl {

// While it lives, a signal that ends the process first removes the drafts of these outputs. One at a time.
class DraftCleanup {
 public:
  explicit DraftCleanup(const std::vector<std::string>& outputs);
  DraftCleanup(const DraftCleanup&) = delete;
  DraftCleanup& operator=(const DraftCleanup&) = delete;
  ~DraftCleanup();

 private:
  std::vector<int> signals_;
};

}  // namespace frameowl
