// A view is what some feature makes of one kind of file, kept in the index until that file changes.
import type { Decision } from '../../model/decision.ts';
import type { SessionRecord } from '../../model/session.ts';
import type { Task } from '../../model/task.ts';
import { type Effort, effortIn } from '../../model/work-log.ts';
import type { Database } from '../../system/sqlite.ts';
import { parseDecisions } from '../decisions.ts';
import type { Project } from '../desk.ts';
import { readOrReport } from '../record-file.ts';
import { parseSession, sessionFilesIn } from '../sessions.ts';
import { BATCH, settledSignature, signature, withIndex } from './database.ts';
import { type Depth, quietStat, refreshFolders } from './refresh.ts';
import { selectTasks } from './tasks.ts';

/** A task's folder, or with an empty path the project's, and what it holds of Markdown files and `sessions`. */
export interface Folder {
  path: string;
  files: string[];
}

export interface View<T> {
  name: string;
  /** A file without which a folder is not even listed for it. One with only a state.md never is. */
  needs?: string;
  /** The files that it covers in a folder, as paths from that folder. */
  covers(folder: Folder, project: Project): string[];
  parse(text: string, file: string): T;
}

/** How a view's rows are kept, where JSON in `files` is not enough. */
export interface Store<T> {
  put(db: Database, row: number, value: T): void;
  remove(db: Database, row: number): void;
}

const asJson: Store<unknown> = {
  put: (db, row, value) => db.run('UPDATE files SET data = ? WHERE key = ?', JSON.stringify(value) ?? null, row),
  remove() {},
};

const pathIn = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

function foldersOf(db: Database, key: number, needs = ''): Folder[] {
  const row = db.get<{ paths: string; files: string }>(
    `SELECT json_group_array(path) paths, json_group_array(files) files FROM folders INDEXED BY folders_files
     WHERE project = ? AND files != 'state.md' AND instr(files, ?)`,
    key,
    needs,
  );
  const files: string[] = JSON.parse(row?.files ?? '[]');
  const paths: string[] = JSON.parse(row?.paths ?? '[]');
  return paths.map((path, i) => ({ path, files: files[i]?.split('/') ?? [] }));
}

/** Reads a view's `changed` files again, and forgets those that are `gone`. */
export function updateView<T>(
  db: Database,
  project: Project,
  key: number,
  { view, store }: { view: Pick<View<T>, 'name' | 'parse'>; store: Store<T> },
  { changed = [], gone = [] }: { changed?: string[]; gone?: string[] },
): void {
  const remove = (path: string) => {
    const sql = 'DELETE FROM files WHERE project = ? AND view = ? AND path = ? RETURNING key';
    for (const old of db.all<{ key: number }>(sql, key, view.name, path)) store.remove(db, old.key);
  };
  const read = (path: string) => {
    const file = `${project.dir}/${path}`;
    const sig = settledSignature(quietStat(file));
    const value = readOrReport(file, (text) => view.parse(text, file));
    remove(path);
    const sql = 'INSERT INTO files (project, view, path, sig) VALUES (?, ?, ?, ?) RETURNING key';
    const added = db.get<{ key: number }>(sql, key, view.name, path, sig);
    if (added) store.put(db, added.key, value);
  };
  if (gone.length > 0) db.transaction(() => gone.forEach(remove));
  for (let start = 0; start < changed.length; start += BATCH)
    db.transaction(() => changed.slice(start, start + BATCH).forEach(read));
}

/** Brings a view up to date with the project's folders, which the caller has refreshed. */
export function refreshView<T>(
  db: Database,
  project: Project,
  key: number,
  view: View<T>,
  store: Store<T> = asJson,
): void {
  const row = db.get<{ paths: string; sigs: string }>(
    'SELECT json_group_array(path) paths, json_group_array(sig) sigs FROM files WHERE project = ? AND view = ?',
    key,
    view.name,
  );
  const sigs: number[] = JSON.parse(row?.sigs ?? '[]');
  const paths: string[] = JSON.parse(row?.paths ?? '[]');
  const stored = new Map(paths.map((path, i) => [path, sigs[i]]));

  const changed: string[] = [];
  for (const folder of foldersOf(db, key, view.needs)) {
    for (const name of view.covers(folder, project)) {
      const path = pathIn(folder.path, name);
      if (signature(quietStat(`${project.dir}/${path}`)) !== stored.get(path)) changed.push(path);
      stored.delete(path);
    }
  }
  updateView(db, project, key, { view, store }, { changed, gone: [...stored.keys()] });
}

