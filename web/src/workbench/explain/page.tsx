import { link } from "../../browser/address";
import { catalog } from "../../text/catalog";
import { text } from "../../text/messages";
import { Recent } from "../library/recent";
import { PageHeader } from "../../components/page_header";
import { Empty } from "../states";
import { ChooseFiles } from "./upload";

const words = text.explain;

export function ExplainPage() {
  return (
    <>
      <PageHeader title={words.title} caption={words.caption} />
      <div class="card drop-zone">
        <Empty icon="upload" title={words.drop} body={words.stays}>
          <ChooseFiles label={words.choose} primary />
          <a class="button" href={link(["configs"])}>
            {words.capture}
          </a>
        </Empty>
        <ul class="file-formats" aria-label={words.kinds}>
          {catalog.formats().map((title) => (
            <li key={title} class="tag">
              {title}
            </li>
          ))}
        </ul>
      </div>
      <Recent kind="trace" />
    </>
  );
}
