import { listTasks } from '../../desk/index/tasks.ts';
import { blockersOf, lookupIn } from '../../model/graph.ts';
import { isClosed, type Task } from '../../model/task.ts';
import { acceptText, type Context } from '../context.ts';
import type { Target } from '../current-task.ts';
import { keepCommits } from '../git/task-commits.ts';
import { captureLateCommits } from '../session/commits.ts';
import { childrenOf } from './relations.ts';
import { setStatus } from './set-fields.ts';

export interface Closed extends Target {
  /** Tasks that waited for nothing else. */
  unblocked: Task[];
  /** They stay open. */
  openSubtasks: Task[];
}

export async function closeTask(
  ctx: Context,
  target: Target,
  status: 'done' | 'cancelled',
  reason = '',
): Promise<Closed> {
  await captureLateCommits(ctx, target);
  await keepCommits(ctx, target, 'closing');
  const { project, task } = setStatus(ctx, target, status, await acceptText(ctx, reason, 'reason'));
  if (status === 'done' && target.task.status !== 'done') {
    const { summariseFinished } = await import('../summaries/summarise.ts');
    await summariseFinished(ctx, { project, task });
  }
  const open = listTasks(project, 'open', 'names').tasks;
  const lookup = lookupIn(open);
  const waited = isClosed(target.task.status) ? [] : open.filter((other) => other.needs.includes(task.id));
  return {
    project,
    task,
    unblocked: waited.filter((other) => blockersOf(other, lookup).length === 0),
    openSubtasks: childrenOf(project, task).filter(({ status }) => !isClosed(status)),
  };
}
