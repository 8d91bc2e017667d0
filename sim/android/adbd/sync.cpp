
#include "base/wall_clock.h"
#include "devices/wire/bytes.h"
#include "sim/android/adbd/services.h"

namespace frameowl::sim::android {
namespace {

constexpr std::size_t kMaxPiece = 64 << 10;
constexpr std::size_t kMaxPath = 1024;
constexpr std::uint32_t kFileMode = 0100660;
constexpr std::uint32_t kFolderMode = 0040771;

std::string message(std::string_view id, std::initializer_list<std::uint64_t> numbers) {
  std::string bytes(id);
  for (const std::uint64_t number : numbers) devices::append_le(bytes, number, 4);
  return bytes;
}

class Sync {
 public:
  Sync(Phone& phone, Job& job, Channel& channel) : call_{{}, phone, job}, channel_(channel) {}

  // False once the client is done, or was refused.
  bool serve_request() {
    const std::string id = read(4);
    const std::string name = read_sized(kMaxPath);
    if (id == "STAT") return reply(status("STAT", call_.path(name)));
    if (id == "LIST") return list(call_.path(name));
    if (id == "RECV") return send_file(call_.path(name));
    if (id == "SEND") return receive_file(call_.path(name.substr(0, name.rfind(','))));
    return id != "QUIT" && refuse("unknown command");
  }

 private:
  FileSystem& files() const { return call_.phone.files(); }

  std::string read(std::size_t count) {
    while (unread_.size() < count) {
      const std::string more = channel_.read(call_.job);
      if (more.empty()) throw LinkError(devices::kDisconnected, "the client left");
      unread_ += more;
    }
    std::string bytes = unread_.substr(0, count);
    unread_.erase(0, count);
    return bytes;
  }

  std::string read_sized(std::size_t limit) {
    const std::size_t length = devices::load_le(read(4));
    devices::check_length(length, limit, "a sync message");
    return read(length);
  }

  bool reply(std::string_view bytes) {
    channel_.write(bytes);
    return true;
  }
  bool refuse(const std::string& why) { return !reply(message("FAIL", {why.size()}) + why); }

  std::string status(std::string_view id, const std::string& path) const {
    const auto now = static_cast<std::uint64_t>(unix_now() / kSecond);
    const FileSystem::Kind kind = files().kind(path);
    if (kind == FileSystem::Kind::kMissing) return message(id, {0, 0, 0});
    if (kind == FileSystem::Kind::kFolder) return message(id, {kFolderMode, 4096, now});
    return message(id, {kFileMode, files().size(path), now});
  }

  bool list(const std::string& folder) {
    std::string entries;
    if (files().kind(folder) == FileSystem::Kind::kFolder) {
      for (const std::string& name : files().list(folder)) {
        entries += status("DENT", call_.path(folder + "/" += name)) + message("", {name.size()}) += name;
      }
    }
    return reply(entries + message("DONE", {0, 0, 0, 0}));
  }

  bool send_file(const std::string& path) {
    try {
      const std::string bytes = files().read(path);
      for (std::size_t at = 0; at < bytes.size(); at += kMaxPiece) {
        const std::string piece = bytes.substr(at, kMaxPiece);
        reply(message("DATA", {piece.size()}) + piece);
      }
      return reply(message("DONE", {0}));
    } catch (const FileError& error) {
      return refuse(std::string("open failed: ") + error.what());
    }
  }

  bool receive_file(const std::string& path) {
    std::string bytes;
    while (read(4) == "DATA") bytes += read_sized(kMaxPiece);
    read(4);  // DONE's time.
    try {
      files().make_folder(call_.path(path + "/.."));
      files().write(path, std::move(bytes));
      return reply(message("OKAY", {0}));
    } catch (const FileError& error) {
      return refuse(std::string("couldn't create file: ") + error.what());
    }
  }

  Call call_;
  Channel& channel_;
  std::string unread_;
};

}  // namespace

void serve_sync(Phone& phone, Job& job, const std::shared_ptr<Channel>& channel) {
  for (Sync sync(phone, job, *channel); sync.serve_request();) {
  }
}

}  // namespace frameowl::sim::android
