#include "analysis/result/cause.h"

#include <algorithm>

#include "base/text.h"
#include "catalog/entry.h"

namespace frameowl {
namespace {

std::vector<CauseInfo> read_infos(std::string_view name) {
  const catalog::Table table(name);
  std::vector<CauseInfo> infos;
  for (const catalog::Entry& entry : table.all()) {
    infos.push_back({entry.id, entry.words("title"), entry.words("fix"), entry.text("colour"),
                     entry.list("needs"), split(entry.text("slices"), "|")});
  }
  return infos;
}

const std::vector<CauseInfo>& cause_infos() {
  static const std::vector<CauseInfo> infos = read_infos("causes");
  return infos;
}

const std::vector<CauseInfo>& phase_infos() {
  static const std::vector<CauseInfo> infos = read_infos("ui-phases");
  return infos;
}

template <class Enum>
std::optional<Enum> place_named(const std::vector<CauseInfo>& infos, std::string_view id) {
  const auto found = std::ranges::find(infos, id, &CauseInfo::id);
  return found == infos.end() ? std::nullopt : std::optional(static_cast<Enum>(found - infos.begin()));
}

template <class Enum>
std::vector<Enum> places_in(const std::vector<CauseInfo>& infos) {
  std::vector<Enum> places(infos.size());
  for (std::size_t place = 0; place < places.size(); ++place) places[place] = static_cast<Enum>(place);
  return places;
}

}  // namespace

const CauseInfo& info_of(Cause cause) { return cause_infos()[static_cast<std::size_t>(cause)]; }
const CauseInfo& info_of(UiPhase phase) { return phase_infos()[static_cast<std::size_t>(phase)]; }
std::optional<Cause> cause_named(std::string_view id) { return place_named<Cause>(cause_infos(), id); }
std::optional<UiPhase> phase_named(std::string_view id) { return place_named<UiPhase>(phase_infos(), id); }
std::vector<Cause> all_causes() { return places_in<Cause>(cause_infos()); }
std::vector<UiPhase> all_ui_phases() { return places_in<UiPhase>(phase_infos()); }

std::vector<Cause> causes_besides(const std::vector<Cause>& left_out) {
  std::vector<Cause> causes = all_causes();
  std::erase_if(causes, [&](Cause cause) {
    return cause == Cause::kUnknown || std::ranges::count(left_out, cause) > 0;
  });
  return causes;
}

std::vector<Cause> causes_unseen(const std::function<bool(std::string_view source)>& has) {
  const auto is_met = [&](std::string_view need) { return std::ranges::any_of(split(need, "|"), has); };
  std::vector<Cause> causes = all_causes();
  std::erase_if(causes, [&](Cause cause) { return std::ranges::all_of(info_of(cause).needs, is_met); });
  return causes;
}

}  // namespace frameowl
