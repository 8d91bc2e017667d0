#include <fmt/format.h>

#include <cmath>

#include "devices/ios/codec/frames.h"
#include "devices/wire/bytes.h"
#include "sim/ios/handlers.h"

namespace frameowl::sim {
namespace {

using ios::AfcFrame;
using Files = decltype(IphoneMemory::files);

enum Status {
  kOk = 0,
  kBadArgument = 7,
  kNotFound = 8,
  kIsFolder = 9,
  kUnsupported = 15,
  kNoSpace = 18,
  kNotEmpty = 33
};

AfcFrame with_number(AfcFrame::Operation operation, std::uint64_t number) {
  AfcFrame frame{.operation = operation};
  devices::append_le(frame.arguments, number, 8);
  return frame;
}

AfcFrame status(Status code) { return with_number(AfcFrame::kStatus, code); }

AfcFrame strings(const std::vector<std::string>& list) {
  AfcFrame frame{.operation = AfcFrame::kData};
  for (const std::string& text : list) frame.bulk += text + '\0';
  return frame;
}

std::string path_in(std::string_view arguments, std::size_t index = 0) {
  const std::vector<std::string> paths = ios::split_afc_strings(arguments);
  std::string path = index < paths.size() ? paths[index] : "";
  while (path.ends_with('/')) path.pop_back();
  return path.starts_with('/') ? path : '/' + path;
}

std::string parent_of(const std::string& path) {
  return path.substr(0, std::max<std::size_t>(1, path.rfind('/')));
}

// The app's container or the phone's reports, kept in memory.
class FileServer {
 public:
  FileServer(Files IphoneMemory::* tree, double unix_seconds)
      : tree_(tree), changed_(std::llround(unix_seconds) * kSecond) {}

  AfcFrame answer(const AfcFrame& request, const Iphone::Memory& memory) {
    files_ = &(memory.content->*tree_);
    disk_size_ = memory->disk_size;
    const std::string path = path_in(request.arguments);
    switch (request.operation) {
      case AfcFrame::kDeviceInfo:
        return strings(
            {"FSTotalBytes", std::to_string(disk_size_), "FSFreeBytes", std::to_string(free_bytes())});
      case AfcFrame::kList: return is_folder(path) ? strings(names_in(path)) : status(kNotFound);
      case AfcFrame::kFileInfo: return info(path);
      case AfcFrame::kMakeFolder: return make_folder(path);
      case AfcFrame::kRemove: return remove(path);
      case AfcFrame::kRename: return rename(path, path_in(request.arguments, 1));
      case AfcFrame::kOpen: return open(request);
      case AfcFrame::kRead:
      case AfcFrame::kWrite:
      case AfcFrame::kClose: return use_handle(request);
      default: return status(kUnsupported);
    }
  }

 private:
  struct Handle {
    std::string path;
    std::size_t position = 0;
  };

  bool is_folder(const std::string& path) const { return files_->contains(path) && !files_->at(path); }

  std::size_t free_bytes() const {
    std::size_t left = disk_size_;
    for (const auto& [path, content] : *files_) left -= content ? content->size() : 0;
    return left;
  }

  std::vector<std::string> names_in(const std::string& folder) const {
    std::vector<std::string> names{".", ".."};
    for (const auto& [path, content] : *files_) {
      if (path != "/" && parent_of(path) == folder) names.push_back(path.substr(path.rfind('/') + 1));
    }
    return names;
  }

  AfcFrame info(const std::string& path) const {
    if (!files_->contains(path)) return status(kNotFound);
    const std::optional<std::string>& content = files_->at(path);
    return strings({"st_size", std::to_string(content ? content->size() : 64), "st_blocks", "0", "st_nlink",
                    "1", "st_ifmt", content ? "S_IFREG" : "S_IFDIR", "st_mtime", std::to_string(changed_)});
  }

  AfcFrame make_folder(std::string path) {
    for (; !files_->contains(path); path = parent_of(path)) (*files_)[path];
    return status(kOk);
  }

  AfcFrame remove(const std::string& path) {
    if (path == "/" || names_in(path).size() > 2) return status(kNotEmpty);
    return status(files_->erase(path) > 0 ? kOk : kNotFound);
  }

  AfcFrame rename(const std::string& from, const std::string& to) {
    if (!files_->contains(from) || !is_folder(parent_of(to))) return status(kNotFound);
    if (is_folder(to) || (is_folder(from) && files_->contains(to))) return status(kIsFolder);
    if (from == "/" || to.starts_with(from + '/')) return status(kBadArgument);
    Files moved;
    for (auto& [path, content] : *files_) {
      if (path == from || path.starts_with(from + '/')) moved[path.substr(from.size())] = std::move(content);
    }
    for (auto& [rest, content] : moved) {
      files_->erase(from + rest);
      (*files_)[to + rest] = std::move(content);
    }
    return status(kOk);
  }

