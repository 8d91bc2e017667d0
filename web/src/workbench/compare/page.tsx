import type { Comparison } from "@api";
import { type Params, setParams, useAddress } from "../../browser/address";
import { useLoad } from "../../browser/load";
import { ComparisonView } from "../../comparison/comparison_view";
import { Checkbox, Field } from "../../components/fields";
import { Icon } from "../../components/icon";
import { text } from "../../text/messages";
import { apiUrl, get } from "../api";
import { ChooseFiles } from "../explain/upload";
import { PageHeader } from "../../components/page_header";
import { Loaded } from "../states";
import { GoneRuns, RunPicker } from "./run_picker";
import { SIDES } from "../../comparison/sides";
import { DownloadLink } from "../download_link";
import { useStore } from "../../browser/store";
import { libraryVersion } from "../events";

const words = text.compare;
const CLICKING_MS = 200;
const ASKED = [
  "before",
  "after",
  "primary",
  "by_scene",
  "scene",
  ...SIDES.flatMap((side) => [`${side}_from`, `${side}_to`]),
];

function Options({ params }: { params: Params }) {
  const field = (name: string, label: string, placeholder: string, seconds = false) => (
    <Field key={name} label={label}>
      <input
        key={params[name]}
        class="input"
        placeholder={placeholder}
        {...(seconds && { type: "number", min: 0, step: "any" })}
        defaultValue={String(params[name] ?? "")}
        onChange={(event) => setParams({ [name]: event.currentTarget.value.trim().replace(/[\s,]+/g, ",") })}
      />
    </Field>
  );
  return (
    <section class="card compare-options" aria-label={words.options}>
      {field("primary", words.primaries, "fps=3%, late_percent")}
      {SIDES.map((side) => [
        field(`${side}_from`, words.from(words.sides[side]), words.start, true),
        field(`${side}_to`, words.to(words.sides[side]), words.end, true),
      ])}
      {params.scene && (
        <Checkbox
          label={words.onlyScene(String(params.scene))}
          value
          onChange={() => setParams({ scene: undefined })}
        />
      )}
      <Checkbox
        label={words.byScene}
        value={params.by_scene === "true"}
        onChange={(on) => setParams({ by_scene: on ? "true" : undefined })}
      />
    </section>
  );
}

function Result({ url }: { url: string }) {
  const load = useLoad(
    (signal) => get<Comparison>(url, signal),
    [url, useStore(libraryVersion)],
    CLICKING_MS,
  );
  return (
    <div class="comparison" aria-busy={load.busy}>
      <Loaded load={load} label={words.comparing}>
        {(comparison) => <ComparisonView comparison={comparison} />}
      </Loaded>
    </div>
  );
}

export function ComparePage() {
  const { params } = useAddress();
  const idsOf = (list = ""): string[] => list.split(",").filter(Boolean);
  const chosen = { before: idsOf(params.before), after: idsOf(params.after) };
  const ready = SIDES.every((side) => chosen[side].length > 0);
  const choosing = !ready || params.choose === "1";
  const asked = Object.fromEntries(ASKED.map((name) => [name, params[name]]));
  return (
    <>
      <PageHeader title={words.title} caption={words.caption}>
        {ready && (
          <>
            <button
              class="button"
              aria-expanded={choosing}
              onClick={() => setParams({ choose: choosing ? undefined : "1" }, "replace")}
            >
              <Icon name="library" />
              {choosing ? words.hideRuns : words.changeRuns}
            </button>
            {(["html", "markdown"] as const).map((format) => (
              <DownloadLink key={format} class="button" href={apiUrl(["compare"], { ...asked, format })}>
                {words.downloads[format]}
              </DownloadLink>
            ))}
          </>
        )}
        {choosing && <ChooseFiles label={text.library.add} />}
      </PageHeader>
      <GoneRuns chosen={chosen} />
      {choosing && <RunPicker chosen={chosen} />}
      {ready && <Options params={params} />}
      {ready && <Result url={apiUrl(["compare"], asked)} />}
    </>
  );
}
