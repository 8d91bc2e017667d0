#include "app/phones/phones.h"

#include <tuple>

#include "app/phones/android_phones.h"
#include "app/phones/iphones.h"
#include "base/parallel.h"
#include "base/text.h"

namespace frameowl::phones {
namespace {

struct Search {
  std::vector<AttachedPhone> phones;
  std::vector<Problem> notes;
};

Search search(const Platforms& platforms, const std::string& device) {
  Search result;
  for (const auto& platform : platforms) {
    try {
      for (const std::string& id : platform->attached()) {
        if (device.empty() || lower_case(id) == lower_case(device))
          result.phones.push_back({platform.get(), id});
      }
    } catch (const LinkError& error) {
      result.notes.push_back(to_problem(error));
    }
    if (!device.empty() && !result.phones.empty()) break;
  }
  return result;
}

// As with adb, ANDROID_SERIAL chooses a phone, and no other Android phone stands in for it.
Search search_for_one(const Platforms& platforms, const std::string& device, std::string_view option) {
  Search found = search(platforms, device);
  const std::string serial = devices::android::AdbOptions::from_environment().preferred_serial;
  if (!device.empty() || serial.empty()) return found;
  const bool attached = std::ranges::count(found.phones, serial, &AttachedPhone::id) > 0;
  std::erase_if(found.phones, [&](const AttachedPhone& phone) {
    return phone.id != serial && (attached || phone.platform->name() == "android");
  });
  if (!attached) {
    found.notes.push_back({"no-phone", say("ANDROID_SERIAL names {}, which is not attached", serial),
                           say("Unset it, or choose a phone with {}.", option)});
  }
  return found;
}

// Which kind of phone the user has is not known, so a platform's trouble is only added.
[[noreturn]] void throw_no_phone(const std::vector<Problem>& notes, const std::string& device) {
  Message cause = device.empty() ? say("no phone is attached") : say("the phone {} is not attached", device);
  Message fix = say("Plug it in and unlock it. `frameowl devices` lists what is attached.");
  for (const Problem& note : notes) {
    cause = say("{}; {}", cause, note.cause);
    fix += "\n" + note.fix;
  }
  throw Error(Error::Kind::kDevice, cause, fix);
}

const AttachedPhone& the_only(const std::vector<AttachedPhone>& phones, std::string_view option) {
  if (phones.size() == 1) return phones[0];
  std::vector<Message> names;
  names.reserve(phones.size());
  for (const AttachedPhone& phone : phones)
    names.emplace_back(phone.id + " (" + phone.platform->name() + ")");
  throw Error(Error::Kind::kUsage, say("several phones are attached: {}", say_list(names)),
              say("Choose one with {}. `frameowl devices` gives their names.", option));
}

}  // namespace

Platforms all_platforms(const LinkSettings& reach) {
  devices::ios::LinkOptions link = devices::ios::LinkOptions::from_environment();
  link.wait_limit.timeout = reach.timeout;
  link.wifi_address = reach.wifi_address;
  link.pair_record_file = reach.pair_record_file;
  link.tunnel_address = reach.tunnel_address;
  Platforms platforms;
  platforms.push_back(std::make_unique<Iphones>(link, reach.device));
  if (!reach.wifi_address.empty()) return platforms;
  devices::android::AdbOptions adb = devices::android::AdbOptions::from_environment();
  adb.wait_limit.timeout = reach.timeout;
  platforms.push_back(std::make_unique<AndroidPhones>(adb));
  return platforms;
}

PhoneList list_phones(const Platforms& platforms, const std::string& device) {
  const Search found = search(platforms, device);
  PhoneList list{std::vector<PhoneSummary>(found.phones.size()), found.notes};
  if (found.phones.empty() && !device.empty()) {
    list.notes.push_back({"no-phone", say("the phone {} is not attached", device),
                          say("Leave out --device to list those that are.")});
  }
  // Side by side, so that phones which hang cost one deadline between them.
  parallel_for(found.phones.size(), found.phones.size(), [&](std::size_t i) {
    list.phones[i] = found.phones[i].platform->describe(found.phones[i].id);
  });
  return list;
}

AttachedPhone choose_phone(const Platforms& platforms, const std::string& device, std::string_view option) {
  const Search found = search_for_one(platforms, device, option);
  if (found.phones.empty()) throw_no_phone(found.notes, device);
  return the_only(found.phones, option);
}

AppList list_apps(const Platforms& platforms, const std::string& device, bool with_system_apps) {
  const AttachedPhone phone = choose_phone(platforms, device);
  AppList list = phone.platform->apps(phone.id);
  std::erase_if(list.apps, [&](const AppSummary& app) { return app.system && !with_system_apps; });
  std::sort(list.apps.begin(), list.apps.end(), [](const AppSummary& a, const AppSummary& b) {
    return std::tie(a.system, a.id) < std::tie(b.system, b.id);
  });
  return list;
}

Diagnosis diagnose(const Platforms& platforms, const std::string& device, const DoctorOptions& options) {
  const Search found = search_for_one(platforms, device, kDeviceFlag);
  if (!found.phones.empty()) {
    const AttachedPhone& phone = the_only(found.phones, kDeviceFlag);
    return phone.platform->diagnose(phone.id, options);
  }
  Diagnosis all;
  for (const auto& platform : platforms) {
    const Diagnosis one = platform->diagnose(device, options);
    all.checks.insert(all.checks.end(), one.checks.begin(), one.checks.end());
    all.capture += one.capture;
  }
  return all;
}

}  // namespace frameowl::phones
