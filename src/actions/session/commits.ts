// Finds when a session ran git, so that git can say which commits are its own: by its traces, or else by the clock.
import { join } from 'node:path';
import { type LiveSession, liveSessionsWhere, mayBeOpen } from '../../desk/live-sessions.ts';
import { findRepo, type Repo } from '../../git/repo.ts';
import { loadHost } from '../../hosts/registry.ts';
import { joinSpans, outside, type Span } from '../../model/active-time.ts';
import type { EventOf, HostEvent, ToolRun } from '../../model/events.ts';
import { sameSession } from '../../model/session.ts';
import { mayCommit } from '../../model/shell-writes.ts';
import { statOf } from '../../system/files.ts';
import type { Context } from '../context.ts';
import type { Target } from '../current-task.ts';
import { changeSession, type Session, sessionFrom } from './session.ts';
import { captureTraced, endTracing, record } from './tracing.ts';

/** From the end of a tool call to the start of its hook. */
const LAG_MS = 500;
/** A commit this close to a command's end was that command's last step. */
const LAST_STEP_MS = 3000;
/** How long a command is taken to have run when its host died, since the transcript has only its start. */
const LAST_COMMAND_MS = 10_000;

interface Company {
  repo: Repo;
  /** The other sessions that are in the middle of a turn in this checkout, and leave no traces either. */
  rivals: Session[];
  /** Whether traces have proved to work on its host, so that their absence most likely means that it ran no git. */
  wouldTrace: boolean;
}

/** Nothing if HEAD has not moved since `from`. Traced sessions take their commits first. */
async function companyOf(ctx: Context, session: Session, cwd: string, from: number): Promise<Company | undefined> {
  const repo = findRepo(cwd, ctx.machine.env);
  if (!repo || (statOf(join(repo.gitDir, 'logs/HEAD'))?.mtimeMs ?? from) < from - 1000) return undefined;
  const all = liveSessionsWhere(ctx.desk, 'projectDir', session.project.dir);
  const wouldTrace = ({ tracing, host }: LiveSession) =>
    !!tracing && all.some((each) => each.host === host && each.tracing === 'seen' && each.turn?.ranAt);
  const rivals: Session[] = [];
  for (const live of all.filter((each) => !each.ended && !sameSession(each, session.live))) {
    const isBeside = live.turnBegan && mayBeOpen(live) && findRepo(live.cwd, repo.env)?.root === repo.root;
    const other = isBeside || live.tracing ? sessionFrom(ctx, live) : undefined;
    if (other && live.tracing) await captureTraced(ctx, other);
    if (other && isBeside && other.live.tracing !== 'seen' && !wouldTrace(live)) rivals.push(other);
  }
  return { repo, rivals, wouldTrace: wouldTrace(session.live) };
}

const turnsOf = (sessions: Session[]): Span[] => sessions.map(({ live }) => [live.turnBegan ?? 0, Infinity]);

/** The parts of a span in which, by the transcript's account, the agent ran nothing that could have made a commit. */
const idleIn = (span: Span, runs: ToolRun[]): Span[] =>
  outside(
    span,
    runs
      .filter(({ command }) => command === undefined || mayCommit(command) !== 'no')
      .map(({ from, to }) => [from, to + 1]),
  );

const toolRunsOf = async ({ live }: Session, transcript: string | undefined): Promise<ToolRun[] | undefined> =>
  transcript
    ? (await loadHost(live.host)).transcripts.toolRuns?.(transcript, live.turnBegan ?? live.startedAt)
    : undefined;

const recordSpans = (ctx: Context, session: Session, { root }: Repo, spans: Span[]) =>
  record(
    ctx,
    session,
    spans.map(([from, to]) => ({ root, from, to })),
  );

