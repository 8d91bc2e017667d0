import type { ComponentType } from "preact";
import type { IconName } from "../components/icon";
import { text } from "../text/messages";
import { ManualPage } from "./manual/page";

export interface Page {
  /** The first part of its address. It reads the rest with useAddress(). */
  path: string;
  title: string;
  icon: IconName;
  View: ComponentType;
}

/** In the order of the navigation. The first is the start page. */
export const PAGES: [Page, ...Page[]] = [
  { path: "metrics", title: text.manual.title, icon: "book", View: ManualPage },
];
