import { dirname, join, resolve } from 'node:path';
import type { TranscriptEntry } from '../../model/events.ts';
import { isGuardMessage } from '../../model/guard-message.ts';
import { namesIn, readText, statOf } from '../../system/files.ts';
import type { Json } from '../../system/json-file.ts';
import { jsonLine } from '../../system/lines.ts';
import type { Machine } from '../../system/machine.ts';
import type { Transcripts } from '../host.ts';
import { firstRecord, jsonLineTranscripts, lastLines } from '../json-lines.ts';
import { contentText, numberOf, objectOf, objectsOf, textOf } from '../payload.ts';
import { geminiDir } from './places.ts';
import { toolRuns } from './tool-runs.ts';

/** A prompt without what hooks added to it. Gemini CLI escapes every `<` in that. */
export const withoutHookText = (text: string): string =>
  text.replace(/<hook_context>[^<]*<\/hook_context>/g, '').trim();

/** Gemini CLI sends its own notices in the user's role. */
export const isHostText = (text: string): boolean =>
  isGuardMessage(text) || /^(<(session_context|state_snapshot)>|System: |Please continue\.$)/.test(text);

/** What follows the summary when a conversation is compressed. */
const AFTER_SUMMARY = 'Got it. Thanks for the additional context!';

/** A reply is written again for each step of its tool calls. What Gemini CLI adds or copies is a list of parts. */
function replyEntry({ id, content, tokens, toolCalls }: Json): TranscriptEntry {
  const text = contentText(content);
  if (typeof content !== 'string') return { compacted: text === AFTER_SUMMARY };
  const { input, output, thoughts } = objectOf(tokens);
  const done = objectsOf(toolCalls).filter(({ status }) => status === 'success');
  return {
    said: text && !toolCalls ? { role: 'assistant', text } : undefined,
    usage: tokens
      ? { id: textOf(id), input: numberOf(input), output: numberOf(output) + numberOf(thoughts) }
      : undefined,
    edited: done.map(({ resultDisplay }) => textOf(objectOf(resultDisplay).filePath)).filter(Boolean),
  };
}

function entryOf(record: Json): TranscriptEntry | undefined {
  const at = Date.parse(textOf(record.timestamp)) || undefined;
  if (record.type === 'gemini') return { ...replyEntry(record), at };
  if (record.type !== 'user') return undefined;
  const text = withoutHookText(contentText(record.displayContent ?? record.content));
  return { at, said: text && !isHostText(text) ? { role: 'user', text } : undefined };
}

const isMessage = (line: string): boolean => !line.startsWith('{"$');
const lines = jsonLineTranscripts(entryOf, isMessage);

/** The turn's final answer. Empty when it ended without one, as when it was interrupted; nothing when that is unknown. */
export function finalReply(transcript: string): string | undefined {
  for (const line of lastLines(transcript, 512 * 1024)) {
    const entry = isMessage(line) && entryOf(objectOf(jsonLine(line)));
    if (entry) return entry.said?.role === 'assistant' ? entry.said.text : '';
  }
  return undefined;
}

/** A file's name has only the start of its id. Resuming leaves an empty second file, so the largest counts. */
function saved(machine: Machine, ending: string): Map<string, string> {
  const root = join(geminiDir(machine), 'tmp');
  const files = namesIn(root).flatMap((project) =>
    namesIn(join(root, project, 'chats'))
      .filter((name) => name.startsWith('session-') && name.endsWith(ending))
      .map((name) => join(root, project, 'chats', name))
      .map((path) => ({ path, size: statOf(path)?.size ?? 0 })),
  );
  const bySize = files.filter(({ size }) => size > 0).sort((a, b) => a.size - b.size);
  return new Map(bySize.map(({ path }) => [textOf(firstRecord(path).sessionId), path]));
}

/** Gemini CLI takes a prompt that failed back out, and refuses to resume a session that this leaves empty. */
function wasAnswered(transcript: string): boolean {
  for (const [entry] of lines.read(transcript, 0)) if (entry?.usage || entry?.said?.role === 'assistant') return true;
  return false;
}

export const transcripts: Transcripts = {
  size: lines.size,
  toolRuns,
  *read(transcript, offset) {
    const cwd = readText(resolve(dirname(transcript), '../.project_root'))?.trim();
    for (const [entry, next] of lines.read(transcript, offset)) yield [entry && { ...entry, cwd }, next];
  },
  ofSubagents(transcript) {
    const id = textOf(firstRecord(transcript).sessionId);
    const dir = join(dirname(transcript), id);
    return id ? namesIn(dir).map((name) => join(dir, name)) : [];
  },
  list: (machine) => [...saved(machine, '.jsonl')].flatMap(([id, transcript]) => (id ? { id, transcript } : [])),
  find(machine, id) {
    const transcript = saved(machine, `-${id.slice(0, 8)}.jsonl`).get(id);
    return transcript && wasAnswered(transcript) ? transcript : undefined;
  },
};
