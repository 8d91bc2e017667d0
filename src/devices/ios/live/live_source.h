#pragma once

#include <functional>
#include <memory>
#include <string>

#include "devices/ios/link/usbmux.h"
#include "devices/live/source.h"
#include "devices/live/trace_source.h"
#include "model/live/ios_events.h"

namespace frameowl::devices::ios {

struct LiveSetup {
  LinkOptions link;
  LiveOptions live;
  ios_events::Needs needs;
};

// How the phone is attached now. `udid` is empty the first time. Throws if it is not there.
using FindPhone = std::function<Attachment(const LinkOptions& link, const std::string& udid)>;

std::unique_ptr<LiveSource> make_live_source(LiveSetup setup, FindPhone find);

// `live` is from make_live_source, and prepared. Null if the phone has refused, of which its subject warns.
std::unique_ptr<TraceSource> trace_source_of(LiveSource& live);

}  // namespace frameowl::devices::ios
