#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "app/lab/results.h"
#include "base/units.h"
#include "model/raw_value.h"
#include "os/file.h"

namespace frameowl::lab {

// What a check throws.
struct Failed : std::runtime_error {
  explicit Failed(Failure given) : std::runtime_error(given.message.english()), failure(std::move(given)) {}
  Failure failure;
};

// The attempt cannot conclude.
[[noreturn]] inline void give_up(std::string reason, Message message) {
  throw Failed({std::move(reason), std::move(message), false});
}
// A value was measured, and is not good enough.
[[noreturn]] inline void reject(std::string reason, Message message) {
  throw Failed({std::move(reason), std::move(message), true});
}

// A time, a count or a pid in the evidence. Two can be added or subtracted.
std::int64_t whole(const RawValue& value);
double real(const RawValue& value);

// An attempt's folder. Files are only ever added.
class Evidence {
 public:
  explicit Evidence(std::filesystem::path folder) : folder_(std::move(folder)) {}

  const std::filesystem::path& folder() const { return folder_; }
  // Makes the folders on the way.
  std::string new_path(const std::string& name) const;
  File create(const std::string& name) const;
  void save_bytes(const std::string& name, std::string_view bytes) const;
  void save(const std::string& name, const RawValue& document) const;
  // Keeps the first reason why the attempt could not go on.
  void note(const Failure& failure) const;

  bool has(const std::string& name) const;
  // These three fail as the attempt did, if it never got to the file.
  std::string path(const std::string& name) const;
  std::string bytes(const std::string& name) const;
  RawValue json(const std::string& name) const;
  void require_nothing_noted() const;

  // Takes the phone's id and name and the user's folders out of what the tools have written.
  void conceal() const;
  // Lists every file's hash in SHA256SUMS, and takes away the right to write to them.
  void seal() const;
  // Without a verdict.
  Outcome check_seal() const;

 private:
  std::filesystem::path folder_;
};

RawValue to_value(const Failure& failure);
Failure failure_from(const RawValue& value);

}  // namespace frameowl::lab
