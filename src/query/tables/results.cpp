#include "catalog/language.h"
#include "query/tables/families.h"

namespace frameowl::query {
namespace {

// A part's owner is an app, in each of these tables.
const App& app_in(const Row& row) { return row.input().analysis().apps[row.part.owner]; }
const Frame& frame_in(const Row& row) { return app_in(row).frames[row.index]; }
const Incident& incident_in(const Row& row) { return app_in(row).incidents[row.index]; }
const Share& share_in(const Row& row) { return app_in(row).incidents[row.part.list].breakdown[row.index]; }

Cell frame_duration(const Row& row) {
  return frame_in(row).span.empty() ? Cell() : frame_in(row).span.length();
}

Cell incident_of_frame(const Row& row) {
  const std::uint32_t incident = frame_in(row).incident;
  return incident == kNone ? Cell() : row.input().incident_id(row.part.owner, incident);
}

void list_frames(Input& input, PartList& parts) {
  const std::vector<App>& apps = input.analysis().apps;
  for (std::size_t app = 0; app < apps.size(); ++app) parts.add(input, apps[app].frames.size(), app);
}

void list_incidents(Input& input, PartList& parts) {
  const std::vector<App>& apps = input.analysis().apps;
  for (std::size_t app = 0; app < apps.size(); ++app) parts.add(input, apps[app].incidents.size(), app);
}

void list_shares(Input& input, PartList& parts) {
  const std::vector<App>& apps = input.analysis().apps;
  for (std::size_t app = 0; app < apps.size(); ++app) {
    for (std::size_t incident = 0; incident < apps[app].incidents.size(); ++incident)
      parts.add(input, apps[app].incidents[incident].breakdown.size(), app, incident);
  }
}

std::vector<Column> with_app(std::vector<Column> columns) {
  columns.insert(
      columns.begin(),
      {
          {"app", kText, [](const Row& row) -> Cell { return app_in(row).name; }, Key::kOfPart},
          {"app_rank", kInteger, [](const Row& row) -> Cell { return row.part.owner + 1; }, Key::kOfPart},
          {"upid", kInteger,
           [](const Row& row) -> Cell {
             return app_in(row).processes.empty() ? Cell() : row.input().upid(app_in(row).processes.front());
           },
           Key::kOfPart},
      });
  return columns;
}

}  // namespace

void add_result_tables(std::vector<Table>& tables) {
  tables.push_back(
      {"frame", list_frames,
       with_app({
           {"ts", kInteger, [](const Row& row) -> Cell { return frame_in(row).span.start; }},
           {"dur", kInteger, frame_duration},
           {"layer", kText, [](const Row& row) -> Cell { return row.run().strings[frame_in(row).layer]; }},
           {"token", kInteger, [](const Row& row) -> Cell { return frame_in(row).token; }},
           {"source", kText, [](const Row& row) -> Cell { return name_of(frame_in(row).source); }},
           {"deadline", kInteger, [](const Row& row) -> Cell { return frame_in(row).deadline; }},
           {"present", kInteger, [](const Row& row) -> Cell { return frame_in(row).present; }},
           {"frame_time", kInteger, [](const Row& row) -> Cell { return frame_in(row).frame_time; }},
           {"verdict", kText, [](const Row& row) -> Cell { return name_of(frame_in(row).verdict); }},
           {"blame", kText, [](const Row& row) -> Cell { return name_of(frame_in(row).blame); }},
           {"ui_dur", kInteger,
            [](const Row& row) -> Cell {
              return frame_in(row).ui ? Cell(frame_in(row).ui->span.length()) : Cell();
            }},
           {"render_dur", kInteger, [](const Row& row) -> Cell { return frame_in(row).render_time; }},
           {"incident_id", kInteger, incident_of_frame},
       })});
  tables.push_back(
      {"incident", list_incidents,
       with_app({
           {"ts", kInteger, [](const Row& row) -> Cell { return incident_in(row).span.start; }},
           {"dur", kInteger, [](const Row& row) -> Cell { return incident_in(row).span.length(); }},
           {"kind", kText, [](const Row& row) -> Cell { return name_of(incident_in(row).kind); }},
           {"lost", kInteger, [](const Row& row) -> Cell { return incident_in(row).lost; }},
           {"frames", kInteger, [](const Row& row) -> Cell { return incident_in(row).frames; }},
           {"cause", kText, [](const Row& row) -> Cell { return info_of(incident_in(row).cause()).id; }},
           {"culprit", kText,
            [](const Row& row) -> Cell { return catalog::spelled(incident_in(row).top().culprit.text()); }},
       })});
  tables.push_back(
      {"share", list_shares,
       with_app({
           {"incident_id", kInteger,
            [](const Row& row) -> Cell { return row.input().incident_id(row.part.owner, row.part.list); },
            Key::kOfPart},
           {"lost", kInteger, [](const Row& row) -> Cell { return share_in(row).lost; }},
           {"cause", kText, [](const Row& row) -> Cell { return info_of(share_in(row).culprit.cause).id; }},
           {"culprit", kText,
            [](const Row& row) -> Cell { return catalog::spelled(share_in(row).culprit.text()); }},
           {"culprit_key", kText, [](const Row& row) -> Cell { return share_in(row).culprit.id(); }},
           {"detail", kText, [](const Row& row) -> Cell { return catalog::spelled(share_in(row).detail()); }},
           {"ts", kInteger, [](const Row& row) -> Cell { return share_in(row).evidence.start; }},
           {"dur", kInteger, [](const Row& row) -> Cell { return share_in(row).evidence.length(); }},
           {"utid", kInteger,
            [](const Row& row) -> Cell { return row.input().utid(share_in(row).thread.id); }},
       })});
}

}  // namespace frameowl::query
