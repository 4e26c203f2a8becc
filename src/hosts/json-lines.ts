import type { TranscriptEntry } from '../model/events.ts';
import { statOf } from '../system/files.ts';
import { isObject, type Json } from '../system/json-file.ts';
import { jsonLine, linesFrom } from '../system/lines.ts';
import type { Transcripts } from './host.ts';
import { objectOf, textOf } from './payload.ts';

/** `size` and `read` for a host that appends a JSON object a line. `wanted` spares the parsing of bulky others. */
export function jsonLineTranscripts(
  entryOf: (record: Json) => TranscriptEntry | undefined,
  wanted: (line: string) => boolean = () => true,
): Pick<Transcripts, 'size' | 'read'> {
  return {
    size: (transcript) => statOf(transcript)?.size ?? 0,
    *read(transcript, offset) {
      if (!statOf(transcript)) return;
      for (const [line, next] of linesFrom(transcript, offset)) {
        const record = wanted(line) ? jsonLine(line) : undefined;
        yield [isObject(record) ? entryOf(record) : undefined, next];
      }
    },
  };
}

/** Where a host says whose conversation it is. */
export function firstRecord(transcript: string): Json {
  const [[line] = ['']] = statOf(transcript) ? linesFrom(transcript) : [];
  return objectOf(jsonLine(line));
}

const FIRST_STEP = 64 * 1024;
const LONGEST_STEP = 1024 * 1024;

/** A transcript's whole lines, the latest first. It is read only as far back as they are taken, or as `bytes` says. */
export function* lastLines(transcript: string, bytes = Infinity): Generator<string> {
  const size = statOf(transcript)?.size ?? 0;
  for (let end = size, step = FIRST_STEP; end > 0 && size - end < bytes; ) {
    const start = Math.max(0, end - step);
    const lines: [line: string, end: number][] = [];
    for (const line of linesFrom(transcript, start)) {
      lines.push(line);
      if (line[1] >= end) break;
    }
    // The first may have been cut, and is read whole in the next step.
    end = start === 0 ? 0 : Math.min(end, lines.shift()?.[1] ?? end);
    if (step < LONGEST_STEP || lines.length === 0) step *= 2;
    for (const [line] of lines.reverse()) yield line;
  }
}

/** No hook waits for more. What lies further back in a turn was seen by the hooks of its tool calls. */
const MOST_BYTES = 16 * 1024 * 1024;

/** The records whose `timestamp` is from `since` on, each with that time. The latest first. */
export function* recordsSince(transcript: string, since: number): Generator<[record: Json, at: number]> {
  for (const line of lastLines(transcript, MOST_BYTES)) {
    const record = objectOf(jsonLine(line));
    const at = Date.parse(textOf(record.timestamp));
    if (at < since) return;
    if (at) yield [record, at];
  }
}
