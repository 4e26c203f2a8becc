// Keeps the index's folders in step with the disk, the way `git status` does: stat everything, parse what changed.
import { type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { isClosed, LIST_FIELDS, type Problem, type Task } from '../../model/task.ts';
import { shortId } from '../../model/task-id.ts';
import { fold } from '../../model/text.ts';
import type { Database, Value } from '../../system/sqlite.ts';
import type { Project } from '../desk.ts';
import { parseProject } from '../projects.ts';
import { readOrReport } from '../record-file.ts';
import { listFolder, RECORD_FILES, readTask } from '../task-folder.ts';
import {
  BATCH,
  checkFolders,
  projectKey,
  settledSignature,
  signature,
  UNSURE,
  type Which,
  withIndex,
} from './database.ts';

/** `all` sees every change. `names` sees only folders that came or went at the top, and costs next to nothing. */
export type Depth = 'all' | 'names';

const QUIET = { throwIfNoEntry: false } as const;

/** A path that cannot be looked at counts as missing; reading its folder says why. */
export function quietStat(path: string): Stats | undefined {
  try {
    return statSync(path, QUIET);
  } catch {
    return undefined;
  }
}

/** A task without what can be derived, since a listing parses thousands of these. */
function packed(task: Task, path: string): string {
  const data: Partial<Task> = { ...task, dir: path === task.id ? undefined : path, project: undefined };
  for (const key of [...LIST_FIELDS, 'problems'] as const) if (task[key].length === 0) data[key] = undefined;
  if (Object.keys(task.extra).length === 0) data.extra = undefined;
  return JSON.stringify(data);
}

function scanFolder(project: Project, path: string): { row: Value[]; children: string[] } {
  const dir = join(project.dir, path);
  const [dirSig, stateSig] = [dir, join(dir, path ? 'state.md' : 'project.md')].map((each) =>
    settledSignature(quietStat(each)),
  );
  const listing = listFolder(dir, !path);
  const problems: Problem[] = listing.problems;
  const task = path ? readTask(project, dir, listing) : undefined;
  if (!task) readOrReport(join(dir, 'project.md'), parseProject, problems);
  const files = [...listing.files, ...listing.own].filter((name) => name.endsWith('.md') || name === 'sessions');
  for (const name of files) {
    if (name !== 'state.md' && [...RECORD_FILES, 'memory.md'].includes(name))
      readOrReport(join(dir, name), String, problems);
  }
  // Mending a file in place changes nothing that is watched, so a folder with a problem is read every time.
  const common = [
    path,
    problems.length > 0 ? UNSURE : (dirSig ?? UNSURE),
    stateSig ?? UNSURE,
    files.join('/'),
    Number(problems.length > 0),
  ];
  const id = task && fold(task.id);
  const own =
    task && id
      ? [
          id,
          shortId(id) ?? null,
          fold(task.title),
          task.parent ?? null,
          Number(!isClosed(task.status)),
          packed(task, path),
        ]
      : [null, null, null, null, 0, JSON.stringify({ problems })];
  return { row: [...common, ...own], children: listing.folders.map((name) => (path ? `${path}/${name}` : name)) };
}

const PUT = 'INSERT OR REPLACE INTO folders VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)';

/** No path holds it. */
const END = '//';

/** The paths stay one text, since thousands of small ones would be copied at each garbage collection. */
interface Stored {
  paths: string;
  sigs: number[];
}

function storedFolders(db: Database, key: number, where = ''): Stored {
  const row = db.get<{ paths: string | null; sigs: string }>(
    `SELECT group_concat(path, '${END}') || '${END}' paths, json_group_array(dir_sig + state_sig) sigs
     FROM folders INDEXED BY folders_sigs WHERE project = ? ${where}`,
    key,
  );
  return { paths: row?.paths ?? '', sigs: JSON.parse(row?.sigs ?? '[]') };
}

const pathsOf = ({ paths }: Stored): string[] => paths.split(END).slice(0, -1);

function changedPaths(project: Project, stored: Stored): string[] {
  const { paths, sigs } = stored;
  if (!paths.startsWith(END)) return ['', ...pathsOf(stored)];
  const changed: string[] = [];
  const top = `${project.dir}/`;
  for (let i = 0, at = 0; i < sigs.length; i++) {
    const path = paths.slice(at, paths.indexOf(END, at));
    at += path.length + END.length;
    const dir = top + path;
    const now = signature(quietStat(dir)) + signature(quietStat(dir + (path ? '/state.md' : 'project.md')));
    if (now !== sigs[i]) changed.push(path);
  }
  return changed;
}

/** Brings the project's rows up to date, and gives its key. `reads` are those that the caller goes on to read. */
export function refreshFolders(db: Database, project: Project, depth: Depth, reads: Which = 'all'): number {
  const key = projectKey(db, project.dir);
  if (depth === 'all') checkFolders(db, key, reads);
  const stored = storedFolders(db, key, depth === 'names' ? "AND path = ''" : '');
  const queue = new Set(changedPaths(project, stored));
  if (queue.size === 0) return key;

  const known = new Set(pathsOf(depth === 'names' ? storedFolders(db, key) : stored));
  let rows: Value[][] = [];
  const gone: string[] = [];
  const flush = () => {
    db.transaction(() => {
      for (const row of rows) db.run(PUT, key, ...row);
      for (const path of gone.splice(0)) db.run('DELETE FROM folders WHERE project = ? AND path = ?', key, path);
    });
    rows = [];
  };
  // A folder's row says that its children are known, so those rows wait until the end, in case the process dies.
  const parents: Value[][] = [];
  for (const path of queue) {
    if (path && !quietStat(join(project.dir, path))?.isDirectory()) {
      gone.push(path);
      continue;
    }
    const { row, children } = scanFolder(project, path);
    (children.length > 0 ? parents : rows).push(row);
    // A nested task takes its parent's id from the folder above, which may be what changed.
    for (const child of children) if (path || !known.has(child)) queue.add(child);
    if (!path) {
      const present = new Set(children);
      for (const old of known) if (old && !present.has(old) && !present.has(old.split('/', 1)[0] ?? '')) gone.push(old);
    }
    if (rows.length >= BATCH) flush();
  }
  rows = rows.concat(parents);
  flush();
  return key;
}

/** Tells the index of a write at once, so that commands on one task see it without a full refresh. */
export function noteChange(project: Project, dir: string): void {
  const { row, children } = scanFolder(project, dir.slice(project.dir.length + 1));
  withIndex(project.desk.machine, (db) =>
    db.run(PUT, projectKey(db, project.dir), ...(children.length > 0 ? row.with(1, UNSURE) : row)),
  );
}
