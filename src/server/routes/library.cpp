#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "os/output_file.h"
#include "server/body.h"
#include "server/routes/groups.h"

namespace frameowl::server {
namespace {

using library::Item;

constexpr std::size_t kMostTags = 50;
constexpr std::size_t kLongestNotes = 20'000;

Response list(Services& services, const Request& request) {
  const std::string query = request.text("q");
  const std::vector<std::string_view> words = words_of(query);
  const std::string kind = request.choice("kind", {"recording", "trace"});
  std::vector<Item> items = services.library.list();
  std::erase_if(items, [&](const Item& item) {
    return (!kind.empty() && item.is_recording() != (kind == "recording")) ||
           !std::ranges::all_of(words,
                                [&](std::string_view word) { return item.mentions(std::string(word)); });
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
  return changed(services, services.library.edit(request.text("id"), [&](Item& item) {
    if (body.text("name")) item.name = body.required_text("name");
    item.tags = body.texts("tags", kMostTags).value_or(item.tags);
    item.notes = body.text("notes", kLongestNotes).value_or(item.notes);
  }));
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
          {"DELETE", "/api/library/{id}", with(services, remove)},
          {"POST", "/api/library/{id}/restore", with(services, restore)}};
}

}  // namespace frameowl::server
