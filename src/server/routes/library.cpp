#include <fmt/core.h>

#include <algorithm>

#include "app/library/search.h"
#include "os/output_file.h"
#include "recording/reader.h"
#include "server/body.h"
#include "server/routes/groups.h"

namespace frameowl::server {
namespace {

using library::Item;

constexpr std::size_t kMostTags = 50;
constexpr std::size_t kLongestNotes = 20'000;

Response list(Services& services, const Request& request) {
  const library::Search search(request.text("q"), request.text("tag"));
  const std::string kind = request.choice("kind", {"recording", "trace"});
  std::vector<Item> items = services.library.list();
  std::erase_if(items, [&](const Item& item) {
    return (!kind.empty() && item.is_recording() != (kind == "recording")) || !search.finds(item);
  });
  return Json{{"items", Json::array_of(items, item_json)}};
}

void receive(const Request& request, std::uint64_t limit, const std::string& path) {
  OutputFile file(path);
  request.read_body(limit, [&](std::string_view piece) { file.write(piece); });
  file.close();
}

Response upload(Services& services, const Request& request) {
  const std::string name = request.text("name");
  library::Library::Draft draft(services.library, name.empty() ? "upload" : fmt::format("{:.200}", name));
  draft.item.written_ms = request.integer("written_ms", 0, kMaxTime / kMillisecond).value_or(0);
  receive(request, services.options.upload_limit, draft.path());
  return services.keep(draft);
}

Response one(Services& services, const Request& request) {
  return item_json(services.items.item(request.text("id")));
}

Response changed(Services& services, const std::optional<Item>& item) {
  if (!item)
    throw Refusal(Status::kNotFound, say("there is no such item"),
                  say("It may have been deleted, or restored."));
  services.events.publish(library_event(item->id));
  return item_json(services.library.find(item->id).value_or(*item));
}

Response edit(Services& services, const Request& request) {
  const Body body(request, {"name", "tags", "notes"});
  bool has_new_target = false;
  std::optional<Item> edited = services.library.edit(request.text("id"), [&](Item& item) {
    const std::optional<double> target = item.target_fps();
    if (body.text("name")) item.rename(body.required_text("name"));
    item.tags = body.texts("tags", kMostTags).value_or(item.tags);
    item.notes = body.text("notes", kLongestNotes).value_or(item.notes);
    has_new_target = item.target_fps() != target;
  });
  // Its late frames depend on it.
  if (has_new_target && !edited->is_running()) {
    const std::shared_ptr<const OpenItem> opened = services.items.open(edited->id);
    const Analysis& analysis = opened->analysis();
    edited = services.library.edit(edited->id, [&](Item& item) { describe(item, opened->run(), analysis); });
  }
  return changed(services, edited);
}

Response rename_mark(Services& services, const Request& request) {
  const Body body(request, {"t", "kind", "text"});
  const std::optional<Nanos> time = body.seconds("t", 0, to_seconds(kMaxTime));
  const Mark renamed{time.value_or(0), body.required_text("kind"), body.text("text").value_or("")};
  if (!time) throw bad_request(say("{} must be given", "t"));
  if (!renamed.by_user()) throw bad_request(say("kind must be scene or marker"));
  const Item item = services.items.item(request.text("id"));
  require_recording(item);
  const auto is_it = [&](const Mark& mark) { return mark.time == renamed.time && mark.kind == renamed.kind; };
  // The latest of a running recording may not be in its file yet.
  if (!item.is_running() &&
      std::ranges::none_of(recording::Reader(services.library.path_of(item)).marks(), is_it))
    throw Refusal(Status::kNotFound, say("the recording has no such scene or marker"),
                  say("Take its time from the recording."));
  return changed(services, services.library.edit(item.id, [&](Item& own) { own.rename_mark(renamed); }));
}

Response list_trash(Services& services, const Request& /*request*/) {
  const auto deleted = [](const library::Library::Deleted& each) {
    return Json{{"item", item_json(each.item)}, {"kept_until_ms", each.kept_until_ms}};
  };
  return Json{{"deleted", Json::array_of(services.library.trash(), deleted)}};
}

Response remove(Services& services, const Request& request) {
  const Item item = services.items.item(request.text("id"));
  if (item.is_running())
    throw Refusal(Status::kConflict, say("{} is being recorded", item.name), say("Stop it first."));
  return changed(services, services.library.move_to_trash(item.id));
}

Response restore(Services& services, const Request& request) {
  return changed(services, services.library.restore(request.text("id")));
}

}  // namespace

Routes library_routes(Services& services) {
  return {{"GET", "/api/library", with(services, list)},
          {"POST", "/api/library", with(services, upload)},
          {"GET", "/api/library/{id}", with(services, one)},
          {"PATCH", "/api/library/{id}", with(services, edit)},
          {"PATCH", "/api/library/{id}/marks", with(services, rename_mark)},
          {"GET", "/api/trash", with(services, list_trash)},
          {"DELETE", "/api/library/{id}", with(services, remove)},
          {"POST", "/api/library/{id}/restore", with(services, restore)}};
}

}  // namespace frameowl::server
