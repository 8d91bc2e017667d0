#include "recording/live_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>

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

// The live file for appending; empty if no writer holds it.
Descriptor open_if_held(const std::string& recording) {
  const std::string path = live_path(resolved(recording));
  Descriptor file(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (!file) file = Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file && flock(file.number(), LOCK_SH | LOCK_NB) == 0) return Descriptor();
  return file;
}

}  // namespace

LiveFile::LiveFile(const std::string& recording)
    : recording_(resolved(recording)),
      descriptor_(open(live_path(recording_).c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0644)) {
  if (!descriptor_) {
    throw Error(Error::Kind::kOutput, fmt::format("cannot write {}: {}", recording, std::strerror(errno)),
                "Check that the folder exists, that you may write there, and that the disk has room.");
  }
  if (flock(descriptor_.number(), LOCK_EX | LOCK_NB) != 0) {
    throw Error(Error::Kind::kUsage,
                fmt::format("{} is being recorded right now, by {}", recording, recorder_of(recording)),
                "Stop that recording, or give this one another name.");
  }
  // What is there was meant for a recorder that died.
  if (ftruncate(descriptor_.number(), 0) == 0) dprintf(descriptor_.number(), "%d\n", getpid());
  lseek(descriptor_.number(), 0, SEEK_END);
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
  char buffer[4096];
  for (ssize_t count = 0; (count = read(descriptor_.number(), buffer, sizeof buffer)) > 0;)
    unread_.append(buffer, count);
  std::vector<Mark> marks;
  while (std::ranges::count(unread_, '\0') >= 3) {
    const auto next_field = [&] {
      std::string field = unread_.substr(0, unread_.find('\0'));
      unread_.erase(0, field.size() + 1);
      return field;
    };
    Mark mark{leading_number<Nanos>(next_field()).value_or(0), next_field(), next_field()};
    if (mark.by_user()) marks.push_back(std::move(mark));
  }
  return marks;
}

bool is_running(const std::string& recording) { return static_cast<bool>(open_if_held(recording)); }

std::string recorder_of(const std::string& recording) {
  int pid = 0;
  std::ifstream(live_path(resolved(recording))) >> pid;
  return pid > 0 ? fmt::format("process {}", pid) : "another process";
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
  const Descriptor file = open_if_held(recording);
  if (!file) return false;
  const std::string message = fmt::format("{1}{0}{2}{0}{3}{0}", '\0', mark.time, mark.kind, mark.text);
  if (write(file.number(), message.data(), message.size()) != std::ssize(message)) {
    throw Error(Error::Kind::kOutput, fmt::format("cannot send the mark to {}", recording),
                "Run this as the user who records, and check that the disk has room.");
  }
  return true;
}

}  // namespace frameowl::recording
