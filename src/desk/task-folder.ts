// Reads one task from its folder. Every field is optional, and a bare folder is a task named after it.
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isConflictFile } from '../model/conflict.ts';
import { conflictCopyOf, isCopyMark } from '../model/conflict-copy.ts';
import { readDay } from '../model/dates.ts';
import { codeOf } from '../model/errors.ts';
import {
  type Fields,
  LIST_FIELDS,
  type Problem,
  readPriority,
  readStatus,
  type Task,
  TEXT_FIELDS,
} from '../model/task.ts';
import { oneLine } from '../model/text.ts';
import { statOf } from '../system/files.ts';
import type { Project } from './desk.ts';
import { listField, readFrontmatter, textField } from './markdown/frontmatter.ts';
import { isHidden } from './projects.ts';
import { readOrReport } from './record-file.ts';

export const stateFileOf = (dir: string): string => join(dir, 'state.md');

/** The Markdown files of a task, other than its sessions'. */
export const RECORD_FILES = ['state.md', 'plan.md', 'todos.md', 'decisions.md', 'log.md', 'summary.md', 'commits.md'];
/** A task's own subfolders. Any other is a subtask. */
export const OWN_FOLDERS = ['files', 'plans', 'sessions'];
const KNOWN = ['id', 'title', 'status', 'priority', ...TEXT_FIELDS, ...LIST_FIELDS];

export const parseFields = (text: string): Fields => readFrontmatter(text.split('\n'), KNOWN, 'title').fields;

/** Obsidian writes a reference to another note as `[[name]]`. */
const reference = (text: string): string =>
  (/^\[\[([^|]*?)(?:\/state)?(?:\|.*)?\]\]$/.exec(text)?.[1] ?? text).normalize();
export const idOf = (fields: Fields, dir: string): string => oneLine(textField(fields.id) ?? basename(dir)).normalize();

export function taskFrom(project: Project, dir: string, fields: Fields, problems: Problem[] = []): Task {
  function word<T>(key: string, read: (text: string) => T | undefined, advice: string): T | undefined {
    const text = textField(fields[key]);
    const value = text ? read(text) : undefined;
    if (text && !value)
      problems.push({ kind: 'bad-value', file: stateFileOf(dir), message: `"${text}" is not ${advice}` });
    return value;
  }
  const task: Task = {
    id: idOf(fields, dir),
    title: oneLine(textField(fields.title) ?? basename(dir)),
    // A status that means nothing to stint must not put the task in an agent's queue.
    status:
      word('status', readStatus, 'a status, so the task counts as on_hold') ??
      (textField(fields.status) ? 'on_hold' : 'todo'),
    priority: word('priority', readPriority, 'a priority (high, medium or low)') ?? 'medium',
    needs: listField(fields.needs).map(reference),
    branches: listField(fields.branches),
    links: listField(fields.links),
    labels: listField(fields.labels),
    aliases: listField(fields.aliases),
    extra: Object.fromEntries(Object.entries(fields).filter(([key]) => !KNOWN.includes(key))),
    project: project.name,
    dir,
    problems,
  };
  for (const key of TEXT_FIELDS) {
    const text = key === 'due' ? word(key, readDay, 'a date written as 2027-01-31') : textField(fields[key]);
    if (text) task[key] = key === 'parent' ? reference(text) : text;
  }
  const above = dirname(dir);
  if (above !== project.dir) task.parent = idOf(readOrReport(stateFileOf(above), parseFields), above);
  return task;
}

export interface Listing {
  files: string[];
  /** The subfolders that are tasks. */
  folders: string[];
  /** Those that are the task's own. */
  own: string[];
  problems: Problem[];
}

/** The one of `own` that a subfolder is a sync client's copy of. A subtask may have such a name, but has a state.md. */
export function folderCopyOf(dir: string, name: string, own = OWN_FOLDERS): string | undefined {
  const original = own.find((each) => name.startsWith(each) && isCopyMark(name.slice(each.length)));
  return original && statOf(join(dir, original)) && !statOf(stateFileOf(join(dir, name))) ? original : undefined;
}

export const copyProblem = (file: string, original: string): Problem => ({
  kind: 'conflict-copy',
  file,
  message: `is a conflict copy of ${original}`,
});

/** What a project's or a task's folder holds. Only a project's may link to task folders, so links cannot loop. */
export function listFolder(dir: string, isProject = false): Listing {
  const listing: Listing = { files: [], folders: [], own: [], problems: [] };
  try {
    for (const entry of readdirSync(dir, { withFileTypes: true })) {
      const { name } = entry;
      if (isHidden(name)) continue;
      if (entry.isDirectory() || (isProject && entry.isSymbolicLink() && !name.endsWith('.md'))) {
        const original = isProject ? undefined : folderCopyOf(dir, name);
        if (original) listing.problems.push(copyProblem(join(dir, name), original));
        else (!isProject && OWN_FOLDERS.includes(name) ? listing.own : listing.folders).push(name);
        continue;
      }
      listing.files.push(name);
      if (isConflictFile(name)) {
        const message = 'is an open conflict: `stint resolve` picks a version';
        listing.problems.push({ kind: 'conflict', file: join(dir, name), message });
      }
      const original = conflictCopyOf(name);
      if (original) listing.problems.push(copyProblem(join(dir, name), original));
    }
  } catch (error) {
    if (codeOf(error) === 'EACCES') {
      listing.problems.push({ kind: 'unreadable', file: dir, message: 'cannot be read: permission is denied' });
    } else if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') throw error;
  }
  return listing;
}

export function readTask(project: Project, dir: string, { problems }: Listing = listFolder(dir)): Task {
  return taskFrom(project, dir, readOrReport(stateFileOf(dir), parseFields, problems), problems);
}
