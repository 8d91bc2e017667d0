import type * as api from "@api";
import type { ComponentChildren } from "preact";
import { catalog } from "../text/catalog";
import { duration } from "../text/format";
import { text } from "../text/messages";
import { Prose } from "./prose";
import { Section } from "./section";

const PARTS_SHOWN = 3;

type Subject = Pick<api.App, "engine" | "engine_title" | "pace" | "bound">;
type Scene = Pick<api.Scene, "name" | "bound">;

function Row({ label, children }: { label: string; children: ComponentChildren }) {
  if (!children) return null;
  return (
    <>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </>
  );
}

const isLimited = (bound: api.Bound | null): boolean => bound?.kind === "cpu" || bound?.kind === "gpu";

/** Views that keep up with the display need no more words. */
function isTelling({ engine, pace, bound }: Subject, scenes: Scene[]): boolean {
  if (isLimited(bound) || pace?.basis === "target" || scenes.some((scene) => isLimited(scene.bound)))
    return true;
  return engine === null ? bound !== null : engine !== "views" && engine !== "compose";
}

/** An app's engine, the pace that its frames were judged against, and what keeps it from a higher one. */
export function PaceAndBound({ app, scenes = [] }: { app: Subject; scenes?: Scene[] }) {
  if (!isTelling(app, scenes)) return null;
  const words = text.bound;
  const { pace, bound } = app;
  const parts = bound?.path.slice(0, PARTS_SHOWN) ?? [];
  return (
    <Section title={words.title}>
      <dl class="bound">
        <Row label={words.engine}>{app.engine_title}</Row>
        <Row label={words.pace}>{pace && <Prose words={pace.text} />}</Row>
        <Row label={words.kind}>{bound && <strong>{bound.text}</strong>}</Row>
        <Row label={words.work}>{bound?.work_text}</Row>
        <Row label={words.headroom}>{bound?.headroom_text}</Row>
        <Row label={words.eachFrame}>
          {parts.length > 0 &&
            parts.map(({ cause, title, culprit, ms, usual_fix: fix }, index) => (
              <p key={index}>
                <i class={`swatch ${catalog.cause(cause).family}`} /> {duration(ms * 1000)} · {title} ·{" "}
                {culprit}{" "}
                {index === 0 && (
                  <span class="muted">
                    <Prose words={fix} />
                  </span>
                )}
              </p>
            ))}
        </Row>
        {scenes.map((scene, index) => (
          <Row key={index} label={scene.name}>
            {scene.bound && [scene.bound.text, scene.bound.work_text].filter(Boolean).join(" ")}
          </Row>
        ))}
      </dl>
    </Section>
  );
}
