#include "os/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "os/host_calls.h"
#include "os/real_path.h"

namespace frameowl {
namespace {

// macOS refuses more than INT_MAX.
constexpr std::size_t kMostBytesACall = std::size_t{1} << 30;

int flags_of(File::Mode mode) {
  constexpr int kFlags[] = {O_RDONLY,          O_RDONLY | O_NOFOLLOW,
                            O_RDWR | O_APPEND, O_RDWR | O_APPEND | O_CREAT,
                            O_RDWR | O_CREAT,  O_RDWR | O_CREAT | O_EXCL};
  return kFlags[static_cast<int>(mode)] | O_CLOEXEC;
}

int operation_of(File::Lock kind) { return kind == File::Lock::kShared ? LOCK_SH : LOCK_EX; }

// Calls `step` with the count so far and the count to try, until it makes no more progress. Returns false if
// it failed.
template <class Step>
bool transfer(std::size_t size, std::size_t& done, const Step& step) {
  while (done < size) {
    const ssize_t count = step(done, std::min(size - done, kMostBytesACall));
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) done += count;
  }
  return true;
}

}  // namespace

File::File(const std::string& path, Mode mode) : descriptor_(open(path.c_str(), flags_of(mode), 0666)) {}

File File::standard_input() { return File(Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0))); }

bool File::try_lock(Lock kind) const {
  return flock(number(), operation_of(kind) | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void File::lock(Lock kind) const { flock(number(), operation_of(kind)); }
void File::unlock() const { flock(number(), LOCK_UN); }

bool File::is_regular() const {
  struct stat status = {};
  return fstat(number(), &status) == 0 && S_ISREG(status.st_mode);
}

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
  const bool ok = transfer(buffer.size(), done, [&](std::size_t at, std::size_t count) {
    return pread(number(), buffer.data() + at, count, static_cast<off_t>(offset + at));
  });
  return ok ? std::optional(done) : std::nullopt;
}

std::optional<std::size_t> File::read_some(std::span<char> buffer) const {
  while (true) {
    const ssize_t count = read(number(), buffer.data(), std::min(buffer.size(), kMostBytesACall));
    if (count >= 0) return count;
    if (errno != EINTR) return std::nullopt;
  }
}

bool File::write_at(std::uint64_t offset, std::string_view bytes) const {
  std::size_t done = 0;
  transfer(bytes.size(), done, [&](std::size_t at, std::size_t count) {
    return pwrite(number(), bytes.data() + at, count, static_cast<off_t>(offset + at));
  });
  return done == bytes.size();
}

std::size_t File::append(std::string_view bytes) const {
  std::size_t done = 0;
  transfer(bytes.size(), done,
           [&](std::size_t at, std::size_t count) { return write(number(), bytes.data() + at, count); });
  return done;
}

bool File::sync() const {
#ifdef F_FULLFSYNC
  // The fsync of macOS leaves it in the drive's cache. Not every file system has this one.
  if (fcntl(number(), F_FULLFSYNC) != -1) return true;
#endif
  return fsync(number()) == 0;
}

bool may_read(const std::string& path) { return access(path.c_str(), R_OK) == 0; }
bool may_write(const std::string& path) { return access(path.c_str(), W_OK) == 0; }
bool may_run(const std::string& path) { return access(path.c_str(), X_OK) == 0; }

bool touch(const std::string& path) { return utimensat(AT_FDCWD, path.c_str(), nullptr, 0) == 0; }

std::optional<std::filesystem::path> real_path(const std::filesystem::path& path) {
  std::error_code failure;
  const std::filesystem::path real = std::filesystem::canonical(path, failure);
  return failure ? std::nullopt : std::optional(real);
}

void host::allow_many_sockets() {
  // Each connection of the workbench takes up to four.
  constexpr rlim_t kEnough = 4096;
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= kEnough) return;
  limit.rlim_cur = std::min(kEnough, limit.rlim_max);
  setrlimit(RLIMIT_NOFILE, &limit);
}

void host::prepare_loopback_socket(int /*number*/) {}
void host::close_file(int number) { close(number); }
void host::keep_from_children(int number) { fcntl(number, F_SETFD, FD_CLOEXEC); }

}  // namespace frameowl
