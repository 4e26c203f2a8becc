// This machine's runs of unattended agents, and their readable logs. What lasts of a run is in its task's records.
import { closeSync, mkdirSync, openSync, readSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isLive, type Run } from '../model/run.ts';
import { statOf } from '../system/files.ts';
import type { Desk, Project } from './desk.ts';
import { StateTable, withLock } from './state-db.ts';

/** Apart, so that the dispatcher's rounds cost the same however long the history is. */
const live = new StateTable<Run>('run');
const ended = new StateTable<Run>('ended-run');
const KEPT_MS = 30 * 86_400_000;
const TAIL_BYTES = 64 * 1024;

const newestFirst = (a: Run, b: Run): number => b.startedAt - a.startedAt;

export const runById = (desk: Desk, id: string): Run | undefined => live.get(desk, id) ?? ended.get(desk, id);

/** Those of every project that have not ended, the newest first. */
export const liveRuns = (desk: Desk): Run[] => live.all(desk).sort(newestFirst);

/** A project's runs of the last 30 days, the newest first. */
export const runsIn = ({ desk, dir }: Project): Run[] =>
  [live, ended].flatMap((table) => table.where(desk, 'projectDir', dir)).sort(newestFirst);

/** A task's runs, the newest first. */
export const runsOf = ({ desk, dir }: Project, task: string): Run[] =>
  [live, ended]
    .flatMap((table) => table.where(desk, 'task', task))
    .filter((run) => run.projectDir === dir)
    .sort(newestFirst);

export const liveRunOf = ({ desk, dir }: Project, task: string): Run | undefined =>
  live.where(desk, 'task', task).find((run) => run.projectDir === dir);

/** What the runs of one `agents start` have cost so far. */
export const costOfQueue = (desk: Desk, id: string): number =>
  [live, ended]
    .flatMap((table) => table.all(desk))
    .reduce((sum, run) => sum + (run.queue?.id === id ? run.cost : 0), 0);

export function saveRun(desk: Desk, run: Run): Run {
  return withLock(desk, () => {
    (isLive(run) ? live : ended).put(desk, run.id, run);
    if (!isLive(run)) live.delete(desk, run.id);
    return run;
  });
}

/** Changes a run as it is by now. One that has ended stays as it is, and gives nothing. */
export function changeRun(desk: Desk, id: string, change: (run: Run) => Partial<Run>): Run | undefined {
  return withLock(desk, () => {
    const run = live.get(desk, id);
    return run && saveRun(desk, { ...run, ...change(run) });
  });
}

const runsDir = ({ machine }: Desk): string => join(machine.stateDir, 'agents');

export function makeRunsDir(desk: Desk): string {
  mkdirSync(runsDir(desk), { recursive: true, mode: 0o700 });
  return runsDir(desk);
}

export const runLogFile = (desk: Desk, id: string): string => join(runsDir(desk), `${id}.log`);

/** Holds a run's environment for the moment between opening its window and its supervisor's start. */
export const handoverFile = (desk: Desk, id: string): string => join(runsDir(desk), `${id}.env`);

/** Whole lines of a run's log, already redacted, and the offset to go on from. With no offset, its last 64 KB. */
export function readRunLog(desk: Desk, id: string, from?: number): { text: string; next: number } {
  const size = statOf(runLogFile(desk, id))?.size ?? 0;
  const start = from ?? Math.max(0, size - TAIL_BYTES);
  if (start >= size) return { text: '', next: start };
  const bytes = Buffer.alloc(size - start);
  const file = openSync(runLogFile(desk, id), 'r');
  try {
    readSync(file, bytes, 0, bytes.length, start);
  } finally {
    closeSync(file);
  }
  const first = from === undefined && start > 0 ? bytes.indexOf('\n') + 1 : 0;
  const end = bytes.lastIndexOf('\n') + 1;
  return { text: bytes.toString('utf8', first, end), next: start + end };
}

export function pruneRuns(desk: Desk): void {
  for (const { id, endedAt = Infinity } of ended.all(desk)) {
    if (endedAt > Date.now() - KEPT_MS) continue;
    rmSync(runLogFile(desk, id), { force: true });
    ended.delete(desk, id);
  }
}
