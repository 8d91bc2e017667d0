import type { Item, Judged } from "@api";
import type { Params } from "../../browser/address";
import { type Load, useLoad } from "../../browser/load";
import { useStore } from "../../browser/store";
import { text } from "../../text/messages";
import { get } from "../api";
import { showDialog } from "../dialogs";
import { libraryVersion } from "../events";
import { EditDialog } from "../library/edit_dialog";
import { itemUrl } from "../library/items";
import { BudgetButton } from "../trends/budget_dialog";

export const useVerdict = (id: string, part: Params = {}): Load<Judged> =>
  useLoad(
    (signal) => get<Judged>(itemUrl(id, "verdict", part), signal),
    [itemUrl(id, "verdict", part), useStore(libraryVersion)],
  );

/** They set what a run is held to. */
export function VerdictTools({ item, app = item.app }: { item: Item; app?: string }) {
  return (
    <div class="row">
      <button
        class="button"
        onClick={() => showDialog((onClose) => <EditDialog {...{ item, onClose }} atTarget />)}
      >
        {text.answer.setTarget}
      </button>
      <BudgetButton app={app} />
    </div>
  );
}
