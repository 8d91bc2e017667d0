#include "catalog/engines.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace frameowl::catalog {
namespace {

constexpr std::array<std::string_view, 4> kStageNames = {"", "logic", "render", "submit"};

bool fits_thread(std::string_view pattern, std::string_view thread) {
  if (pattern.starts_with('*')) return thread.ends_with(pattern.substr(1));
  if (pattern.ends_with('*')) return thread.starts_with(pattern.substr(0, pattern.size() - 1));
  return thread == pattern;
}

bool fits_any_thread(const std::vector<std::string_view>& patterns, std::string_view thread) {
  return std::ranges::any_of(patterns, [&](std::string_view one) { return fits_thread(one, thread); });
}

const Table& engine_table() {
  static const Table table("engines");
  return table;
}

}  // namespace

Engine::Engine(const Entry& source)
    : entry(source),
      id(source.id),
      title(source.words("title")),
      has_own_surface(source.flag("own_surface")),
      can_stall(source.flag("stalls")),
      signs_(split(source.text("signs"), "|")) {
  if (source.text("draws") == "always") demand = Demand::kAlways;
  if (source.text("draws") == "on-change") demand = Demand::kOnChange;
  for (const Stage stage : {Stage::kLogic, Stage::kRender, Stage::kSubmit}) {
    for (const std::string_view pattern : split(source.text(name_of(stage)), "|"))
      stages_.emplace_back(pattern, stage);
  }
  for (const auto& [key, value] : source.fields) {
    std::string_view about = key;
    if (key.ends_with("_zh")) continue;
    if (take_prefix(about, "title.")) {
      titles[about] = source.words(key);
    } else if (take_prefix(about, "fix.")) {
      fixes[about] = source.words(key);
    }
  }
}

bool Engine::is_shown_by(std::string_view thread) const { return fits_any_thread(signs_, thread); }

Engine::Stage Engine::stage_of(std::string_view thread) const {
  for (const auto& [pattern, stage] : stages_) {
    if (fits_thread(pattern, thread)) return stage;
  }
  return Stage::kNone;
}

std::vector<std::string_view> Engine::slices(std::string_view key) const {
  return split(entry.text(key), "|");
}

std::string_view name_of(Engine::Stage stage) { return kStageNames[static_cast<std::size_t>(stage)]; }

std::span<const Engine> engines() {
  static const std::vector<Engine> all(engine_table().all().begin(), engine_table().all().end());
  return all;
}

const Engine* engine_named(std::string_view id) {
  return &engines()[&engine_table().at(id) - engine_table().all().data()];
}

const Engine* engine_with_thread(std::string_view thread) {
  for (const Engine& engine : engines()) {
    if (engine.is_shown_by(thread)) return &engine;
  }
  return nullptr;
}

bool is_video_thread(std::string_view thread) {
  static const std::vector<std::string_view> patterns = split(engine_table().at("other").text("video"), "|");
  return fits_any_thread(patterns, thread);
}

bool is_game_thread(std::string_view thread) {
  static const std::vector<std::string_view> patterns = split(engine_table().at("other").text("game"), "|");
  return fits_any_thread(patterns, thread);
}

}  // namespace frameowl::catalog
