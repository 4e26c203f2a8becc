// What an unattended agent's worktree needs from git beyond any other.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn, readText } from '../system/files.ts';
import type { Repo } from './repo.ts';
import { entriesOf, git, type Place, runGit, tryGit } from './run.ts';

export const conflictedFiles = (place: Place): string[] =>
  entriesOf(git(place, ['diff', '-z', '--name-only', '--diff-filter=U']));

/** Merges in the checkout itself, so that a conflict stays there to be resolved. Says whether it went through. */
export const mergeInPlace = (place: Place, name: string): boolean =>
  runGit(place, ['merge', '-q', '--ff', '--no-edit', '--no-autostash', '--end-of-options', name]).status === 0;

/** Those of these files that were committed with conflict markers in them. */
export function filesWithMarkers(place: Place, files: string[]): string[] {
  if (files.length === 0) return [];
  const args = ['--literal-pathspecs', 'grep', '-lz', '-E', '^(<{7}|>{7}) ', 'HEAD', '--', ...files];
  return entriesOf(tryGit(place, args) ?? '').map((entry) => entry.slice('HEAD:'.length));
}

/** How many commits that change something are in HEAD and in none of these. */
export const ownCommits = (place: Place, others: string[]): number =>
  Number(git(place, ['rev-list', '--count', '--no-merges', '--full-history', 'HEAD', '--not', ...others, '--', ':/']));

/** Clears what a git that was killed leaves in a branch's way. Call it only when nothing else works on that branch. */
export function clearAfterKill(repo: Repo, branch: string): void {
  rmSync(join(repo.commonDir, 'refs/heads', `${branch}.lock`), { force: true });
  const worktrees = join(repo.commonDir, 'worktrees');
  for (const dir of namesIn(worktrees).map((name) => join(worktrees, name))) {
    if (readText(join(dir, 'HEAD'))?.trim() !== `ref: refs/heads/${branch}`) continue;
    for (const name of namesIn(dir)) if (name.endsWith('.lock')) rmSync(join(dir, name), { force: true });
    // `git worktree add` holds this lock until all files are checked out, so nobody has worked there yet.
    const root = readText(join(dir, 'gitdir'))?.replace(/\/\.git\s*$/, '');
    if (root && readText(join(dir, 'locked'))?.trim() === 'initializing')
      tryGit(repo, ['worktree', 'remove', '--force', '--force', root]);
  }
}

/** Frees a branch's name and its worktree's folder, and keeps all that was in them under other names. */
export function supersede(checkout: Repo, branch: string, suffix: string): string {
  git(checkout, ['branch', '-m', branch, `${branch}-${suffix}`]);
  tryGit({ ...checkout, root: checkout.commonDir }, ['worktree', 'move', checkout.root, `${checkout.root}-${suffix}`]);
  return `${branch}-${suffix}`;
}
