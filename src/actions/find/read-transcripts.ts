// Keeps the search of past sessions in step with the hosts' transcripts, reading each from where it left off.
import {
  forgetTranscripts,
  type PastSession,
  pastSessions,
  type Reading,
  saveReadings,
} from '../../desk/index/past-sessions.ts';
import type { Host } from '../../hosts/host.ts';
import { loadHosts } from '../../hosts/registry.ts';
import { sum } from '../../model/amounts.ts';
import { explain } from '../../model/errors.ts';
import { MAX_TEXT_BYTES } from '../../model/limits.ts';
import { oneLine } from '../../model/text.ts';
import { redact, redactStart } from '../../system/redact.ts';
import type { Context } from '../context.ts';

/** Told the share that has been read, from 0 to 1, and how many sessions there are to read. */
export type Progress = (share: number, sessions: number) => void;

/** Characters in one searched piece, and in what is saved at a time. An interrupted run keeps what it saved. */
const PIECE = 16_000;
const BATCH = 2_000_000;
const TITLE = 200;

/** Each message starts a line with its speaker's mark. */
export const SPEAKERS = { user: '❯ ', assistant: '● ' };

interface Unread {
  host: Host;
  session: PastSession;
  size: number;
}

async function* readingsOf({ host, session: stored, size }: Unread): AsyncGenerator<Reading> {
  const session = { ...stored };
  let [from, text] = [session.offset, ''];
  const reading = async (): Promise<Reading> => {
    const done = { session: { ...session }, from, texts: text ? [await redact(text)] : [] };
    [from, text] = [session.offset, ''];
    return done;
  };
  for (const [entry, next] of host.transcripts.read(session.transcript, session.offset)) {
    session.offset = next;
    session.cwd ||= entry?.cwd ?? '';
    session.started ||= entry?.at ?? 0;
    session.updated = Math.max(session.updated, entry?.at ?? 0);
    if (!entry?.said) continue;
    const { role, text: said } = entry.said;
    if (role === 'user') session.prompts++;
    if (!session.title || (role === 'user' && session.prompts === 1))
      session.title = oneLine(await redactStart(said, TITLE));
    text += `${SPEAKERS[role]}${said.slice(0, MAX_TEXT_BYTES).toWellFormed()}\n`;
    if (text.length >= PIECE) yield await reading();
  }
  session.size = size;
  yield await reading();
}

const NEW = { size: 0, offset: 0, cwd: '', started: 0, updated: 0, prompts: 0, title: '' };

/** Forgets transcripts that are gone or were rewritten, and gives those with something new. */
async function unreadTranscripts({ machine, notice }: Context): Promise<Unread[]> {
  const known = new Map(pastSessions(machine).map((session) => [session.transcript, session]));
  const unread: Unread[] = [];
  for (const host of await loadHosts()) {
    try {
      for (const { id, transcript } of host.transcripts.list(machine)) {
        const size = host.transcripts.size(transcript);
        const stored = known.get(transcript);
        const isRewritten = ({ offset, updated }: PastSession) =>
          size < offset || host.transcripts.wasUndone?.(transcript, offset, updated);
        const valid = stored && !isRewritten(stored) ? stored : undefined;
        if (valid) known.delete(transcript);
        if (size !== valid?.size)
          unread.push({ host, size, session: valid ?? { ...NEW, host: host.name, id, transcript } });
      }
    } catch (error) {
      notice(`${host.label}'s sessions are left out. ${explain(error).message}`);
    }
  }
  forgetTranscripts(machine, [...known.keys()]);
  return unread;
}

/** Every session of every host on this machine in which something was said, the latest first. */
export async function readTranscripts(ctx: Context, progress: Progress): Promise<PastSession[]> {
  const unread = await unreadTranscripts(ctx);
  const total = sum(unread.map(({ session, size }) => size - session.offset));
  let [read, waiting] = [0, 0];
  const batch: Reading[] = [];
  for (const transcript of unread) {
    try {
      for await (const reading of readingsOf(transcript)) {
        batch.push(reading);
        read += reading.session.offset - reading.from;
        waiting += reading.texts[0]?.length ?? 0;
        progress(Math.min(1, read / (total || 1)), unread.length);
        if (waiting < BATCH) continue;
        saveReadings(ctx.machine, batch.splice(0));
        waiting = 0;
      }
    } catch (error) {
      ctx.notice(`A session is left out. ${explain(error).message}`);
    }
  }
  saveReadings(ctx.machine, batch);
  return pastSessions(ctx.machine)
    .filter(({ title }) => title)
    .sort((a, b) => b.updated - a.updated);
}
