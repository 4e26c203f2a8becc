// stint's messages name commands. A client may have no shell, so here they name the tool that does the same.
import type { Context } from '../actions/context.ts';
import { problemLines } from '../model/briefing.ts';
import { explain } from '../model/errors.ts';
import type { Problem } from '../model/task.ts';
import { clip } from '../model/text.ts';

export const INSTRUCTIONS = `stint keeps this project's tasks whole across sessions. Its tools:
brief (read a task, or with none an overview), find (list or search), create, use (take up or claim a task), \
update (fields, goal and state), decide, todo, note (log, plan, project memory, pause).
Begin with brief unless you were given a briefing. Pass task, the task's id, on every call. Record a decision when it \
is settled, and update now and next before you wrap up. Where a message names a stint command, the tool does the same.`;

const TOOLS_FOR: [command: RegExp, tool: string][] = [
  [/`stint list --all`/g, '`find` with status: all'],
  [/`stint (?:list|search)`/g, '`find`'],
  [/`stint use [^`]*`/g, '`use`'],
  [/`stint decide [^`]*`/g, '`decide`'],
  [/`stint state --now [^`]*`/g, '`update` with now and next'],
  [/`stint todo (add|done) [^`]*`/g, '`todo` with action: $1'],
  [/`stint new [^`]*`/g, '`create`'],
  [/`stint set <task> ([^`]*)`/g, '`update` and set: ["$1"]'],
  [/`stint rename`/g, 'set: ["title=..."]'],
  [/`stint state --goal`|--goal/g, 'the argument goal'],
  [/`stint (log|plan)`/g, '`note` with kind: $1'],
  [/`stint show [^`]*` lists them/g, '`brief` with part: decisions lists them'],
  [/`stint todo list`/g, '`todo`'],
  [/, or name another project with -p/g, ''],
  [/, or `-` to read it from standard input/g, ''],
];

const withTools = (text: string): string =>
  TOOLS_FOR.reduce((each, [command, tool]) => each.replace(command, tool), text);

export function errorText(error: unknown): string {
  const { message, hint = '' } = explain(error);
  return `${clip(message, 1500)}\n${clip(withTools(hint), 1000)}`.trim();
}

const THE_REST =
  'With these tools, the rest is at `brief` with part: state, plan, decisions, log, last or memory; at `todo`; and at `find`.';

/**
 * A briefing's last line is stint's own advice. Gemini CLI also refuses a command whose options it has seen in an MCP
 * result, so naming them here would close the shell to them.
 */
export function forTools(briefing: string): string {
  const advice = briefing.trimEnd().lastIndexOf('\n');
  const text = briefing.slice(0, advice + 1) + withTools(briefing.slice(advice + 1));
  return briefing.includes('\n[cut: ') ? `${text}\n${THE_REST}` : text;
}

export function warnOf(ctx: Context, problems: Problem[]): void {
  if (problems.length > 0) ctx.notice(`Tell the user (\`stint doctor\` lists all):\n${problemLines(problems)}`);
}
