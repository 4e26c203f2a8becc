// Conversation text. Every file here ends in `.notes.md`, which git ignores, and holds redacted text only.
import type { Exchange } from '../model/session.ts';
import type { Problem } from '../model/task.ts';
import { statOf, writeAtomic } from '../system/files.ts';
import { readBlock, writeBlock } from './markdown/lines.ts';
import { bodyOf, sectionsOf } from './markdown/sections.ts';
import { editRecord, readOrReport } from './record-file.ts';
import { companionOf } from './sessions.ts';

const HEADINGS = { earlierReply: 'Reply before the last request', request: 'Last request', reply: 'Last reply' };

export function parseExchange(text: string): Exchange {
  const lines = text.split('\n');
  const sections = sectionsOf(lines);
  const read = (heading: string) => {
    const section = sections.find((each) => each.heading === heading);
    return section ? readBlock(bodyOf(lines, section)) : '';
  };
  return { earlierReply: read(HEADINGS.earlierReply), request: read(HEADINGS.request), reply: read(HEADINGS.reply) };
}

export const readExchange = (sessionFile: string, problems?: Problem[]): Exchange =>
  readOrReport(companionOf(sessionFile, 'notes'), parseExchange, problems);

/** Sections that a person added stay. Call it under the lock. */
export function editExchange(sessionFile: string, edit: (exchange: Exchange) => Exchange): void {
  editRecord(companionOf(sessionFile, 'notes'), (text) => {
    const lines = text.split('\n');
    const foreign = sectionsOf(lines)
      .filter(({ heading }) => !Object.values(HEADINGS).includes(heading))
      .map(({ at, end }) => lines.slice(Math.max(at, 0), end).join('\n').trim());
    const exchange = edit(parseExchange(text));
    const own = (['earlierReply', 'request', 'reply'] as const).map(
      (key) => exchange[key] && `## ${HEADINGS[key]}\n${writeBlock(exchange[key], foreign.join('\n'))}`,
    );
    return `${[...foreign, ...own].filter(Boolean).join('\n\n')}\n`;
  });
}

/** Each snapshot is a file of its own, so the notes that every prompt rewrites stay small. Call it under the lock. */
export function saveSnapshot(sessionFile: string, text: string): void {
  let count = 1;
  while (statOf(companionOf(sessionFile, `snapshot-${count}.notes`))) count++;
  writeAtomic(companionOf(sessionFile, `snapshot-${count}.notes`), text);
}
