import { listTasks } from '../../desk/index/tasks.ts';
import { withLock } from '../../desk/state-db.ts';
import { reread } from '../../desk/task-lookup.ts';
import { byUrgency, lookupIn, readyTasks } from '../../model/graph.ts';
import { sessionLabel } from '../../model/session.ts';
import type { Problem } from '../../model/task.ts';
import type { Context } from '../context.ts';
import { projectsInScope } from '../current-project.ts';
import { markWorkedOn, type Target } from '../current-task.ts';
import { inheriting } from './list-tasks.ts';
import { setStatus } from './set-fields.ts';

/** The tasks that can start now, the most urgent first. */
export function nextTasks(ctx: Context, allProjects = false): { ready: Target[]; problems: Problem[] } {
  const lists = projectsInScope(ctx, allProjects).map((project) => ({ project, ...listTasks(project, 'open') }));
  const ready = lists.flatMap(({ project, tasks }) => {
    const lookup = lookupIn(tasks);
    return readyTasks(tasks, lookup)
      .map(inheriting(project, lookup))
      .map((task) => ({ project, task }));
  });
  return {
    ready: ready.sort((a, b) => byUrgency(a.task, b.task)),
    problems: lists.flatMap(({ problems }) => problems),
  };
}

/** Starts a task if it is still `todo`. Of several processes that try, exactly one gets it. */
function claimTask(ctx: Context, { project, task }: Target, by?: string): Target | undefined {
  const who = by ?? (ctx.caller && sessionLabel(ctx.caller));
  return withLock(ctx.desk, () => {
    const [current] = reread(project, [task]);
    if (current?.status !== 'todo') return undefined;
    markWorkedOn(ctx, { project, task });
    return setStatus(ctx, { project, task: current }, 'in_progress', who ? `claimed by ${who}` : 'claimed');
  });
}

/** Claims the first of these that nobody else has. */
export function claimFirst(ctx: Context, ready: Target[]): Target | undefined {
  for (const target of ready) {
    const claimed = claimTask(ctx, target);
    if (claimed) return claimed;
  }
  return undefined;
}
