// The table of messages: every word of the interface, in English and Simplified Chinese. What the program says,
// such as causes, findings and errors, comes with the data.
import { bound } from "./table/bound";
import { common } from "./table/common";
import { comparison } from "./table/comparison";
import { lab } from "./table/lab";
import { query } from "./table/query";
import { recording } from "./table/recording";
import { time } from "./table/time";
import { trace } from "./table/trace";
import { workbench } from "./table/workbench";
import { answer } from "./table/answer";
import { library } from "./table/library";

export const text = {
  ...common,
  ...answer,
  ...trace,
  ...time,
  ...bound,
  ...recording,
  ...workbench,
  ...library,
  ...comparison,
  ...lab,
  ...query,
};
