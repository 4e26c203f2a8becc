import type { Project } from '../../desk/desk.ts';
import type { Which } from '../../desk/index/database.ts';
import { foldersWith } from '../../desk/index/holdings.ts';
import { listTasks as indexedTasks } from '../../desk/index/tasks.ts';
import { namesOfAssignee } from '../../desk/orgs.ts';
import { everyProject, isTooNew, projectFile } from '../../desk/projects.ts';
import { ancestorsOf, blockersOf, inherit, type Lookup, lookupIn, type TreeRow, treeOrder } from '../../model/graph.ts';
import { byActivity } from '../../model/overview.ts';
import { isClosed, type Problem, type Status, type Task } from '../../model/task.ts';
import { sameName } from '../../model/team.ts';
import { compare, fold } from '../../model/text.ts';
import type { Context } from '../context.ts';
import { projectsInScope } from '../current-project.ts';

export interface ListFilter {
  which?: Which;
  statuses?: Status[];
  label?: string;
  assignee?: string;
  allProjects?: boolean;
}

/** `task` has what it inherits. */
export interface ListRow extends TreeRow {
  blockedBy: string[];
  hasPlan?: boolean;
}

const byPlace = (a: Task, b: Task): number =>
  Number(isClosed(a.status)) - Number(isClosed(b.status)) ||
  (isClosed(a.status) ? compare(b.closed ?? '', a.closed ?? '') || compare(a.id, b.id) : byActivity(a, b));

/** Gives a listed task what it inherits. The other tasks are read only for one whose parent is not among the listed. */
export function inheriting(project: Project, listed: Lookup): (task: Task) => Task {
  let all: Lookup | undefined;
  const family: Lookup = (id) => {
    const task = listed(id);
    if (!task) all ??= lookupIn(indexedTasks(project, 'all', 'names').tasks);
    return task ?? all?.(id);
  };
  return (task) => (task.parent ? inherit(task, ancestorsOf(task, family)) : task);
}

function rowsOf(project: Project, filter: ListFilter): { rows: ListRow[]; problems: Problem[] } {
  const { statuses = [], label, assignee } = filter;
  const which = statuses.some(isClosed) ? 'all' : (filter.which ?? 'open');
  const { tasks, problems } = indexedTasks(project, which);
  const has = (value: string | undefined, among: string[]) =>
    !value || among.some((each) => fold(each) === fold(value));
  const assignees = assignee ? namesOfAssignee(project, assignee) : undefined;
  const wanted = tasks.filter(
    (task) =>
      (statuses.length === 0 || statuses.includes(task.status)) &&
      has(label, task.labels) &&
      (!assignees || (!!task.assignee && assignees.some((name) => sameName(task.assignee, name)))),
  );
  const planned = foldersWith(project, 'plan.md', which);
  const listed = lookupIn(tasks);
  const rows = treeOrder(wanted.sort(byPlace).map(inheriting(project, listed)));
  return {
    rows: rows.map(({ task, depth, parent }) => ({
      task,
      depth,
      parent,
      blockedBy: blockersOf(task, listed).map(({ id }) => id),
      hasPlan: planned.size > 0 && planned.has(task.dir),
    })),
    problems,
  };
}

/** Projects that a listing of all has to leave out. */
export const newerProjects = (ctx: Context): Problem[] =>
  everyProject(ctx.desk)
    .filter(isTooNew)
    .map(({ dir }) => ({
      kind: 'unreadable',
      file: projectFile(dir),
      message: 'has a newer format: run `stint update`',
    }));

/** Tasks in tree order, the most active first, and everything in their projects that a person has to look at. */
export function listTasks(ctx: Context, filter: ListFilter = {}): { rows: ListRow[]; problems: Problem[] } {
  const lists = projectsInScope(ctx, filter.allProjects).map((project) => rowsOf(project, filter));
  return {
    rows: lists.flatMap(({ rows }) => rows),
    problems: [...lists.flatMap(({ problems }) => problems), ...(filter.allProjects ? newerProjects(ctx) : [])],
  };
}
