// Lays a source's project out in a scratch folder, as it would be in an empty desk.
import { chmodSync, copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { decisionBlock } from '../../desk/decisions.ts';
import type { Project } from '../../desk/desk.ts';
import { listTasks } from '../../desk/index/tasks.ts';
import { writeItem } from '../../desk/markdown/items.ts';
import { appendBlock } from '../../desk/markdown/sections.ts';
import type { Note } from '../../desk/memory.ts';
import { wasBrought } from '../../desk/merge/adopt.ts';
import { listFolder, readTask } from '../../desk/task-folder.ts';
import { languageOf } from '../../desk/task-writes.ts';
import { listTrash } from '../../desk/trash.ts';
import { Identities } from '../../importers/identity.ts';
import { linkFaults, linkFields } from '../../importers/links.ts';
import type { Found } from '../../importers/registry.ts';
import type { Attachment, Reading, SourceProject, SourceTask } from '../../importers/source.ts';
import { taskFields } from '../../importers/task-fields.ts';
import { taskFiles } from '../../importers/task-files.ts';
import { prose } from '../../importers/values.ts';
import { timestamp } from '../../model/dates.ts';
import { codeOf } from '../../model/errors.ts';
import { checkText } from '../../model/limits.ts';
import type { Task } from '../../model/task.ts';
import { oneLine, unique } from '../../model/text.ts';
import { move, statOf } from '../../system/files.ts';
import { isInside } from '../../system/machine.ts';
import { machineName } from '../session/session.ts';

export interface Staging extends Reading {
  found: Found;
  project: Project;
  source: SourceProject;
  /** The scratch folder of this project. */
  dir: string;
  now: Date;
  dryRun: boolean;
}

export interface StagedTask {
  key: string;
  id: string;
  staged: string;
  /** Its folder in the desk, which may not exist yet. */
  dir: string;
  asOf?: string;
  /** Known without laying it out, which is then spared. */
  outcome?: 'added' | 'unchanged';
}

/** What an import remembers a folder by. */
export const importKey = ({ importer }: Found, dir: string, id = ''): string => `${importer.name} ${dir} ${id}`;

export function put(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function copyAll(attachments: Attachment[] = [], dir: string, { files, remark }: Reading): void {
  for (const { name, path } of attachments) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    try {
      copyFileSync(path, join(dir, name));
      // A source may be read-only, which the desk's copy must not be.
      chmodSync(join(dir, name), (statOf(path)?.mode ?? 0) | 0o600);
    } catch (error) {
      if (codeOf(error) !== 'EACCES') throw error;
      remark('skipped', files.nameOf(path), 'permission to read it is denied');
    }
  }
}

export function stageNotes(dir: string, notes: Note[] = []): void {
  const typed = notes
    .filter(({ text }) => text.trim())
    .map(({ type, text }) => ({ type: oneLine(type), item: writeItem(checkText(text, 'note')) }));
  const sections = unique(typed.map(({ type }) => type)).map((type) =>
    [
      `## ${type.charAt(0).toUpperCase()}${type.slice(1)}`,
      ...unique(typed.filter((note) => note.type === type).map(({ item }) => item)),
    ].join('\n'),
  );
  if (sections.length > 0) put(join(dir, 'memory.md'), sections.reduce(appendBlock, ''));
}

export function stageProjectFiles(staging: Staging): void {
  const { dir, source, project, found } = staging;
  mkdirSync(dir, { recursive: true });
  stageNotes(dir, source.notes);
  const decisions = (source.decisions ?? []).map((decision) => decisionBlock(decision, languageOf(project)));
  if (decisions.length > 0) put(join(dir, 'decisions.md'), decisions.reduce(appendBlock, ''));
  copyAll(source.documents, join(dir, '_docs', found.importer.name), staging);
}

/** A record that is there twice comes in once. Of different ones with one id, the first keeps it. */
function distinct({ source, remark }: Staging): SourceTask[] {
  const seen = new Map<string, SourceTask[]>();
  return source.tasks.flatMap((task) => {
    const twins = seen.get(task.key);
    if (!twins) {
      seen.set(task.key, [task]);
      return [task];
    }
    if (twins.some((twin) => JSON.stringify(twin) === JSON.stringify(task))) {
      remark('skipped', task.key, 'it is in the source twice');
      return [];
    }
    const aliases = (task.aliases ?? [task.key]).map((alias) => `${alias}~${twins.length + 1}`);
    remark('repaired', task.key, `its id is repeated, so "${oneLine(prose(task.fields.title))}" goes by ${aliases[0]}`);
    twins.push(task);
    return [{ ...task, aliases }];
  });
}

export function tasksOf(project: Project): { present: Task[]; deleted: Task[] } {
  if (!statOf(project.dir)) return { present: [], deleted: [] };
  return { present: listTasks(project).tasks, deleted: listTrash(project).map(({ task }) => task) };
}

const DELETED = 'it was imported before and then deleted here; `stint restore` brings it back';

/** One at a time, so that the caller can take each in before the next is made. */
export function* stageTasks(staging: Staging): Generator<StagedTask> {
  const { project, found, remark, now } = staging;
  const tasks = distinct(staging);
  if (tasks.length === 0) return;
  const { present, deleted } = tasksOf(project);
  const gone = new Set(deleted);
  const identities = new Identities(found.importer.name, found.path, [...present, ...deleted]);
  const named = identities.of(tasks);
  const ids = new Map([...named].reverse().map(([{ key }, { id }]) => [key, id]));
  const links = linkFields(tasks, (key) => ids.get(key) ?? identities.earlier(key), remark);
  const [language, machine] = [languageOf(project), machineName()];
  let left = tasks.length;
  for (const [task, { id, mark, known }] of named) {
    const { key } = task;
    // Undated tasks are dated a second apart, so that they keep their order.
    const today = timestamp(now.getTime() - 1000 * left--);
    if (known && gone.has(known)) {
      remark('skipped', key, DELETED);
      continue;
    }
    const repaired = (reason: string) => remark('repaired', key, reason);
    const own = taskFields(task, links.get(task) ?? {}, repaired);
    const fields = {
      id,
      ...own,
      created: own.created ?? known?.created ?? own.closed ?? own.updated ?? today,
      aliases: task.aliases ?? [key],
      imported: mark,
    };
    const staged = join(staging.dir, id);
    const texts = [...taskFiles(task, fields, { language, machine, repaired })];
    const sizes = (task.attachments ?? []).map(({ name, path }): [string, number] => [
      `files/${name}`,
      statOf(path)?.size ?? 0,
    ]);
    const isSame = known && wasBrought(project.desk, importKey(found, project.dir, id), [...texts, ...sizes]);
    const outcome = isSame ? 'unchanged' : !known && staging.dryRun ? 'added' : undefined;
    if (!outcome) {
      for (const [path, text] of texts) put(join(staged, path), text);
      copyAll(task.attachments, join(staged, 'files'), staging);
    }
    yield { key, id, staged, dir: known?.dir ?? join(project.dir, id), asOf: prose(own.updated), outcome };
  }
}

/** For a source that is laid out as a project already. Its files are not rewritten, so faults are only named. */
export function stageFolder(staging: Staging, folder: string): StagedTask[] {
  const { project, files, remark, dir, scratch } = staging;
  if (isInside(folder, scratch)) move(folder, dir);
  else {
    for (const name of files.list(folder).folders) mkdirSync(join(dir, name), { recursive: true });
    copyAll(files.below(folder), dir, staging);
  }
  const { present, deleted } = tasksOf(project);
  const [dirs, gone] = [new Map(present.map((task) => [task.id, task.dir])), new Set(deleted.map(({ id }) => id))];
  const tasks = listFolder(dir, true).folders.map((name) => readTask({ ...project, dir }, join(dir, name)));
  const ids = new Set([...tasks.map(({ id }) => id), ...dirs.keys()]);
  const linked = tasks.map(({ id, parent, needs }) => ({
    key: id,
    links: [...(parent ? [{ kind: 'parent', to: parent }] : []), ...needs.map((to) => ({ kind: 'needs', to }))],
  }));
  const faults = linkFaults(linked, (id) => (ids.has(id) ? id : undefined));
  for (const { key, links } of linked)
    for (const link of links.filter((each) => faults.has(each)))
      remark('repaired', key, `its link "${link.kind} ${link.to}" came in as it is, but ${faults.get(link)}`);
  return tasks.flatMap(({ id, dir: staged, problems }) => {
    const place = join(project.dir, basename(staged));
    if (!statOf(place) && !dirs.has(id) && gone.has(id)) {
      remark('skipped', id, DELETED);
      rmSync(staged, { recursive: true });
      return [];
    }
    for (const { file, message } of problems)
      remark('repaired', id, `${basename(file)} came in as it is, but ${message}`);
    return [{ key: id, id, staged, dir: statOf(place) ? place : (dirs.get(id) ?? place) }];
  });
}
