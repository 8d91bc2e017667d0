import { link } from "../../browser/address";
import { text } from "../../text/messages";
import { Recent } from "../library/recent";
import { Kinds } from "../../components/kinds";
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
        <Kinds kinds={words.kinds} />
      </div>
      <Recent kind="trace" />
    </>
  );
}
