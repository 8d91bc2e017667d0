#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/lab/attempt.h"
#include "app/lab/station.h"

namespace frameowl::lab {

// One Display-only `xctrace record`. It saves what it sees under trace/, and judges nothing.
class Tracer {
 public:
  // Returns at xctrace's start notice, or once that is overdue.
  Tracer(Station& station, const Attempt& attempt, double seconds);
  ~Tracer() { interrupt(); }

  bool noticed() const { return noticed_; }
  // Lets the trace end by itself, unless it reaches a cap, and exports it.
  void finish();

 private:
  void interrupt();
  std::int64_t output_bytes() const;
  // Returns the cap that was reached, if any.
  std::string watch(RawValue& samples);
  RawValue export_xml(const std::string& name, const std::vector<std::string>& choice);

  Station& station_;
  const Attempt& attempt_;
  std::string bundle_;
  std::shared_ptr<ChildProcess> xctrace_;
  bool noticed_ = false;
  Nanos began_ = 0;
};

}  // namespace frameowl::lab
