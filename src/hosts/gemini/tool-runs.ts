// When Gemini CLI ran what, by its transcript: a reply is written with its calls when they are asked for, and again after.
import type { ToolRun } from '../../model/events.ts';
import type { Json } from '../../system/json-file.ts';
import { recordsSince } from '../json-lines.ts';
import { objectOf, objectsOf, textOf } from '../payload.ts';

/** The tools that can run a program: the shell, a subagent, and those that the user added. */
const RUNS_PROGRAMS = /^(run_shell_command$|invoke_agent$|discovered_tool_|mcp_(?!stint_))/;

function runOf({ name, args, status, timestamp, result }: Json, from: number): ToolRun[] {
  const [{ functionResponse } = {}] = objectsOf(result);
  const wasRefused = /User denied/.test(textOf(objectOf(objectOf(functionResponse).response).error));
  if (wasRefused || !RUNS_PROGRAMS.test(textOf(name))) return [];
  const { command, is_background } = objectOf(args);
  const to = status === 'scheduled' || is_background ? Infinity : Date.parse(textOf(timestamp)) || Infinity;
  return [{ from, to, command: name === 'run_shell_command' ? textOf(command) : undefined }];
}

export function toolRuns(transcript: string, since: number): ToolRun[] | undefined {
  const replies = new Map<unknown, ToolRun[]>();
  for (const [{ id, toolCalls }, at] of recordsSince(transcript, since)) {
    if (!replies.has(id))
      replies.set(
        id,
        objectsOf(toolCalls).flatMap((call) => runOf(call, at)),
      );
  }
  return replies.size > 0 ? [...replies.values()].flat() : undefined;
}
