import { projectProblems } from '../../desk/index/tasks.ts';
import { hostProcess, liveSessionsWhere, pruneLiveSessions } from '../../desk/live-sessions.ts';
import type { Host } from '../../hosts/host.ts';
import { loadHost } from '../../hosts/registry.ts';
import { briefingMarks, changesBriefing, taskBriefing } from '../../model/briefing.ts';
import type { EventOf, Reply } from '../../model/events.ts';
import { wasOn } from '../../model/overview.ts';
import { sameSession } from '../../model/session.ts';
import type { Task } from '../../model/task.ts';
import { clip, printable } from '../../model/text.ts';
import type { Context } from '../context.ts';
import { markWorkedOn } from '../current-task.ts';
import { briefingInput, briefOverview } from '../memory/brief.ts';
import { todosAt } from '../todos/todo-place.ts';
import { bindSession } from './bind.ts';
import { captureLate } from './capture.ts';
import { onGit } from './on-git.ts';
import { savePlan } from './on-plan.ts';
import { branchTarget, openSession, previousSession } from './open-session.ts';
import { changeSession, knownSession, type Session, targetOf } from './session.ts';

/** A session that was killed ran no last hook, so what it did last is still only in its transcript. */
async function captureKilled(ctx: Context, { project, task, live: own }: Session): Promise<void> {
  const live =
    task && liveSessionsWhere(ctx.desk, 'task', task.id).find((other) => other.record && !sameSession(other, own));
  if (live?.projectDir === project.dir) captureLate(ctx, await loadHost(live.host), { project, task, live });
}

/** The briefing for a session. `onlyChanges` leaves out what it has already been told. */
export function briefSession(ctx: Context, session: Session, onlyChanges: boolean, previous?: Task): string {
  const target = targetOf(session);
  if (!target)
    return onlyChanges ? '' : briefOverview(session.project, { previous, todos: todosAt({ session }) }, 'names');
  const input = briefingInput(target);
  const seen = onlyChanges ? session.live.briefed : undefined;
  // A resumed session remembers its own last exchange.
  const news =
    seen && input.last && sameSession(input.last.session, session.live) ? { ...input, last: undefined } : input;
  changeSession(ctx, session, (live) => {
    live.briefed = briefingMarks(input);
    markWorkedOn(ctx, target);
  });
  return seen ? changesBriefing(news, seen) : taskBriefing(input);
}

export async function onStart(ctx: Context, host: Host, event: EventOf<'start'>): Promise<Reply> {
  const { cause } = event;
  const known = knownSession(ctx, event);
  const previous = known || cause === 'startup' ? undefined : previousSession(ctx, event);
  const session = known ?? openSession(ctx, event, cause, previous);
  if (!session) return {};
  if (known) projectProblems(known.project, 'all');
  const onBranch = known && !known.task ? branchTarget(ctx, known.project) : undefined;
  if (onBranch) bindSession(ctx, session, onBranch);

  const running = hostProcess(event.pid);
  changeSession(ctx, session, (live) => {
    // On resume from another folder, the path that comes with this event names a file that does not exist.
    const transcript = (cause === 'resume' && host.transcripts.find(ctx.machine, event.id)) || event.transcript;
    Object.assign(live, running, { transcript, attended: event.attended, startedAt: Date.now(), ended: false });
    if (cause !== 'compact') live.cwd = event.cwd;
    if (cause === 'startup') pruneLiveSessions(ctx.desk);
  });
  const approved = cause === 'clear' && previous?.live.proposal?.accepted ? previous.live.proposal : undefined;
  if (approved) await savePlan(ctx, session, approved.text, approved.file);
  await captureKilled(ctx, session);
  const tracing = await onGit(ctx, host, session, event);

  const dropped = cause === 'clear' && !session.task ? previous?.task : undefined;
  return {
    context: briefSession(ctx, session, cause === 'resume' && !!known, dropped),
    notice: dropped && printable(wasOn(dropped)),
    title: session.task && printable(clip(session.task.title, 60)),
    // An agent that this one starts from its shell is not on the task just because this one was launched for it.
    shellEnv: { ...tracing, ...(ctx.machine.env.STINT_TASK ? { STINT_TASK: '' } : {}) },
  };
}
