import type { Advice, Status } from "@api";
import { useLoad } from "../../browser/load";
import { useStore } from "../../browser/store";
import { Icon } from "../../components/icon";
import { Prose } from "../../components/prose";
import { RecordingNotes } from "../../recording/recording_view";
import { text } from "../../text/messages";
import { apiUrl, get } from "../api";
import { phones, running } from "../events";
import { Recent } from "../library/recent";
import { Kinds } from "../../components/kinds";
import { PageHeader } from "../../components/page_header";
import { useRegistry } from "../registry";
import { Empty, Loaded, Waiting } from "../states";
import { DoctorButton } from "./doctor";
import { LivePane } from "./live_pane";
import { PhoneCard } from "./phone_card";

const words = text.record;

function NoPhone() {
  return (
    <div class="card">
      <Empty icon="phone" title={words.noPhone} body={words.noPhoneBody}>
        <DoctorButton label={words.whyNoPhone} />
      </Empty>
      <Kinds kinds={words.howTo} />
    </div>
  );
}

/** Folded away: most people have only one kind of phone, and need no tools for the other. */
function NotLookedFor({ problems }: { problems: Advice[] }) {
  if (problems.length === 0) return null;
  return (
    <details class="health-notes">
      <summary class="health">
        <Icon name="info" />
        {words.notLookedFor}
        <Icon name="down" />
      </summary>
      <ul>
        {problems.map(({ id, cause, fix }) => (
          <li key={id}>
            <Prose words={text.sentences(cause, fix)} />
          </li>
        ))}
      </ul>
    </details>
  );
}

export function RecordPage() {
  const attached = useStore(phones);
  const live = useStore(running);
  const registry = useRegistry();
  const status = useLoad((signal) => get<Status>(apiUrl(["status"]), signal), []).value;
  const idle =
    attached?.devices.filter(({ id }) => !live.some(({ subject }) => subject.phone_id === id)) ?? [];
  const busy = live.length > 0;
  return (
    <>
      <div class={busy ? "unseen" : ""}>
        <PageHeader title={words.title} caption={status?.demo ? words.demoCaption : words.caption} />
      </div>
      {!attached && !busy && <Waiting label={words.looking} />}
      {attached?.devices.length === 0 && !busy && <NoPhone />}
      {busy && idle.length > 0 && (
        <button
          class="button other-phones"
          onClick={() => document.querySelector(".phones")?.scrollIntoView()}
        >
          <Icon name="phone" />
          {words.otherPhones(idle.length)}
          <Icon name="down" />
        </button>
      )}
      {busy && (
        <div class="live-panes">
          {live.map((each) => (
            <LivePane key={each.id} live={each} />
          ))}
        </div>
      )}
      {idle.length > 0 && (
        <div class={busy ? "phones compact" : "phones"}>
          <Loaded load={registry}>
            {(all) => idle.map((phone) => <PhoneCard key={phone.id} phone={phone} registry={all} />)}
          </Loaded>
        </div>
      )}
      {!busy && (
        <>
          <RecordingNotes notes={status?.notes ?? []} />
          <NotLookedFor problems={attached?.notes ?? []} />
          <Recent kind="recording" />
        </>
      )}
    </>
  );
}
