// Works out which task a session is on, the first time that it is seen.
import type { Project } from '../../desk/desk.ts';
import { projectProblems } from '../../desk/index/tasks.ts';
import { readView, SESSIONS_VIEW } from '../../desk/index/views.ts';
import { sessionsOfProcess } from '../../desk/live-sessions.ts';
import { workBranch } from '../../git/repo.ts';
import type { EventOf, HostEvent } from '../../model/events.ts';
import { countingAfter, sameSession } from '../../model/session.ts';
import type { Context } from '../context.ts';
import { currentProject } from '../current-project.ts';
import { namedTarget, type Target, taskOfBranch } from '../current-task.ts';
import { newLiveSession } from './bind.ts';
import { recordOf, type Session, sessionFrom, targetOf } from './session.ts';

/** The conversation that the same host process had before this one. */
export function previousSession(ctx: Context, event: HostEvent): Session | undefined {
  const live = sessionsOfProcess(ctx.desk, event.pid)
    .filter((other) => other.host === event.host && other.id !== event.id)
    .sort((a, b) => b.startedAt - a.startedAt)[0];
  return live && sessionFrom(ctx, live);
}

/** From the desk, for when state.db has lost it. The latest first. */
const recordsOf = (project: Project, event: HostEvent) =>
  readView(project, SESSIONS_VIEW)
    .filter(({ value }) => sameSession(value, event))
    .sort((a, b) => Date.parse(b.value.updated) - Date.parse(a.value.updated));

export function branchTarget(ctx: Context, project: Project | undefined): Target | undefined {
  const branch = ctx.repo && workBranch(ctx.repo);
  const task = project && branch ? taskOfBranch(project, branch, false) : undefined;
  return project && task && { project, task };
}

/** Its earlier binding; else, at launch, `STINT_TASK`; else its branch's task. Nothing where stint is not used. */
export function openSession(
  ctx: Context,
  event: HostEvent,
  cause: EventOf<'start'>['cause'],
  previous?: Session,
): Session | undefined {
  const { STINT_TASK } = ctx.machine.env;
  const here = ctx.repo ? currentProject(ctx) : undefined;
  // The one full look at the desk that a session's start takes.
  if (here) projectProblems(here, 'all');
  const continues = cause === 'fork' || (cause === 'clear' && previous?.live.proposal?.accepted);
  const earlier = here && (cause === 'resume' || cause === 'compact') ? recordsOf(here, event) : [];
  const target =
    (here && earlier[0]?.task ? { project: here, task: earlier[0].task } : undefined) ??
    (previous && continues ? targetOf(previous) : undefined) ??
    (STINT_TASK && cause !== 'clear' && !previous ? namedTarget(ctx, STINT_TASK, 'exact') : undefined) ??
    branchTarget(ctx, here);
  const project = target?.project ?? here ?? previous?.project;
  if (!project) return undefined;
  const live = { ...newLiveSession(event, project.dir, event.cwd), task: target?.task.id, launched: !!STINT_TASK };
  const session = { project, task: target?.task, live };
  // A fork's transcript begins with a copy of its parent's.
  const copied = cause === 'fork' ? { ...previous?.live.counted, until: Date.now() - 1 } : undefined;
  Object.assign(
    live,
    countingAfter([copied, recordOf(session)?.counted, ...earlier.map(({ value }) => value.counted)]),
  );
  return session;
}
