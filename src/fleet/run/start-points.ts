// The commits that a task's branch has to hold: the default branch's, and the finished work of all that it needs.
import { type Target, withInherited } from '../../actions/current-task.ts';
import { childrenOf } from '../../actions/tasks/relations.ts';
import { lookupOn } from '../../desk/task-lookup.ts';
import { defaultTip } from '../../git/branches.ts';
import { isAncestor, tipOf } from '../../git/merge.ts';
import { isMerged } from '../../git/merged.ts';
import type { Repo } from '../../git/repo.ts';
import { catchUpWith, fetchBranches } from '../../git/task-remote.ts';
import { awaitsLanding, needsOf } from '../../model/agent-queue.ts';
import { StintError } from '../../model/errors.ts';
import type { Task } from '../../model/task.ts';

/** A branch as it was when the run began. It may move, or land and go, while the agent works. */
export interface StartPoint {
  branch: string;
  commit: string;
}

export interface StartPoints {
  base: StartPoint;
  /** The finished work that has not landed. */
  needed: StartPoint[];
  /** The ids of the tasks that it needs. */
  needs: string[];
  /** The ids of its subtasks that were finished on branches of their own. */
  subtasks: string[];
}

/** The tasks whose branches matter. One that has no branch stands for what it needs in turn. */
function providersOf({ project, task }: Target): Task[] {
  const lookup = lookupOn(project);
  const found = new Map(needsOf(task, lookup).map((need) => [need.id, need]));
  for (const need of found.values())
    if (need.branches.length === 0) for (const deeper of needsOf(need, lookup)) found.set(deeper.id, deeper);
  return [...found.values()].filter(({ id }) => id !== task.id).map((need) => withInherited({ project, task: need }));
}

const finishedSubtasks = ({ project, task }: Target): Task[] =>
  childrenOf(project, task)
    .filter((subtask) => awaitsLanding(subtask) || subtask.status === 'done')
    .filter(({ branches }) => branches.some((branch) => !task.branches.includes(branch)));

/** `own` is given in a shared queue: the task's own branches, which are brought up to date from the remote as well. */
export function startPoints(repo: Repo, target: Target, own?: string[]): StartPoints {
  const [needs, subtasks] = [providersOf(target), finishedSubtasks(target)];
  const providers = [...needs, ...subtasks.filter(({ id }) => !needs.some((need) => need.id === id))];
  const local = defaultTip(repo);
  const theirs = providers.flatMap(({ branches }) => branches);
  const fetched = own ? fetchBranches(repo, [local.branch, ...own, ...theirs]) : new Map<string, string>();
  /** The remote's, unless this machine has that and more. */
  const newest = (branch: string): string | undefined => {
    const [here, there] = [tipOf(repo, branch), fetched.get(branch)];
    return !there || (here && isAncestor(repo, there, here)) ? here : there;
  };
  const pulled = fetched.get(local.branch);
  const base = pulled && isAncestor(repo, local.commit, pulled) ? { ...local, commit: pulled } : local;
  for (const [branch, commit] of fetched)
    if (own?.includes(branch) && branch !== base.branch) catchUpWith(repo, branch, commit);

  const needed = providers.flatMap((need) => {
    const branches = need.branches.filter((branch) => branch !== base.branch);
    const points = branches.flatMap((branch) => {
      const commit = newest(branch);
      return commit ? { branch, commit } : [];
    });
    if (awaitsLanding(need) && branches.length > 0 && points.length === 0) {
      throw new StintError(
        `It needs ${need.id}, whose branch ${branches[0]} is not on this machine.`,
        `Fetch that branch, or close ${need.id} if its work is merged.`,
      );
    }
    return awaitsLanding(need) ? points : points.filter(({ commit }) => !isMerged(repo, commit, base.commit));
  });
  return { base, needed, needs: needs.map(({ id }) => id), subtasks: subtasks.map(({ id }) => id) };
}
