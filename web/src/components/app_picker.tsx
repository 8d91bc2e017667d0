import { item } from "../data/lists";
import type { App } from "../data/model";
import { text } from "../text/messages";
import { Icon } from "./icon";

interface Props {
  apps: App[];
  app: App;
  onChange: (app: App) => void;
}

export function AppPicker({ apps, app, onChange }: Props) {
  const nameOf = (each: App): string => text.app.name(each.name, each.pid);
  return (
    <div class="app-picker">
      <div class={apps.length > 1 ? "app-name button" : "app-name"}>
        <strong>{nameOf(app)}</strong>
        {app.pid !== 0 && <span>{text.app.pid(app.pid)}</span>}
        {apps.length > 1 && (
          <>
            <Icon name="down" />
            <select
              aria-label={text.app.label}
              value={apps.indexOf(app)}
              onChange={(event) => onChange(item(apps, event.currentTarget.selectedIndex))}
            >
              {apps.map((each, index) => (
                <option key={index} value={index}>
                  {[
                    nameOf(each),
                    each.pid !== 0 && text.app.pid(each.pid),
                    text.app.incidents(each.incidents.length),
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </option>
              ))}
            </select>
          </>
        )}
      </div>
      {app.result.system && <span class="tag">{text.app.system}</span>}
      {app.result.debuggable && <span class="tag caution">{text.app.debuggable}</span>}
    </div>
  );
}
