import type { ComponentType } from "preact";
import type { IconName } from "../components/icon";
import { text } from "../text/messages";
import { ComparePage } from "./compare/page";
import { ConfigsPage } from "./configs/page";
import { ExplainPage } from "./explain/page";
import { LabPage } from "./lab/page";
import { LibraryPage } from "./library/page";
import { RecordPage } from "./record/page";
import { ManualPage } from "./manual/page";
import { TrendsPage } from "./trends/page";

export interface Page {
  /** The first part of its address. It reads the rest with useAddress(). */
  path: string;
  title: string;
  icon: IconName;
  View: ComponentType;
}

/** In the order of the navigation. The first is the start page. */
export const PAGES: [Page, ...Page[]] = [
  { path: "record", title: text.record.title, icon: "record", View: RecordPage },
  { path: "explain", title: text.explain.title, icon: "explain", View: ExplainPage },
  { path: "compare", title: text.compare.title, icon: "compare", View: ComparePage },
  { path: "trends", title: text.trends.title, icon: "trend", View: TrendsPage },
  { path: "library", title: text.library.title, icon: "library", View: LibraryPage },
  { path: "configs", title: text.configs.title, icon: "configs", View: ConfigsPage },
  { path: "metrics", title: text.manual.title, icon: "book", View: ManualPage },
  { path: "lab", title: text.lab.title, icon: "flask", View: LabPage },
];
