import type { Desk } from '../desk/desk.ts';
import { sessionsOfProcess } from '../desk/live-sessions.ts';
import { callersIn } from '../hosts/caller.ts';
import { type SessionKey, sameSession } from '../model/session.ts';
import { ancestors } from '../system/process-tree.ts';

/**
 * The session whose shell this is. Gemini CLI puts no id there, and an agent that another started has the ids of both,
 * so in those cases it is the session of the nearest host among this process's ancestors.
 */
export function callingSession(desk: Desk): SessionKey | undefined {
  const named = callersIn(desk.machine.env);
  if (named.length < 2 && !desk.machine.env.GEMINI_CLI) return named[0];
  for (const above of ancestors()) {
    const sessions = sessionsOfProcess(desk, above.pid).filter(({ ended }) => !ended);
    const nearest = named.find((key) => sessions.some((session) => sameSession(session, key)));
    if (nearest) return nearest;
    const [own, other] = sessions.filter(({ host }) => host === 'gemini');
    if (!own || !above.args().some((arg) => arg.includes('gemini'))) continue;
    // Behind an editor it holds several conversations at once, and then none is guessed.
    return other && above.args().some((arg) => arg.endsWith('-acp')) ? undefined : { host: own.host, id: own.id };
  }
  return named[0];
}
