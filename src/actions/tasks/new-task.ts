import { ifWritable } from '../../desk/state-db.ts';
import { createTask } from '../../desk/task-writes.ts';
import { fieldValue } from '../../model/assignments.ts';
import { checkTitle } from '../../model/limits.ts';
import { mayNameTicket } from '../../model/links.ts';
import { checklistOf, type Fields } from '../../model/task.ts';
import { unique } from '../../model/text.ts';
import { acceptText, type Context } from '../context.ts';
import { ensureProject } from '../current-project.ts';
import { markWorkedOn, type Target } from '../current-task.ts';
import { checkDepth, relatedTask } from './relations.ts';

export interface NewTask {
  title: string;
  parent?: Target;
  backlog?: boolean;
  goal?: string;
  doneWhen?: string[];
  needs?: string[];
  priority?: string;
  type?: string;
  due?: string;
  assignee?: string;
  labels?: string[];
  links?: string[];
}

export async function newTask(ctx: Context, typed: NewTask): Promise<Target> {
  const input = mayNameTicket(checkTitle(typed.title))
    ? await (await import('./from-ticket.ts')).fromTicket(ctx, typed)
    : typed;
  const now = ctx.now();
  const title = await acceptText(ctx, checkTitle(input.title), 'title');
  const field = (key: string, value = '') => acceptText(ctx, fieldValue(key, value, now), key);
  const fields: Fields = {};
  for (const key of ['priority', 'type', 'due', 'assignee'] as const) fields[key] = await field(key, input[key]);
  const labels = unique(await Promise.all((input.labels ?? []).map((label) => field('labels', label)))).filter(Boolean);
  const goal = await acceptText(ctx, input.goal ?? '', 'goal');
  const doneWhen = await acceptText(ctx, checklistOf(input.doneWhen ?? []), 'checklist');

  const project = input.parent?.project ?? ensureProject(ctx);
  if (input.parent) checkDepth(project, input.parent.task);
  const needs = unique((input.needs ?? []).map((name) => relatedTask(ctx, project, name).id));
  const status = input.backlog ? 'backlog' : 'todo';
  const task = createTask(
    project,
    { title, status, ...fields, parent: input.parent?.task.id, needs, labels, links: input.links },
    { goal, doneWhen },
    now,
  );
  // Splitting twice makes two subtasks of one parent, so the parent stays the current task.
  if (!ctx.byAgent) ifWritable(() => markWorkedOn(ctx, input.parent ?? { project, task }));
  return { project, task };
}