/** The commits of a turn are the session's, but for those made during another's turn too: they are neither's. */
async function captureTurn(ctx: Context, session: Session, cwd: string, to: number | undefined): Promise<void> {
  const { turnBegan: from, shared = [] } = session.live;
  if (!from) return;
  const company = to && (await companyOf(ctx, session, cwd, from));
  if (company && !company.wouldTrace) {
    const turn: Span = [from, to];
    for (const rival of company.rivals)
      changeSession(ctx, rival, (live) => Object.assign(live, { shared: joinSpans([...(live.shared ?? []), turn]) }));
    const runs = await toolRunsOf(session, session.live.transcript);
    const others = [...shared, ...turnsOf(company.rivals), ...(runs ? idleIn(turn, runs) : [])];
    await recordSpans(ctx, session, company.repo, outside(turn, others));
  }
  changeSession(ctx, session, (live) => Object.assign(live, { turnBegan: undefined, shared: undefined }));
}

/** For a turn that no stop ended: the host was interrupted or killed. Its transcript says when, or else `latest`. */
function captureUnended(ctx: Context, session: Session, latest?: number): Promise<void> {
  const { transcript, cwd } = session.live;
  const written = transcript ? statOf(transcript)?.mtimeMs : undefined;
  return captureTurn(ctx, session, cwd, written ? Math.min(written + LAST_COMMAND_MS, Date.now()) : latest);
}

/** The text of a command only says how far to trust its time. Whether there was a commit is for git to say. */
async function captureCommand(ctx: Context, session: Session, event: EventOf<'tool'>): Promise<void> {
  const { command, took, cwd, transcript } = event;
  const commits = command === undefined ? 'no' : mayCommit(command);
  if (commits === 'no') return;
  const { turnBegan, startedAt, turn, shared = [] } = session.live;
  const ended = performance.timeOrigin - LAG_MS;
  const span: Span = [Math.max(turnBegan ?? startedAt, took ? ended - took : (turn?.ranAt ?? 0)), Date.now()];
  const company = await companyOf(ctx, session, cwd, span[0]);
  if (!company) return;
  const isDoubtful = commits === 'maybe' && (company.wouldTrace || (!took && company.rivals.length > 0));
  if (isDoubtful) span[0] = Math.max(span[0], ended - LAST_STEP_MS);
  // A transcript that does not have even this command says nothing about the others.
  const runs = await toolRunsOf(session, transcript);
  const idle = runs?.length ? idleIn(span, runs) : [];
  await recordSpans(ctx, session, company.repo, outside(span, [...idle, ...(took ? [] : shared)]));
}

/** Records the commits made since the session's last event. */
export async function trackCommits(ctx: Context, session: Session, event: HostEvent): Promise<void> {
  if (session.live.tracing) await captureTraced(ctx, session);
  if (event.type === 'end') endTracing(ctx, session);
  if (session.live.tracing === 'seen') return;
  if (event.type === 'tool') await captureCommand(ctx, session, event);
  if (event.type === 'stop') await captureTurn(ctx, session, event.cwd, Date.now());
  if (event.type === 'start' && event.cause !== 'compact') await captureUnended(ctx, session);
  // The user may have committed since the interrupt, so this is only for a turn of which no command was reported.
  if (event.type === 'end' || (event.type === 'prompt' && !session.live.turn?.ranAt))
    await captureUnended(ctx, session, Date.now());
}

/** Records what a task's sessions committed and no hook has seen yet, as after a kill. */
export async function captureLateCommits(ctx: Context, { project, task }: Target): Promise<void> {
  for (const live of liveSessionsWhere(ctx.desk, 'task', task.id)) {
    if (live.projectDir !== project.dir || live.ended) continue;
    const session = { project, task, live };
    if (live.tracing) await captureTraced(ctx, session);
    if (session.live.tracing !== 'seen' && !mayBeOpen(live)) await captureUnended(ctx, session);
  }
}

/** When the guard sends an agent on, a turn begins with no prompt. */
export function resumeTurn(ctx: Context, session: Session): void {
  if (session.live.tracing !== 'seen')
    changeSession(ctx, session, (live) => Object.assign(live, { turnBegan: Date.now() }));
}
