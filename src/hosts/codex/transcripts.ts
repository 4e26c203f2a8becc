import { join } from 'node:path';
import type { TranscriptEntry } from '../../model/events.ts';
import { namesIn } from '../../system/files.ts';
import type { Json } from '../../system/json-file.ts';
import { jsonLine } from '../../system/lines.ts';
import type { Machine } from '../../system/machine.ts';
import type { Transcripts } from '../host.ts';
import { firstRecord, jsonLineTranscripts, lastLines } from '../json-lines.ts';
import { contentText, numberOf, objectOf, objectsOf, textOf } from '../payload.ts';
import { codexHome } from './places.ts';
import { toolRuns } from './tool-runs.ts';

const said = (role: 'user' | 'assistant', text: string): TranscriptEntry => (text ? { said: { role, text } } : {});

const changed = ({ changes }: Json): TranscriptEntry => {
  const moved = objectsOf(Object.values(objectOf(changes))).map(({ move_path }) => textOf(move_path));
  return { edited: [...Object.keys(objectOf(changes)), ...moved.filter(Boolean)] };
};

/** A transcript holds either items or, in Codex's older form, an event for each. */
function entryOfEvent(event: Json): TranscriptEntry {
  const item = objectOf(event.item);
  switch (event.type === 'item_completed' ? item.type : event.type) {
    case 'UserMessage':
    case 'user_message':
      return said('user', contentText(item.content ?? event.message));
    case 'AgentMessage':
    case 'agent_message':
      return said('assistant', contentText(item.content ?? event.message));
    case 'FileChange':
      return item.status === 'completed' ? changed(item) : {};
    case 'patch_apply_end':
      return event.success ? changed(event) : {};
    case 'token_count': {
      const { total_token_usage: total, last_token_usage: last } = objectOf(event.info);
      const { input_tokens, output_tokens } = objectOf(last);
      const id = String(objectOf(total).total_tokens);
      return last ? { usage: { id, input: numberOf(input_tokens), output: numberOf(output_tokens) } } : {};
    }
    default:
      return {};
  }
}

function entryOf(record: Json): TranscriptEntry {
  const payload = objectOf(record.payload);
  const entry = record.type === 'event_msg' ? entryOfEvent(payload) : { cwd: textOf(payload.cwd) || undefined };
  return { ...entry, at: Date.parse(textOf(record.timestamp)) || undefined };
}

const head = (line: string): string => line.slice(0, 400);
const wanted = (line: string): boolean =>
  /"type": ?"(event_msg|session_meta)"/.test(head(line)) && !/"type": ?"CommandExecution"/.test(head(line));

/** The latest first. Codex files them under the year, month and day. */
function* saved(dir: string, depth = 3): Generator<{ id: string; transcript: string }> {
  for (const name of namesIn(dir).sort().reverse()) {
    const id = /^rollout-.*([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\.jsonl$/.exec(name)?.[1];
    if (id) yield { id, transcript: join(dir, name) };
    else if (depth > 0) yield* saved(join(dir, name), depth - 1);
  }
}

const sessionsDir = (machine: Machine): string => join(codexHome(machine), 'sessions');

const lines = jsonLineTranscripts(entryOf, wanted);

export const transcripts: Transcripts = {
  size: lines.size,
  *read(transcript, offset) {
    // A subagent's is filed like any other, but what was said in it is no conversation of the user's.
    const isSubagent = !!objectOf(objectOf(firstRecord(transcript).payload).source).subagent;
    for (const [entry, next] of lines.read(transcript, offset))
      yield [isSubagent ? { ...entry, said: undefined } : entry, next];
  },
  lastPlan,
  toolRuns,
  list: (machine) => [...saved(sessionsDir(machine))],
  find(machine, id) {
    for (const session of saved(sessionsDir(machine))) if (session.id === id) return session.transcript;
    return undefined;
  },
};

/** About what a full context takes in a transcript. */
const RECENT = 2 * 1024 * 1024;

function lastPayload(transcript: string, mark: RegExp): Json {
  for (const line of lastLines(transcript, RECENT))
    if (mark.test(head(line))) return objectOf(objectOf(jsonLine(line)).payload);
  return {};
}

export function lastPlan(transcript: string): string {
  return textOf(objectOf(lastPayload(transcript, /"item": ?\{"type": ?"Plan"/).item).text).trim();
}

export const isPlanning = (transcript: string): boolean =>
  lastPayload(transcript, /"type": ?"task_started"/).collaboration_mode_kind === 'plan';
