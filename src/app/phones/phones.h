#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/phones/platform.h"
#include "base/units.h"

namespace frameowl::phones {

// Which phone, and how to reach it. Empty texts leave it to the environment.
struct LinkSettings {
  std::string device;
  Nanos timeout = 8 * kSecond;
  std::string wifi_address;
  std::string pair_record_file;
  std::string tunnel_address;
};

using Platforms = std::vector<std::unique_ptr<Platform>>;

Platforms all_platforms(const LinkSettings& reach);

struct AttachedPhone {
  const Platform* platform;
  std::string id;
};

constexpr std::string_view kDeviceFlag = "--device ID";

// The phone with that id, or the only one for an empty id. Throws if there is no such phone. Its advice
// names `option` as the way to give an id.
AttachedPhone choose_phone(const Platforms& platforms, const std::string& device,
                           std::string_view option = kDeviceFlag);

// An empty `device` means every phone here, and the only phone in the other two.
PhoneList list_phones(const Platforms& platforms, const std::string& device);
AppList list_apps(const Platforms& platforms, const std::string& device, bool with_system_apps);
Diagnosis diagnose(const Platforms& platforms, const std::string& device, const DoctorOptions& options);

}  // namespace frameowl::phones
