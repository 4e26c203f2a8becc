// `/stint`: pick a task, run one of stint's commands in this session, or ask the agent in plain words.
import { RECORD_COMMANDS } from '../../model/permission.ts';
import { clip, printable } from '../../model/text.ts';
import type { Pi, PiContext } from './api.ts';
import type { Link } from './link.ts';
import { runStint } from './stint-process.ts';
import type { Todos } from './todos.ts';

/** Those that need no terminal of their own. */
const COMMANDS = [...RECORD_COMMANDS, 'plan', 'done', 'cancel', 'rename', 'check', 'guard', 'doctor'];
const SHOWN = 10_000;

/** Quotes group words. No shell is involved, so an apostrophe or a `$` is just text. */
const wordsOf = (line: string): string[] =>
  [...line.matchAll(/(["'])(.*?)\1(?=\s|$)|\S+/gs)].map(([word, , quoted]) => quoted ?? word);

/** A plan has code blocks of its own, which must not end this one. */
function codeBlock(text: string): string {
  const longest = Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

function stint(ctx: PiContext, link: Link, args: string[]) {
  const env = { ...process.env, STINT_SESSION: `pi:${ctx.sessionManager.getSessionId()}` };
  return runStint(link.root, args, { cwd: ctx.cwd, env });
}

async function pickTask(ctx: PiContext, link: Link): Promise<string[]> {
  const { status, stdout } = await stint(ctx, link, ['list', '--json']);
  const tasks: { id: string; title: string; status: string }[] = status === 0 ? JSON.parse(stdout) : [];
  if (!ctx.hasUI || tasks.length === 0) return ['list'];
  const rows = tasks.map((task) => printable(`${clip(task.title, 70)} (${task.status}, ${task.id})`));
  const picked = await ctx.ui.select('Put this session on a task', rows);
  const task = tasks[rows.indexOf(picked ?? '')];
  return task ? ['use', task.id] : [];
}

export function registerCommand(pi: Pi, link: Link, todos: Todos): void {
  pi.registerCommand('stint', {
    description: 'Pick a task, run a stint command, or say what to record',
    // An open list takes the Enter key, so a whole name opens none.
    getArgumentCompletions: (prefix) =>
      COMMANDS.filter((name) => name.startsWith(prefix) && name !== prefix).map((name) => ({
        value: name,
        label: name,
      })),
    async handler(line, ctx) {
      await link.caughtUp();
      if (link.fault) return ctx.ui.notify(link.fault, 'error');
      const args = line.trim() ? wordsOf(line) : await pickTask(ctx, link);
      if (!args[0]) return;
      if (!COMMANDS.includes(args[0]))
        return pi.sendUserMessage(`/skill:stint ${line}`, { deliverAs: 'followUp', expandPromptTemplates: true });
      const { status, stdout, stderr } = await stint(ctx, link, args);
      if (link.closed) return;
      const output = clip(stdout + stderr, SHOWN).trim();
      if (status !== 0) return ctx.ui.notify(output, 'error');
      // The agent sees it too, which is how `use` briefs it.
      const content = args[0] === 'use' ? stdout : codeBlock(output);
      pi.sendMessage({ customType: `stint ${args[0]}`, content, display: true }, { triggerTurn: false });
      await link.send(ctx, { type: 'tool', edited: [] }, () => todos.sync(ctx));
    },
  });
}
