import { basename } from 'node:path';
import type { Problem, Task } from '../../model/task.ts';
import { clip, fold, oneLine } from '../../model/text.ts';
import { UNSPACED_CHAR } from '../../model/words.ts';
import type { Database } from '../../system/sqlite.ts';
import type { Project } from '../desk.ts';
import { readFrontmatter } from '../markdown/frontmatter.ts';
import { readOrReport } from '../record-file.ts';
import { parseFields } from '../task-folder.ts';
import { UNSURE, withIndex } from './database.ts';
import { refreshFolders } from './refresh.ts';
import { projectProblems } from './tasks.ts';
import { folderOf, refreshView, type Store, tasksAt, updateView, type View } from './views.ts';

interface Words {
  title: string;
  body: string;
}

/** Each character of an unspaced script is a word of its own, so a phrase query finds any part of a longer word. */
export const spaced = (text: string): string => text.normalize('NFKC').replace(UNSPACED_CHAR, ' $& ');

/** A term as a full-text query, which matches at the start of a word. */
export const prefixPhrase = (term: string): string => `"${spaced(term)}"*`;

/** A file's own words: of a state's frontmatter, the values that a person chose. */
function wordsOf(text: string, file: string): Words {
  const body = (lines: string[]) => lines.join('\n').replace(/<!-- (written|priority:) [^\n]{0,80} -->/g, '');
  const lines = text.split('\n');
  if (basename(file) !== 'state.md') return { title: '', body: body(lines) };
  const {
    title,
    status: _status,
    priority: _priority,
    created: _created,
    closed: _closed,
    ...rest
  } = parseFields(text);
  const values = Object.values(rest)
    .flat()
    .filter((value) => typeof value !== 'object');
  const name = title ?? basename(file.slice(0, -'/state.md'.length));
  return { title: String(name), body: body([...lines.slice(readFrontmatter(lines).bodyStart), values.join(' ')]) };
}

const OTHER_TEXTS: View<Words> = {
  name: 'text',
  covers: ({ path, files }) =>
    files.filter((name) => (path ? name.endsWith('.md') && name !== 'state.md' : name === 'memory.md')),
  parse: wordsOf,
};

const inFullText: Store<Words> = {
  put: (db, row, { title, body }) =>
    db.run('INSERT INTO words (rowid, title, body) VALUES (?, ?, ?)', row, spaced(title), spaced(body)),
  remove: (db, row) => db.run('DELETE FROM words WHERE rowid = ?', row),
};

/**
 * Refreshing the folders has just taken each state.md's signature, so SQLite alone can tell which ones changed.
 * A bare folder has none, but is still found by its name.
 */
function refreshStates(db: Database, project: Project, key: number): void {
  const states = { view: { name: 'state', parse: wordsOf }, store: inFullText };
  const paths = (sql: string) => db.all<{ path: string }>(sql, key).map(({ path }) => path);
  const tasks = "folders INDEXED BY folders_sigs WHERE project = ?1 AND path != ''";
  const known = "files INDEXED BY files_sigs WHERE project = ?1 AND view = 'state'";
  const changed = paths(`SELECT path || '/state.md' path FROM ${tasks} AND (state_sig = ${UNSURE}
    OR state_sig IS NOT (SELECT sig FROM ${known} AND path = folders.path || '/state.md'))`);
  updateView(db, project, key, states, { changed });
  if (!db.get(`SELECT 1 WHERE (SELECT count(*) FROM ${known}) != (SELECT count(*) FROM ${tasks})`, key)) return;
  const gone = paths(`SELECT path FROM ${known} EXCEPT SELECT path || '/state.md' FROM ${tasks}`);
  updateView(db, project, key, states, { gone });
}

/** Words, and phrases in double quotes. Nothing else in a query is syntax. */
export const termsOf = (query: string): string[] =>
  [...query.matchAll(/"([^"]+)"|[^\s"]+/g)]
    .map(([word, phrase]) => phrase ?? word)
    .filter((term) => /[^\s!-/:-@[-`{-~]/.test(term));

export function excerptOf(text: string, terms: string[]): string {
  const folded = text.toLowerCase();
  const found = terms.map((term) => folded.indexOf(fold(term))).filter((at) => at >= 0);
  const at = found.length > 0 ? Math.min(...found) : 0;
  const lineStart = text.lastIndexOf('\n', at) + 1;
  const start = Math.max(lineStart, at - 50);
  const line =
    text
      .slice(start, start + 400)
      .trimStart()
      .split('\n', 1)[0] ?? '';
  return (start > lineStart ? '…' : '') + clip(oneLine(line.toWellFormed()), 140);
}

export interface Hit {
  /** None for the project's memory. */
  task?: Task;
  file: string;
  excerpt: string;
}

/** The files that hold every term, at the start of a word, best first. */
export function searchProject(
  project: Project,
  terms: string[],
  limit: number,
): { hits: Hit[]; total: number; problems: Problem[] } {
  const match = terms.map(prefixPhrase).join(' ');
  return withIndex(project.desk.machine, (db) => {
    const key = refreshFolders(db, project, 'all');
    refreshStates(db, project, key);
    refreshView(db, project, key, OTHER_TEXTS, inFullText);
    const rows = db.all<{ path: string; total: number }>(
      `WITH found AS MATERIALIZED (SELECT rowid, bm25(words, 8, 1) score FROM words WHERE words MATCH ?)
       SELECT path, count(*) OVER () total FROM found CROSS JOIN files ON files.key = found.rowid
       WHERE project = ? ORDER BY round(score, 6), path LIMIT ?`,
      match,
      key,
      Number.isFinite(limit) ? limit : -1,
    );
    const tasks = tasksAt(
      db,
      project,
      key,
      rows.map(({ path }) => folderOf(path)),
    );
    const hits = rows.map(({ path }) => {
      const file = `${project.dir}/${path}`;
      const { title, body } = readOrReport(file, (text) => wordsOf(text, file));
      return { task: tasks.get(folderOf(path)), file, excerpt: excerptOf(`${title}\n${body}`, terms) };
    });
    return { hits, total: rows[0]?.total ?? 0, problems: projectProblems(project, 'names') };
  });
}
