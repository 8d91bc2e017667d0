import type { Estimate, LintedConfig, LintProblem, Presets, Text } from "@api";
import { useRef, useState } from "preact/hooks";
import { setParams, useAddress } from "../../browser/address";
import { useLoad } from "../../browser/load";
import { recall, remember } from "../../browser/storage";
import { useStore } from "../../browser/store";
import { Field, Select } from "../../components/fields";
import { Icon } from "../../components/icon";
import { Section } from "../../components/section";
import { text } from "../../text/messages";
import { apiUrl, get, send } from "../api";
import { phones } from "../events";

import { PageHeader } from "../../components/page_header";
import { phoneName, useApps } from "../record/phones";
import { Fault } from "../states";
import { tellFailure } from "../toasts";
import { Editor, selectLine } from "./editor";
import { Retention } from "./retention";
import { CaptureButton } from "./capture";
import { Prose } from "../../components/prose";
import { spaced } from "../../text/format";

const words = text.configs;
const TYPING_MS = 200;
const ANDROID_VERSIONS = ["10", "11", "12", "13", "14", "15", "16"];
const USUAL_ANDROID = "12";
const EXAMPLE_APP = "com.example.app";

const lint = (body: object, signal?: AbortSignal): Promise<LintedConfig> =>
  send("POST", apiUrl(["configs", "lint"]), body, signal);
const hasErrors = (problems: LintProblem[]): boolean => problems.some(({ severity }) => severity === "error");

function useChecked(config: string, android: string) {
  return useLoad(
    async (signal) => {
      if (!config.trim()) return null;
      const body = { text: config, android: Number(android) };
      const { problems } = await lint(body, signal);
      const estimate = hasErrors(problems)
        ? null
        : await send<Estimate>("POST", apiUrl(["configs", "estimate"]), body, signal);
      return { problems, estimate };
    },
    [config, android],
    TYPING_MS,
  );
}

function Problems({ problems, onShow }: { problems: LintProblem[]; onShow: (line: number) => void }) {
  return (
    <div role="status">
      {problems.length === 0 && (
        <p class="health padded">
          <span class="good">
            <Icon name="check" />
            {words.clean}
          </span>
        </p>
      )}
      <ol class="rows problems">
        {problems.map(({ line, severity, rule, message }, index) => (
          <li key={index}>
            <button onClick={() => onShow(line)}>
              <span class="row">
                <span class={`tag ${severity === "error" ? "bad" : "caution"}`}>
                  {words.severities[severity]}
                </span>
                <small title={rule}>{words.line(line)}</small>
              </span>
              <Prose words={message} />
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}

export function ConfigsPage() {
  const { params } = useAddress();
  const androids =
    useStore(phones)?.devices.filter((each) => each.platform === "android" && !each.problem) ?? [];
  const phone = androids.find(({ id }) => id === params.phone) ?? androids[0];
  const { apps, app: inFront } = useApps(phone);
  const app = params.app ?? inFront?.id ?? EXAMPLE_APP;
  const android =
    [params.android, phone?.os?.split(".")[0]].find((each) => each && ANDROID_VERSIONS.includes(each)) ??
    USUAL_ANDROID;
  const { preset = "jank" } = params;

  const presets = useLoad((signal) => get<Presets>(apiUrl(["configs", "presets"]), signal), []).value
    ?.presets;
  const written = useLoad(
    (signal) => get<Text>(apiUrl(["configs", "presets", preset], { app, android }), signal),
    [preset, app, android],
  );
  // Each preset keeps its own edits, so that looking at another loses nothing.
  const [drafts, setDrafts] = useState<Record<string, string | null>>({});
  const draft =
    preset in drafts ? drafts[preset] : (JSON.parse(recall(`config.${preset}`) ?? "null") as string | null);
  function edit(next: string | null): void {
    setDrafts({ ...drafts, [preset]: next });
    remember(`config.${preset}`, JSON.stringify(next));
  }
  const [replaced, setReplaced] = useState<{ preset: string; before: string | null }[]>([]);
  const config = draft ?? written.value?.text ?? "";
  const checked = useChecked(config, android);
  const problems = checked.value?.problems ?? [];
  const area = useRef<HTMLTextAreaElement>(null);
  /** A replacement of the whole text, which the editor's own undo does not know of. */
  function replace(next: string | null): void {
    edit(next);

    setReplaced([...replaced, { preset, before: draft ?? null }]);
  }
  const undoable = replaced.findLast((each) => each.preset === preset);
  function undo(): void {
    edit(undoable?.before ?? null);
    setReplaced(replaced.filter((each) => each !== undoable));
  }
  const fix = (): void =>
    void lint({ text: config, android: Number(android), fix: true }).then(
      (fixed) => replace(fixed.text),
      tellFailure,
    );

  const editorTools = (
    <>
      {undoable && (
        <button class="button" onClick={undo}>
          {text.library.undo}
        </button>
      )}
      {typeof draft === "string" && (
        <button class="button" onClick={() => replace(null)}>
          {words.discard}
        </button>
      )}
    </>
  );
  const fixTool = problems.some((problem) => problem.fixable) && (
    <button class="button" onClick={fix}>
      {words.fix}
    </button>
  );
  return (
    <>
      <PageHeader title={words.title} caption={words.caption}>
        <a
          class="button"
          download={`${preset}.cfg`}
          href={`data:text/plain;charset=utf-8,${encodeURIComponent(config)}`}
        >
          <Icon name="download" />
          {words.download}
        </a>
        <CaptureButton
          request={{ phone: phone?.id, app, text: config }}
          ready={Boolean(phone && checked.value) && !hasErrors(problems)}
        />
      </PageHeader>
      <div class="card config-choices">
        <Select
          label={words.preset}
          value={preset}
          options={(presets ?? [preset]).map((name) => [name, words.presets[name] ?? spaced(name)])}
          onChange={(next) => setParams({ preset: next })}
        />
        <Field label={text.app.label}>
          <input
            key={app}
            class="input"
            list="apps"
            defaultValue={app}
            spellcheck={false}
            onChange={(event) => setParams({ app: event.currentTarget.value.trim() })}
          />
          <datalist id="apps">
            {apps.map(({ id }) => (
              <option key={id} value={id} />
            ))}
          </datalist>
        </Field>
        <Select
          label={words.android}
          value={android}
          options={ANDROID_VERSIONS.map((each) => [each, `Android ${each}`])}
          onChange={(next) => setParams({ android: next })}
        />
        <Select
          label={words.phone}
          value={phone?.id ?? ""}
          options={phone ? androids.map((each) => [each.id ?? "", phoneName(each)]) : [["", words.noPhone]]}
          onChange={(next) => setParams({ phone: next })}
        />
      </div>
      <Fault error={written.error ?? checked.error} />
      <div class="config-columns">
        <Section
          title={words.editor}
          caption={typeof draft === "string" ? words.edited : words.unedited}
          tools={editorTools}
        >
          <Editor area={area} value={config} problems={problems} onChange={edit} />
        </Section>
        <div>
          <Section title={words.problems} tools={fixTool}>
            {checked.value ? (
              <Problems
                problems={problems}
                onShow={(line) => area.current && selectLine(area.current, line)}
              />
            ) : (
              <div class="padded" />
            )}
          </Section>
          <Section title={words.retention} caption={words.retentionCaption}>
            {checked.value?.estimate ? (
              <Retention estimate={checked.value.estimate} />
            ) : (
              <p class="padded muted">{checked.value && words.noEstimate}</p>
            )}
          </Section>
        </div>
      </div>
    </>
  );
}
