import { groupBy } from './groups.ts';
import { MAX_DEPTH } from './limits.ts';
import { isClosed, PRIORITIES, type Task } from './task.ts';
import { compare, unique } from './text.ts';

export type Lookup = (id: string) => Task | undefined;

export function lookupIn(tasks: Task[]): Lookup {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  return (id) => byId.get(id);
}

/** Parent first. A loop made by hand ends where it repeats. */
export function ancestorsOf(task: Task, lookup: Lookup): Task[] {
  const chain: Task[] = [];
  let next = task.parent ? lookup(task.parent) : undefined;
  while (next && next.id !== task.id && chain.length < MAX_DEPTH * 2) {
    const { id, parent } = next;
    if (chain.some((seen) => seen.id === id)) break;
    chain.push(next);
    next = parent ? lookup(parent) : undefined;
  }
  return chain;
}

/** A subtask has its ancestors' links, and their branches unless it has its own. */
export function inherit(task: Task, ancestors: Task[]): Task {
  if (ancestors.length === 0) return task;
  const line = [task, ...ancestors];
  return {
    ...task,
    branches: line.find((member) => member.branches.length > 0)?.branches ?? [],
    links: unique(line.flatMap((member) => member.links)),
  };
}

/**
 * The open tasks that this one waits for: what it needs, and what its ancestors need from outside their own tree.
 * Nothing passes through a closed ancestor, so a lookup among the open tasks alone gives the same answer.
 */
export function blockersOf(task: Task, lookup: Lookup): Task[] {
  if (isClosed(task.status) || (task.needs.length === 0 && !task.parent)) return [];
  const open: Lookup = (id) => {
    const found = lookup(id);
    return found && !isClosed(found.status) ? found : undefined;
  };
  const openNeeds = (of: Task) => of.needs.flatMap((id) => open(id) ?? []);
  const inherited = ancestorsOf(task, open).flatMap((ancestor) =>
    openNeeds(ancestor).filter((need) => !ancestorsOf(need, open).some(({ id }) => id === ancestor.id)),
  );
  return [...new Map([...openNeeds(task), ...inherited].map((need) => [need.id, need])).values()];
}

/** By priority, then due date, then age. */
export const byUrgency = (a: Task, b: Task): number =>
  PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority) ||
  compare(a.due ?? '~', b.due ?? '~') ||
  compare(a.created ?? '~', b.created ?? '~') ||
  compare(a.id, b.id);

export const isDamaged = (task: Task): boolean =>
  task.problems.some(({ kind }) => kind === 'unreadable' || kind === 'duplicate-id');

export function readyTasks(tasks: Task[], lookup: Lookup = lookupIn(tasks)): Task[] {
  return tasks
    .filter((task) => task.status === 'todo' && !isDamaged(task) && blockersOf(task, lookup).length === 0)
    .sort(byUrgency);
}

/** The shortest way from `start` back to itself, both ends included. */
export function findCycle(start: string, edgesOf: (id: string) => string[]): string[] | undefined {
  const cameFrom = new Map<string, string>();
  const queue = [start];
  for (const id of queue) {
    for (const next of edgesOf(id)) {
      if (next === start) {
        const path = [start];
        for (let at: string | undefined = id; at !== undefined; at = cameFrom.get(at)) path.push(at);
        return path.reverse();
      }
      if (cameFrom.has(next)) continue;
      cameFrom.set(next, id);
      queue.push(next);
    }
  }
  return undefined;
}

export interface TreeRow {
  task: Task;
  depth: number;
  parent?: Task;
}

/** Each task under its parent, in the order given. One whose parent is not among them stands at the top. */
export function treeOrder(tasks: Task[]): TreeRow[] {
  const ids = new Set(tasks.map((task) => task.id));
  const children = groupBy(tasks, ({ parent }) => (parent && ids.has(parent) ? parent : undefined));
  const tops = children.get(undefined) ?? [];
  const rows: TreeRow[] = [];
  const placed = new Set<Task>();
  // The second pass reaches tasks whose parents form a loop.
  for (const top of [...tops, ...tasks]) {
    if (placed.has(top)) continue;
    const stack: TreeRow[] = [{ task: top, depth: 0 }];
    for (let row = stack.pop(); row; row = stack.pop()) {
      if (placed.has(row.task)) continue;
      placed.add(row.task);
      rows.push(row);
      const below = children.get(row.task.id) ?? [];
      for (const task of below.toReversed()) stack.push({ task, depth: row.depth + 1, parent: row.task });
    }
  }
  return rows;
}
