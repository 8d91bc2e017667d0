import type { Ledger, LedgerRow } from "@api";
import { Prose } from "../../components/prose";
import { Section } from "../../components/section";
import { language } from "../../text/language";
import { text } from "../../text/messages";

const words = text.lab.next;

export const titleOfRow = (row: LedgerRow): string => (language === "zh" ? row.title_zh : row.title);

/** The first step of the protocol that has not been passed, and its command. */
function stepOf({ attempts, metrics }: Ledger, phone: "real" | "simulated"): [string, string] {
  const own = attempts.flatMap(({ verdict }) =>
    verdict?.simulated === (phone === "simulated") ? [verdict] : [],
  );
  const passed = own.filter(({ failure }) => !failure);
  if (passed.length === 0) return [words.smoke, "smoke"];
  if (passed.every(({ kind }) => kind === "smoke")) return [words.reference, "reference"];
  const [row] = metrics
    .filter((each) => !each[phone].five_rounds_passed)
    .sort(
      (a, b) => Number(b[phone].reference_accuracy_validated) - Number(a[phone].reference_accuracy_validated),
    );
  return row ? [words.rounds(titleOfRow(row)), `rounds ${row.id}`] : [words.done, "status"];
}

export function NextStep({ ledger, phone }: { ledger: Ledger; phone: "real" | "simulated" }) {
  const [step, command] = stepOf(ledger, phone);
  return (
    <Section title={words.title}>
      <div class="padded next-step">
        <p>{step}</p>
        <code class="command">frameowl qualify {command}</code>
        <p class="muted">
          <Prose words={words.needs[phone]} />
        </p>
      </div>
    </Section>
  );
}
