// A session's course: its briefing, its prompts, compaction, and moves in its tree.
import type { EventOf } from '../../model/events.ts';
import { clip } from '../../model/text.ts';
import { isOpenTodo, todoLine } from '../../model/todo.ts';
import type { CustomMessage, Pi, PiContext } from './api.ts';
import type { Link } from './link.ts';
import { lastReply } from './stops.ts';
import type { Todos } from './todos.ts';

const BRIEFING = 'stint.briefing';
const CAUSES = { reload: 'resume', resume: 'resume', fork: 'fork', new: 'clear' } as const;

const hidden = (customType: string, content: string): CustomMessage => ({ customType, content, display: false });

/** pi says `startup` for a session that the command line resumed or forked, too. */
function causeAtStartup(ctx: PiContext): EventOf<'start'>['cause'] {
  if (!ctx.sessionManager.getBranch().some(({ message }) => message)) return 'startup';
  return process.argv.includes('--fork') ? 'fork' : 'resume';
}

function isBriefed(ctx: PiContext): boolean {
  const branch = ctx.sessionManager.getBranch();
  const latest = branch.findLast(({ type, customType }) => type === 'compaction' || customType === BRIEFING);
  return latest?.customType === BRIEFING;
}

/** Only stint's own workflow skills may lengthen the chain, and only pi knows whose skill a name stands for. */
function withOwnSkill(pi: Pi, root: string, text: string): string {
  const name = /^\/(skill:(?:feature|bugfix|refactor))(?=\s|$)/.exec(text)?.[1];
  const file = name && pi.getCommands().find((command) => command.name === name)?.sourceInfo?.path;
  return file?.startsWith(`${root}/skills/`) ? text.replace('/skill:', '/stint:') : text;
}

export function watchSession(pi: Pi, link: Link, todos: Todos): void {
  let hasStarted = false;
  let directive: string | undefined;
  const remind = (ctx: PiContext) => {
    const open = todos.list(ctx).filter(isOpenTodo).map(todoLine).join('\n');
    return open && `Open todos (todoread has the whole list):\n${clip(open, 4000)}`;
  };
  const rebrief = (ctx: PiContext, midTurn = false) =>
    link.send(ctx, { type: 'start', cause: 'compact' }, ({ context = remind(ctx) }) => {
      if (context) pi.sendMessage(hidden(BRIEFING, context), midTurn ? { deliverAs: 'steer' } : { triggerTurn: false });
    });

  // pi's start never waits for stint. The first prompt does.
  pi.on('session_start', ({ reason }, ctx) => {
    // Each session gets an extension of its own. Over RPC, older versions of pi announce a new one twice.
    if (hasStarted) return;
    hasStarted = true;
    todos.register();
    const cause = reason === 'startup' ? causeAtStartup(ctx) : CAUSES[reason];
    todos.sync(ctx);
    void link.send(ctx, { type: 'start', cause }, ({ context, title }) => {
      // A fork sends its list again, to make the items its own.
      if (cause !== 'fork' && (isBriefed(ctx) || todos.isOnDesk(ctx))) todos.resume(ctx);
      if (title && !pi.getSessionName()) pi.setSessionName(title);
      if (context) pi.sendMessage(hidden(BRIEFING, context), { triggerTurn: false });
      todos.sync(ctx);
    });
  });

  pi.on('input', async ({ text, source, streamingBehavior }, ctx) => {
    // `/stint` passes on the user's own words.
    const fromUser = source !== 'extension' || text.startsWith('/skill:stint ');
    const prompt = { type: 'prompt', text: withOwnSkill(pi, link.root, text), fromUser } as const;
    const { context } = await link.send(ctx, prompt, () => todos.sync(ctx));
    if (!streamingBehavior) directive = context;
    else if (context) pi.sendMessage(hidden('stint.prompt', context), { triggerTurn: false });
  });

  pi.on('before_agent_start', ({ systemPromptOptions }) => {
    if (systemPromptOptions) todos.guide(systemPromptOptions.sections);
    const content = directive;
    directive = undefined;
    return content ? { message: hidden('stint.prompt', content) } : undefined;
  });

  pi.on('session_tree', async (_event, ctx) => {
    todos.sync(ctx);
    if (link.standing && !isBriefed(ctx)) await rebrief(ctx);
  });

  pi.on('session_before_compact', (_event, ctx) => void link.send(ctx, { type: 'compact' }));

  pi.on('session_compact', async ({ willRetry }, ctx) => {
    await rebrief(ctx, willRetry || lastReply(ctx)?.stopReason === 'toolUse');
  });

  pi.on('session_shutdown', async ({ reason }, ctx) => {
    link.closed = true;
    await (link.standing && reason !== 'reload' ? link.send(ctx, { type: 'end' }) : link.caughtUp());
  });
}
