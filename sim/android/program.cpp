#include "sim/android/program.h"

#include <fmt/core.h>

#include <thread>

#include "base/text.h"
#include "sim/android/phone.h"

namespace frameowl::sim::android {

std::string Call::path(const std::string& word) const {
  const std::string whole = word.starts_with('/') ? word : folder + "/" + word;
  std::string absolute;
  for (const std::string_view name : split(whole, "/")) {
    if (name == "..") {
      absolute.resize(absolute.empty() ? 0 : absolute.rfind('/'));
    } else if (name != ".") {
      absolute.append("/").append(name);
    }
  }
  return absolute.empty() ? "/" : absolute;
}

std::string Call::all_input() const {
  std::string all;
  for (std::string piece = in(); !piece.empty(); piece = in()) all += piece;
  return all;
}

bool Call::sleep(Nanos length) const {
  const Nanos end = phone.now() + length;
  flush();
  // The phone's clock may be a test's, so it is looked at again and again.
  while (job.signal == 0 && phone.now() < end) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return job.signal == 0;
}

int Call::fail(std::string_view message, int status) const {
  err(fmt::format("{}: {}\n", words[0], message));
  return status;
}

}  // namespace frameowl::sim::android
