#include "import/atrace/atrace_text.h"

#include <optional>

#include "base/text.h"

namespace frameowl::atrace {
namespace {

// Removes the text up to the first bar, and the bar, and returns that text.
std::string_view take_first(std::string_view& text) {
  const std::size_t bar = text.find('|');
  const std::string_view field = text.substr(0, bar);
  text.remove_prefix(bar == std::string_view::npos ? text.size() : bar + 1);
  return field;
}

// The same from the end. Names may hold bars, so the fields after a name are found from there.
std::string_view take_last(std::string_view& text) {
  const std::size_t bar = text.rfind('|');
  const std::string_view field = text.substr(bar + 1);
  text = text.substr(0, bar == std::string_view::npos ? 0 : bar);
  return field;
}

// "NAME|NUMBER", where Chrome adds "|CATEGORY". Leaves the name in `text`.
template <class Parse>
auto take_last_number(std::string_view& text, const Parse& parse) {
  if (const auto number = parse(take_last(text))) return number;
  return parse(take_last(text));
}

[[gnu::noinline, gnu::flatten]] void add_counter(Nanos time, std::int32_t pid, std::string_view text,
                                                 EventBatch& batch) {
  std::string_view name = text;
  std::optional<double> value = to_number<std::int64_t>(take_last(name));
  if (!value) {
    name = text;
    value = take_last_number(name, to_real);
  }
  if (value) batch.counters.push_back({time, *value, CounterKind::kApp, pid, batch.strings.intern(name)});
}

[[gnu::noinline]] void add_async(char letter, Nanos time, std::int32_t pid, std::string_view text,
                                 EventBatch& batch) {
  const auto to_cookie = [](std::string_view field) { return to_number<std::int64_t>(field); };
  const std::optional<std::int64_t> cookie = letter == 'N' ? 0 : take_last_number(text, to_cookie);
  if (!cookie) return;
  const bool has_track = letter != 'S' && letter != 'F';
  const StringId track = batch.strings.intern(has_track ? take_first(text) : text);
  const StringId name = has_track ? batch.strings.intern(text) : track;
  const bool begins = letter == 'S' || letter == 'G';
  const auto kind = letter == 'N' ? MarkEvent::kInstant : begins ? MarkEvent::kBegin : MarkEvent::kEnd;
  batch.async_events.push_back({time, kind, pid, track, name, *cookie});
}

[[gnu::noinline, gnu::flatten]] void add_other(Nanos time, std::uint32_t tid, std::string_view text,
                                               EventBatch& batch) {
  while (!text.empty() && (text.back() == '\n' || text.back() == '\0')) text.remove_suffix(1);
  if (text.empty() || (text.size() > 1 && text[1] != '|')) return;
  const char letter = text[0];
  if (letter == 'E') return batch.add_mark(MarkEvent::kEnd, time, tid);

  std::size_t at = 2;
  std::uint32_t pid = 0;
  for (; at < text.size() && is_digit(text[at]); ++at) pid = pid * 10 + (text[at] - '0');
  if (at >= text.size() || text[at] != '|') return;
  text.remove_prefix(at + 1);

  switch (letter) {
    case 'B':
    case 'I':
      batch.place_thread(time, tid, pid, /*self_reported=*/true);
      batch.add_named_mark(letter == 'B' ? MarkEvent::kBegin : MarkEvent::kInstant, time, tid,
                           text.empty() ? "[empty slice name]" : text);
      break;
    case 'C': add_counter(time, static_cast<std::int32_t>(pid), text, batch); break;
    case 'S':
    case 'F':
    case 'G':
    case 'H':
    case 'N': add_async(letter, time, static_cast<std::int32_t>(pid), text, batch); break;
    default: break;
  }
}

}  // namespace

// Half of all texts end a slice, and say no more.
[[gnu::flatten]] void add_text(Nanos time, std::uint32_t tid, std::string_view text, EventBatch& batch) {
  if (text.size() > 1 && text[0] == 'E' && text[1] == '|') return batch.add_mark(MarkEvent::kEnd, time, tid);
  add_other(time, tid, text, batch);
}

}  // namespace frameowl::atrace
