#include "app/gates/query_values.h"

#include "base/clock.h"
#include "base/error.h"
#include "query/database.h"

namespace frameowl::compare {
namespace {

Value value_of_query(query::Database& database, const std::string& sql, const Health& health) {
  // A budget of the workbench runs unasked, and so must end.
  const Nanos end = steady_now() + 60 * kSecond;
  Value value = {Measured::missing("no-rows")};
  std::size_t rows = 0;
  const auto take = [&](std::span<const query::Cell> cells) {
    if (++rows > 1 || cells.size() != 1 || cells[0].text())
      throw Error(Error::Kind::kInput, say("it does not give one number"),
                  say("Select one column of one row, as count(*) gives."));
    if (const std::optional<double> number = cells[0].number()) value.value = *number;
    return true;
  };
  const query::Caveats caveats = database.run(
      sql, {[](const std::vector<std::string>& /*columns*/) {}, take, [end] { return steady_now() > end; }});
  // Its count(*) would be 0 only because nothing was recorded.
  if (caveats.lacks_a_table) return {Measured::missing("not-in-file")};
  if (!health.possible_freezes.empty()) value.doubt = kPossibleFreeze;
  if (!caveats.complete || !health.complete) value.doubt = kPartialData;
  return value;
}

}  // namespace

void add_query_values(const Run& run, const Analysis& analysis, const Budget::Queries& queries,
                      std::vector<Trial>& trials) {
  for (const auto& [name, sql] : queries) {
    // A gate's analysis may be of another app, or leave out the frames.
    query::Database database({{trials.front().file, &run}});
    try {
      const Value value = value_of_query(database, sql, analysis.health);
      for (Trial& trial : trials) {
        if (!trial.is_part) trial.values["query." + name] = value;
      }
    } catch (const Error& error) {
      throw Error(error.kind(), say("the query {}: {}", name, error.cause()), error.next_step());
    }
  }
}

}  // namespace frameowl::compare
