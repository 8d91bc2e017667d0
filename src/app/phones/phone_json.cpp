
#include "app/phones/phone_views.h"
#include "json/schema.h"
#include "json/values.h"

namespace frameowl::phones {
namespace {

Json problem_json(const std::optional<Problem>& problem) {
  if (!problem) return {};
  return {{"id", problem->id}, {"cause", problem->cause}, {"fix", problem->fix}};
}

Json phone_json(const PhoneSummary& phone) {
  return {{"id", text_or_null(phone.id)},
          {"platform", phone.platform},
          {"name", text_or_null(phone.name)},
          {"os", text_or_null(phone.os)},
          {"state", phone.state()},
          {"model", text_or_null(phone.model)},
          {"connection", phone.connection},
          {"simulated", phone.os.empty() ? Json() : Json(phone.simulated)},
          {"problem", problem_json(phone.problem)}};
}

Json app_json(const AppSummary& app) {
  return {{"id", app.id},
          {"name", text_or_null(app.name)},
          {"version", text_or_null(app.version)},
          {"system", app.system},
          {"pid", app.pid},
          {"foreground", app.foreground}};
}

Json check_json(const Check& check) {
  constexpr const char* kStatuses[] = {"ok", "missing", "broken"};
  return {{"name", check.name.english()},
          {"title", check.name},
          {"status", kStatuses[static_cast<int>(check.status)]},
          {"detail", check.detail},
          {"problem", problem_json(check.problem)}};
}

}  // namespace

std::string to_json(const PhoneList& list) {
  const Json json{{"devices", Json::array_of(list.phones, phone_json)},
                  {"notes", Json::array_of(list.notes, problem_json)}};
  return json_document(json);
}

std::string to_json(const AppList& list) {
  const Json json{{"device", phone_json(list.phone)}, {"apps", Json::array_of(list.apps, app_json)}};
  return json_document(json);
}

std::string to_json(const Diagnosis& diagnosis) {
  const Json json{
      {"ok", diagnosis.ok()},
      {"device", diagnosis.phone ? phone_json(*diagnosis.phone) : Json()},
      {"checks", Json::array_of(diagnosis.checks, check_json)},
      {"measurement", diagnosis.measurement_json.empty() ? Json() : Json::raw(diagnosis.measurement_json)}};
  return json_document(json);
}

}  // namespace frameowl::phones
