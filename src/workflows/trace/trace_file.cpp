#include "workflows/trace/trace_file.h"

#include <fmt/core.h>

#include <filesystem>

namespace frameowl::tracing {

TraceFile::TraceFile(std::string path)
    : path_(std::move(path)), draft_path_(path_ + ".part"), draft_(draft_path_) {}

TraceFile::~TraceFile() {
  std::error_code ignored;
  std::filesystem::remove(draft_path_, ignored);
}

void TraceFile::keep() {
  draft_.close();
  std::filesystem::rename(draft_path_, path_);
}

std::string numbered_path(const std::string& path, int number) {
  if (number == 1) return path;
  const std::filesystem::path first = path;
  return first.parent_path() /
         fmt::format("{}-{}{}", first.stem().string(), number, first.extension().string());
}

}  // namespace frameowl::tracing
