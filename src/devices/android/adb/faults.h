#pragma once

#include "devices/wire/fault.h"

// What can keep an Android phone from being profiled, besides the faults of any link.
namespace frameowl::devices::android {

constexpr Fault kNoAdb{"no-adb",
                       "For Android phones, install adb (`apt install adb`, or the SDK's platform tools) and "
                       "put it on PATH."};
constexpr Fault kNoServer{"no-adb-server",
                          "Run `adb start-server` to see why. Check ANDROID_ADB_SERVER_PORT and "
                          "ADB_SERVER_SOCKET, if you set them."};
constexpr Fault kNoPhone{"no-phone",
                         "Turn on USB debugging in Developer options and use a cable that carries data. For "
                         "Wi-Fi, run `adb connect IP:PORT`."};
constexpr Fault kUnauthorized{"unauthorized",
                              "Unlock the phone and tap Allow on \"Allow USB debugging?\". If it does not "
                              "ask, revoke the authorisations in Developer options and plug it in again."};
constexpr Fault kOffline{"offline", "Plug the phone in again, or run `adb reconnect offline`."};
constexpr Fault kNoPermissions{"no-permissions",
                               "Install the udev rules (`apt install android-sdk-platform-tools-common`), "
                               "join the group plugdev, and plug the phone in again."};
constexpr Fault kNotBooted{"not-booted", "Start Android on the phone, and wait for its home screen."};
constexpr Fault kTooOld{"too-old", "Use a phone with Android 8 or later."};
constexpr Fault kRefused{"refused", "Run `frameowl doctor` to see what this phone allows."};

}  // namespace frameowl::devices::android
