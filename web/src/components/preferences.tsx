import { useLayoutEffect, useState } from "preact/hooks";
import { recall, remember } from "../browser/storage";
import { language, switchTo } from "../text/language";
import { text } from "../text/messages";
import { IconButton } from "./icon";

/** Sets the page's theme: the system's, until the user chooses one. */
function ThemeToggle() {
  const [system] = useState(() => matchMedia("(prefers-color-scheme: dark)"));
  const [systemIsDark, setSystemIsDark] = useState(system.matches);
  const [chosen, choose] = useState(() => recall("theme"));
  const dark = chosen ? chosen === "dark" : systemIsDark;
  useLayoutEffect(() => {
    system.onchange = () => setSystemIsDark(system.matches);
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  }, [system, dark]);
  const other = dark ? "light" : "dark";
  function toggle(): void {
    choose(other);
    remember("theme", other);
  }
  return <IconButton icon={other} label={text.theme[other]} onClick={toggle} />;
}

export function Preferences() {
  const other = language === "zh" ? "en" : "zh";
  return (
    <div class="preferences">
      <button class="button" lang={other} onClick={() => void switchTo(other)}>
        {text.otherLanguage}
      </button>
      <ThemeToggle />
    </div>
  );
}
