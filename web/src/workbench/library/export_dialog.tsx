import type { Item } from "@api";
import { useState } from "preact/hooks";
import type { Params } from "../../browser/address";
import { Icon } from "../../components/icon";
import { Modal } from "../../components/modal";
import { Segmented } from "../../components/segmented";
import { text } from "../../text/messages";
import { DownloadLink } from "../download_link";
import { itemUrl } from "./items";

const words = text.library;
type Format = keyof typeof words.formats;
const FORMATS: Record<Item["kind"], Format[]> = {
  recording: ["html", "xlsx", "csv", "jsonl", "json", "perfetto", "sqlite"],
  trace: ["html", "frames", "json"],
};

/** The part of an item that is on screen. */
export interface Shown {
  name: string;
  params: Params;
}

export function ExportDialog({
  item,
  shown,
  onClose,
}: {
  item: Item;
  shown: Shown | undefined;
  onClose: () => void;
}) {
  const [scope, setScope] = useState<"shown" | "whole">("shown");
  const part = scope === "shown" ? shown : undefined;
  const about = (format: Format, isWhole: boolean) => (
    <>
      <strong>{words.formats[format].name}</strong>
      <small>
        {words.formats[format].about} {part && isWhole && words.alwaysWhole}
      </small>
    </>
  );
  const tools = shown && (
    <Segmented
      label={words.scope}
      options={{ shown: shown.name, whole: words.whole }}
      value={scope}
      onChange={setScope}
    />
  );
  return (
    <Modal title={words.export} caption={item.name} size="small" {...{ tools, onClose }}>
      <ul class="formats">
        {FORMATS[item.kind].map((format) => (
          <li key={format}>
            <DownloadLink
              href={itemUrl(item.id, "export", { format, ...(format !== "sqlite" && part?.params) })}
            >
              {about(format, format === "sqlite")}
            </DownloadLink>
          </li>
        ))}
        <li>
          <a href={itemUrl(item.id, "file")} download>
            <Icon name="download" />
            {about(item.kind, true)}
          </a>
        </li>
      </ul>
    </Modal>
  );
}
