#include "os/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace frameowl {
namespace {

int flags_of(File::Mode mode) {
  constexpr int kFlags[] = {O_RDONLY,          O_RDONLY | O_NOFOLLOW,
                            O_RDWR | O_APPEND, O_RDWR | O_APPEND | O_CREAT,
                            O_RDWR | O_CREAT,  O_RDWR | O_CREAT | O_EXCL};
  return kFlags[static_cast<int>(mode)] | O_CLOEXEC;
}

int operation_of(File::Lock kind) { return kind == File::Lock::kShared ? LOCK_SH : LOCK_EX; }

// Calls `step` with the count so far until it makes no more progress. Returns false if it failed.
template <class Step>
bool transfer(std::size_t size, std::size_t& done, const Step& step) {
  while (done < size) {
    const ssize_t count = step(done);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) done += count;
  }
  return true;
}

}  // namespace

File::File(const std::string& path, Mode mode) : descriptor_(open(path.c_str(), flags_of(mode), 0666)) {}

bool File::try_lock(Lock kind) const {
  return flock(number(), operation_of(kind) | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void File::lock(Lock kind) const { flock(number(), operation_of(kind)); }
void File::unlock() const { flock(number(), LOCK_UN); }

std::optional<std::uint64_t> File::size() const {
  struct stat status = {};
  return fstat(number(), &status) == 0 ? std::optional<std::uint64_t>(status.st_size) : std::nullopt;
}

bool File::is_removed() const {
  struct stat status = {};
  return fstat(number(), &status) != 0 || status.st_nlink == 0;
}

std::optional<std::size_t> File::read_at(std::uint64_t offset, std::span<char> buffer) const {
  std::size_t done = 0;
  const bool ok = transfer(buffer.size(), done, [&](std::size_t at) {
    return pread(number(), buffer.data() + at, buffer.size() - at, static_cast<off_t>(offset + at));
  });
  return ok ? std::optional(done) : std::nullopt;
}

bool File::write_at(std::uint64_t offset, std::string_view bytes) const {
  std::size_t done = 0;
  transfer(bytes.size(), done, [&](std::size_t at) {
    return pwrite(number(), bytes.data() + at, bytes.size() - at, static_cast<off_t>(offset + at));
  });
  return done == bytes.size();
}

std::size_t File::append(std::string_view bytes) const {
  std::size_t done = 0;
  transfer(bytes.size(), done,
           [&](std::size_t at) { return write(number(), bytes.data() + at, bytes.size() - at); });
  return done;
}

bool File::sync() const { return fsync(number()) == 0; }

bool may_read(const std::string& path) { return access(path.c_str(), R_OK) == 0; }
bool may_write(const std::string& path) { return access(path.c_str(), W_OK) == 0; }
bool may_run(const std::string& path) { return access(path.c_str(), X_OK) == 0; }

}  // namespace frameowl
