#include <nlohmann/json.hpp>

#include "views/phones/phone_views.h"

namespace frameowl::phones {
namespace {

using Json = nlohmann::ordered_json;

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json problem_json(const std::optional<Problem>& problem) {
  if (!problem) return nullptr;
  return {{"id", problem->id}, {"cause", problem->cause}, {"fix", problem->fix}};
}

Json phone_json(const PhoneSummary& phone) {
  return {{"id", or_null(phone.id)},
          {"platform", phone.platform},
          {"name", or_null(phone.name)},
          {"os", or_null(phone.os)},
          {"state", phone.state()},
          {"model", or_null(phone.model)},
          {"connection", phone.connection},
          {"simulated", phone.os.empty() ? Json() : Json(phone.simulated)},
          {"problem", problem_json(phone.problem)}};
}

std::string dump(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

}  // namespace

std::string to_json(const PhoneList& list) {
  Json json{{"devices", Json::array()}, {"notes", Json::array()}};
  for (const PhoneSummary& phone : list.phones) json["devices"].push_back(phone_json(phone));
  for (const Problem& note : list.notes) json["notes"].push_back(problem_json(note));
  return dump(json);
}

std::string to_json(const AppList& list) {
  Json apps = Json::array();
  for (const AppSummary& app : list.apps) {
    apps.push_back({{"id", app.id},
                    {"name", or_null(app.name)},
                    {"version", or_null(app.version)},
                    {"system", app.system},
                    {"pid", app.pid ? Json(*app.pid) : Json()},
                    {"foreground", app.foreground}});
  }
  return dump({{"device", phone_json(list.phone)}, {"apps", apps}});
}

std::string to_json(const Diagnosis& diagnosis) {
  constexpr const char* kStatuses[] = {"ok", "missing", "broken"};
  Json checks = Json::array();
  for (const Check& check : diagnosis.checks) {
    checks.push_back({{"name", check.name},
                      {"status", kStatuses[static_cast<int>(check.status)]},
                      {"detail", check.detail},
                      {"problem", problem_json(check.problem)}});
  }
  return dump({{"ok", diagnosis.ok()},
               {"device", diagnosis.phone ? phone_json(*diagnosis.phone) : Json()},
               {"checks", checks}});
}

}  // namespace frameowl::phones
