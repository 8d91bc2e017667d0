#include <array>

#include "query/tables/families.h"

namespace frameowl::query {
namespace {

// In trace_processor's order and spelling, which people's queries match.
constexpr std::pair<std::uint32_t, std::string_view> kJankTypes[] = {
    {jank::kCompositorScheduling, "SurfaceFlinger Scheduling"},
    {jank::kPredictionError, "Prediction Error"},
    {jank::kDisplayHal, "Display HAL"},
    {jank::kCompositorCpuDeadline, "SurfaceFlinger CPU Deadline Missed"},
    {jank::kCompositorGpuDeadline, "SurfaceFlinger GPU Deadline Missed"},
    {jank::kAppDeadline, "App Deadline Missed"},
    {jank::kAppResyncedJitter, "App Resynced Jitter"},
    {jank::kBufferStuffing, "Buffer Stuffing"},
    {jank::kUnknown, "Unknown Jank"},
    {jank::kCompositorStuffing, "SurfaceFlinger Stuffing"},
    {jank::kDropped, "Dropped Frame"},
    {jank::kNonAnimating, "Non Animating"},
    {jank::kDisplayNotOn, "Display not ON"},
    {jank::kModeChange, "ModeChange in progress"},
    {jank::kPowerModeChange, "PowerModeChange in progress"},
};
constexpr std::array<std::string_view, 6> kPresentTypes = {"Unspecified Present", "On-time Present",
                                                           "Late Present",        "Early Present",
                                                           "Dropped Frame",       "Unknown Present"};

const Lane::Entry& entry_in(const Row& row) { return row.input().lanes()[row.part.owner].entries[row.index]; }

const DisplayFrame& timeline_frame(const Row& row) {
  return entry_in(row).surface != nullptr ? *entry_in(row).surface : *entry_in(row).display;
}

Cell jank_type(const Row& row) {
  const std::uint32_t bits = timeline_frame(row).jank;
  if (bits <= jank::kNone) return bits == jank::kNone ? "None" : "Unspecified";
  std::string names;
  for (const auto& [bit, name] : kJankTypes) {
    if ((bits & bit) != 0) names.append(names.empty() ? "" : ", ").append(name);
  }
  return names;
}

Cell jank_tag(const Row& row) {
  const DisplayFrame& frame = timeline_frame(row);
  const bool is_surface = entry_in(row).surface != nullptr;
  if (frame.jank == 0) return "Unspecified";
  if (is_surface && (frame.jank & (jank::kAppMissed | jank::kUnknown)) != 0) return "Self Jank";
  if ((frame.jank & (jank::kCompositorMissed | jank::kPredictionError)) != 0)
    return is_surface ? "Other Jank" : "Self Jank";
  if (is_surface && frame.jank == jank::kBufferStuffing) return "Buffer Stuffing";
  if (frame.jank == jank::kCompositorStuffing) return "SurfaceFlinger Stuffing";
  if (is_surface ? frame.present == PresentType::kDropped : frame.jank == jank::kDropped)
    return "Dropped Frame";
  const bool goes_unseen = frame.jank == jank::kNonAnimating || frame.jank == jank::kDisplayNotOn ||
                           frame.jank == jank::kPowerModeChange;
  return goes_unseen ? "Non-perceivable Jank" : "No Jank";
}

Cell display_token(const Row& row) {
  const Lane::Entry& entry = entry_in(row);
  return entry.surface != nullptr ? entry.surface->display_token : entry.display->token;
}

}  // namespace

void add_frame_timeline_tables(std::vector<Table>& tables) {
  std::vector<Column> columns = slice_columns();
  columns.insert(columns.end(),
                 {
                     {"display_frame_token", kInteger, display_token},
                     {"surface_frame_token", kInteger,
                      [](const Row& row) -> Cell {
                        return entry_in(row).surface != nullptr ? Cell(timeline_frame(row).token) : Cell();
                      }},
                     {"upid", kInteger,
                      [](const Row& row) -> Cell {
                        return row.input().upid(row.input().lanes()[row.part.owner].process);
                      },
                      Key::kOfPart},
                     {"layer_name", kText,
                      [](const Row& row) -> Cell {
                        return entry_in(row).surface != nullptr
                                   ? row.run().strings[entry_in(row).surface->layer]
                                   : Cell();
                      }},
                 });
  tables.push_back(
      {"expected_frame_timeline_slice",
       [](Input& input, PartList& parts) { list_slices(input, parts, Lane::Kind::kExpectedFrames); },
       columns});
  columns.insert(columns.end(),
                 {
                     {"present_type", kText,
                      [](const Row& row) -> Cell {
                        return kPresentTypes.at(static_cast<std::size_t>(timeline_frame(row).present));
                      }},
                     {"on_time_finish", kInteger,
                      [](const Row& row) -> Cell { return timeline_frame(row).finished_on_time; }},
                     {"gpu_composition", kInteger,
                      [](const Row& row) -> Cell { return timeline_frame(row).composed_by_gpu; }},
                     {"jank_type", kText, jank_type},
                     {"jank_tag", kText, jank_tag},
                 });
  tables.push_back(
      {"actual_frame_timeline_slice",
       [](Input& input, PartList& parts) { list_slices(input, parts, Lane::Kind::kActualFrames); }, columns});
}

}  // namespace frameowl::query
