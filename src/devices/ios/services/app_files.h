#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "devices/ios/codec/frames.h"
#include "devices/ios/link/phone.h"

namespace frameowl::devices::ios {

struct FileInfo {
  std::uint64_t size = 0;
  bool is_folder = false;
  double changed_unix_seconds = 0;
};

// One app's files, with paths such as "/Documents/run.json". Needs no disk image.
class AppFiles {
 public:
  // The app must be signed for development.
  AppFiles(Phone& phone, const std::string& bundle_id);
  // The files of another service that speaks their protocol at once.
  AppFiles(PlistService service, WaitLimit wait_limit)
      : service_(std::move(service)), wait_limit_(std::move(wait_limit)) {}

  // Sorted, without "." and "..".
  std::vector<std::string> list(const std::string& folder);
  FileInfo info(const std::string& path);
  // Refuses a file of more than `limit` bytes.
  std::string read(const std::string& path, std::size_t limit = 256 << 20);
  void write(const std::string& path, std::string_view bytes);
  void rename(const std::string& from, const std::string& to);
  void make_folder(const std::string& path);
  std::uint64_t free_bytes();

 private:
  std::string ask(AfcFrame::Operation operation, const std::string& path, std::string arguments,
                  std::string_view bulk = {});
  void with_file(const std::string& path, int mode, const std::function<void(const std::string&)>& use);

  PlistService service_;
  WaitLimit wait_limit_;
  std::uint64_t next_number_ = 0;
};

}  // namespace frameowl::devices::ios
