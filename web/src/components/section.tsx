import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props {
  title: string;
  caption?: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, caption, tools, children }: Props) {
  const id = useId();
  return (
    <section class="card section" aria-labelledby={id}>
      <header>
        <div>
          <h2 id={id}>{title}</h2>
          {caption && <p>{caption}</p>}
        </div>
        {tools}
      </header>
      {children}
    </section>
  );
}
