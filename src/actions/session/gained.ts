// Reads what a session's transcripts gained since last time: its own, and those of its subagents.
import { basename } from 'node:path';
import type { Cursor, LiveSession } from '../../desk/live-sessions.ts';
import type { Host } from '../../hosts/host.ts';
import { addActivity, type Span } from '../../model/active-time.ts';
import { sum } from '../../model/amounts.ts';
import type { TranscriptEntry } from '../../model/events.ts';
import type { Counted } from '../../model/session.ts';

export interface Gained {
  /** How much had been read before, and how much is now, over all its transcripts. */
  from: number;
  to: number;
  cursors: Record<string, Cursor>;
  counted: Counted;
  spans: Span[];
  tokensIn: number;
  tokensOut: number;
  /** Of the entries that have their own. A host's running total is in `counted`. */
  cost: number;
  totalTokens: number;
  /** When each file was last changed. */
  edited: Map<string, number>;
}

export const amountRead = (cursors: LiveSession['cursors'] = {}): number =>
  sum(Object.values(cursors).map(({ offset }) => offset));

/**
 * Those with something unread, each under the name of its cursor. A file keeps its name when its folder moves.
 * One that is shorter than its cursor had its end undone, and what follows is written in that place.
 */
function unreadParts({ transcripts }: Host, { transcript, cursors = {}, counted, subagents = {} }: LiveSession) {
  const parts = transcript ? [transcript, ...(transcripts.ofSubagents?.(transcript) ?? Object.keys(subagents))] : [];
  return parts.flatMap((part) => {
    const [name, size] = [basename(part), transcripts.size(part)];
    const last: Cursor = { offset: 0, since: subagents[part], ...cursors[name] };
    const cursor = size < last.offset ? { offset: size, since: (counted?.until ?? 0) + 1 } : last;
    return size === last.offset ? [] : { part, name, cursor, unread: size - cursor.offset };
  });
}

export const amountUnread = (host: Host, live: LiveSession): number =>
  sum(unreadParts(host, live).map(({ unread }) => unread));

export function readGained(host: Host, live: LiveSession): Gained {
  const cursors = { ...live.cursors };
  const counted = { until: 0, ...live.counted };
  const gained = { tokensIn: 0, tokensOut: 0, cost: 0, totalTokens: 0, edited: new Map<string, number>() };
  const moments: number[] = [];

  function count({ at, usage, cost = 0, totalCost, totalTokens, edited = [] }: TranscriptEntry, cursor: Cursor): void {
    if (at) moments.push(at);
    counted.until = Math.max(counted.until, at ?? 0);
    if (usage && usage.id !== cursor.usageId) {
      gained.tokensIn += usage.input;
      gained.tokensOut += usage.output;
    }
    gained.cost += cost;
    counted.totalCost = totalCost ?? counted.totalCost;
    gained.totalTokens = totalTokens ?? gained.totalTokens;
    for (const path of edited) gained.edited.set(path, Math.max(at ?? Date.now(), gained.edited.get(path) ?? 0));
  }

  for (const { part, name, cursor } of unreadParts(host, live)) {
    const since = Math.max(live.since, cursor.since ?? 0);
    for (const [entry, next] of host.transcripts.read(part, cursor.offset)) {
      if (entry && (entry.at ?? since) >= since) count(entry, cursor);
      cursor.offset = next;
      cursor.usageId = entry?.usage?.id ?? cursor.usageId;
    }
    cursors[name] = cursor;
  }
  const [from, to] = [amountRead(live.cursors), amountRead(cursors)];
  return { ...gained, from, to, cursors, counted, spans: addActivity([], moments) };
}
