// What a task's branch, or one of its commits, changes.
import { readSessions } from '../../desk/sessions.ts';
import { commitsOfBranch } from '../../git/branch-commits.ts';
import { defaultTip, remoteTip } from '../../git/branches.ts';
import { diffOf, type FileDiff, parentOf, trackedFolders, untrackedEntries } from '../../git/diff.ts';
import { commitOf, mergeBase, tipOf } from '../../git/merge.ts';
import { checkoutOfBranch } from '../../git/worktree-list.ts';
import { StintError } from '../../model/errors.ts';
import type { Context } from '../context.ts';
import type { Target } from '../current-task.ts';
import { ownerOf, requireRepoOf } from './places.ts';
import { currentWork } from './task-commits.ts';

export interface TaskDiff {
  /** What is compared, in words. */
  title: string;
  files: FileDiff[];
  untracked: string[];
}

export function commitDiff(ctx: Context, target: Target, sha: string): TaskDiff {
  const repo = requireRepoOf(ctx, target.project);
  const { commits } = currentWork(ctx, target, readSessions(target.project, target.task));
  const own = commits.find((each) => each.sha === sha);
  const commit = own && commitOf(repo, sha);
  if (!commit)
    throw new StintError(
      `${sha.slice(0, 7)} is not a commit of this task in this clone.`,
      'It may have been rewritten, or `git fetch` may bring it.',
    );
  return { title: own.subject, files: diffOf(repo, [parentOf(repo, commit), commit]), untracked: [] };
}

/**
 * Since it left the default branch, with what is not yet committed where it is checked out. Nothing without a branch.
 * `folders` are those in which a change can alter it.
 */
export function branchDiff(ctx: Context, target: Target): { diff: TaskDiff; folders: string[] } | undefined {
  const { branches } = ownerOf(target);
  if (branches.length === 0) return undefined;
  const repo = requireRepoOf(ctx, target.project);
  for (const branch of branches.toReversed()) {
    const tip = tipOf(repo, branch) ?? remoteTip(repo, branch);
    if (!tip) continue;
    const main = defaultTip(repo);
    const fork = mergeBase(repo, main.commit, tip) ?? main.commit;
    // Once it is merged, only its own commits say where it began.
    const [first] = fork === tip && branch !== main.branch ? commitsOfBranch(repo, branch).current : [];
    const base = first ? parentOf(repo, first.sha) : fork;
    const title = first ? `${branch}, merged into ${main.branch}` : `${branch} against ${main.branch}`;
    const checkout = checkoutOfBranch(repo, branch);
    if (!checkout?.exists) return { diff: { title, files: diffOf(repo, [base, tip]), untracked: [] }, folders: [] };
    return {
      diff: { title, files: diffOf(checkout, [base]), untracked: untrackedEntries(checkout) },
      folders: [checkout.gitDir, ...trackedFolders(checkout)],
    };
  }
  return undefined;
}
