// index.db: a cache of what the desk's files say.
import type { Stats } from 'node:fs';
import type { Machine } from '../../system/machine.ts';
import type { Database } from '../../system/sqlite.ts';
import { type Cache, DamagedCache, discardCache, FULL_TEXT, withCache } from './cache.ts';

const SCHEMA = `
  CREATE TABLE projects (key INTEGER PRIMARY KEY, dir TEXT UNIQUE);
  -- A row for each task's folder, and one with an empty path for the project's own. The open tasks lie together.
  CREATE TABLE folders (
    project INTEGER, path TEXT, dir_sig INTEGER, state_sig INTEGER, files TEXT, flawed INTEGER,
    id TEXT, short TEXT, title TEXT, parent TEXT, open INTEGER, data TEXT, PRIMARY KEY (project, open, path)) WITHOUT ROWID;
  CREATE UNIQUE INDEX folders_path ON folders (project, path);
  CREATE INDEX folders_sigs ON folders (project, path, dir_sig, state_sig);
  CREATE INDEX folders_files ON folders (project, path, files) WHERE files != 'state.md';
  CREATE INDEX folders_id ON folders (project, id);
  CREATE INDEX folders_short ON folders (project, short);
  CREATE INDEX folders_parent ON folders (project, parent) WHERE parent IS NOT NULL;
  CREATE INDEX folders_branched ON folders (project) WHERE open AND instr(data, '"branches":');
  CREATE INDEX folders_renamed ON folders (project, id) WHERE id != path;
  CREATE INDEX folders_flawed ON folders (project) WHERE flawed;
  -- What each view makes of a file.
  CREATE TABLE files (key INTEGER PRIMARY KEY, project INTEGER, view TEXT, path TEXT, sig INTEGER, data TEXT);
  CREATE UNIQUE INDEX files_path ON files (project, view, path);
  CREATE INDEX files_sigs ON files (project, view, path, sig);
  CREATE VIRTUAL TABLE words USING fts5(title, body, ${FULL_TEXT})`;

const INDEX: Cache = { name: 'index.db', version: 6, schema: SCHEMA };

/** `work` must refresh what it reads, and be safe to repeat: see `withCache`. */
export const withIndex = <T>(machine: Machine, work: (db: Database) => T): T => withCache(machine, INDEX, work);

export const discardIndex = (machine: Machine): boolean => discardCache(machine, INDEX);

export type Which = 'open' | 'closed' | 'all';

/** As conditions on `folders`. */
export const ROWS: Record<Which, string> = { open: 'open = 1', closed: 'open = 0', all: '1' };

export function projectKey(db: Database, dir: string): number {
  const known = db.get<{ key: number }>('SELECT key FROM projects WHERE dir = ?', dir);
  if (known) return known.key;
  db.run('INSERT OR IGNORE INTO projects (dir) VALUES (?)', dir);
  return projectKey(db, dir);
}

/**
 * SQLite has no checksums. After a power cut a page can be old or partly empty, and a scan then just ends early or
 * gives old rows. The table and its indexes lie on different pages, so they would no longer agree.
 */
export function checkFolders(db: Database, key: number, which: Which): void {
  const rows = `WHERE project = ?1 AND ${ROWS[which]}`;
  const sums = 'count(*), sum(dir_sig % 999983 + state_sig % 999983)';
  // Each row's JSON has to reach its last brace. As bytes, that is found without walking the text.
  const table = `SELECT ${sums}, count(parent) FROM folders ${rows} AND substr(CAST(data AS BLOB), -1) = x'7d'`;
  const subtasks = `SELECT count(*) FROM folders INDEXED BY folders_parent ${rows} AND parent IS NOT NULL`;
  const sql = `SELECT (${table}) = (SELECT ${sums}, (${subtasks}) FROM folders INDEXED BY folders_sigs ${rows}) sound`;
  if (db.get<{ sound: number | null }>(sql, key)?.sound === 0) throw new DamagedCache();
}

/** Reads all of it, which is too slow for daily commands. A damaged one is made again. */
export const checkIndex = (machine: Machine): void =>
  withIndex(machine, (db) => {
    if (db.get<{ integrity_check: string }>('PRAGMA integrity_check(1)')?.integrity_check !== 'ok')
      throw new DamagedCache();
  });

export const MISSING = -1;
/** Stored for what must be read again next time. No file has it. */
export const UNSURE = 0;

/** Changes whenever a file does: nothing can write to one, or replace it, and keep its change time. */
export const signature = (stat: Stats | undefined): number =>
  stat
    ? Math.round(stat.ctimeMs * 1000) + Math.round(stat.mtimeMs % 1e9) + stat.size * 7919 + (stat.ino % 1e9)
    : MISSING;

/** The signature to store. A file changed within this tick of its clock could change again unseen, as in git. */
export function settledSignature(stat: Stats | undefined): number {
  if (!stat) return MISSING;
  const tick = stat.ctimeMs % 1000 === 0 ? 2000 : 20;
  return Math.abs(Date.now() - stat.ctimeMs) < tick ? UNSURE : signature(stat);
}

/** Rows are written this many at a time, so that a rebuild neither holds much memory nor keeps others waiting. */
export const BATCH = 500;
