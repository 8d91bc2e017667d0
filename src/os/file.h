#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "os/descriptor.h"

namespace frameowl {

// For files that are locked, appended to or read out of order; others take open_file and OutputFile. Nothing
// here throws: right after a failure, system_reason() tells why.
class File {
 public:
  // All but the first two can both read and write.
  enum class Mode { kRead, kReadUnlessLink, kAppend, kAppendOrCreate, kUpdateOrCreate, kCreateNew };
  enum class Lock { kShared, kExclusive };

  File() = default;
  // A folder can be opened for reading, to take an exclusive lock on it.
  File(const std::string& path, Mode mode);
  explicit File(Descriptor descriptor) : descriptor_(std::move(descriptor)) {}
  static File standard_input();
  explicit operator bool() const { return static_cast<bool>(descriptor_); }
  // For a child process's output.
  int number() const { return descriptor_.number(); }

  // Locks only keep out those who also ask for one, and end with the file or its process. try_lock is false
  // if another holds it, and so true on a file system that has no locks.
  bool try_lock(Lock kind) const;
  void lock(Lock kind) const;
  void unlock() const;

  // Not a pipe, a device or a folder.
  bool is_regular() const;
  std::optional<std::uint64_t> size() const;
  // Whether it has lost its last name since it was opened.
  bool is_removed() const;

  // Fills `buffer`, or as much of it as the file has, and returns that count.
  std::optional<std::size_t> read_at(std::uint64_t offset, std::span<char> buffer) const;
  // The next bytes, as soon as there are any; none at the end.
  std::optional<std::size_t> read_some(std::span<char> buffer) const;
  bool write_at(std::uint64_t offset, std::string_view bytes) const;
  // Returns how many bytes were written: fewer than all is a failure.
  std::size_t append(std::string_view bytes) const;
  // Returns once the disk has what was written.
  bool sync() const;

 private:
  Descriptor descriptor_;
};

// Whether this user may, for a file or a folder.
bool may_read(const std::string& path);
bool may_write(const std::string& path);
bool may_run(const std::string& path);

// Makes now the time at which a file or a folder was last changed.
bool touch(const std::string& path);

}  // namespace frameowl
