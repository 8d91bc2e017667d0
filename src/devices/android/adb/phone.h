#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "devices/android/adb/process.h"
#include "devices/android/adb/server.h"

namespace frameowl::devices::android {

// The way to one phone. It holds no connection, so it outlives an unplug, and any thread may use it. Failures
// are LinkErrors; a command that fails is not one. Commands go to `sh -c`: build them with quote.h.
class Phone {
 public:
  Phone(AdbOptions options, std::string serial) : options_(std::move(options)), serial_(std::move(serial)) {}

  const std::string& serial() const { return serial_; }
  const AdbOptions& options() const { return options_; }
  // Throws kNoPhone if the server does not list it.
  Attachment attachment() const;

  Process start(std::string_view command) const;
  // Runs a command to its end, within the options' timeout. The output may be binary.
  Output run(std::string_view command, std::string_view input = {}) const;

  // The timeout holds for each piece, not for the whole file. A file that the phone refuses is kRefused.
  void pull(const std::string& path, const std::function<void(std::string_view)>& take_piece) const;

 private:
  AdbOptions options_;
  std::string serial_;
};

}  // namespace frameowl::devices::android
