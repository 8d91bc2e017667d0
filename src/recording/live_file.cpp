#include "recording/live_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "os/draft_path.h"
#include "os/output_file.h"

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

void remove_if_there(const fs::path& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

// Empty if it cannot be read.
std::string content_of(const File& file) {
  std::string content(file ? file.size().value_or(0) : 0, '\0');
  content.resize(file.read_at(0, content).value_or(0));
  return content;
}

}  // namespace

LiveFile::LiveFile(const std::string& recording) : recording_(resolved(recording)) {
  // What is there was meant for a recorder that died.
  remove_if_there(live_path(recording_));
}

LiveFile::~LiveFile() {
  if (!announcement_.empty()) remove_if_there(announcement_);
  remove_if_there(live_path(recording_));
}

void LiveFile::announce(const fs::path& folder) {
  announcement_ = folder / fmt::format("{:016x}", fs::hash_value(recording_));
  fs::create_directories(folder);
  fs::remove(announcement_);
  write_output(announcement_.string(), recording_.string());
}

// A mark is three fields, each ended by a zero byte: time, kind and text.
std::vector<Mark> LiveFile::take_marks() {
  const std::string path = live_path(recording_);
  const File file(path, File::Mode::kAppend);
  if (!file || !file.try_lock(File::Lock::kExclusive)) return {};
  std::string unread = content_of(file);
  if (unread.empty()) return {};
  remove_if_there(path);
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
    // A name with a dot is the draft of one.
    if (entry.path().has_extension()) continue;
    const std::string recording = content_of(File(entry.path().string(), File::Mode::kReadUnlessLink));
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
    const File file(live_path(resolved(recording)), File::Mode::kAppendOrCreate);
    if (file) file.lock(File::Lock::kExclusive);
    if (file && !file.is_removed() && file.append(message) == message.size()) return true;
  }
  throw Error(Error::Kind::kOutput, say("cannot send the mark to {}", recording),
              say("Run this as the user who records, and check that the disk has room."));
}

}  // namespace frameowl::recording
