import type { Tables, Timeline as WireTimeline } from "@api";
import { item } from "./lists";
import type { Slice, State, Step, Timeline } from "./model";

// As ThreadState and StateChange::Flag in src/model/thread.h.
const [RUNNING, RUNNABLE, SLEEPING, BLOCKED] = [1, 2, 3, 4];
const [PREEMPTED, BY_INTERRUPT, IO_WAIT] = [1, 2, 4];

function rows<Row extends number[]>(values: number[], width: Row["length"]): Row[] {
  const count = values.length / width;
  return Array.from({ length: count }, (_, row) => values.slice(row * width, (row + 1) * width) as Row);
}

function decodeSlices(values: number[], timeline: WireTimeline, { texts }: Tables): Slice[] {
  return rows<[number, number, number, number]>(values, 4).map(([start, length, depth, name]) => ({
    start: timeline.start + start,
    end: length < 0 ? timeline.end : timeline.start + start + length,
    finished: length >= 0,
    depth,
    name: name < 0 ? "" : item(texts, name),
    folded: Math.max(0, -name),
  }));
}

function decodeStates(values: number[], origin: number, { texts, threads }: Tables): State[] {
  return rows<[number, number, number, number, number]>(values, 5).map(
    ([at, length, kind, flags, detail]) => {
      const span = { start: origin + at, end: origin + at + length };
      const has = (flag: number): boolean => (flags & flag) !== 0;
      switch (kind) {
        case RUNNING:
          return { ...span, kind: "running", cpu: detail };
        case RUNNABLE: {
          const waker = threads[detail] ?? null;
          return {
            ...span,
            kind: "runnable",
            waker,
            preempted: has(PREEMPTED),
            byInterrupt: has(BY_INTERRUPT),
          };
        }
        case SLEEPING:
          return { ...span, kind: "sleeping" };
        case BLOCKED:
          return { ...span, kind: "blocked", kernelFunction: item(texts, detail), io: has(IO_WAIT) };
        default:
          return { ...span, kind: "folded", count: detail };
      }
    },
  );
}

function decodeSteps(values: number[], timeline: WireTimeline): Step[] {
  return rows<[number, number, number]>(values, 3).map(([start, lowMhz, highMhz], index, all) => {
    const next = all[index + 1];
    return {
      start: timeline.start + start,
      end: next ? timeline.start + next[0] : timeline.end,
      lowMhz,
      highMhz,
    };
  });
}

export function decodeTimeline(wire: WireTimeline, tables: Tables): Timeline {
  return {
    ...wire,
    tracks: wire.tracks.map((track) => ({
      thread: item(tables.threads, track.thread),
      slices: decodeSlices(track.slices, wire, tables),
      states: decodeStates(track.states, wire.start, tables),
    })),
    clocks: wire.clocks.map((clock) => ({ ...clock, steps: decodeSteps(clock.steps, wire) })),
    gpuQueues: (wire.gpuQueues ?? []).map((queue) => ({
      name: item(tables.texts, queue.name),
      slices: decodeSlices(queue.slices, wire, tables),
    })),
    counters: (wire.counters ?? []).map(({ name, gpu, levels }) => ({
      name: item(tables.texts, name),
      gpu,
      levels: rows<[number, number, number, number]>(levels, 4).map(([at, length, low, high]) => ({
        start: wire.start + at,
        end: wire.start + at + length,
        low,
        high,
      })),
    })),
  };
}
