// When Codex ran what, by its transcript: a call, then an item once that has run, and the output that the model got.
import type { ToolRun } from '../../model/events.ts';
import type { Json } from '../../system/json-file.ts';
import { jsonLine } from '../../system/lines.ts';
import { recordsSince } from '../json-lines.ts';
import { numberOf, objectOf, textOf } from '../payload.ts';

/** Codex notes a command's start a little late. */
const LATE_MS = 2000;

/** When the model got a call's output, and how that begins. */
interface Answer {
  at: number;
  text: string;
}

/** A shell's arguments end in its script. */
const scriptOf = (command: unknown): string =>
  Array.isArray(command) ? textOf(/^-l?c$/.test(textOf(command[1])) ? command[2] : command.join(' ')) : textOf(command);

/** Nothing for what the user ran with `!`, or refused. */
function runOfItem({ item: raw, started_at_ms }: Json, to: number): ToolRun | undefined {
  const item = objectOf(raw);
  if (item.source === 'user_shell' || item.status === 'declined') return undefined;
  const from = numberOf(started_at_ms);
  if (item.type === 'CommandExecution') return { from, to, command: scriptOf(item.command) };
  return item.type === 'McpToolCall' && item.server !== 'stint' ? { from, to } : undefined;
}

/** A call with no item is still running, or was refused, or is in the older form of transcript, which has none. */
function runOfCall(call: Json, from: number, answer?: Answer): ToolRun[] {
  const input = objectOf(jsonLine(textOf(call.arguments)));
  const command = input.cmd ?? input.chars ?? input.command;
  if (command === undefined) return answer ? [] : [{ from, to: Infinity }];
  const { at = Infinity, text = '' } = answer ?? {};
  if (input.sandbox_permissions === 'require_escalated' && /(aborted|rejected) by user/.test(text)) return [];
  return [{ from, to: /^Process running with session/m.test(text) ? Infinity : at, command: scriptOf(command) }];
}

/** It reads backwards, so a call comes after its output and its item. */
export function toolRuns(transcript: string, since: number): ToolRun[] | undefined {
  const runs: ToolRun[] = [];
  /** Those whose call is still to come. A script's commands have no call but the script's. */
  const items = new Map<unknown, ToolRun | undefined>();
  const answers = new Map<unknown, Answer>();
  const takeItem = (id: unknown, calledAt: number) => {
    const run = items.get(id);
    items.delete(id);
    if (run) runs.push({ ...run, from: Math.max(run.from - LATE_MS, calledAt) });
  };
  let any = false;
  for (const [record, at] of recordsSince(transcript, since)) {
    any = true;
    const payload = objectOf(record.payload);
    const { type, call_id: id, item, output } = payload;
    if (type === 'item_completed') items.set(objectOf(item).id, runOfItem(payload, at));
    if (output !== undefined) answers.set(id, { at, text: textOf(output).slice(0, 200) });
    if (type !== 'function_call' && type !== 'custom_tool_call') continue;
    if (items.has(id)) takeItem(id, at);
    else runs.push(...runOfCall(payload, at, answers.get(id)));
    if (type === 'custom_tool_call') for (const [each, run] of items) if (!run || run.from >= at) takeItem(each, at);
  }
  for (const id of items.keys()) takeItem(id, 0);
  return any ? runs : undefined;
}
