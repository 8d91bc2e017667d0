#pragma once

#include <filesystem>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "analysis/result/analysis.h"
#include "model/run.h"

namespace frameowl::mcp {

struct OpenFile {
  Run run;
  Analysis analysis;
};

// The files that an agent may read. The last few stay open, since one question leads to the next.
class Workspace {
 public:
  Workspace(const std::vector<std::string>& folders, unsigned threads);

  unsigned threads() const { return threads_; }
  // Relative to the first folder that has it. Throws unless it, and all in it, lies in one of the folders
  // once links are followed.
  std::string resolve(const std::string& path) const;
  std::shared_ptr<const OpenFile> open(const std::string& path);

 private:
  struct Kept {
    std::string path;
    std::filesystem::file_time_type written;
    std::shared_ptr<const OpenFile> file;
  };

  bool holds(const std::filesystem::path& path) const;

  std::vector<std::filesystem::path> folders_;
  unsigned threads_;
  // The last used comes first.
  std::list<Kept> kept_;
};

}  // namespace frameowl::mcp
