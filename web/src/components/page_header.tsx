import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { text } from "../text/messages";

interface Props {
  title: string;
  caption?: ComponentChildren;
  /** Tools, at the right. */
  children?: ComponentChildren;
}

/** Also names the browser's tab. */
export function PageHeader({ title, caption, children }: Props) {
  useEffect(() => {
    document.title = text.pageTitle(title);
  }, [title]);
  return (
    <header class="page-header">
      <div>
        <h1>{title}</h1>
        {caption && <p>{caption}</p>}
      </div>
      {children}
    </header>
  );
}
