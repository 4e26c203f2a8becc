// Changes as a person reads them: by file, within a size that a page can show.
import { dirname, join } from 'node:path';
import { clip } from '../model/text.ts';
import { unquoted } from './commits.ts';
import { entriesOf, git, type Place } from './run.ts';

export interface FileDiff {
  path: string;
  /** Its earlier name. */
  from?: string;
  added: number;
  removed: number;
  /** Why its lines are left out. */
  omitted?: 'binary' | 'large';
  /** The patch from its first `@@` on. */
  lines: string[];
}

const MAX_FILE_LINES = 2000;
const MAX_LINES = 10_000;
const MAX_FILES = 200;
const MAX_LINE = 1000;

const SETTINGS = [
  'core.quotePath=false',
  'core.bigFileThreshold=1m',
  'diff.suppressBlankEmpty=false',
  // Or it would lock the index, and an agent's `git add` at that moment would fail.
  'diff.autoRefreshIndex=false',
];

/** Whatever the user's settings say: no other program runs, and the output has one shape. */
const DIFF = [
  ...SETTINGS.flatMap((setting) => ['-c', setting]),
  ...'--literal-pathspecs diff --no-ext-diff --no-textconv --no-color --no-prefix --submodule=short -M'.split(' '),
];

function changedFiles(place: Place, range: string[]): FileDiff[] {
  const output = git(place, [...DIFF, '--numstat', '-z', ...range, '--']);
  return [...output.matchAll(/(\d+|-)\t(\d+|-)\t(?:\0([^\0]+)\0)?([^\0]+)\0/g)].map(
    ([, added, removed, from, path = '']) => ({
      path,
      from,
      added: Number(added) || 0,
      removed: Number(removed) || 0,
      omitted: added === '-' ? 'binary' : undefined,
      lines: [],
    }),
  );
}

/** From one commit to another, or with only one to the checkout's files. */
export function diffOf(place: Place, range: string[]): FileDiff[] {
  const files = changedFiles(place, range);
  const shown = new Map<string, FileDiff>();
  let room = MAX_LINES;
  for (const file of files.filter(({ omitted }) => !omitted)) {
    const size = file.added + file.removed;
    if (size > Math.min(room, MAX_FILE_LINES) || shown.size >= MAX_FILES) file.omitted = 'large';
    else {
      shown.set(file.path, file);
      room -= size;
    }
  }
  const paths = [...shown.values()].flatMap(({ path, from }) => (from ? [from, path] : path));
  const output = paths.length > 0 ? git(place, [...DIFF, ...range, '--', ...paths]) : '';
  for (const patch of output.split('\ndiff --git ')) {
    const start = patch.indexOf('\n@@');
    if (start < 0) continue;
    const names = [...patch.slice(0, start).matchAll(/^(?:---|\+\+\+) (.*?)\t?$/gm)].map(([, name = '']) => name);
    const lines = patch.slice(start + 1).split(/\r?\n/);
    const file = shown.get(unquoted(names.findLast((name) => name !== '/dev/null') ?? ''));
    file?.lines.push(...lines.map((line) => clip(line, MAX_LINE)));
  }
  return files;
}

/** A new folder stands for all that is in it. */
export const untrackedEntries = (place: Place): string[] =>
  entriesOf(git(place, ['ls-files', '-z', '--others', '--exclude-standard', '--directory', '--no-empty-directory']));

/** The top of a checkout, then each folder that holds tracked files. */
export function trackedFolders(place: Place): string[] {
  const folders = new Set(['.']);
  for (const file of entriesOf(git(place, ['ls-files', '-z'])))
    for (let dir = dirname(file); !folders.has(dir); dir = dirname(dir)) folders.add(dir);
  return [...folders].map((dir) => join(place.root, dir));
}

/** What a commit is compared with: its first parent, or the empty tree. */
export const parentOf = (place: Place, commit: string): string =>
  git(place, ['rev-list', '--parents', '-n1', commit]).split(' ')[1] ??
  git(place, ['hash-object', '-t', 'tree', '--stdin'], { input: '' });
