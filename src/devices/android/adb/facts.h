#pragma once

#include <map>
#include <string>
#include <string_view>

#include "devices/android/adb/phone.h"

namespace frameowl::devices::android {

// Text that the phone did not tell is empty.
struct PhoneFacts {
  // Such as "Google Pixel 8", "shiba" and "14".
  std::string name;
  std::string model;
  std::string os;
  // The API level.
  int sdk = 0;
  // "usb" or "wifi".
  std::string connection;
  // True of frameowl-sim. An emulator is a real Android on a virtual phone.
  bool simulated = false;
  bool emulator = false;
};

// Reads the `[name]: [value]` lines of getprop.
std::map<std::string, std::string> parse_properties(std::string_view text);

// Throws unless the phone is attached, ready, booted and on Android 8 or later.
PhoneFacts read_facts(const Phone& phone);

}  // namespace frameowl::devices::android
