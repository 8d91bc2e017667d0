#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "app/library/item.h"
#include "os/file.h"
#include "os/home.h"

namespace frameowl::library {

// Errors call the file `name`.
Run read_file(const std::string& path, const std::string& name);
// The frames of a recording are not listed.
Analysis analyze_whole(const Run& trace, std::optional<double> target_fps = {});

// Recordings and traces, each in a folder of its own beside what is known of it. Any thread may call it, and
// several processes may share it.
class Library {
 public:
  // A place for a new file, which is removed unless it is given to keep().
  class Draft {
   public:
    Draft(const Library& library, const std::string& name);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    std::string path() const;
    // Errors call the file `name`. A packed recording is unpacked in its place, since only so can it be
    // queried.
    Run read(const std::string& name) const;

    Item item;

   private:
    std::filesystem::path folder_;
    // Keeps other processes from sweeping it away.
    File lock_;
  };

  // Also deletes what has been in the trash for a week, and the drafts of processes that died.
  explicit Library(const std::filesystem::path& home = home_folder());

  const std::filesystem::path& folder() const { return items_; }
  std::string path_of(const Item& item) const;
  // With its scenes and markers as the user has named them. The file itself never changes.
  Run read(const Item& item) const;
  // One whole file that has those names.
  void copy_recording(const Item& item, const std::string& to) const;

  // Copies a file in, unless it was added before and has not changed since. Give its trace and analysis if
  // they are at hand; else it is read, and refused if it cannot be.
  Item add_file(const std::string& path);
  Item add_file(const std::string& path, const Run& trace, const Analysis& analysis);
  Item keep(const Draft& draft);
  Item keep(Draft& draft, const Run& trace, const Analysis& analysis);

  // Newest first.
  std::vector<Item> list();
  struct Deleted {
    Item item;
    // When it goes for good, at the earliest.
    std::int64_t kept_until_ms = 0;
  };
  // The last deleted first.
  std::vector<Deleted> trash() const;
  // Each of these is empty if there is no such item.
  std::optional<Item> find(const std::string& id);
  std::optional<Item> edit(const std::string& id, const std::function<void(Item&)>& change);
  std::optional<Item> move_to_trash(const std::string& id);
  std::optional<Item> restore(const std::string& id);

 private:
  Item add_copy(const std::string& path, const std::function<Item(Draft&)>& finish);
  std::optional<Item> move(const std::string& id, const std::filesystem::path& from,
                           const std::filesystem::path& to);
  std::optional<Item> added_from(const std::string& origin);
  Item brought_up_to_date(Item running);
  void sweep() const;

  std::filesystem::path items_;
  std::filesystem::path trash_;
  std::mutex editing_;
  std::mutex adding_;
  // Read at the first add, so that adding many files takes time by their number.
  std::optional<std::map<std::string, std::string>> ids_by_origin_;
};

}  // namespace frameowl::library
