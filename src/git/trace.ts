// Which commits a session's own git processes made. With GIT_TRACE2_EVENT set to a folder in the agent's shell, each
// git process leaves a file there that says what it was, where it ran and when.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn, readText, statOf } from '../system/files.ts';
import { isObject } from '../system/json-file.ts';
import { jsonLine } from '../system/lines.ts';
import type { ReflogEntry } from './commits.ts';
import type { Repo } from './repo.ts';

/** A time in which a session was running git in a checkout. */
export interface Window {
  root: string;
  from: number;
  to: number;
  /** The git command, where it is known. */
  command?: string;
  failed?: boolean;
}

const MOVES_HEAD = /^(commit|merge|pull|rebase|cherry-pick|revert|am|reset)$/;
/** A process that has written nothing for this long, and no exit, was killed. */
const ABANDONED_MS = 3_600_000;

function readTrace(file: string): { window?: Window; over: boolean } {
  const written = statOf(file)?.mtimeMs;
  if (written === undefined) return { over: true };
  const events = new Map<unknown, Record<string, unknown>>();
  for (const line of (readText(file) ?? '').split('\n')) {
    const event = /^\{"event":"(start|def_repo|cmd_name|exit|signal)"/.test(line) ? jsonLine(line) : undefined;
    if (isObject(event) && !events.has(event.event)) events.set(event.event, event);
  }
  const end = events.get('exit') ?? events.get('signal');
  const over = !!end || Date.now() - written > ABANDONED_MS;
  const [root, command] = [events.get('def_repo')?.worktree, String(events.get('cmd_name')?.name)];
  if (typeof root !== 'string' || !MOVES_HEAD.test(command)) return { over };
  const from = Date.parse(String(events.get('start')?.time));
  const to = (end ? Date.parse(String(end.time)) : written) + 1;
  return { over, window: { root, from, to, command, failed: events.get('exit')?.code !== 0 } };
}

/** `forget` deletes the files that were read to their end. They hold command lines, so they are not kept. */
export function readTraces(dir: string): { any: boolean; windows: Window[]; forget(): void } {
  const traces = namesIn(dir).map((name) => ({ file: join(dir, name), ...readTrace(join(dir, name)) }));
  return {
    any: traces.length > 0,
    windows: traces.flatMap(({ window }) => window ?? []),
    forget() {
      for (const { file, over } of traces) if (over) rmSync(file, { force: true });
    },
  };
}

/** File times come from a clock that can be this far behind. */
const TICK_MS = 10;

/**
 * When an entry came about, at the earliest and the latest. The reflog counts whole seconds, in which two sessions can
 * both commit, and obeys GIT_COMMITTER_DATE. A new commit's own file says it better.
 */
function timeOf(repo: Repo, { commit: { sha }, moved }: ReflogEntry, isNew: boolean): [number, number] {
  const written = isNew ? statOf(join(repo.commonDir, 'objects', sha.slice(0, 2), sha.slice(2)))?.mtimeMs : undefined;
  if (written === undefined) return [moved, moved + 1000];
  return [written, written + (written % 1000 === 0 ? 1000 : TICK_MS)];
}

/** The entries, of those given newest first, that a window accounts for. `isNew` says that each made a commit. */
export function entriesIn(repo: Repo, window: Window, entries: ReflogEntry[], isNew: boolean): ReflogEntry[] {
  const { from, to, command, failed } = window;
  const seen = new Set<string>();
  const inside = entries.filter((entry) => {
    // A commit that was made twice has one file, with the time of the second.
    const [earliest, latest] = timeOf(repo, entry, isNew && !seen.has(entry.commit.sha));
    seen.add(entry.commit.sha);
    return earliest <= to && latest >= from;
  });
  if (command === 'reset') return inside.filter(({ action }) => action === 'reset');
  // These write no such entry. One is someone else's, made meanwhile or made again with the very same hash.
  if (command === 'rebase' || command === 'pull') return inside.filter(({ action }) => !action.startsWith('commit'));
  // `git commit` makes one commit, as its last step: anything earlier is someone else's, made while its hooks ran.
  return command === 'commit' ? inside.slice(0, failed ? 0 : 1) : inside;
}
