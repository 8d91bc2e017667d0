#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "app/library/library.h"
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
  // Refuses what `check` would. A blank text removes it.
  void set_budget(const std::string& app, const std::string& text);

 private:
  using Reduced = std::shared_ptr<const std::vector<Trial>>;

  std::string budget_path(const std::string& app) const;
  Reduced runs_of_item(const library::Item& item, const Budget::Queries& queries);
  // One that cannot be read becomes a warning.
  std::vector<Reduced> read(const std::vector<library::Item>& items, const Budget::Queries& queries,
                            std::vector<Message>& warnings);

  library::Library& library_;
  std::mutex mutex_;
  // By the item's id, and the queries that were asked of it. A finished file never changes.
  std::map<std::pair<std::string, Budget::Queries>, Reduced> reduced_;
};

}  // namespace frameowl::compare
