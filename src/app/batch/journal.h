#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "app/batch/results.h"
#include "os/file.h"

namespace frameowl::batch {

// The runs that are done, a line each in a file, so that a batch can resume and needs none of them in memory.
class Journal {
 public:
  struct Place {
    std::uint64_t offset = 0;
    std::size_t size = 0;
  };

  // Throws if another batch has it.
  explicit Journal(std::string path);

  // What an earlier batch added under that key.
  std::optional<Place> find(std::uint64_t key) const;
  // Any thread may call these.
  Place add(std::uint64_t key, const RunRow& row);
  RunRow read(Place place) const;

 private:
  void index_lines();
  [[noreturn]] void fail() const;

  std::string path_;
  File file_;
  std::map<std::uint64_t, Place> earlier_;
  std::mutex mutex_;
  std::uint64_t end_ = 0;
};

}  // namespace frameowl::batch
