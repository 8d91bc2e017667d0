import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { link, useAddress } from "../browser/address";
import { asError } from "../browser/load";
import { useStore } from "../browser/store";
import { Icon } from "../components/icon";
import { Preferences } from "../components/preferences";
import { text } from "../text/messages";
import { ApiError } from "./api";
import { connection, running } from "./events";
import { DropTarget } from "./explain/upload";
import { PageHeader } from "../components/page_header";
import { type Page, PAGES } from "./pages";
import { Empty, Failure, Fault } from "./states";
import { Toasts } from "./toasts";
import { AboveDialogs, openDialogs } from "../components/modal";
import { CaptureProgress } from "./configs/capture";
import { ShownDialog } from "./dialogs";

function NoSuchPage() {
  return (
    <>
      <PageHeader title={text.shell.noPage} />
      <Empty icon="search" title={text.shell.noPageTitle} body={text.shell.noPageBody} />
    </>
  );
}

/** A page that throws leaves the navigation standing. */
function Guarded({ page }: { page: Page | undefined }) {
  const [error, retry] = useErrorBoundary((thrown) => console.error(thrown)) as [unknown, () => void];
  if (error) return <Failure error={asError(error)} onRetry={retry} />;
  return page ? <page.View /> : <NoSuchPage />;
}

export function Shell() {
  const { path } = useAddress();
  const page = path.length === 0 ? PAGES[0] : PAGES.find((each) => each.path === path[0]);
  const place = link(path);
  const { lost } = useStore(connection);
  const recordings = useStore(running).length;
  const inDialog = useStore(openDialogs).length > 0;
  const main = useRef<HTMLElement>(null);
  useEffect(() => void scrollTo(0, 0), [place]);
  return (
    <AboveDialogs.Provider value={Toasts}>
      <header class="top-bar">
        <button class="skip unseen" onClick={() => main.current?.focus()}>
          {text.shell.skip}
        </button>
        <div>
          <a class="brand" href="#/">
            {text.product}
          </a>
          <nav aria-label={text.shell.pages}>
            {PAGES.map((each) => (
              <a key={each.path} href={link([each.path])} aria-current={each === page ? "page" : undefined}>
                <Icon name={each.icon} />
                {each.title}
              </a>
            ))}
          </nav>
          {recordings > 0 && !lost && (
            <a class="tag bad recording-now" href={link(["record"])}>
              <i class="live-dot" />
              {text.shell.recording(recordings)}
            </a>
          )}
          <CaptureProgress />
          <Preferences />
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        <Fault error={lost ? new ApiError(text.server.gone, text.server.goneFix, 0) : undefined} />
        <Guarded key={place} page={page} />
      </main>
      <ShownDialog />
      <DropTarget />
      {!inDialog && <Toasts />}
    </AboveDialogs.Provider>
  );
}
