#pragma once

#include <cstdint>
#include <string>

#include "base/error.h"

namespace frameowl::recording {

inline Error cannot_begin(const std::string& path, const Message& cause) {
  return {Error::Kind::kOutput, say("cannot write {}: {}", path, cause),
          say("Check that the folder exists, that you may write there, and that the disk has room.")};
}

inline Error unreadable(const std::string& path, const Message& cause) {
  return {Error::Kind::kInput, say("cannot read {}: {}", path, cause),
          say("Give the path of a file that `frameowl record` made.")};
}

inline Error foreign(const std::string& path) {
  return {Error::Kind::kInput, say("{} is not a recording", path),
          say("Give a file that `frameowl record` made.")};
}

inline Error damaged(const std::string& path, const Message& detail) {
  return {Error::Kind::kInput, say("the recording {} is damaged or cut short: {}", path, detail),
          say("Copy it again from where it was made, with its -wal file if it has one.")};
}

inline Error unknown_version(const std::string& path, std::int64_t version, std::int64_t newest) {
  return {Error::Kind::kInput,
          say("{} has format version {}, and this Frameowl reads up to version {}", path, version, newest),
          say("Install the Frameowl that made it, or a newer one.")};
}

}  // namespace frameowl::recording
