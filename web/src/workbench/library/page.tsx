import { link, setParams, useAddress } from "../../browser/address";
import { SearchBox } from "../../components/fields";
import { Segmented } from "../../components/segmented";
import { text } from "../../text/messages";
import { ItemPage } from "../explain/item_page";
import { ChooseFiles } from "../explain/upload";
import { PageHeader } from "../../components/page_header";
import { Empty, Loaded } from "../states";
import { ItemTable } from "./item_table";
import { useItems } from "./items";
import { TagFilter } from "./tags";
import { Trash } from "./trash";

const words = text.library;

function Nothing({ filtered }: { filtered: boolean }) {
  return filtered ? (
    <Empty icon="search" title={words.noMatch} body={words.noMatchBody}>
      <a class="button" href={link(["library"])}>
        {words.showAll}
      </a>
    </Empty>
  ) : (
    <Empty icon="library" title={words.empty} body={words.emptyBody}>
      <a class="button primary" href={link(["record"])}>
        {words.recordOne}
      </a>
    </Empty>
  );
}

function Found({ q, kind, tag }: { q: string; kind: string | undefined; tag: string }) {
  return (
    <Loaded load={useItems(q, kind, tag)}>
      {(all) =>
        all.length > 0 ? (
          <ItemTable items={all} label={words.title} />
        ) : (
          <Nothing filtered={Boolean(q || kind || tag)} />
        )
      }
    </Loaded>
  );
}

function List() {
  const { q = "", kind: asked, tag = "" } = useAddress().params;
  const kind = asked === "recording" || asked === "trace" || asked === "trash" ? asked : undefined;
  return (
    <>
      <PageHeader title={words.title} caption={words.caption}>
        <Segmented
          label={words.show}
          options={words.kinds}
          value={kind ?? "all"}
          onChange={(next) => setParams({ kind: next === "all" ? undefined : next })}
        />
        {kind !== "trash" && (
          <>
            <TagFilter value={tag} onChange={(next) => setParams({ tag: next })} />
            <SearchBox
              label={words.search}
              value={q}
              onChange={(next) => setParams({ q: next }, "replace")}
            />
            <ChooseFiles label={words.add} />
          </>
        )}
      </PageHeader>
      <div class="card library">{kind === "trash" ? <Trash /> : <Found {...{ q, kind, tag }} />}</div>
    </>
  );
}

export function LibraryPage() {
  const [, id] = useAddress().path;
  return id === undefined ? <List /> : <ItemPage id={id} />;
}
