import type { EventOf, Reply } from '../../model/events.ts';
import type { Context } from '../context.ts';
import { briefSubagent } from '../memory/brief.ts';
import { changeSession, type Session, targetOf } from './session.ts';

export function onSubagent(ctx: Context, session: Session, { own }: EventOf<'subagent'>): Reply {
  if (own && own !== session.live.transcript)
    changeSession(ctx, session, (live) => Object.assign(live, { subagents: { [own]: Date.now(), ...live.subagents } }));
  const target = targetOf(session);
  return { context: target && briefSubagent(target) };
}
