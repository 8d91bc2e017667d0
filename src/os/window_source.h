#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "os/input_file.h"

namespace frameowl {

// Keeps a stretch of input readable until it is used again.
struct Window {
  std::string buffer;
  std::shared_ptr<void> mapping;
};

// Input that is read front to back in large stretches, of which several can be held at once.
class WindowSource {
 public:
  virtual ~WindowSource() = default;

  // The next `size` bytes, or fewer at the end.
  virtual std::string_view next(std::size_t size, Window& window) = 0;
  // Makes the end of the last stretch the start of the next, which must be longer than it.
  virtual void put_back(std::string_view end) = 0;
  virtual bool was_cut() const { return false; }
};

// Copies from `source`, which must outlive the result.
std::unique_ptr<WindowSource> copy_windows(ByteSource& source);

// Maps a regular file, which saves the copy. It must not be shortened meanwhile: see os/program.h.
std::unique_ptr<WindowSource> map_windows(const std::string& path, Progress progress = {});

}  // namespace frameowl
