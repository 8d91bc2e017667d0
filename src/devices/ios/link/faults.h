#pragma once

#include "devices/wire/fault.h"
#include "os/host.h"

// What can be wrong with an iPhone, in the order in which a connection meets it.
namespace frameowl::devices::ios {

inline Message how_to_get_usbmuxd() {
  if (kHost == Host::kWindows) {
    return say(
        "For iPhones, install Apple Devices from the Microsoft Store, or iTunes, and open it once: that "
        "starts Apple's device service. If USBMUXD_SOCKET_ADDRESS is set, check it.");
  }
  if (kHost == Host::kMacOs) {
    return say(
        "It is part of macOS: restart the Mac if Finder does not show the phone either. If "
        "USBMUXD_SOCKET_ADDRESS is set, check it.");
  }
  return say(
      "On Linux, install usbmuxd (`sudo apt install usbmuxd`) and plug the phone in, which starts it. If "
      "USBMUXD_SOCKET_ADDRESS is set, check it.");
}

inline const Fault kNoDaemon{"no-daemon", how_to_get_usbmuxd()};
inline const Fault kNoPhone{
    "no-phone", say("Plug the phone in with a cable that carries data, and unlock it. `frameowl devices` "
                    "lists what is attached.")};
inline const Fault kNotPaired{"untrusted",
                              say("Unlock the phone, run `frameowl doctor`, and tap Trust on the phone.")};
inline const Fault kTrustDenied{"trust-denied", say("Unplug the phone, plug it in again, and tap Trust.")};
inline const Fault kTrustReset{
    "trust-reset", say("Pair again: unlock the phone, run `frameowl doctor`, and tap Trust on the phone.")};
inline const Fault kWrongPhone{
    "wrong-phone",
    say("Check the phone's address and the pair record. If both are right, plug the phone in and "
        "run `frameowl doctor` to pair again.")};
inline const Fault kNeedsCable{"needs-cable",
                               say("Plug the phone in once, run `frameowl doctor`, and tap Trust.")};
inline const Fault kManaged{"managed", say("Ask the phone's administrator to allow pairing with computers.")};
inline const Fault kLocked{"locked", say("Unlock the phone. For long runs, set Auto-Lock to Never.")};
inline const Fault kDeveloperModeOff{
    "developer-mode-off",
    say("Turn on Settings > Privacy & Security > Developer Mode, and restart the phone. If the switch is not "
        "there, `frameowl doctor --reveal-developer-mode` makes it appear.")};
inline const Fault kNoDiskImage{
    "no-disk-image",
    say("Run `frameowl doctor --mount DeveloperDiskImage.dmg` with the image for this iOS version, from "
        "Xcode.app/Contents/Developer/Platforms/iPhoneOS.platform/DeviceSupport. A restart unmounts it.")};
inline const Fault kNoSignedImage{
    "no-disk-image", say("Apple must sign the image for this phone, which needs the internet. Open the "
                         "phone once in Xcode's Devices "
                         "window, or run `ios image auto` (go-ios) or `pymobiledevice3 mounter "
                         "auto-mount`. After a restart, do the "
                         "same or run `frameowl doctor --mount Image.dmg`.")};
inline const Fault kImageRefused{
    "image-refused", say("Use the image made for this iOS version, with the files that came with it.")};
inline const Fault kNoTunnelDaemon{"no-tunnel",
                                   say("Update to iOS 17.4 or later; or keep `sudo pymobiledevice3 remote "
                                       "tunneld` or `sudo ios tunnel start` "
                                       "running; or give a running tunnel's address with --tunnel.")};
inline const Fault kTunnelRefused{
    "no-tunnel", say("Restart the phone, or give a running tunnel's address with --tunnel.")};
inline const Fault kServiceMissing{
    "service-missing",
    say("Metrics from this service will be missing. A newer developer disk image may offer it.")};
inline const Fault kTraceBusy{
    "trace-busy", say("Stop the recording in Instruments or the other profiler, then try again.")};
inline const Fault kTraceRefused{
    "trace-refused", say("Restart the phone. If this repeats, report it with the file from `frameowl doctor "
                         "--capture FILE`.")};
inline const Fault kRefused{"refused",
                            say("Unlock the phone and try again. `frameowl doctor` checks each step.")};
inline const Fault kNoApp{"no-app", say("`frameowl apps` lists the installed apps.")};
inline const Fault kFilesClosed{
    "files-closed", say("Install a build that is signed for development, or one with UIFileSharingEnabled.")};
inline const Fault kFileRefused{"file-refused", say("Check the path, and the free space on the phone.")};

}  // namespace frameowl::devices::ios
