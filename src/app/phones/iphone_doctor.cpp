#include <algorithm>

#include "app/phones/iphone_service_checks.h"
#include "app/phones/iphones.h"
#include "devices/ios/link/faults.h"
#include "devices/ios/services/developer_setup.h"

namespace frameowl::phones {
namespace {

namespace ios = devices::ios;

Message check_trust(ios::Phone& phone, const DoctorOptions& options) {
  std::optional<LinkError> reset;
  try {
    phone.start_session();
    return say("paired");
  } catch (const LinkError& error) {
    if (error.is(ios::kTrustReset) || error.is(ios::kWrongPhone)) reset = error;
    if (!reset && !error.is(ios::kNotPaired)) throw;
  }
  try {
    phone.pair([&] { options.prompt(say("Unlock the phone and tap Trust.")); });
  } catch (const LinkError& error) {
    const bool is_unknown = reset && reset->is(ios::kWrongPhone) && error.is(ios::kNeedsCable);
    if (is_unknown || (reset && error.is(ios::kNotPaired))) throw LinkError(*reset);
    throw;
  }
  phone.start_session();
  return say("paired just now");
}

// A locked phone starts no service.
Message check_unlocked(ios::Phone& phone) {
  phone.open_service(std::string(ios::kBattery.channel));
  return say("not in the way");
}

Message check_developer_mode(ios::Phone& phone, const DoctorOptions& options) {
  if (phone.version() < ios::kFirstWithDeveloperMode) return say("not needed before iOS 16");
  if (options.reveal_developer_mode) ios::reveal_developer_mode(phone);
  phone.require_developer_mode();
  return say("on");
}

Message check_disk_image(ios::Phone& phone, const DoctorOptions& options) {
  if (ios::is_disk_image_mounted(phone)) return say("mounted");
  if (options.disk_image.empty()) ios::throw_no_disk_image(phone.version());
  ios::mount_disk_image(phone, options.disk_image);
  return say("mounted just now");
}

Message check_tunnel(ios::Phone& phone) {
  if (phone.version() < ios::kFirstWithTunnel) return say("not needed before iOS 17");
  return phone.tunnel().is_own() ? say("open, in user space") : say("open, through another program");
}

// After one service has failed. One that never answers takes the connection with it.
bool recover(ios::Phone& phone, std::optional<ios::Instruments>& instruments, const LinkError& error) {
  if (error.is(ios::kRefused) || error.is(ios::kTraceBusy) || error.is(ios::kTraceRefused)) return true;
  if (!error.is(kTimeout)) return false;
  try {
    instruments.emplace(phone.open_instruments(), phone.options());
    return true;
  } catch (const LinkError&) {
    return false;
  }
}

void check_phone(ios::Phone& phone, const DoctorOptions& options, Checklist& list) {
  list.run(say("trust"), [&] { return check_trust(phone, options); });
  list.run(say("lock screen"), [&] { return check_unlocked(phone); });
  list.run(say("Developer Mode"), [&] { return check_developer_mode(phone, options); });
  list.run(say("disk image"), [&] { return check_disk_image(phone, options); });
  list.run(say("tunnel"), [&] { return check_tunnel(phone); });
  std::optional<ios::Instruments> instruments;
  list.run("Instruments", [&] {
    instruments.emplace(phone.open_instruments(), phone.options());
    return say("connected");
  });
  if (!instruments) return;
  list.begin_optional([&](const LinkError& error) { return recover(phone, instruments, error); });
  check_iphone_services(phone, instruments, list);
  list.run(say("closing"), [&] {
    instruments->close();
    return say("the phone confirmed that every service has stopped");
  });
}

}  // namespace

Diagnosis Iphones::diagnose(const std::string& id, const DoctorOptions& options) const {
  ios::LinkOptions link = link_;
  if (options.capture) link.transcript = std::make_shared<ios::Transcript>();
  Checklist list(ios::kServiceMissing, options);
  std::vector<ios::Attachment> found;
  std::optional<ios::Attachment> attachment;
  std::optional<ios::Phone> phone;
  list.run("usbmuxd", [&] {
    found = attachments(link);
    return link.wifi_address.empty() ? say("running") : say("not used for a Wi-Fi address");
  });
  list.run(say("cable"), [&] {
    attachment = choose_iphone(found, id);
    phone.emplace(*attachment, link);
    return attachment->route == ios::Attachment::Route::kUsb ? say("the phone answers")
                                                             : say("none; the phone answers over Wi-Fi");
  });
  if (phone) check_phone(*phone, options, list);

  const auto broken = std::ranges::find(list.checks(), Check::Status::kBroken, &Check::status);
  const bool is_broken = broken != list.checks().end();
  if (link.transcript && is_broken) {
    link.transcript->add(
        "doctor", ios::Direction::kSent,
        RawValue::dictionary({{"Request", broken->name.english()}, {"Error", broken->problem->id}}));
  }
  Diagnosis diagnosis{.checks = list.checks(), .capture = link.transcript ? link.transcript->lines() : ""};
  if (attachment) diagnosis.phone = summarize(*attachment, phone ? phone->facts() : ios::PhoneFacts());
  if (attachment && is_broken) diagnosis.phone->problem = broken->problem;
  return diagnosis;
}

}  // namespace frameowl::phones
