#pragma once

#include <string>
#include <vector>

#include "app/phones/phone_views.h"
#include "app/phones/phones.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "cli/values.h"
#include "os/output_file.h"

namespace frameowl::cli {

// What every command that talks to a phone takes.
struct PhoneArguments {
  phones::LinkSettings reach;
  std::string timeout;
  std::string json;

  // `own` follows them in the help.
  std::vector<Argument> list(const std::vector<Argument>& own = {}) {
    std::vector<Argument> all{
        {"--device", &reach.device, "ID", say("The phone, if several are attached")},
        json_argument(json),
        timeout_argument(timeout),
        {"--wifi", &reach.wifi_address, "IP", say("Reach an iPhone at its own address, without usbmuxd")},
        {"--pair-record", &reach.pair_record_file, "FILE",
         say("An iPhone's pair record, in place of usbmuxd's")},
        {"--tunnel", &reach.tunnel_address, "[IP]:PORT", say("Use another program's tunnel to an iPhone")}};
    all.insert(all.end(), own.begin(), own.end());
    return all;
  }

  phones::Platforms platforms() {
    reach.timeout = step_timeout(timeout).value_or(reach.timeout);
    return phones::all_platforms(reach);
  }

  template <class Result>
  void report(const Result& result, bool output_is_taken = false) const {
    write_reports([&] { return output_is_taken ? "" : to_text(result); },
                  {{json, [&] { return to_json(result); }}});
  }
};

}  // namespace frameowl::cli
