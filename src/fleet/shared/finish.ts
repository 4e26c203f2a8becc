// Ends the runs of a shared queue. Only a machine that holds the job's lock, and whose claim still stands in a desk
// that it has just synced, may push the branch and hand in the result.
import type { Context } from '../../actions/context.ts';
import { conflictsOf, resolveConflict } from '../../actions/data/resolve.ts';
import { requireRepoOf } from '../../actions/git/places.ts';
import type { Project } from '../../desk/desk.ts';
import { taskById } from '../../desk/task-lookup.ts';
import { supersede } from '../../git/agent-work.ts';
import { tipOf } from '../../git/merge.ts';
import { currentBranch, findRepo } from '../../git/repo.ts';
import { pushBranch, RejectedPush } from '../../git/task-remote.ts';
import { markOf, type Run, type Verdict } from '../../model/run.ts';
import { endMarkedTree } from '../../system/process-tree.ts';
import { stopRun } from '../recover.ts';
import { withPublished } from '../run/publish.ts';
import { settle, targetOfRun } from '../settle.ts';
import { handedIn, handIn } from './hand-in.ts';
import type { Jobs, Lock } from './jobs.ts';
import { claimant } from './records.ts';

export const lockOf = ({ task, token = '' }: Run): Lock => ({ task, token });

/** Its work is kept under another name, where nothing will take it for the task's. */
async function yieldToSuccessor(ctx: Context, wanted: Run): Promise<void> {
  const verdict: Verdict = { outcome: 'superseded', reason: 'This machine lost the job, and another took the task.' };
  const { branch, worktree, id } = await stopRun(ctx, wanted, verdict);
  const checkout = worktree ? findRepo(worktree, ctx.machine.env) : undefined;
  const kept =
    checkout && branch && currentBranch(checkout) === branch && supersede(checkout, branch, `superseded-${id}`);
  // A claim that was never pushed meets the successor's in the merge. Theirs came first, so there is nothing to pick.
  const target = targetOfRun(ctx, wanted);
  for (const conflict of target ? conflictsOf(target) : [])
    if (conflict.field === 'status' || conflict.field === 'agent') resolveConflict(ctx, conflict, 'as-is');
  await settle(ctx, wanted, { ...verdict, hint: kept ? `What it had done is on the branch ${kept}.` : undefined });
}

/** Unfinished work goes too, so that whichever machine gets the task next goes on from it. */
async function pushWork(ctx: Context, project: Project, run: Run, verdict: Verdict): Promise<Verdict> {
  const repo = requireRepoOf(ctx, project);
  const task = taskById(project, run.task);
  const commit = run.commit ?? (run.branch && tipOf(repo, run.branch));
  try {
    if (run.branch && commit) pushBranch(repo, run.branch, commit);
  } catch (error) {
    if (!(error instanceof RejectedPush)) throw error;
    return verdict.outcome === 'succeeded' ? { outcome: 'failed', reason: error.message, hint: error.hint } : verdict;
  }
  return task ? withPublished(ctx, { project, task }, run, verdict, { pushed: true }) : verdict;
}

/** What became of a run: its result was `handed in`, and has to be synced, or it was `settled`, and its job is done. */
export type Step = 'handed in' | 'settled' | undefined;

/** Takes a run one step towards its end. Call it just after a sync. */
export async function advanceRun(ctx: Context, project: Project, jobs: Jobs, run: Run): Promise<Step> {
  const { claim = '', verdict } = run;
  const task = taskById(project, run.task);
  const holder = claimant(task);
  const result = task && handedIn(ctx, task, claim);
  const held = await jobs.renew(lockOf(run));
  // With a lock that never lapsed, only a person can have changed the task, and the supervisor stops for that by itself.
  if (holder !== claim && !result?.applied && (holder || run.lapsed || !held)) {
    await yieldToSuccessor(ctx, run);
    await jobs.giveBack(lockOf(run));
    return undefined;
  }
  if (!verdict || (!held && !result?.applied)) return undefined;
  await endMarkedTree(markOf(run));
  if (task && holder === claim && !result) {
    handIn(ctx, { project, task }, claim, await pushWork(ctx, project, run, verdict));
    return 'handed in';
  }
  await settle(result?.ctx ?? ctx, run, { ...(result?.verdict ?? verdict), halts: verdict.halts });
  return 'settled';
}
