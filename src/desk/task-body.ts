// The prose of state.md.
import { timestamp } from '../model/dates.ts';
import { type Language, readTerm, SECTIONS, termIn } from '../model/language.ts';
import type { Task, TaskBody } from '../model/task.ts';
import { fingerprint } from '../model/text.ts';
import { statOf } from '../system/files.ts';
import { readFrontmatter } from './markdown/frontmatter.ts';
import { kindsOf, readBlock, writeBlock, writeInline } from './markdown/lines.ts';
import { appendBlock, bodyOf, sectionsOf } from './markdown/sections.ts';
import { readOrReport } from './record-file.ts';
import { stateFileOf } from './task-folder.ts';

export type SectionKey = keyof typeof SECTIONS;
export type SectionTexts = Partial<Record<SectionKey, string>>;

const ORDER: SectionKey[] = ['goal', 'doneWhen', 'now', 'next', 'questions'];
/** When the state was written, and a fingerprint that shows whether it was edited by hand since. */
export const WRITTEN = /^<!-- written (\S+) (\w+) -->$/m;

function split(text: string): { head: string[]; lines: string[] } {
  const all = text.split('\n');
  const { bodyStart } = readFrontmatter(all);
  return { head: all.slice(0, bodyStart), lines: all.slice(bodyStart) };
}

/** The guard's line under "Next". Adding it does not make the rest of the state any newer. */
export const LEFT_OVER = /\n?^Left unfinished by \w+-\w* on \d.*$/m;

const markOf = ({ now, next }: TaskBody): string => fingerprint(`${now}\n${next.replace(LEFT_OVER, '').trim()}`);

export function parseBody(text: string): TaskBody {
  const { lines } = split(text);
  const body: TaskBody = { goal: '', doneWhen: '', now: '', next: '', questions: '', other: '' };
  for (const section of sectionsOf(lines)) {
    const known = readTerm(SECTIONS, section.heading);
    const key = known && !body[known] ? known : 'other';
    const content = readBlock(bodyOf(lines, section));
    const heading = key === 'other' && section.heading ? `### ${section.heading}\n` : '';
    if (content) body[key] += `${body[key] && '\n\n'}${heading}${content}`;
  }
  const [, written, mark] = WRITTEN.exec(text) ?? [];
  return mark === markOf(body) ? { ...body, written } : body;
}

export function readBody(task: Task): TaskBody {
  const file = stateFileOf(task.dir);
  const body = readOrReport(file, parseBody, task.problems);
  if (body.written || !(body.now || body.next)) return body;
  return { ...body, written: timestamp(statOf(file)?.mtimeMs ?? Date.now()) };
}

/** Readers never see them, so whoever replaces a section's text did not mean to remove them. */
function commentsIn(lines: string[]): string[] {
  const kinds = kindsOf(lines);
  return lines.filter((line, at) => kinds[at] === 'comment' && !WRITTEN.test(line));
}

function setSection(text: string, key: SectionKey, block: string, language: Language): string {
  const { head, lines } = split(text);
  const sections = sectionsOf(lines).map((section) => ({ ...section, key: readTerm(SECTIONS, section.heading) }));
  const own = sections.find((section) => section.key === key);
  const content = block ? [block] : [];
  if (own) {
    const gap = lines[own.at + 1] === '' && own.end > own.at + 2 && block ? [''] : [];
    const kept = [...lines.slice(0, own.at + 1), ...gap, ...commentsIn(bodyOf(lines, own))];
    return [...head, ...kept, ...content, '', ...lines.slice(own.end)].join('\n');
  }
  if (!block) return text;
  const added = `## ${termIn(SECTIONS, key, language)}\n${block}`;
  const later = sections.find((section) => section.key && ORDER.indexOf(section.key) > ORDER.indexOf(key));
  if (later) return [...head, ...lines.slice(0, later.at), added, '', ...lines.slice(later.at)].join('\n');
  return lines.join('') ? appendBlock(text, added) : `${[...head, added].join('\n')}\n`;
}

/** A new heading takes the language of those already there. */
function languageIn(text: string, preferred: Language): Language {
  const first = sectionsOf(split(text).lines).find(({ heading }) => readTerm(SECTIONS, heading));
  return first ? (/[가-힣]/.test(first.heading) ? 'ko' : 'en') : preferred;
}

/** Puts the guard's line at the end of "Next", in place of an earlier one. All else stays as it is. */
export function withLeftOver(old: string, left: string | undefined, preferred: Language): string {
  const text = old.replace(LEFT_OVER, '');
  if (!left) return text;
  const line = writeInline(`Left unfinished by ${left}`);
  const { head, lines } = split(text);
  const next = sectionsOf(lines).find(({ heading }) => readTerm(SECTIONS, heading) === 'next');
  if (!next) return setSection(text, 'next', line, languageIn(text, preferred));
  const last = lines.findLastIndex((each, at) => at < next.end && each.trim());
  return [...head, ...lines.toSpliced(last + 1, 0, line)].join('\n');
}

/** Replaces the given sections and leaves the rest. */
export function writeSections(text: string, texts: SectionTexts, preferred: Language, now: Date): string {
  const language = languageIn(text, preferred);
  const dated = ORDER.findLast((key) => (key === 'now' || key === 'next') && texts[key]);
  const blocks = ORDER.flatMap((key) =>
    texts[key] === undefined ? [] : [{ key, block: writeBlock(texts[key], text) }],
  );
  const stamp = `<!-- written ${timestamp(now)} ${markOf({ ...parseBody(text), ...texts })} -->`;
  return blocks.reduce(
    (result, { key, block }) => setSection(result, key, key === dated ? `${block}\n${stamp}` : block, language),
    dated ? text.replace(new RegExp(`${WRITTEN.source}\n?`, 'm'), '') : text,
  );
}
