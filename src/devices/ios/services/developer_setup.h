#pragma once

#include <string>

#include "devices/ios/link/phone.h"

// What a phone needs before Instruments will run on it.
namespace frameowl::devices::ios {

// Makes the Developer Mode switch appear in Settings. Only its owner turns it on.
void reveal_developer_mode(Phone& phone);

bool is_disk_image_mounted(Phone& phone);

// Up to iOS 16, PATH.signature must lie beside the image. From iOS 17 it is PATH.trustcache, there or in
// the folder Firmware, and the phone must hold the ticket that Apple issued when it was first mounted.
void mount_disk_image(Phone& phone, const std::string& path);

}  // namespace frameowl::devices::ios
