import { join } from 'node:path';
import type { Decision } from '../model/decision.ts';
import { StintError } from '../model/errors.ts';
import { DECISION_FIELDS, DECISION_STATES, type Language, readTerm, termIn } from '../model/language.ts';
import type { Task } from '../model/task.ts';
import { bullet, itemsOf, writeItem } from './markdown/items.ts';
import { readBlock, writeInline } from './markdown/lines.ts';
import { appendBlock, bodyOf, sectionsOf } from './markdown/sections.ts';
import { editRecord, readOrReport } from './record-file.ts';

type Field = keyof typeof DECISION_FIELDS;

const NUMBER = /^D(\d+)\b[.:)]?/i;
/** `(2027-01-04, superseded → D5)`. Either half may be missing. */
const STATE = /\((?:([^,()]*\d[^,()]*)(?:, ?|(?=\))))?([^,()→>\d-]*?) ?(?:(?:→|-+>|=>|by) ?(D\d+)[^()]*)?\)$/i;
/** `- Reason: text`, `**Reason:** text` or `### Reason`. */
const LABEL = /^(?:[-*+]\s)?[*_]{0,2}([^:：*\s][^:：*]{0,30})[*_]{0,2}[:：](?:\*\*|__)?\s?(.*)$|^#{3,6}\s(.+)$/s;

function parseHeading(
  heading: string,
): Pick<Decision, 'id' | 'title' | 'date' | 'status' | 'supersededBy'> | undefined {
  const [number, digits] = NUMBER.exec(heading) ?? [];
  if (!number) return undefined;
  const rest = heading.slice(number.length).trim().replaceAll('\u00a0', ' ');
  const [ending = '', brackets = '', remark = ''] = /(\([^()]{0,200}\))([^(]*)$/.exec(rest) ?? [];
  const [suffix, date, word = '', by] = STATE.exec(brackets) ?? [];
  // A remark that was typed after the state must not make a superseded decision current again.
  const status = remark && !date ? undefined : readTerm(DECISION_STATES, word);
  const isState = suffix && (status || (date && !word && !remark));
  const title = isState ? (rest.slice(0, -ending.length).trim() + remark).trim() : rest;
  return { id: `D${Number(digits)}`, title, date, status: status ?? 'active', supersededBy: by?.toUpperCase() };
}

function parseFields(lines: string[]): Pick<Decision, Field> {
  const found: Record<Field, string[]> = { decision: [], reason: [], rejected: [], scope: [] };
  let current = found.decision;
  for (const line of lines) {
    const [, label, value = '', heading] = LABEL.exec(line) ?? [];
    const name = label ?? heading;
    const field = name && readTerm(DECISION_FIELDS, name);
    if (field) current = found[field];
    current.push(field ? value : line.replace(/^ {1,2}/, ''));
  }
  const list = (field: Field) => itemsOf(found[field]).map(({ text }) => text);
  return {
    decision: readBlock(found.decision),
    reason: readBlock(found.reason),
    rejected: list('rejected').map((text) => readBlock(text.split('\n'))),
    scope: list('scope').flatMap((text) =>
      [...text.matchAll(/`([^`]+)`|[^,\s`][^,\n`]*/g)].map(([all, quoted]) => quoted ?? all.trim()),
    ),
  };
}

export function parseDecisions(text: string): Decision[] {
  const lines = text.split('\n');
  return sectionsOf(lines).flatMap((section) => {
    const heading = parseHeading(section.heading);
    return heading ? [{ ...heading, ...parseFields(bodyOf(lines, section)) }] : [];
  });
}

function headingOf({ id, title, date, status, supersededBy }: Omit<Decision, Field>, language: Language): string {
  const state = termIn(DECISION_STATES, status, language) + (supersededBy ? ` → ${supersededBy}` : '');
  return `## ${id}. ${title} (${date ? `${date}, ` : ''}${state})`;
}

export function decisionBlock(decision: Decision, language: Language): string {
  const field = (key: Field, text: string) => text && bullet(`${termIn(DECISION_FIELDS, key, language)}:${text}`);
  const { reason, rejected, scope } = decision;
  const fields = [
    field('decision', ` ${writeInline(decision.decision)}`),
    field('reason', reason && ` ${writeInline(reason)}`),
    field('rejected', rejected.map((text) => `\n${writeItem(writeInline(text))}`).join('')),
    field('scope', scope.map((path) => ` \`${path}\``).join(',')),
  ];
  return `${headingOf(decision, language)}\n\n${fields.filter(Boolean).join('\n')}`;
}

export const readDecisions = (task: Task): Decision[] =>
  readOrReport(join(task.dir, 'decisions.md'), parseDecisions, task.problems);

function supersede(text: string, id: string, by: string, task: Task, language: Language): string {
  const lines = text.split('\n');
  const section = sectionsOf(lines).find(({ heading }) => parseHeading(heading)?.id === id);
  const old = section && parseHeading(section.heading);
  if (!section || !old)
    throw new StintError(`${task.id} has no decision ${id}.`, `\`stint show ${task.id}\` lists them.`);
  if (old.status === 'superseded') {
    throw new StintError(
      `${id} was already superseded by ${old.supersededBy}.`,
      `Use --supersedes ${old.supersededBy}.`,
    );
  }
  return lines.with(section.at, headingOf({ ...old, status: 'superseded', supersededBy: by }, language)).join('\n');
}

/** Gives a decision the next number, and marks those that it replaces. Call it under the lock. */
export function addDecision(
  task: Task,
  draft: Omit<Decision, 'id'>,
  supersedes: string[],
  language: Language,
): Decision {
  const decision = { id: '', ...draft };
  editRecord(join(task.dir, 'decisions.md'), (text) => {
    decision.id = `D${parseDecisions(text).reduce((last, { id }) => Math.max(last, Number(id.slice(1))), 0) + 1}`;
    const marked = supersedes.reduce((result, id) => supersede(result, id, decision.id, task, language), text);
    return appendBlock(marked, decisionBlock(decision, language));
  });
  return decision;
}
