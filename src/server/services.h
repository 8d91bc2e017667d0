#pragma once

#include <memory>
#include <string>

#include "app/library/named_texts.h"
#include "app/trends/trends.h"
#include "server/events.h"
#include "server/jobs.h"
#include "server/live_recordings.h"
#include "server/open_items.h"
#include "server/server.h"

namespace frameowl::server {

inline Json item_json(const library::Item& item) { return Json::raw(library::to_json(item)); }

// What routes work with. Any thread may use each part.
struct Services {
  Options options;
  library::Library library{options.home};
  library::NamedTexts settings{options.home, "settings"};
  compare::Trends trends{library};
  Jobs jobs;
  Events events;
  OpenItems items{library, trends};
  LiveRecordings live{library, events};

  // Reads the draft's file, and answers with its new item.
  Response keep(library::Library::Draft& draft) {
    auto opened = std::make_shared<const OpenItem>(draft.item, draft.read(draft.item.name));
    const library::Item item = library.keep(draft, opened->run(), opened->analysis());
    items.remember(item, std::move(opened));
    events.publish(library_event(item.id));
    return {item_json(item), Status::kCreated};
  }
};

}  // namespace frameowl::server
