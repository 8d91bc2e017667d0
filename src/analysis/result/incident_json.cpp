#include "analysis/result/incident_json.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "catalog/language.h"
#include "json/both_languages.h"
#include "json/values.h"
#include "model/raw_json.h"

namespace frameowl {
namespace {

Json tid_json(std::int64_t tid) { return tid == 0 ? Json() : Json(tid); }

Json place_json(const Place& place) {
  if (place.role == Place::Role::kNowhere) return {};
  return {{"role", name_of(place.role)},
          {"thread", text_or_null(place.thread)},
          {"path", Json::array_of(place.path)},
          {"various", place.various}};
}

Json named_json(const NamedThread& thread) {
  return thread.tid == 0 ? Json() : Json{{"tid", thread.tid}, {"name", text_or_null(thread.name)}};
}

Json call_json(const Call& call) {
  return {{"depth", call.depth},         {"name", call.name},   {"total_ms", to_ms(call.total)},
          {"self_ms", to_ms(call.self)}, {"count", call.count}, {"sampled", call.sampled},
          {"tid", tid_json(call.tid)}};
}

// A text, or a list of an id and its values.
Json phrase_json(const Phrase& phrase) {
  if (phrase.verbatim) return phrase.id;
  Json list = Json::array({phrase.id});
  for (const Phrase& value : phrase.values) list.push(phrase_json(value));
  return list;
}

// A recording has the detail apart from the culprit, and as data.
Json share_json(const Share& share, bool stored) {
  const bool has_times = share.evidence.end != 0;
  const Message culprit = BothLanguages::settled(share.culprit.text());
  const Message detail = BothLanguages::settled(share.detail());
  Json json = culprit_fields(share.culprit);
  json.set("ms", to_ms(share.lost)).set("where", stored ? culprit : with_detail(culprit, detail));
  if (stored) json.set("details", Json::array_of(share.details, phrase_json));
  if (!stored) json.set("culprit", culprit);
  json.set("detail", detail).set("tid", tid_json(share.thread.tid));
  json.set("thread", text_or_null(share.thread.name)).set("counterpart", named_json(share.counterpart));
  json.set("start_ns", has_times ? Json(share.evidence.start) : Json());
  json.set("end_ns", has_times ? Json(share.evidence.end) : Json());
  json.set("stack", Json::array_of(share.stack));
  return json;
}

Json whole_json(const Incident& incident, bool stored) {
  return {{"kind", name_of(incident.kind)},
          {"start_ns", incident.span.start},
          {"end_ns", incident.span.end},
          {"deadline_ns", incident.deadline},
          {"lost_ms", to_ms(incident.lost)},
          {"frames", incident.frames},
          {"cause", info_of(incident.cause()).id},
          {"culprit", stored ? incident.top().culprit.text() : incident.top().full_text()},
          {"breakdown",
           Json::array_of(incident.breakdown, [&](const Share& share) { return share_json(share, stored); })},
          {"threads", Json::array_of(incident.threads, named_json)},
          {"calls", Json::array_of(incident.calls, call_json)}};
}

std::optional<Nanos> read_length(const RawValue& value, Nanos unit = kMillisecond) {
  constexpr double kLargest = 1e9;
  const std::optional<double> number = value.number();
  if (!number || !(std::abs(*number) < kLargest)) return std::nullopt;
  return std::llround(*number * static_cast<double>(unit));
}

std::uint32_t read_count(const RawValue& value, std::int64_t otherwise) {
  return static_cast<std::uint32_t>(
      std::clamp<std::int64_t>(value.integer().value_or(otherwise), 0, 1'000'000));
}

std::optional<Interval> read_span(const RawValue& entry) {
  // Half of the range, so that an offset can be added.
  const Interval span = {entry["start_ns"].integer().value_or(-1), entry["end_ns"].integer().value_or(-1)};
  return span.start >= 0 && span.start <= span.end && span.end < kMaxTime / 2 ? std::optional(span)
                                                                              : std::nullopt;
}

std::vector<std::string> read_texts(const RawValue& list) {
  std::vector<std::string> texts(list.items().size());
  std::ranges::transform(list.items(), texts.begin(), &RawValue::text);
  return texts;
}

Phrase read_phrase(const RawValue& value) {
  if (!value.is_list()) return Phrase::of(value.text());
  Phrase phrase = {value.at(0).text()};
  for (std::size_t at = 1; at < value.items().size(); ++at)
    phrase.values.push_back(read_phrase(value.at(at)));
  return phrase;
}

Place read_place(const RawValue& entry) {
  using enum Place::Role;
  for (const Place::Role role : {kUi, kRender, kHelper, kWorker}) {
    if (name_of(role) == entry["role"].text())
      return {role, entry["thread"].text(), read_texts(entry["path"]), entry["various"].is_true()};
  }
  return {};
}

// Format 1 kept only the English. The usual "A in B on THREAD, calling P" is taken apart, so that it compares
// with today's; any other is quoted.
Culprit culprit_in_words(Culprit culprit, std::string_view words) {
  Culprit quoted = {culprit.cause, culprit.phase, "quoted", std::string(words)};
  const auto take_after = [&](std::string_view link) {
    const std::size_t at = words.rfind(link);
    std::string rest(at == kNotFound ? "" : words.substr(at + link.size()));
    words = words.substr(0, at);
    return rest;
  };
  culprit.party = take_after(", calling ");
  culprit.form = culprit.party.empty() ? "in" : "call";
  const std::string thread = take_after(" on ");
  if (thread != "the UI thread" && thread != "RenderThread") return quoted;
  culprit.place = thread == "RenderThread" ? Place{Place::Role::kRender, thread} : Place{Place::Role::kUi};
  if (const std::string context = take_after(" in "); !context.empty()) culprit.place.path = {context};
  culprit.place.various = words == "various slices";
  if (words != "unmarked code" && !culprit.place.various) culprit.place.path.emplace_back(words);
  return culprit.text().english() == quoted.party ? culprit : quoted;
}

NamedThread read_named(const RawValue& entry, std::string_view name = "name") {
  return {kNone, entry["tid"].integer().value_or(0), entry[name].text()};
}

Share read_share(const RawValue& entry, Nanos lost) {
  Share share = {{cause_named(entry["cause"].text()).value_or(Cause::kUnknown),
                  phase_named(entry["phase"].text()).value_or(UiPhase::kOther), entry["form"].text(),
                  entry["party"].text(), read_place(entry["place"]), read_place(entry["waiter"])},
                 lost,
                 {},
                 read_span(entry).value_or(Interval()),
                 read_named(entry, "thread"),
                 read_named(entry["counterpart"]),
                 read_texts(entry["stack"])};
  for (const RawValue& detail : entry["details"].items()) share.details.push_back(read_phrase(detail));
  if (!share.culprit.form.empty()) return share;
  share.culprit = culprit_in_words(share.culprit, entry["where"].text());
  if (!entry["detail"].text().empty()) share.details = {Phrase::of(entry["detail"].text())};
  return share;
}

std::optional<Incident> read_incident(const RawValue& entry) {
  const std::optional<Interval> span = read_span(entry);
  const std::optional<Nanos> lost = read_length(entry["lost_ms"]);
  if (!span || !lost) return std::nullopt;
  const bool is_stall = entry["kind"].text() == name_of(Incident::Kind::kStall);
  Incident incident = {is_stall ? Incident::Kind::kStall : Incident::Kind::kFrame, *span, *lost};
  incident.frames = read_count(entry["frames"], 1);
  if (const std::optional<Nanos> time = entry["deadline_ns"].integer(); time >= 0 && time < kMaxTime / 2)
    incident.deadline = time;
  for (const RawValue& share : entry["breakdown"].items()) {
    if (const std::optional<Nanos> time = read_length(share["ms"]))
      incident.breakdown.push_back(read_share(share, *time));
  }
  for (const RawValue& thread : entry["threads"].items()) incident.threads.push_back(read_named(thread));
  for (const RawValue& call : entry["calls"].items()) {
    const std::uint32_t deepest = incident.calls.empty() ? 0 : incident.calls.back().depth + 1;
    incident.calls.push_back({std::min(deepest, read_count(call["depth"], 0)), call["name"].text(),
                              read_length(call["total_ms"]).value_or(0),
                              read_length(call["self_ms"]).value_or(0), read_count(call["count"], 1),
                              call["sampled"].is_true(), call["tid"].integer().value_or(0)});
  }
  return incident.breakdown.empty() ? std::nullopt : std::optional(std::move(incident));
}

}  // namespace

Json culprit_fields(const Culprit& culprit) {
  return {{"cause", info_of(culprit.cause).id},
          {"phase", culprit.cause == Cause::kUiWork ? Json(info_of(culprit.phase).id) : Json()},
          {"form", culprit.form},
          {"place", place_json(culprit.place)},
          {"party", text_or_null(culprit.party)},
          {"waiter", place_json(culprit.waiter)}};
}

Json incident_json(const Incident& incident) { return whole_json(incident, false); }

std::string describe_attached(const AttachedTrace& trace) {
  const catalog::WritingIn english(catalog::Language::kEnglish);
  Json incidents = Json::array();
  for (std::size_t index = 0; index < trace.incidents.size(); ++index) {
    const std::optional<Nanos> time = trace.time_of(trace.incidents[index]);
    Json json = whole_json(trace.incidents[index], true);
    incidents.push(
        json.set("t", time ? Json(to_seconds(*time)) : Json()).set("triggered", trace.subject == index));
  }
  return Json{{"trigger", trace.trigger.text()},
              {"triggered_by", phrase_json(trace.trigger)},
              {"complete", trace.complete},
              {"incidents", incidents}}
      .text();
}

AttachedTrace read_attached(std::string_view description) {
  const RawValue root = parse_json(description).value_or(RawValue());
  AttachedTrace trace = {.trigger =
                             read_phrase(root[root["triggered_by"].is_null() ? "trigger" : "triggered_by"])};
  trace.complete = root["incidents"].is_list() && (root["complete"].is_null() || root["complete"].is_true());
  for (const RawValue& entry : root["incidents"].items()) {
    std::optional<Incident> incident = read_incident(entry);
    trace.complete &= incident.has_value();
    if (!incident) continue;
    const std::optional<Nanos> time = read_length(entry["t"], kSecond);
    if (time && !trace.offset) trace.offset = *time - incident->span.start;
    if (entry["triggered"].is_true()) trace.subject = trace.incidents.size();
    trace.incidents.push_back(std::move(*incident));
  }
  return trace;
}

}  // namespace frameowl
