#pragma once

#include "sim/android/adbd/channel.h"

namespace frameowl::sim::android {

struct Service {
  // How it shows among the phone's processes.
  std::vector<std::string> words;
  std::function<void(Phone&, Job&, const std::shared_ptr<Channel>&)> run;
};

// Takes such as "sync:" or "shell,v2,raw:ls". Empty for a service that the phone lacks.
std::optional<Service> find_service(const std::string& name);

void serve_sync(Phone& phone, Job& job, const std::shared_ptr<Channel>& channel);

}  // namespace frameowl::sim::android
