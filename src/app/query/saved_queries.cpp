#include "app/query/saved_queries.h"

#include "base/error.h"
#include "json/schema.h"
#include "model/raw_json.h"
#include "os/input_file.h"
#include "os/output_file.h"

namespace frameowl::query {
namespace {

constexpr std::size_t kMostSavedBytes = 16 << 20;

}  // namespace

std::map<std::string, std::string> SavedQueries::all() const {
  std::map<std::string, std::string> queries;
  if (!std::filesystem::exists(path_)) return queries;
  const RawValue file =
      parse_json(read_whole_file(path_.string(), kMostSavedBytes, FileContent::kText)).value_or(RawValue());
  const RawValue& saved = file["queries"];
  // Saving over it would lose what can still be mended.
  if (!saved.has_keys())
    throw Error(Error::Kind::kInput, say("{} does not hold saved queries", path_.string()),
                say("Mend it, or move it away."));
  for (const RawValue& name : saved.keys()) queries[name.text()] = saved[name.text()].text();
  return queries;
}

void SavedQueries::save(const std::string& name, const std::string& sql) {
  const std::lock_guard lock(mutex_);
  std::map<std::string, std::string> queries = all();
  queries[name] = sql;
  Json kept = Json::object();
  for (const auto& [each, text] : queries) {
    if (!text.empty()) kept.set(each, text);
  }
  if (kept.text().size() > kMostSavedBytes / 2)
    throw Error(Error::Kind::kUsage, say("the saved queries would be over 8 MiB"), say("Remove some."));
  write_output(path_.string(), json_document(Json{{"queries", kept}}));
}

}  // namespace frameowl::query
