import type { Phone, PhoneApp, PhoneApps } from "@api";
import { useState } from "preact/hooks";
import { useLoad } from "../../browser/load";
import { recall, remember } from "../../browser/storage";
import { apiUrl, get } from "../api";

export const phoneName = (phone: Phone): string => phone.name || phone.model || (phone.id ?? "");

const nameOf = (app: PhoneApp): string => app.name || app.id;

/** A phone's apps, the running ones first, and the chosen one: the last recorded, else that in front. */
export function useApps(phone: Phone | undefined) {
  const [chosen, setChosen] = useState<string>();
  const load = useLoad(
    async (signal) =>
      phone?.id && !phone.problem
        ? (await get<PhoneApps>(apiUrl(["phones", phone.id, "apps"]), signal)).apps
        : [],
    [phone?.id, phone?.problem?.id],
  );
  const rank = (app: PhoneApp): number => (app.foreground ? 0 : app.pid ? 1 : 2);
  const apps = [...(load.value ?? [])].sort(
    (a, b) => rank(a) - rank(b) || nameOf(a).localeCompare(nameOf(b)),
  );
  const wanted = chosen ?? recall(`app.${phone?.id}`);
  function choose(id: string): void {
    setChosen(id);
    remember(`app.${phone?.id}`, id);
  }
  return { load, apps, app: apps.find(({ id }) => id === wanted) ?? apps[0], choose };
}
