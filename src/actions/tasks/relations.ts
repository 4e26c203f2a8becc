// The rules for `parent` and `needs`.
import type { Project } from '../../desk/desk.ts';
import { subtasksOf } from '../../desk/index/tasks.ts';
import { listFolder } from '../../desk/task-folder.ts';
import { lookupOn, reread, taskNamed } from '../../desk/task-lookup.ts';
import { StintError } from '../../model/errors.ts';
import { ancestorsOf, findCycle } from '../../model/graph.ts';
import { MAX_DEPTH } from '../../model/limits.ts';
import type { Task } from '../../model/task.ts';
import type { Context } from '../context.ts';
import { unknownTask } from '../current-task.ts';

/** A task of the same project, which is as far as relations reach. */
export function relatedTask(ctx: Context, project: Project, name: string): Task {
  const task = taskNamed(project, name);
  if (!task) throw unknownTask(ctx, name);
  return task;
}

/** Those that the index knows of, and the folders that are nested in the task's own. */
export function childrenOf(project: Project, task: Task): Task[] {
  const nested = listFolder(task.dir).folders.map((name) => ({ dir: `${task.dir}/${name}` }));
  const children = reread(project, [...subtasksOf(project, task.id, 'names'), ...nested]);
  return children.filter((child) => child.parent === task.id);
}

/** The subtasks of a task, level by level. */
export function levelsBelow(project: Project, task: Task): Task[][] {
  const seen = new Set([task.id]);
  const levels: Task[][] = [];
  for (let level = [task]; ; ) {
    level = level.flatMap((each) => childrenOf(project, each)).filter(({ id }) => !seen.has(id) && seen.add(id));
    if (level.length === 0) return levels;
    levels.push(level);
  }
}

export function checkDepth(project: Project, parent: Task, levels = 1): void {
  if (ancestorsOf(parent, lookupOn(project)).length + levels <= MAX_DEPTH) return;
  throw new StintError(`Subtasks can go ${MAX_DEPTH} deep at most.`, 'Put it under a task higher up.');
}

/** Refuses a task whose parent or needs, as given, would lead back to itself. */
export function checkNoCycle(project: Project, task: Task): void {
  const stored = lookupOn(project);
  const lookup = (id: string) => (id === task.id ? task : stored(id));
  const refuse = (cycle: string[] | undefined, what: string, key: string) => {
    if (cycle)
      throw new StintError(
        `That would make a cycle of ${what}: ${cycle.join(' → ')}`,
        `Take one step out with \`stint set <task> ${key}\`.`,
      );
  };
  refuse(
    findCycle(task.id, (id) => [lookup(id)?.parent ?? []].flat()),
    'parents',
    'parent=',
  );
  // A subtask also waits for what its ancestors need from outside their own tree.
  const waitsFor = (id: string): string[] => {
    const own = lookup(id);
    const isOutside = (top: Task) => (need: string) => {
      const needed = lookup(need);
      return needed && !ancestorsOf(needed, lookup).some((above) => above.id === top.id);
    };
    return own ? [...own.needs, ...ancestorsOf(own, lookup).flatMap((top) => top.needs.filter(isOutside(top)))] : [];
  };
  refuse(findCycle(task.id, waitsFor), 'dependencies', 'needs-=<task>');
}
