import type { Diagnosis } from "@api";
import { useState } from "preact/hooks";
import { useLoad } from "../../browser/load";
import { Icon } from "../../components/icon";
import { Modal } from "../../components/modal";
import { Prose } from "../../components/prose";
import { text } from "../../text/messages";
import { apiUrl, get } from "../api";
import { Loaded } from "../states";

const words = text.record;
const ICONS = { ok: "check", missing: "info", broken: "warning" } as const;

export function Advice({ problem: { cause, fix } }: { problem: { cause: string; fix: string } }) {
  return (
    <div class="banner">
      <Icon name="warning" />
      <div>
        <strong class="sentence">{cause}</strong>
        <p>
          <Prose words={fix} />
        </p>
      </div>
    </div>
  );
}

function Checks({ phone }: { phone: string | undefined }) {
  const load = useLoad((signal) => get<Diagnosis>(apiUrl(["doctor"], { phone }), signal), [phone]);
  return (
    <Loaded load={load} label={words.checking}>
      {({ checks }) => (
        <ul class="checks" tabIndex={0}>
          {checks.map(({ name, title, status, detail, problem }) => (
            <li key={name} class={status}>
              <span role="img" aria-label={words.statuses[status]}>
                <Icon name={ICONS[status]} />
              </span>
              <div>
                <strong>{title}</strong>
                <span class="muted">{problem ? problem.cause : detail}</span>
                {problem && (
                  <p>
                    <Prose words={problem.fix} />
                  </p>
                )}
              </div>
            </li>
          ))}
        </ul>
      )}
    </Loaded>
  );
}

/** Runs `doctor` on a phone, or without one on this computer. */
export function DoctorButton({ phone, label }: { phone?: string | null; label: string }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && (
        <Modal title={label} size="small" onClose={() => setOpen(false)}>
          <Checks phone={phone ?? undefined} />
        </Modal>
      )}
    </>
  );
}
