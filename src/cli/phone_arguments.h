#pragma once

#include <string>
#include <vector>

#include "base/output_file.h"
#include "cli/command.h"
#include "views/phones/phone_views.h"
#include "workflows/phones/phones.h"

namespace frameowl::cli {

// What every command that talks to a phone takes.
struct PhoneArguments {
  phones::Reach reach;
  double timeout_seconds = to_seconds(phones::Reach().timeout);
  std::string json;

  // `own` follows them in the help.
  std::vector<Argument> list(const std::vector<Argument>& own = {}) {
    std::vector<Argument> all{
        {"--device", &reach.device, "ID", "The phone, if several are attached"},
        {"--json", &json, "FILE", "Write the result as JSON; - is standard output"},
        {"--timeout", &timeout_seconds, "SECONDS", "How long the phone may take over one step; 8 by default"},
        {"--wifi", &reach.wifi_address, "IP", "Reach an iPhone at its own address, without usbmuxd"},
        {"--pair-record", &reach.pair_record_file, "FILE", "An iPhone's pair record, in place of usbmuxd's"},
        {"--tunnel", &reach.tunnel_address, "[IP]:PORT", "Use another program's tunnel to an iPhone"}};
    all.insert(all.end(), own.begin(), own.end());
    return all;
  }

  phones::Platforms platforms() {
    if (!(timeout_seconds > 0 && timeout_seconds <= 3600)) {
      throw Error(Error::Kind::kUsage, "--timeout must be more than 0 and at most 3600",
                  "Give it in seconds.");
    }
    reach.timeout = static_cast<Nanos>(timeout_seconds * kSecond);
    return phones::all_platforms(reach);
  }

  template <class Result>
  void report(const Result& result, bool output_is_taken = false) const {
    if (json != "-" && !output_is_taken) write_output("-", to_text(result));
    if (!json.empty()) write_output(json, to_json(result));
  }
};

}  // namespace frameowl::cli
