#include "devices/ios/services/developer_setup.h"

#include <openssl/sha.h>

#include <algorithm>
#include <filesystem>

#include "devices/ios/link/faults.h"
#include "os/input_file.h"

namespace frameowl::devices::ios {
namespace {

constexpr const char* kMounter = "com.apple.mobile.mobile_image_mounter";
constexpr std::size_t kMaxImage = 256 << 20;
constexpr std::size_t kMaxCompanion = 1 << 20;
constexpr std::size_t kUploadChunk = 256 << 10;

bool is_personalized(const Phone& phone) { return phone.version() >= kFirstWithTunnel; }

const char* image_type(const Phone& phone) { return is_personalized(phone) ? "Personalized" : "Developer"; }

RawValue read_companion(const std::filesystem::path& image, const std::string& suffix) {
  const std::string name = image.filename().string() + suffix;
  const std::filesystem::path below = image.parent_path() / "Firmware" / name;
  const std::string path = (std::filesystem::exists(below) ? below : image.parent_path() / name).string();
  return RawValue::data(read_whole_file(path, kMaxCompanion));
}

RawValue held_ticket(Phone& phone, const std::string& image) {
  std::string digest(SHA384_DIGEST_LENGTH, '\0');
  SHA384(reinterpret_cast<const unsigned char*>(image.data()), image.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  const RawValue reply =
      phone.open_service(kMounter).ask(RawValue::dictionary({{"Command", "QueryPersonalizationManifest"},
                                                             {"PersonalizedImageType", "DeveloperDiskImage"},
                                                             {"ImageType", "DeveloperDiskImage"},
                                                             {"ImageSignature", RawValue::data(digest)}}));
  if (reply["ImageSignature"].bytes().empty()) {
    throw LinkError(kNoSignedImage, say("the phone holds no ticket from Apple for this image"));
  }
  return reply["ImageSignature"];
}

void require_status(const RawValue& reply, std::string_view status) {
  if (reply["Status"].text() == status) return;
  if (reply["Error"].text() == "DeviceLocked") require_no_error(reply, say("mount the image"));
  const RawValue& reason = reply["DetailedError"].is_null() ? reply["Error"] : reply["DetailedError"];
  throw LinkError(kImageRefused, say("the phone refused the disk image ({})", reason.text()));
}

}  // namespace

void reveal_developer_mode(Phone& phone) {
  require_no_error(phone.open_service("com.apple.amfi.lockdown").ask(RawValue::dictionary({{"action", 0}})),
                   say("show the Developer Mode switch"));
}

bool is_disk_image_mounted(Phone& phone) {
  PlistService mounter = phone.open_service(kMounter);
  const RawValue reply =
      mounter.ask(RawValue::dictionary({{"Command", "LookupImage"}, {"ImageType", image_type(phone)}}));
  require_no_error(reply, say("look for the disk image"));
  const RawValue& signature = reply["ImageSignature"];
  if (!signature.items().empty() || !signature.bytes().empty()) return true;
  // Some systems give no signature for an image that is mounted. Old ones do not know this question.
  const RawValue mounted = mounter.ask(RawValue::dictionary({{"Command", "CopyDevices"}}));
  return std::ranges::any_of(mounted["EntryList"].items(), [&](const RawValue& entry) {
    return entry["DiskImageType"].text() == image_type(phone);
  });
}

void mount_disk_image(Phone& phone, const std::string& path) {
  phone.start_session();
  const std::string image = read_whole_file(path, kMaxImage);
  const RawValue trust_cache = is_personalized(phone) ? read_companion(path, ".trustcache") : RawValue();
  const RawValue signature =
      is_personalized(phone) ? held_ticket(phone, image) : read_companion(path, ".signature");

  PlistService mounter = phone.open_service(kMounter);
  require_status(mounter.ask(RawValue::dictionary({{"Command", "ReceiveBytes"},
                                                   {"ImageType", image_type(phone)},
                                                   {"ImageSize", image.size()},
                                                   {"ImageSignature", signature}})),
                 "ReceiveBytesAck");
  for (std::size_t at = 0; at < image.size(); at += kUploadChunk) {
    mounter.stream().write(std::string_view(image).substr(at, kUploadChunk),
                           phone.options().wait_limit.deadline());
  }
  require_status(mounter.receive(), "Complete");
  require_status(mounter.ask(RawValue::dictionary({{"Command", "MountImage"},
                                                   {"ImageType", image_type(phone)},
                                                   {"ImageSignature", signature},
                                                   {"ImageTrustCache", trust_cache}})),
                 "Complete");
}

}  // namespace frameowl::devices::ios