  // Modes: 1 and 2 need the file, 3 and 4 empty it, 5 and 6 append.
  AfcFrame open(const AfcFrame& request) {
    devices::FieldReader reader(request.arguments, "a file request");
    const std::uint64_t mode = reader.u64();
    const std::string path = path_in(reader.rest());
    if (is_folder(path)) return status(kIsFolder);
    if (!is_folder(parent_of(path)) || (mode <= 2 && !files_->contains(path))) return status(kNotFound);
    std::optional<std::string>& content = (*files_)[path];
    if (!content || mode == 3 || mode == 4) content = "";
    handles_[++last_handle_] = {path, mode >= 5 ? content->size() : 0};
    return with_number(AfcFrame::kOpened, last_handle_);
  }

  AfcFrame use_handle(const AfcFrame& request) {
    devices::FieldReader reader(request.arguments, "a file request");
    const auto found = handles_.find(reader.u64());
    if (found == handles_.end()) return status(kBadArgument);
    if (request.operation == AfcFrame::kClose) {
      handles_.erase(found);
      return status(kOk);
    }
    auto& [path, position] = found->second;
    if (!files_->contains(path) || is_folder(path)) return status(kNotFound);
    std::string& content = *files_->at(path);
    position = std::min(position, content.size());
    if (request.operation == AfcFrame::kRead) {
      AfcFrame reply{.operation = AfcFrame::kData, .bulk = content.substr(position, reader.u64())};
      position += reply.bulk.size();
      return reply;
    }
    if (request.bulk.size() > free_bytes()) return status(kNoSpace);
    content.replace(position, request.bulk.size(), request.bulk);
    position += request.bulk.size();
    return status(kOk);
  }

  Files IphoneMemory::* tree_;
  Nanos changed_;
  Files* files_ = nullptr;
  std::size_t disk_size_ = 0;
  std::map<std::uint64_t, Handle> handles_;
  std::uint64_t last_handle_ = 0;
};

void serve_files(Peer& peer, Files IphoneMemory::* tree) {
  FileServer server(tree, peer.phone().unix_seconds(peer.phone().now()));
  while (true) {
    const AfcFrame request = ios::read_afc_frame(peer.stream(), peer.within());
    AfcFrame reply = server.answer(request, peer.phone().memory());
    reply.number = request.number;
    peer.send(ios::encode_afc_frame(reply), kAfcFraming);
  }
}

}  // namespace

void serve_house_arrest(Peer& peer) {
  const std::string app = peer.receive_plist()["Identifier"].text();
  if (app != kAppId) {
    const char* error =
        app.starts_with("com.apple.") ? "InstallationLookupFailed" : "ApplicationLookupFailed";
    return peer.send_plist(RawValue::dictionary({{"Error", error}}));
  }
  peer.send_plist(RawValue::dictionary({{"Status", "Complete"}}));
  serve_files(peer, &IphoneMemory::files);
}

// A report is written two seconds after the kill. It lists every process, and gives a reason for the victim.
void serve_report_mover(Peer& peer) {
  Iphone& phone = peer.phone();
  for (const Phase& change : phone.app().state_changes({0, phone.now() - 2 * kSecond})) {
    if (change.state != AppState::kOutOfMemory || phone.is("no-reports")) continue;
    const std::string report =
        fmt::format(R"({{"bug_type":"298","os_version":"iPhone OS {}"}}
{{
  "memoryStatus" : {{ "pageSize" : {} }},
  "largestProcess" : "Owl",
  "processes" : [
    {{ "pid" : 61, "name" : "SpringBoard", "rpages" : 5760, "states" : [ "frontmost" ] }},
    {{ "pid" : {}, "name" : "Owl", "rpages" : {}, "states" : [ "frontmost" ], "reason" : "per-process-limit" }}
  ]
}})",
                    phone.os(), kPageSize, change.pid,
                    std::llround(phone.app().memory_bytes(change.start - 1) / kPageSize));
    phone.memory()->reports[fmt::format("/JetsamEvent-2026-01-01-{:06}.ips", change.start / kSecond)] =
        report;
  }
  peer.send(std::string("ping\0", 5), {4, 0, 4});
}

void serve_reports(Peer& peer) { serve_files(peer, &IphoneMemory::reports); }

}  // namespace frameowl::sim