/** The task's folder that a file's path lies in. */
export const folderOf = (path: string): string => path.replace(/(^|\/)((_?sessions|files|plans)\/)?[^/]+$/, '');

export const tasksAt = (db: Database, project: Project, key: number, folders: string[]): Map<string, Task> =>
  new Map(
    selectTasks(db, project, key, {
      index: 'path',
      where: 'path IN (SELECT value FROM json_each(?))',
      values: [JSON.stringify(folders)],
    }).map((task) => [task.dir.slice(project.dir.length + 1), task]),
  );

/** A view's value for each of its files, with the task that holds the file. `names` gives it as last seen. */
export function readView<T>(
  project: Project,
  view: View<T | undefined>,
  depth: Depth = 'all',
): { task?: Task; value: T }[] {
  return withIndex(project.desk.machine, (db) => {
    const key = refreshFolders(db, project, depth);
    if (depth === 'all') refreshView(db, project, key, view);
    const sql = 'SELECT path, data FROM files WHERE project = ? AND view = ? AND data IS NOT NULL ORDER BY path';
    const rows = db.all<{ path: string; data: string }>(sql, key, view.name);
    const tasks = tasksAt(
      db,
      project,
      key,
      rows.map(({ path }) => folderOf(path)),
    );
    return rows.map(({ path, data }) => ({ task: tasks.get(folderOf(path)), value: JSON.parse(data) }));
  });
}

/**
 * A view's values with their folders: all, or those whose JSON holds one of some texts. It is the fast way for hooks and
 * after a listing, since it sees changes only in the folders that the index knows of, and reads no task.
 */
export function searchView<T>(
  project: Project,
  view: View<T | undefined>,
  texts = [''],
): { folder: string; value: T }[] {
  return withIndex(project.desk.machine, (db) => {
    const key = refreshFolders(db, project, 'names');
    refreshView(db, project, key, view);
    const sql = `SELECT group_concat('[' || json_quote(path) || ',' || data || ']', char(10)) rows FROM files
      WHERE project = ? AND view = ?`;
    const rows = db.get<{ rows: string | null }>(sql, key, view.name)?.rows?.split('\n') ?? [];
    const wanted = new RegExp(texts.map((text) => text.replace(/[^\w\P{ASCII}]/gu, '\\$&')).join('|'));
    const found: [string, T][] = JSON.parse(`[${rows.filter((row) => wanted.test(row))}]`);
    return found.map(([path, value]) => ({ folder: folderOf(path), value }));
  });
}

export const DECISIONS_VIEW: View<Decision[]> = {
  name: 'decisions',
  needs: 'decisions.md',
  covers: ({ path, files }) => (path && files.includes('decisions.md') ? ['decisions.md'] : []),
  parse: parseDecisions,
};

export const SESSIONS_VIEW: View<SessionRecord | undefined> = {
  name: 'sessions',
  covers({ path, files }, project) {
    if (path && !files.includes('sessions')) return [];
    const dir = path ? 'sessions' : '_sessions';
    return sessionFilesIn(`${project.dir}/${pathIn(path, dir)}`).map((name) => `${dir}/${name}`);
  },
  parse: (text, file) => parseSession(file, text),
};

/** What reports need of a session. They read thousands, and the list of files is most of a record. */
export const EFFORT_VIEW: View<Effort | undefined> = {
  name: 'effort',
  covers: SESSIONS_VIEW.covers,
  parse(text, file) {
    const session = parseSession(file, text);
    return session && effortIn(session);
  },
};
