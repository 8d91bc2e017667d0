#include "output/html/browse.h"

#include <algorithm>
#include <tuple>

#include "base/any_case.h"
#include "output/html/excerpt_json.h"

namespace frameowl::html {
namespace {

bool is_of(const Run& trace, const Thread& thread, std::optional<std::int64_t> pid) {
  return !pid || (thread.process != kNone && trace.processes[thread.process].pid == *pid);
}

std::vector<ThreadId> active_threads(const Run& trace, std::optional<std::int64_t> pid) {
  std::vector<ThreadId> ids;
  for (ThreadId id = 0; id < trace.threads.size(); ++id) {
    const Thread& thread = trace.threads[id];
    if (is_of(trace, thread, pid) && !(thread.slices.empty() && thread.states.empty())) ids.push_back(id);
  }
  const auto rank = [&](ThreadId id) {
    const Thread& thread = trace.threads[id];
    const bool main = thread.process != kNone && trace.is_main_thread(id);
    // The threads that RenderThread starts inherit its name, but have no slices.
    const bool renders = trace.strings[thread.name] == "RenderThread" && !thread.slices.empty();
    return std::tuple(thread.process, !main, !renders, -std::ssize(thread.slices) - std::ssize(thread.states),
                      id);
  };
  std::sort(ids.begin(), ids.end(), [&](ThreadId a, ThreadId b) { return rank(a) < rank(b); });
  return ids;
}

std::vector<bool> names_with(const StringPool& strings, const std::string& text) {
  std::vector<bool> found(strings.size());
  const AnyCase wanted(text);
  for (StringId id = 0; id < strings.size(); ++id) found[id] = wanted.is_in(strings[id]);
  return found;
}

struct Match {
  // The least comes first.
  Nanos rank = 0;
  ThreadId thread = 0;
  SliceId slice = 0;

  auto operator<=>(const Match&) const = default;
};

}  // namespace

Json threads_json(const Run& trace) {
  const auto with_counts = [&](ThreadId id) -> Json {
    const Thread& thread = trace.threads[id];
    return thread_json(trace, id).set("slices", thread.slices.size()).set("states", thread.states.size());
  };
  return {{"threads", Json::array_of(active_threads(trace, std::nullopt), with_counts)}};
}

std::vector<ThreadId> leading_threads(const Run& trace, std::int64_t pid, std::size_t most) {
  std::vector<ThreadId> ids = active_threads(trace, pid);
  ids.resize(std::min(ids.size(), most));
  return ids;
}

Json timeline_json(const Run& trace, Interval window, const std::vector<ThreadId>& threads,
                   std::size_t pixels) {
  Tables tables(trace);
  Json json{{"timeline", excerpt_json(cut_window(trace, window, threads, pixels), tables)}};
  tables.add_to(json);
  return json;
}

Json search_json(const Run& trace, const SliceSearch& search) {
  const std::vector<bool> named = names_with(trace.strings, search.text);
  const auto end_of = [&](const Slice& slice) { return std::min(slice.end, trace.span.end); };
  std::vector<Match> matches;
  std::size_t total = 0;
  for (const ThreadId thread : active_threads(trace, search.pid)) {
    const Column<Slice>& slices = trace.threads[thread].slices;
    for (SliceId id = 0; id < slices.size(); ++id) {
      const Slice& slice = slices[id];
      if (!named[slice.name]) continue;
      ++total;
      const Nanos rank = search.longest_first ? slice.start - end_of(slice) : slice.start;
      if (slice.start >= search.from) matches.push_back({rank, thread, id});
    }
  }
  const std::size_t listed = std::min(matches.size(), search.limit);
  std::partial_sort(matches.begin(), matches.begin() + static_cast<std::ptrdiff_t>(listed), matches.end());
  matches.resize(listed);

  const Tables tables(trace);
  const auto match_json = [&](const Match& match) {
    const Slice& slice = trace.threads[match.thread].slices[match.slice];
    return Json{{"name", trace.strings[slice.name]},
                {"start", tables.offset(slice.start)},
                {"end", tables.offset(end_of(slice))},
                {"thread", thread_json(trace, match.thread)}};
  };
  return {{"total", total}, {"matches", Json::array_of(matches, match_json)}};
}

}  // namespace frameowl::html
