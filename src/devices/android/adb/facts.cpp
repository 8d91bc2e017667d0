#include "devices/android/adb/facts.h"

#include "base/text.h"
#include "devices/android/adb/faults.h"

namespace frameowl::devices::android {
namespace {

constexpr int kAndroid8 = 26;

std::string full_name(const std::string& maker, const std::string& model) {
  const bool named = lower_case(model).starts_with(lower_case(maker));
  return named ? model : maker + " " + model;
}

// Phones before Android 7 refuse the shell that tells a command's status.
Output get_properties(const Phone& phone) {
  try {
    return phone.run("getprop");
  } catch (const LinkError& error) {
    if (!error.is(kDisconnected)) throw;
    const std::string features = ask_server(phone.options(), "host-serial:" + phone.serial() + ":features");
    if (features.find("shell_v2") != std::string::npos) throw;
    throw LinkError(kTooOld, say("the phone has Android 6 or older"));
  }
}

}  // namespace

std::map<std::string, std::string> parse_properties(std::string_view text) {
  std::map<std::string, std::string> properties;
  for (const std::string_view line : lines_of(text)) {
    const std::size_t middle = line.find("]: [");
    if (!line.starts_with('[') || !line.ends_with(']') || middle == std::string_view::npos) continue;
    properties.emplace(line.substr(1, middle - 1), line.substr(middle + 4, line.size() - middle - 5));
  }
  return properties;
}

PhoneFacts read_facts(const Phone& phone) {
  const Attachment attachment = phone.attachment();
  require_ready(attachment);
  const std::map<std::string, std::string> properties = parse_properties(get_properties(phone).out);
  const auto value = [&](const char* name) {
    const auto found = properties.find(name);
    return found != properties.end() ? found->second : std::string();
  };
  PhoneFacts facts;
  facts.name = full_name(value("ro.product.manufacturer"), value("ro.product.model"));
  facts.model = value("ro.product.device");
  facts.os = value("ro.build.version.release");
  facts.sdk = leading_number<int>(value("ro.build.version.sdk")).value_or(0);
  facts.connection = attachment.wifi ? "wifi" : "usb";
  facts.simulated = value("ro.frameowl.simulated") == "1";
  facts.emulator = value("ro.kernel.qemu") == "1" || value("ro.boot.qemu") == "1";
  if (facts.sdk <= 0) bad_data(say("properties without an Android version"));
  if (facts.sdk < kAndroid8) throw LinkError(kTooOld, say("the phone has Android {}", facts.os));
  if (value("sys.boot_completed") != "1") throw LinkError(kNotBooted, say("the phone is still starting"));
  return facts;
}

}  // namespace frameowl::devices::android
