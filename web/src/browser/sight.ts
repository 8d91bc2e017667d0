import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";

/** Whether any of the element is in the window. True until the browser has looked. */
export function useInSight(element: RefObject<Element>): boolean {
  const [inSight, setInSight] = useState(true);
  useEffect(() => {
    const observer = new IntersectionObserver((changes) =>
      setInSight(changes.at(-1)?.isIntersecting ?? true),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return inSight;
}
