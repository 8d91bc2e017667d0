#include "recording/live_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/error.h"
#include "base/text.h"
#include "os/draft_path.h"

namespace frameowl::recording {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const std::string& recording) {
  std::error_code failure;
  const fs::path path =
      fs::weakly_canonical(fs::absolute(follow_links(recording).value_or(recording)), failure);
  return failure ? fs::absolute(recording) : path;
}

std::string live_path(const fs::path& recording) { return recording.string() + "-live"; }

// Empty if another process has it, or if it has been taken away meanwhile.
Descriptor open_locked(const std::string& path, int flags, int lock) {
  Descriptor file(open(path.c_str(), flags | O_CLOEXEC, 0666));
  struct stat now{};
  const bool is_busy = file && flock(file.number(), lock) != 0 && errno == EWOULDBLOCK;
  if (!file || is_busy || fstat(file.number(), &now) != 0 || now.st_nlink == 0) return Descriptor();
  return file;
}

}  // namespace

LiveFile::LiveFile(const std::string& recording) : recording_(resolved(recording)) {
  // What is there was meant for a recorder that died.
  unlink(live_path(recording_).c_str());
}

LiveFile::~LiveFile() {
  if (!announcement_.empty()) unlink(announcement_.c_str());
  unlink(live_path(recording_).c_str());
}

void LiveFile::announce(const fs::path& folder) {
  announcement_ = folder / fmt::format("{:016x}", fs::hash_value(recording_));
  fs::create_directories(folder);
  fs::remove(announcement_);
  fs::create_symlink(recording_, announcement_);
}

// A mark is three fields, each ended by a zero byte: time, kind and text.
std::vector<Mark> LiveFile::take_marks() {
  const std::string path = live_path(recording_);
  const Descriptor file = open_locked(path, O_RDWR, LOCK_EX | LOCK_NB);
  if (!file) return {};
  std::string unread;
  char buffer[4096];
  for (ssize_t count = 0; (count = read(file.number(), buffer, sizeof buffer)) > 0;)
    unread.append(buffer, count);
  unlink(path.c_str());
  std::vector<Mark> marks;
  while (std::ranges::count(unread, '\0') >= 3) {
    const auto next_field = [&] {
      std::string field = unread.substr(0, unread.find('\0'));
      unread.erase(0, field.size() + 1);
      return field;
    };
    Mark mark{leading_number<Nanos>(next_field()).value_or(0), next_field(), next_field()};
    if (mark.by_user()) marks.push_back(std::move(mark));
  }
  return marks;
}

Message recorder_of(const std::string& recording) {
  return say("process {}", BlockReader(recording).writer());
}

std::vector<std::string> running_recordings(const fs::path& folder) {
  std::vector<std::string> running;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    const std::string recording = fs::read_symlink(entry, ignored);
    if (is_running(recording)) {
      running.push_back(recording);
    } else if (!recording.empty()) {
      fs::remove(entry, ignored);
    }
  }
  std::ranges::sort(running);
  return running;
}

bool send_mark(const std::string& recording, const Mark& mark) {
  if (!is_running(recording)) return false;
  const std::string message = fmt::format("{1}{0}{2}{0}{3}{0}", '\0', mark.time, mark.kind, mark.text);
  // The recorder looks ten times a second, and may take the file away before this has locked it.
  for (int tries = 0; tries < 3; ++tries) {
    const Descriptor file =
        open_locked(live_path(resolved(recording)), O_WRONLY | O_APPEND | O_CREAT, LOCK_EX);
    if (file && write(file.number(), message.data(), message.size()) == std::ssize(message)) return true;
  }
  throw Error(Error::Kind::kOutput, say("cannot send the mark to {}", recording),
              say("Run this as the user who records, and check that the disk has room."));
}

}  // namespace frameowl::recording
