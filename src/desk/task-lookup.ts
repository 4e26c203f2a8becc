// Finds one task. The index only says where to look: what is returned was just read from its folder.
import { basename, join } from 'node:path';
import { StintError } from '../model/errors.ts';
import type { Lookup } from '../model/graph.ts';
import { matchTasks, type Strictness } from '../model/match.ts';
import type { Task } from '../model/task.ts';
import { fold, oneLine } from '../model/text.ts';
import { realPath, statOf } from '../system/files.ts';
import type { Project } from './desk.ts';
import { candidatesFor, tasksCalled, tasksWithId } from './index/tasks.ts';
import { isHidden } from './projects.ts';
import { readTask } from './task-folder.ts';

export const reread = (project: Project, tasks: Pick<Task, 'dir'>[]): Task[] =>
  [...new Set(tasks.map(({ dir }) => dir))].filter(statOf).map((dir) => readTask(project, dir));

function inFolder(project: Project, name: string): Task | undefined {
  if (!name || name.length > 80 || isHidden(name) || /[/\0]/.test(name)) return undefined;
  const dir = join(project.dir, name);
  if (!statOf(dir)?.isDirectory()) return undefined;
  // macOS also finds a folder by a name in another case or composition, which must not become a second task.
  const spelt = basename(realPath(dir) ?? name);
  return readTask(project, fold(spelt) === fold(name) ? join(project.dir, spelt) : dir);
}

/** By its exact id. It costs one folder, unless that folder was renamed or nested by hand. */
export function taskById(project: Project, id: string): Task | undefined {
  const direct = inFolder(project, id);
  if (direct?.id === id) return direct;
  const indexed = (depth: 'names' | 'all') =>
    reread(project, tasksWithId(project, id, depth)).find((task) => task.id === id);
  return indexed('names') ?? indexed('all');
}

/** A `Lookup` that reads each task once. */
export function lookupOn(project: Project): Lookup {
  const seen = new Map<string, Task | undefined>();
  return (id) => {
    if (!seen.has(id)) seen.set(id, taskById(project, id));
    return seen.get(id);
  };
}

/** The task that a user's name for it stands for: an id, its four characters, an old id, a title or a prefix. */
export function taskNamed(project: Project, rawName: string, strictness: Strictness = 'loose'): Task | undefined {
  const name = oneLine(rawName);
  const direct = inFolder(project, name);
  if (direct?.id === name) return direct;
  const among = (tasks: Task[], how: Strictness) =>
    matchTasks(name, tasks.length > 20 ? tasks : reread(project, tasks), how);
  let found = name.includes(' ') ? [] : among(tasksCalled(project, name, 'names'), 'exact');
  if (found.length === 0) found = among(candidatesFor(project, name, 'all'), strictness);
  if (found.length < 2) return found[0] ?? (strictness === 'loose' ? direct : undefined);
  const listed = found.slice(0, 8).map((task) => `\n  ${task.id}  ${task.title}`);
  const twins = found.every((task) => task.id === found[0]?.id);
  throw new StintError(
    `"${name}" names ${found.length} tasks:${listed.join('')}`,
    twins ? '`stint doctor --fix` gives each its own id.' : 'Use the id, or its last four characters.',
  );
}
