#include "devices/ios/link/plist_service.h"

#include "devices/ios/codec/frames.h"
#include "devices/ios/link/faults.h"

namespace frameowl::devices::ios {
namespace {

struct KnownError {
  std::string_view name;
  Fault fault;
  Message cause;
};

const Message kIsLocked = say("the phone is locked");
const Message kIsManaged = say("the phone's management profile forbids pairing with this computer");
const KnownError kKnownErrors[] = {
    {"PairingDialogResponsePending", kNotPaired,
     say("nobody has answered the phone's \"Trust This Computer?\"")},
    {"UserDeniedPairing", kTrustDenied, say("somebody tapped Don't Trust on the phone")},
    {"InvalidHostID", kTrustReset,
     say("the phone no longer trusts this computer: it was erased, or its trust was reset")},
    {"PairingProhibitedOverThisConnection", kNeedsCable, say("a phone cannot be paired over Wi-Fi")},
    {"MCProtected", kManaged, kIsManaged},
    {"MCChallengeRequired", kManaged, kIsManaged},
    {"PasswordProtected", kLocked, kIsLocked},
    {"EscrowLocked", kLocked, kIsLocked},
    {"DeviceLocked", kLocked, kIsLocked},
    {"ApplicationLookupFailed", kNoApp, say("the app is not installed")},
    {"InstallationLookupFailed", kFilesClosed, say("the app does not share its files")},
};

}  // namespace

void PlistService::send(const RawValue& message) {
  options_.note(stream_.peer().english(), Direction::kSent, message);
  stream_.write(encode_plist_frame(message), options_.wait_limit.deadline());
}

RawValue PlistService::receive() {
  RawValue message = read_plist_frame(stream_, options_.wait_limit.deadline());
  options_.note(stream_.peer().english(), Direction::kReceived, message);
  return message;
}

RawValue PlistService::ask(const RawValue& request) {
  send(request);
  return receive();
}

void require_no_error(const RawValue& reply, const Message& action) {
  if (reply["Error"].is_null()) return;
  const std::string& name = reply["Error"].text();
  for (const KnownError& known : kKnownErrors) {
    if (known.name == name) throw LinkError(known.fault, known.cause);
  }
  throw LinkError(name == "InvalidService" ? kServiceMissing : kRefused,
                  say("the phone refused to {} ({})", action, name));
}

}  // namespace frameowl::devices::ios
