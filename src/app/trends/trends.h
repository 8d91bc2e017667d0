#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "app/library/library.h"
#include "base/error.h"
#include "gate/budget/history.h"

namespace frameowl::compare {

// Trends of the runs in a library, and the budget of each app, which is kept beside it. Any thread may call
// it.
class Trends {
 public:
  struct Choice {
    // Where the library has no such subject or scene, the latest and the first.
    History::Subject subject;
    std::string scene;
    // Besides the usual primaries and those that the budget limits.
    std::vector<std::string> metrics;
  };

  explicit Trends(library::Library& library) : library_(library) {}

  History history(const Choice& choice);

  // Empty without one.
  std::string budget_text(const std::string& app) const;
  Budget budget_of(const std::string& app) const;
  // An item without a target takes that of its app's budget.
  library::Item with_target(library::Item item) const;
  struct IdleLimits : Error {
    using Error::Error;
  };
  // Refuses what `check` would; with `refuse_idle` also, as IdleLimits, limits that judge none of the app's
  // latest runs. A blank text removes it.
  void set_budget(const std::string& app, const std::string& text, bool refuse_idle = false);

 private:
  using Reduced = std::shared_ptr<const std::vector<Trial>>;

  std::string budget_path(const std::string& app) const;
  // An app without runs has none.
  std::vector<Message> idle_limits_of(const Budget& budget, const std::string& app);
  // Of each device and kind of file.
  std::vector<Reduced> latest_of(const std::string& app, const Budget::Queries& queries);
  Reduced runs_of_item(const library::Item& item, const Budget::Queries& queries);
  // One that cannot be read becomes a warning.
  std::vector<Reduced> read(const std::vector<library::Item>& items, const Budget::Queries& queries,
                            std::vector<Message>& warnings);

  library::Library& library_;
  std::mutex mutex_;
  // By all that is known of the item, and the queries that were asked of it. A finished file never changes.
  std::map<std::pair<std::string, Budget::Queries>, Reduced> reduced_;
};

}  // namespace frameowl::compare
