// Every host's events end up here, and each is handled once.
import { hostProcess } from '../../desk/live-sessions.ts';
import type { Host } from '../../hosts/host.ts';
import type { HostEvent, Reply } from '../../model/events.ts';
import { onlyKeepsRecords } from '../../model/permission.ts';
import type { Env } from '../../system/machine.ts';
import { type Context, createContext } from '../context.ts';
import { resumeTurn } from './commits.ts';
import { briefLate } from './late-briefing.ts';
import { onCompact } from './on-compact.ts';
import { onEnd } from './on-end.ts';
import { onGit } from './on-git.ts';
import { onApprovingPrompt, onPlan } from './on-plan.ts';
import { onPrompt } from './on-prompt.ts';
import { onStart } from './on-start.ts';
import { onStop } from './on-stop.ts';
import { onSubagent } from './on-subagent.ts';
import { onTodo, onTodos } from './on-todos.ts';
import { onTool } from './on-tool.ts';
import { openSession } from './open-session.ts';
import { changeSession, knownSession, type Session } from './session.ts';

/** A session's start may have gone unseen: its repository was registered since, or state.db was deleted. */
function sessionFor(ctx: Context, event: HostEvent): Session | undefined {
  const known = knownSession(ctx, event);
  const session = known ?? (event.type === 'end' ? undefined : openSession(ctx, event, 'resume'));
  if (!session) return undefined;
  const { transcript = session.live.transcript, pid, attended } = event;
  // A hook that outlives its host has another parent by then. One that the host waits for before a turn does not.
  const moved = pid && pid !== session.live.pid && (event.type === 'prompt' || !session.live.pid) && hostProcess(pid);
  if (!known || moved || session.live.transcript !== transcript)
    changeSession(ctx, session, (live) => Object.assign(live, moved, { transcript, attended }));
  return session;
}

async function replyTo(ctx: Context, host: Host, event: HostEvent): Promise<Reply> {
  if (event.type === 'start') return onStart(ctx, host, event);
  const session = sessionFor(ctx, event);
  if (!session) return {};
  await onGit(ctx, host, session, event);
  switch (event.type) {
    case 'subagent':
      return onSubagent(ctx, session, event);
    case 'prompt': {
      const saved = await onApprovingPrompt(ctx, host, session, event);
      return { ...saved, ...(await onPrompt(ctx, host, session, event)) };
    }
    case 'plan':
      return onPlan(ctx, session, event);
    case 'todos':
      return onTodos(ctx, event);
    case 'todo':
      return onTodo(ctx, session, event);
    case 'tool':
      return onTool(ctx, session, event);
    case 'compact':
      return onCompact(ctx, host, session);
    case 'stop': {
      const reply = await onStop(ctx, host, session, event);
      if (reply.context) resumeTurn(ctx, session);
      return reply;
    }
    case 'end':
      return onEnd(ctx, host, session, event);
    default:
      return {};
  }
}

export async function handleEvent(env: Env, host: Host, event: HostEvent): Promise<Reply> {
  if (event.type === 'permission') return { allow: onlyKeepsRecords(event.command) };
  if (!event.id || event.type === 'own-tool') return {};
  const ctx = createContext(env, event.cwd, { caller: { host: event.host, id: event.id }, byAgent: true });
  const reply = await replyTo(ctx, host, event);
  return host.briefsLate ? briefLate(ctx, host, event, reply) : reply;
}
