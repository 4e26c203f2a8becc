import type { Span } from '../model/active-time.ts';
import type { ChainEnd } from '../model/chain.ts';
import type { Counted, SessionKey } from '../model/session.ts';
import type { Ruling, Turn } from '../model/turn.ts';
import { isRunning, processId } from '../system/process-tree.ts';
import { isAlive } from '../system/processes.ts';
import type { Desk } from './desk.ts';
import { StateTable } from './state-db.ts';

/** How far a transcript has been read, and the last usage entry in that part. */
export interface Cursor {
  offset: number;
  usageId?: string;
  /** Entries before this time are counted already: it was moved back, or the transcript begins with a copy. */
  since?: number;
}

/** What this machine knows of a session between its hooks. The lasting part is in the session's record. */
export interface LiveSession extends SessionKey {
  projectDir: string;
  /** The id of the task that it is bound to. */
  task?: string;
  /** The name of its record, once it has one, in the task's `sessions/` or the project's `_sessions/`. */
  record?: string;
  cwd: string;
  pid?: number;
  /** When that process started, since the system hands its id out again. */
  pidStart?: string;
  attended: boolean;
  /** Whether stint launched it. */
  launched?: boolean;
  /** When its last start event came. */
  startedAt: number;
  ended?: boolean;
  transcript?: string;
  /** The transcripts that its subagents named, each with when it started: before that is a copy of its parent's. */
  subagents?: Record<string, number>;
  /** One for its own transcript, and one for each subagent's. */
  cursors?: Record<string, Cursor>;
  /** Entries before this time are in a record already: its own, or that of the session that it was forked from. */
  since: number;
  counted?: Counted;
  /** When a background process began to read a long transcript. */
  catchingUp?: number;
  /** How far the transcript has been copied into snapshots. */
  snapshotOffset?: number;
  /** Fingerprints of the briefing that it was last given. */
  briefed?: Record<string, string>;
  /** A briefing that the model is not yet known to have seen. */
  owed?: { text: string; sent: boolean };
  /** How far the transcript has been searched for a compaction. */
  scanned?: number;
  /** Its open todos as it last wrote them, to notice one that is deleted from the file. */
  openTodos?: { file: string; contents: string[] };
  /** The text of each todo, by the host's key for it. */
  todoKeys?: Record<string, string>;
  turn?: Turn;
  /** Set by `stint pause`, until the user next speaks. */
  paused?: { reason: string };
  /** Where the user's words, such as "don't push", end the chain. */
  limit?: ChainEnd;
  /** What shortened the chain, as far as the user was told. */
  obstacles?: string[];
  /** The guard's latest decisions, the newest last. */
  rulings?: Ruling[];
  /** Whether its shell was asked to trace git, and whether a trace has come. Without, commits are matched by time. */
  tracing?: 'asked' | 'seen';
  /** When its present turn began. */
  turnBegan?: number;
  /** The turns that other untraced sessions had in the same checkout during this one. */
  shared?: Span[];
  /** The decisions that it has been reminded of. */
  recalled?: string[];
  /** A plan that waits for the user's answer. */
  proposal?: { text: string; file?: string; turn?: string; accepted?: boolean };
}

const table = new StateTable<LiveSession>('session');
const KEPT_MS = 60 * 86_400_000;
const keyOf = ({ host, id }: SessionKey): string => `${host}:${id}`;

/** An empty id matches nobody. */
export const liveSession = (desk: Desk, key: SessionKey): LiveSession | undefined =>
  key.id ? table.get(desk, keyOf(key)) : undefined;

/** The latest first. */
export const liveSessionsWhere = (desk: Desk, field: 'task' | 'projectDir', value: string): LiveSession[] =>
  table.where(desk, field, value);

/** The fields that tie a session to its host's process. */
export const hostProcess = (pid: number | undefined): Pick<LiveSession, 'pid' | 'pidStart'> => ({
  pid,
  pidStart: pid ? processId(pid).start : undefined,
});

/** The conversations of the process that has this id now. The latest first. */
export function sessionsOfProcess(desk: Desk, pid: number | undefined): LiveSession[] {
  const sessions = pid ? table.where(desk, 'pid', pid) : [];
  const current = sessions.length > 0 && hostProcess(pid).pidStart;
  return sessions.filter(({ pidStart }) => pidStart === current);
}

export const saveLiveSession = (desk: Desk, session: LiveSession): void => table.put(desk, keyOf(session), session);

export const pruneLiveSessions = (desk: Desk): void => table.prune(desk, Date.now() - KEPT_MS);

/** Whether its process is known, and still has this conversation. The cheap test comes first. */
export const isOpenSession = ({ pid, pidStart = '', ended }: LiveSession): boolean =>
  !!pid && !ended && isAlive(pid) && isRunning({ pid, start: pidStart });

/** Also true of one that has not ended, where the host names no process. */
export const mayBeOpen = (live: LiveSession): boolean => (live.pid ? isOpenSession(live) : !live.ended);
