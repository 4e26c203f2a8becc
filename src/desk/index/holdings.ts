// Which tasks have a branch or a file, as the index last saw them. Refresh it first.
import type { Task } from '../../model/task.ts';
import type { Project } from '../desk.ts';
import { projectKey, ROWS, type Which, withIndex } from './database.ts';
import { selectTasks } from './tasks.ts';

/** Closed ones too. */
export const tasksWithBranches = (project: Project): Task[] =>
  withIndex(project.desk.machine, (db) =>
    selectTasks(db, project, projectKey(db, project.dir), { where: `instr(data, '"branches":')` }),
  );

export function foldersWith(project: Project, file: string, which: Which): Set<string> {
  const sql = `SELECT json_group_array(path) paths FROM folders
    WHERE project = ? AND ${ROWS[which]} AND instr('/' || files || '/', ?)`;
  const row = withIndex(project.desk.machine, (db) =>
    db.get<{ paths: string }>(sql, projectKey(db, project.dir), `/${file}/`),
  );
  return new Set(JSON.parse(row?.paths ?? '[]').map((path: string) => `${project.dir}/${path}`));
}
