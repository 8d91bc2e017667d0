#pragma once

#include "devices/wire/fault.h"

// What can be wrong with an iPhone, in the order in which a connection meets it.
namespace frameowl::devices::ios {

constexpr Fault kNoDaemon{
    "no-daemon",
    "On Linux, install usbmuxd (`sudo apt install usbmuxd`) and plug the phone in, which "
    "starts it. If USBMUXD_SOCKET_ADDRESS is set, check it."};
constexpr Fault kNoPhone{
    "no-phone",
    "Plug the phone in with a cable that carries data, and unlock it. `frameowl devices` "
    "lists what is attached."};
constexpr Fault kNotPaired{"untrusted",
                           "Unlock the phone, run `frameowl doctor`, and tap Trust on the phone."};
constexpr Fault kTrustDenied{"trust-denied", "Unplug the phone, plug it in again, and tap Trust."};
constexpr Fault kTrustReset{
    "trust-reset", "Pair again: unlock the phone, run `frameowl doctor`, and tap Trust on the phone."};
constexpr Fault kNeedsCable{"needs-cable", "Plug the phone in once, run `frameowl doctor`, and tap Trust."};
constexpr Fault kManaged{"managed", "Ask the phone's administrator to allow pairing with computers."};
constexpr Fault kLocked{"locked", "Unlock the phone. For long runs, set Auto-Lock to Never."};
constexpr Fault kDeveloperModeOff{
    "developer-mode-off",
    "Turn on Settings > Privacy & Security > Developer Mode, and restart the phone. If the switch is not "
    "there, `frameowl doctor --reveal-developer-mode` makes it appear."};
constexpr Fault kNoDiskImage{
    "no-disk-image",
    "Run `frameowl doctor --mount DeveloperDiskImage.dmg` with the image for this iOS version, from "
    "Xcode.app/Contents/Developer/Platforms/iPhoneOS.platform/DeviceSupport. A restart unmounts it."};
constexpr Fault kNoSignedImage{"no-disk-image",
                               "Apple must sign the image for this phone, which needs the internet. Open the "
                               "phone once in Xcode's Devices "
                               "window, or run `ios image auto` (go-ios) or `pymobiledevice3 mounter "
                               "auto-mount`. After a restart, do the "
                               "same or run `frameowl doctor --mount Image.dmg`."};
constexpr Fault kImageRefused{"image-refused",
                              "Use the image made for this iOS version, with the files that came with it."};
constexpr Fault kNoTunnelDaemon{
    "no-tunnel",
    "Update to iOS 17.4 or later; or keep `sudo pymobiledevice3 remote tunneld` or `sudo ios tunnel start` "
    "running; or give a running tunnel's address with --tunnel."};
constexpr Fault kTunnelRefused{"no-tunnel",
                               "Restart the phone, or give a running tunnel's address with --tunnel."};
constexpr Fault kServiceMissing{
    "service-missing",
    "Metrics from this service will be missing. A newer developer disk image may offer it."};
constexpr Fault kTraceBusy{"trace-busy",
                           "Stop the recording in Instruments or the other profiler, then try again."};
constexpr Fault kRefused{"refused", "Unlock the phone and try again. `frameowl doctor` checks each step."};
constexpr Fault kNoApp{"no-app", "`frameowl apps` lists the installed apps."};
constexpr Fault kFilesClosed{
    "files-closed", "Install a build that is signed for development, or one with UIFileSharingEnabled."};
constexpr Fault kFileRefused{"file-refused", "Check the path, and the free space on the phone."};

}  // namespace frameowl::devices::ios
