import { say } from "../language";

export const bound = {
  bound: {
    title: say("What limits it", "瓶颈在哪里"),
    engine: say("Engine", "引擎"),
    pace: say("Pace", "帧节奏"),
    kind: say("Bound", "瓶颈"),
    work: say("Work", "工作量"),
    headroom: say("Headroom", "余量"),
    eachFrame: say("Each frame", "每一帧"),
  },
};
