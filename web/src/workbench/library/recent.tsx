import type { Item } from "@api";
import { link } from "../../browser/address";
import { Section } from "../../components/section";
import { text } from "../../text/messages";
import { ItemTable } from "./item_table";
import { useItems } from "./items";

const MOST = 5;

export function Recent({ kind }: { kind: Item["kind"] }) {
  const items = useItems("", kind).value?.filter((item) => item.state !== "running") ?? [];
  if (items.length === 0) return null;
  const all = (
    <a class="button" href={link(["library"], { kind })}>
      {text.library.showAll}
    </a>
  );
  return (
    <Section title={text.library.recent[kind]} tools={all}>
      <ItemTable items={items.slice(0, MOST)} label={text.library.recent[kind]} />
    </Section>
  );
}
