import { sessionsOfProcess } from '../../desk/live-sessions.ts';
import { appendLog } from '../../desk/log.ts';
import { replacePlan } from '../../desk/plans.ts';
import { writingTo } from '../../desk/task-writes.ts';
import type { Host } from '../../hosts/host.ts';
import type { EventOf, Reply } from '../../model/events.ts';
import { checkText, MAX_TEXT_BYTES } from '../../model/limits.ts';
import { isClosed } from '../../model/task.ts';
import { clip, oneLine } from '../../model/text.ts';
import { readText, statOf } from '../../system/files.ts';
import { redact } from '../../system/redact.ts';
import type { Context } from '../context.ts';
import { newTask } from '../tasks/new-task.ts';
import { beginWork, bindSession } from './bind.ts';
import { changeSession, type Session, sessionFrom, targetOf } from './session.ts';

/** A plan's first heading, or else its first line. */
export function titleOfPlan(plan: string): string {
  const lines = plan.slice(0, 2000).split('\n');
  const names = lines.map((line) =>
    oneLine(line.replace(/^[#>*\s-]+|^\d+[.)]/, '').replace(/^(implementation )?plan\s*(:|$)/i, '')),
  );
  const heading = names.find((name, i) => name && lines[i]?.startsWith('# '));
  return clip(heading ?? names.find(Boolean) ?? 'Untitled plan', 80);
}

/** Makes an approved plan the task's. A session with no open task gets one for it, whose id is returned. */
export async function savePlan(
  ctx: Context,
  session: Session,
  text: string,
  file?: string,
): Promise<string | undefined> {
  // The user can edit the plan's file while the host asks about it.
  const edited = file && (statOf(file)?.size ?? 0) <= MAX_TEXT_BYTES ? readText(file) : undefined;
  const plan = await redact(checkText(edited || text, 'plan'));
  if (!plan) return undefined;
  const bound = session.task && !isClosed(session.task.status) ? targetOf(session) : undefined;
  const target =
    bound ?? beginWork(ctx, await newTask({ ...ctx, projectName: session.project.name }, { title: titleOfPlan(plan) }));
  if (!bound) bindSession(ctx, session, target);
  writingTo(target.project, target.task, () => {
    replacePlan(target.task, plan, ctx.now());
    appendLog(target.task.dir, `Plan approved: ${titleOfPlan(plan)}`, ctx.now());
  });
  return bound ? undefined : target.task.id;
}

export async function onPlan(ctx: Context, session: Session, event: EventOf<'plan'>): Promise<Reply> {
  const proposed = event.state === 'proposed';
  const proposal = proposed
    ? { text: await redact(checkText(event.text, 'plan')), file: event.file, turn: event.turn }
    : undefined;
  changeSession(ctx, session, (live) => Object.assign(live, { proposal }));
  const created = proposed ? undefined : await savePlan(ctx, session, event.text, event.text ? undefined : event.file);
  return created
    ? {
        context: `stint saved this plan as the task ${created}, which this session is now on.`,
        notice: `stint: saved the plan as ${created}`,
      }
    : {};
}

/** A host may approve a plan with a prompt, in a new conversation. That goes on with the task of the one that proposed it. */
export async function onApprovingPrompt(
  ctx: Context,
  host: Host,
  session: Session,
  event: EventOf<'prompt'>,
): Promise<Reply> {
  const { approvedPlan: text, pid } = event;
  if (!text) return {};
  const proposer = sessionsOfProcess(ctx.desk, pid).find(
    ({ transcript }) => transcript && host.transcripts.lastPlan?.(transcript) === text,
  );
  const earlier = proposer && proposer.id !== event.id ? sessionFrom(ctx, proposer) : undefined;
  const target = earlier && targetOf(earlier);
  if (target) bindSession(ctx, session, target);
  return onPlan(ctx, session, { ...event, type: 'plan', state: 'approved', text });
}
