// Questions about many tasks. One task is read from its folder: see `task-lookup.ts`.
import type { Problem, Task } from '../../model/task.ts';
import { fold } from '../../model/text.ts';
import type { Database, Value } from '../../system/sqlite.ts';
import type { Project } from '../desk.ts';
import { stateFileOf } from '../task-folder.ts';
import { ROWS, type Which, withIndex } from './database.ts';
import { type Depth, refreshFolders } from './refresh.ts';

type Packed = Partial<Task> & Pick<Task, 'id' | 'title' | 'status' | 'priority'>;

/** An SQL condition on `folders`. Unless an index is named, SQLite reads all of the project's rows. */
interface Selection {
  where: string;
  values?: Value[];
  index?: 'path' | 'id' | 'short' | 'parent' | 'branched';
}

export function selectTasks(db: Database, project: Project, key: number, selection: Selection): Task[] {
  const { where, values = [], index } = selection;
  const sql = `SELECT group_concat(data) data FROM folders ${index ? `INDEXED BY folders_${index}` : ''}
    WHERE project = ? AND id IS NOT NULL AND (${where})`;
  const rows: Packed[] = JSON.parse(`[${db.get<{ data: string | null }>(sql, key, ...values)?.data ?? ''}]`);
  // One shape for all, which V8 sorts and prints faster.
  return rows.map((row) => ({
    id: row.id,
    title: row.title,
    status: row.status,
    priority: row.priority,
    type: row.type,
    parent: row.parent,
    assignee: row.assignee,
    due: row.due,
    created: row.created,
    closed: row.closed,
    needs: row.needs ?? [],
    branches: row.branches ?? [],
    links: row.links ?? [],
    labels: row.labels ?? [],
    aliases: row.aliases ?? [],
    extra: row.extra ?? {},
    project: project.name,
    dir: `${project.dir}/${row.dir ?? row.id}`,
    problems: row.problems ?? [],
  }));
}

function query(project: Project, depth: Depth, selection: Selection): Task[] {
  return withIndex(project.desk.machine, (db) =>
    selectTasks(db, project, refreshFolders(db, project, depth), selection),
  );
}

function problemsIn(db: Database, project: Project, key: number): Problem[] {
  const flawed = db
    .all<{ data: string }>('SELECT data FROM folders INDEXED BY folders_flawed WHERE project = ? AND flawed', key)
    .flatMap(({ data }): Problem[] => JSON.parse(data).problems);
  // Of two folders with one id, at least one is not named after it.
  const twins = db.all<{ id: string; paths: string }>(
    `SELECT id, json_group_array(path ORDER BY path) paths FROM folders INDEXED BY folders_id
     WHERE project = ?1 AND id IN (SELECT id FROM folders INDEXED BY folders_renamed WHERE project = ?1 AND id != path)
     GROUP BY id HAVING count(*) > 1`,
    key,
  );
  return flawed.concat(
    twins.flatMap(({ id, paths }) =>
      JSON.parse(paths).map(
        (path: string): Problem => ({
          kind: 'duplicate-id',
          file: stateFileOf(`${project.dir}/${path}`),
          message: `shares the id ${id} with another task`,
        }),
      ),
    ),
  );
}

export interface TaskList {
  tasks: Task[];
  /** The whole project's, whichever tasks were asked for. Every listing names them. */
  problems: Problem[];
}

export function listTasks(project: Project, which: Which = 'all', depth: Depth = 'all'): TaskList {
  return withIndex(project.desk.machine, (db) => {
    const key = refreshFolders(db, project, depth, which);
    const tasks = selectTasks(db, project, key, { where: ROWS[which] });
    const problems = problemsIn(db, project, key);
    const twins = new Map(
      problems.filter(({ kind }) => kind === 'duplicate-id').map((problem) => [problem.file, problem]),
    );
    for (const task of twins.size > 0 ? tasks : []) {
      const problem = twins.get(stateFileOf(task.dir));
      if (problem) task.problems.push(problem);
    }
    return { tasks, problems };
  });
}

export const projectProblems = (project: Project, depth: Depth): Problem[] =>
  withIndex(project.desk.machine, (db) => problemsIn(db, project, refreshFolders(db, project, depth)));

export const tasksWithId = (project: Project, id: string, depth: Depth): Task[] =>
  query(project, depth, { index: 'id', where: 'id = ?', values: [fold(id)] });

export const subtasksOf = (project: Project, id: string, depth: Depth): Task[] =>
  query(project, depth, { index: 'parent', where: 'parent = ?', values: [id] });

/** Those whose id, or its four characters, is this name. */
export const tasksCalled = (project: Project, name: string, depth: Depth): Task[] => [
  ...tasksWithId(project, name, depth),
  ...query(project, 'names', { index: 'short', where: 'short = ?', values: [fold(name)] }),
];

const hasItem = (field: string): string =>
  `instr(data, '"${field}":') AND EXISTS (SELECT 1 FROM json_each(data, '$.${field}') WHERE`;

/** Every task that `matchTasks` could pick for this name, and few others. */
export const candidatesFor = (project: Project, name: string, depth: Depth): Task[] =>
  query(project, depth, {
    where: `substr(id, 1, length(?2)) = ?2 OR short = ?2 OR title = ?2 OR (${hasItem('aliases')} lower(value) = ?2 OR value = ?3))`,
    values: [fold(name), name],
  });

export const tasksOnBranch = (project: Project, branch: string, depth: Depth): Task[] =>
  query(project, depth, { index: 'branched', where: `open AND ${hasItem('branches')} value = ?2)`, values: [branch] });
