import type { Live, Metric, Phone, PhoneApp } from "@api";
import { useRef, useState } from "preact/hooks";
import { asError } from "../../browser/load";
import { recall, remember } from "../../browser/storage";
import { Checkbox } from "../../components/fields";
import { Icon } from "../../components/icon";
import { platformOf } from "../../recording/metric";
import { MetricPicker, useChoice } from "../../recording/metric_picker";
import { systemOf } from "../../recording/recording_view";
import { text } from "../../text/messages";
import { apiUrl, send } from "../api";
import { started } from "../events";
import { Fault } from "../states";
import { Advice, DoctorButton } from "./doctor";
import { phoneName, useApps } from "./phones";
import { splitTags, TagsField, TargetField, withTarget } from "../library/tags";
import { BudgetButton } from "../trends/budget_dialog";

const words = text.record;
const SCREENSHOT_SECONDS = 2;

export function PhoneTitle({
  name,
  facts,
  simulated,
}: {
  name: string;
  facts: (string | null)[];
  simulated: boolean;
}) {
  return (
    <div class="phone-title">
      <Icon name="phone" />
      <div>
        <h2>{name}</h2>
        <p>
          {facts.filter(Boolean).join(" · ")}{" "}
          {simulated && <span class="tag caution">{words.simulated}</span>}
        </p>
      </div>
    </div>
  );
}

function useOption(name: string, usual: boolean) {
  const [value, set] = useState(() => (recall(name) ?? String(usual)) === "true");
  function onChange(next: boolean): void {
    set(next);
    remember(name, String(next));
  }
  return { value, onChange };
}

function useTyped(name: string) {
  const [typed, set] = useState(() => recall(name) ?? "");
  function onInput(next: string): void {
    set(next);
    remember(name, next);
  }
  return { typed, onInput };
}

/** A recording stores those with a value itself. */
function tagFields(all: string[]) {
  const pairs = all.map((tag) => /^([^=]+)=(.*)$/s.exec(tag));
  return {
    tags: Object.fromEntries(pairs.flatMap((pair) => (pair ? [[pair[1] ?? "", pair[2]] as const] : []))),
    labels: all.filter((_, i) => !pairs[i]),
  };
}

function optionOf({ id, name, version, foreground, pid }: PhoneApp): string {
  const state = foreground ? words.inFront : pid ? words.isRunning : "";
  return [`${name || id} ${version ?? ""}`.trim(), name && name !== id && id, state]
    .filter(Boolean)
    .join(" · ");
}

/** The button goes with its card, so the keyboard moves on to naming a scene. */
function show(live: Live): void {
  started(live);
  requestAnimationFrame(() => document.getElementById(`scene-${live.id}`)?.focus());
}

function StartForm({ phone, registry }: { phone: Phone; registry: Metric[] }) {
  const { load, apps, app, choose } = useApps(phone);
  const metrics = registry.filter((metric) => metric.live && platformOf(metric) === phone.platform);
  const usual = metrics.filter((metric) => metric.by_default !== false).map((metric) => metric.id);
  const [chosen, chooseMetrics] = useChoice(`metrics.${phone.platform}`, metrics, usual);
  const [launch, screenshots, causes, flight] = [
    useOption("launch", false),
    useOption("screenshots", false),
    useOption("causes", false),
    useOption("flight", true),
  ];
  const log = useOption("log", false);
  const [tags, target] = [useTyped(`tags.${phone.id}`), useTyped(`target.${phone.id}`)];
  // The stream has all that the flight recorder would save.
  const mayFly = phone.platform === "android" && !causes.value;
  const form = useRef<HTMLDivElement>(null);
  const [picking, setPicking] = useState(false);
  const [starting, setStarting] = useState(false);
  const [error, setError] = useState<Error>();

  function start(): void {
    if (!app || form.current?.querySelector<HTMLInputElement>("input:invalid")?.reportValidity() === false)
      return;
    choose(app.id);
    setStarting(true);
    setError(undefined);
    send<Live>("POST", apiUrl(["live"]), {
      phone: phone.id,
      app: app.id,
      metrics: chosen === usual ? undefined : chosen,
      ...tagFields(withTarget(splitTags(tags.typed), target.typed)),
      launch: launch.value,
      log: phone.platform === "android" && log.value,
      screenshots: screenshots.value ? SCREENSHOT_SECONDS : undefined,
      causes: causes.value,
      flight: mayFly && flight.value,
    })
      .then(show, (thrown) => setError(asError(thrown)))
      .finally(() => setStarting(false));
  }

  return (
    <div ref={form} class="start-form">
      <div class="row">
        <select
          class="input"
          aria-label={text.app.label}
          value={app?.id}
          onFocus={load.reload}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {apps.length === 0 && <option>{load.busy ? text.loading : words.noApps}</option>}
          {apps.map((each) => (
            <option key={each.id} value={each.id}>
              {optionOf(each)}
            </option>
          ))}
        </select>
        <button class="button" onClick={() => setPicking(true)}>
          {words.metrics(chosen.length)}
        </button>
        <DoctorButton phone={phone.id} label={words.check} />
        <button
          class="button primary start"
          disabled={!app || starting || chosen.length === 0}
          onClick={start}
        >
          {starting ? <i class="spinner" /> : <Icon name="record" />}
          {words.start}
        </button>
      </div>
      <div class="tags-and-target">
        <TagsField {...tags} />
        <TargetField {...target} />
        {app && <BudgetButton app={app.id} />}
      </div>
      <div class="options">
        <Checkbox label={words.launch} note={words.launchNote} {...launch} />
        <Checkbox
          label={words.screenshots}
          note={words.screenshotsNote(SCREENSHOT_SECONDS)}
          {...screenshots}
        />
        <Checkbox label={words.causes} note={words.causesNote} {...causes} />
        {mayFly && <Checkbox label={words.flight} note={words.flightNote} {...flight} />}
        {phone.platform === "android" && (
          <Checkbox label={text.log.record} note={text.log.recordNote} {...log} />
        )}
      </div>
      <Fault error={error ?? load.error} />
      {picking && (
        <MetricPicker
          title={words.metricsTitle}
          {...{ metrics, chosen }}
          onChange={chooseMetrics}
          onClose={() => setPicking(false)}
        />
      )}
    </div>
  );
}

export function PhoneCard({ phone, registry }: { phone: Phone; registry: Metric[] }) {
  const facts = [systemOf(phone.platform, phone.os ?? ""), words.connections[phone.connection ?? ""] ?? null];
  return (
    <section class="card phone" aria-label={phoneName(phone)}>
      <PhoneTitle name={phoneName(phone)} facts={facts} simulated={phone.simulated ?? false} />
      {phone.problem ? (
        <div class="phone-problem">
          <Advice problem={phone.problem} />
          <DoctorButton phone={phone.id} label={words.check} />
        </div>
      ) : (
        <StartForm phone={phone} registry={registry} />
      )}
    </section>
  );
}
