// What is written into a task as the work goes on.
import { accessSync, constants } from 'node:fs';
import { addAttachment } from '../../desk/attachments.ts';
import { addDecision } from '../../desk/decisions.ts';
import { noteChange } from '../../desk/index/refresh.ts';
import { appendLog } from '../../desk/log.ts';
import { appendPlan, planFile, replacePlan } from '../../desk/plans.ts';
import { readRecord } from '../../desk/record-file.ts';
import { readBody, type SectionKey, type SectionTexts } from '../../desk/task-body.ts';
import { languageOf, updateSections, writingTo } from '../../desk/task-writes.ts';
import { localDay } from '../../model/dates.ts';
import type { Decision } from '../../model/decision.ts';
import { StintError, UsageError } from '../../model/errors.ts';
import type { TaskBody } from '../../model/task.ts';
import { clip, oneLine, unique } from '../../model/text.ts';
import { statOf } from '../../system/files.ts';
import { expandPath } from '../../system/machine.ts';
import { acceptText, type Context } from '../context.ts';
import { markWorkedOn, type Target } from '../current-task.ts';
import { noteFindings } from '../own-run.ts';

export async function requiredText(ctx: Context, text: string, what: string): Promise<string> {
  const accepted = await acceptText(ctx, text, what);
  if (!accepted) throw new UsageError(`The ${what} is empty.`, 'Give its text, or `-` to read it from standard input.');
  return accepted;
}

export function record<T>(ctx: Context, target: Target, write: () => T): T {
  return writingTo(target.project, target.task, () => {
    target.precondition?.();
    // These come first because they can be rolled back, and a write to a file cannot.
    markWorkedOn(ctx, target);
    noteFindings(ctx, target);
    return write();
  });
}

export async function addLog(ctx: Context, target: Target, raw: string): Promise<string> {
  const text = await requiredText(ctx, raw, 'note');
  record(ctx, target, () => appendLog(target.task.dir, text, ctx.now()));
  return text;
}

export const planOf = ({ task }: Target): string => readRecord(planFile(task), (text) => text.trim());

export const stateOf = ({ task }: Target): TaskBody => readBody(task);

export async function writePlan(ctx: Context, target: Target, raw: string, how: 'append' | 'replace'): Promise<void> {
  const text = await requiredText(ctx, raw, 'plan');
  record(ctx, target, () =>
    how === 'append' ? appendPlan(target.task, text) : replacePlan(target.task, text, ctx.now()),
  );
}

/** Replaces the sections of state.md that are given. */
export async function writeState(ctx: Context, target: Target, raw: SectionTexts): Promise<void> {
  const texts: SectionTexts = {};
  for (const key of ['goal', 'doneWhen', 'now', 'next', 'questions'] satisfies SectionKey[]) {
    if (raw[key] !== undefined) texts[key] = await acceptText(ctx, raw[key], 'state');
  }
  record(ctx, target, () => updateSections(target.project, target.task, texts, ctx.now()));
}

export interface NewDecision {
  decision: string;
  why?: string;
  rejected?: string[];
  scope?: string[];
  supersedes?: string[];
}

export async function decide(ctx: Context, target: Target, input: NewDecision): Promise<Decision> {
  const decision = await requiredText(ctx, input.decision, 'decision');
  const rejected = await Promise.all((input.rejected ?? []).map((text) => acceptText(ctx, text, 'alternative')));
  const root = ctx.repo ? `${ctx.repo.root}/` : './';
  const paths = await Promise.all((input.scope ?? []).map((path) => acceptText(ctx, path, 'scope')));
  const scope = paths.map((path) =>
    oneLine(path.startsWith(root) ? path.slice(root.length) : path).replace(/^\.\/|`/g, ''),
  );
  const draft = {
    title: clip(oneLine(decision.split('\n', 1)[0] ?? ''), 120),
    date: localDay(ctx.now()),
    status: 'active' as const,
    decision,
    reason: await acceptText(ctx, input.why ?? '', 'reason'),
    rejected: rejected.filter(Boolean),
    scope: scope.filter(Boolean),
  };
  const supersedes = unique((input.supersedes ?? []).map((id) => `D${id.trim().replace(/^d/i, '')}`));
  const added = record(ctx, target, () => addDecision(target.task, draft, supersedes, languageOf(target.project)));
  // Recall at a prompt has no time to look for new files.
  noteChange(target.project, target.task.dir);
  return added;
}

/** Gives the copy's path. */
export function attachFile(ctx: Context, { project, task }: Target, path: string): string {
  const source = expandPath(ctx.machine, path, ctx.cwd);
  if (!statOf(source)?.isFile())
    throw new StintError(`${source} is not a file.`, 'Check the path. To attach a folder, pack it first.');
  accessSync(source, constants.R_OK);
  noteFindings(ctx, { project, task });
  return addAttachment(project, task, source);
}
