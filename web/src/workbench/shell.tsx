import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { link, useAddress } from "../browser/address";
import { asError } from "../browser/load";
import { Icon } from "../components/icon";
import { Preferences } from "../components/preferences";
import { text } from "../text/messages";
import { PageHeader } from "./page_header";
import { type Page, PAGES } from "./pages";
import { Empty, Failure } from "./states";
import { Toasts } from "./toasts";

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
  const main = useRef<HTMLElement>(null);
  useEffect(() => void scrollTo(0, 0), [place]);
  return (
    <>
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
          <Preferences />
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        <Guarded key={place} page={page} />
      </main>
      <Toasts />
    </>
  );
}
