#include "app/phones/iphones.h"

#include "devices/ios/link/faults.h"
#include "devices/ios/live/live_source.h"
#include "devices/ios/services/apps.h"
#include "devices/ios/services/developer_setup.h"
#include "live/ios/engine.h"

namespace frameowl::phones {

namespace ios = devices::ios;

ios::Attachment choose_iphone(const std::vector<ios::Attachment>& attachments, const std::string& id) {
  for (const ios::Attachment& attachment : attachments) {
    if (id.empty() || attachment.udid == id) return attachment;
  }
  throw LinkError(ios::kNoPhone,
                  id.empty() ? say("no iPhone is attached") : say("the iPhone {} is not attached", id));
}

PhoneSummary summarize(const ios::Attachment& attachment, const ios::PhoneFacts& facts) {
  return {.id = facts.udid.empty() ? attachment.udid : facts.udid,
          .platform = "ios",
          .name = facts.name,
          .os = facts.os,
          .model = facts.model,
          .connection = attachment.route == ios::Attachment::Route::kUsb ? "usb" : "wifi",
          .simulated = facts.simulated};
}

std::vector<ios::Attachment> Iphones::attachments(const ios::LinkOptions& link) const {
  if (link.wifi_address.empty()) return ios::list_phones(link);
  return {{wifi_udid_, ios::Attachment::Route::kDirectWifi}};
}

std::vector<std::string> Iphones::attached() const {
  std::vector<std::string> ids;
  for (const ios::Attachment& attachment : attachments(link_)) ids.push_back(attachment.udid);
  return ids;
}

// Leaves Instruments alone, since a recording may be using it.
PhoneSummary Iphones::describe(const std::string& id) const {
  ios::Attachment attachment{id};
  std::optional<ios::Phone> phone;
  std::optional<Problem> problem;
  try {
    attachment = choose_iphone(attachments(link_), id);
    phone.emplace(attachment, link_);
    phone->require_developer_mode();
    if (!ios::is_disk_image_mounted(*phone)) ios::throw_no_disk_image(phone->version());
    if (phone->version() >= ios::kFirstWithTunnel) phone->external_tunnel();
  } catch (const LinkError& error) {
    problem = to_problem(error);
  }
  PhoneSummary summary = summarize(attachment, phone ? phone->facts() : ios::PhoneFacts());
  summary.problem = problem;
  return summary;
}

AppList Iphones::apps(const std::string& id) const {
  const ios::Attachment attachment = choose_iphone(attachments(link_), id);
  ios::Phone phone(attachment, link_);
  ios::Instruments instruments(phone.open_instruments(), link_);
  const std::vector<ios::Process> processes = ios::DeviceInfo(instruments).processes();
  AppList list{summarize(attachment, phone.facts())};
  for (const ios::App& app : ios::installed_apps(instruments)) {
    if (app.type == "PluginKit") continue;  // An extension, which cannot be launched.
    const ios::Process* process = ios::find_process(app, processes);
    list.apps.push_back({app.bundle_id, app.name, app.version, app.type != "User",
                         process != nullptr ? std::optional(process->pid) : std::nullopt,
                         process != nullptr && process->foreground});
  }
  instruments.close();
  return list;
}

std::unique_ptr<devices::LiveSource> Iphones::live_source(const std::string& id,
                                                          const devices::LiveOptions& options) const {
  const auto find = [phones = *this, id](const ios::LinkOptions& link, const std::string& udid) {
    const std::vector<ios::Attachment> found = phones.attachments(link);
    return link.wifi_address.empty() ? choose_iphone(found, udid.empty() ? id : udid) : found.at(0);
  };
  return ios::make_live_source({link_, options, metrics::ios::needs_of(options.metrics)}, find);
}

std::unique_ptr<devices::TraceSource> Iphones::trace_source(const std::string& /*id*/,
                                                            const devices::LiveOptions& /*options*/,
                                                            devices::LiveSource& live) const {
  return ios::trace_source_of(live);
}

}  // namespace frameowl::phones
