import { useLayoutEffect, useState } from "preact/hooks";
import { text } from "../text/messages";
import { IconButton } from "./icon";

type Theme = "light" | "dark";

/** Sets the page's theme: the system's, until the user chooses the other. */
export function ThemeToggle() {
  const [system] = useState(() => matchMedia("(prefers-color-scheme: dark)"));
  const [theme, setTheme] = useState<Theme>(system.matches ? "dark" : "light");
  useLayoutEffect(() => {
    system.onchange = () => setTheme(system.matches ? "dark" : "light");
    document.documentElement.dataset.theme = theme;
  }, [system, theme]);
  const other = theme === "dark" ? "light" : "dark";
  return <IconButton icon={other} label={text.theme[other]} onClick={() => setTheme(other)} />;
}
