// When the user speaks: what they want, and how far the chain may go for it.
import type { Host } from '../../hosts/host.ts';
import { skillState } from '../../hosts/skill-files.ts';
import { CHAIN_ENDS, type ChainEnd, reaches, shortest } from '../../model/chain.ts';
import { limitsAfter } from '../../model/chain-words.ts';
import { directiveOf } from '../../model/directive.ts';
import { CODE_INTENTS, type CodeIntent, classifyIntent, isCodeIntent } from '../../model/intent.ts';
import { isAside, ownLines } from '../../model/prompt-text.ts';
import { unique } from '../../model/text.ts';
import { newTurn, type Turn } from '../../model/turn.ts';
import { logFault } from '../../system/fault-log.ts';
import { setting } from '../../system/settings.ts';
import type { Context } from '../context.ts';
import type { Session } from '../session/session.ts';
import { reachIn, tellOnce } from './reach.ts';

/** `/feature`, pi's `/skill:feature` and Codex's `$feature`. `/stint:feature` is the package's own, wherever it came from. */
const SKILL_COMMAND = /^\s*[/$](stint:|skill:)?([a-z]+)(?=\s|$)/;

/** The workflow skill whose command the user typed. A skill of their own with that name publishes nothing. */
function typedSkill(ctx: Context, host: Host, prompt: string): CodeIntent | undefined {
  const [, space, word] = SKILL_COMMAND.exec(prompt) ?? [];
  const name = CODE_INTENTS.find((intent) => intent === word);
  if (!name || space === 'stint:') return name;
  const states = unique([undefined, ctx.repo?.root]).map((root) => skillState(host.skillsDir(ctx.machine, root), name));
  return !states.includes('foreign') && states.includes('installed') ? name : undefined;
}

export const chainSetting = ({ machine }: Context, { project }: Pick<Session, 'project'>): ChainEnd =>
  CHAIN_ENDS.find((end) => end === setting(machine, 'chain', project)) ?? 'check';

export interface Begun {
  turn: Turn;
  /** What the user has ruled out so far in this session. */
  limit?: ChainEnd;
  /** For the agent, and for the user. */
  directive?: string;
  notice?: string;
}

function readRequest(ctx: Context, host: Host, session: Session, prompt: string): Begun {
  const { machine, repo } = ctx;
  const skill = typedSkill(ctx, host, prompt);
  const lines = ownLines(prompt);
  const intent = skill ?? classifyIntent(prompt, lines);
  const limits = limitsAfter(skill ? undefined : session.live.limit, prompt, lines);
  const chosen = skill ? 'pr' : chainSetting(ctx, session);
  const end = shortest(isCodeIntent(intent) ? chosen : shortest(chosen, 'check'), limits.now);
  const turn = { ...newTurn(Date.now()), intent, bySkill: !!skill, end, aside: intent === 'none' && isAside(lines) };
  if (intent === 'none' || (!skill && setting(machine, 'intent', session.project) === 'off'))
    return { turn, limit: limits.lasting };

  const reach = repo ? reachIn(repo, end, !!skill) : { end: shortest(end, 'check'), onDefault: false };
  const hasCheck = !!setting(machine, 'check', session.project);
  const branchFirst = reach.onDefault && reaches(reach.end, 'push');
  const directive = directiveOf({ intent, end: reach.end, hasCheck, branchFirst });
  return { turn, limit: limits.lasting, directive, notice: tellOnce(ctx, session, reach) };
}

/** A fault here must not cost the session its record of the prompt, nor leave the last turn's chain in force. */
export async function beginTurn(ctx: Context, host: Host, session: Session, prompt: string): Promise<Begun> {
  try {
    return readRequest(ctx, host, session, prompt);
  } catch (error) {
    await logFault(ctx.machine, 'intent', error);
    return { turn: newTurn(Date.now()), limit: session.live.limit };
  }
}
