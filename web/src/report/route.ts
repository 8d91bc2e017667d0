import { useEffect, useState } from "preact/hooks";

/** Indices of what is open. They live in the URL's fragment, so that links and the back button work. */
export interface Route {
  app?: number;
  incident?: number;
  culprit?: number;
}

function readRoute(): Route {
  const fields = [...new URLSearchParams(location.hash.slice(1))];
  return Object.fromEntries(fields.map(([name, value]) => [name, Number(value)]));
}

export function useRoute(): [Route, (route: Route, how?: "replace") => void] {
  const [route, setRoute] = useState(readRoute);
  useEffect(() => {
    const follow = (): void => setRoute(readRoute());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  function go(next: Route, how?: "replace"): void {
    const fields = Object.entries(next).filter(([, value]) => value !== undefined);
    const fragment = `#${fields.map(([name, value]) => `${name}=${value}`).join("&")}`;
    setRoute(next);
    if (how === "replace") history.replaceState(null, "", fragment);
    else history.pushState(null, "", fragment);
  }
  return [route, go];
}
