// The table of messages: every word of the interface, in English and Simplified Chinese. Findings, lint's
// messages and errors come with the data.
import { common } from "./table/common";
import { comparison } from "./table/comparison";
import { lab } from "./table/lab";
import { recording } from "./table/recording";
import { trace } from "./table/trace";
import { workbench } from "./table/workbench";

export const text = { ...common, ...trace, ...recording, ...workbench, ...comparison, ...lab };
