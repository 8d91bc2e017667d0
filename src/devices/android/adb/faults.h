#pragma once

#include "devices/wire/fault.h"
#include "os/host.h"

// What can keep an Android phone from being profiled, besides the faults of any link.
namespace frameowl::devices::android {

inline Message how_to_get_adb() {
  if (kHost == Host::kWindows) {
    return say(
        "For Android phones, install adb (`winget install Google.PlatformTools`), or unpack the SDK's "
        "platform-tools folder beside frameowl.exe.");
  }
  if (kHost == Host::kMacOs) {
    return say(
        "For Android phones, install adb (`brew install --cask android-platform-tools`, or Android Studio).");
  }
  return say(
      "For Android phones, install adb (`apt install adb`, or the SDK's platform tools) and put it on PATH.");
}

inline Message how_to_attach() {
  if (kHost == Host::kWindows) {
    return say(
        "Turn on USB debugging in Developer options, use a cable that carries data, and install the "
        "USB driver of the phone's maker. For Wi-Fi, run `adb connect IP:PORT`.");
  }
  return say(
      "Turn on USB debugging in Developer options and use a cable that carries data. For Wi-Fi, run "
      "`adb connect IP:PORT`.");
}

inline const Fault kNoAdb{"no-adb", how_to_get_adb()};
inline const Fault kNoServer{"no-adb-server",
                             say("Run `adb start-server` to see why. Check ANDROID_ADB_SERVER_PORT and "
                                 "ADB_SERVER_SOCKET, if you set them.")};
inline const Fault kNoPhone{"no-phone", how_to_attach()};
inline const Fault kUnauthorized{
    "unauthorized", say("Unlock the phone and tap Allow on \"Allow USB debugging?\". If it does not "
                        "ask, revoke the authorisations in Developer options and plug it in again.")};
inline const Fault kOffline{"offline", say("Plug the phone in again, or run `adb reconnect offline`.")};
inline const Fault kNoPermissions{
    "no-permissions", say("Install the udev rules (`apt install android-sdk-platform-tools-common`), "
                          "join the group plugdev, and plug the phone in again.")};
inline const Fault kNotBooted{"not-booted", say("Start Android on the phone, and wait for its home screen.")};
inline const Fault kTooOld{"too-old", say("Use a phone with Android 8 or later.")};
inline const Fault kRefused{"refused", say("Run `frameowl doctor` to see what this phone allows.")};

}  // namespace frameowl::devices::android
