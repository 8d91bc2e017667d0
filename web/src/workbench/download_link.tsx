import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../components/icon";
import { download } from "./api";
import { tellFailure } from "./toasts";

/** For a file that the server has to make first: it shows that this goes on, and says why it failed. */
export function DownloadLink({
  href,
  class: kind,
  children,
}: {
  href: string;
  class?: string;
  children: ComponentChildren;
}) {
  const [busy, setBusy] = useState(false);

  function start(event: Event): void {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    download(href)
      .catch(tellFailure)
      .finally(() => setBusy(false));
  }

  return (
    <a class={kind} href={href} aria-busy={busy} onClick={start}>
      {busy ? <i class="spinner" /> : <Icon name="download" />}
      {children}
    </a>
  );
}
