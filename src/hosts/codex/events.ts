import { resolve } from 'node:path';
import { BRIEFING_BUDGET } from '../../model/briefing.ts';
import { type EventDetail, type HostEvent, type Reply, startEvent } from '../../model/events.ts';
import { parseTodoList } from '../../model/todo-input.ts';
import { readText } from '../../system/files.ts';
import type { Json } from '../../system/json-file.ts';
import { hookAnswer } from '../hook-answer.ts';
import { sourceOf } from '../hook-sources.ts';
import type { HookCall } from '../host.ts';
import { hostIsInteractive } from '../host-process.ts';
import { objectOf, textOf } from '../payload.ts';
import { isOutranked } from './hooks.ts';
import { isPlanning, lastPlan } from './transcripts.ts';

function toolDetail({ tool_name, tool_input, agent_id, cwd }: Json): EventDetail | undefined {
  const input = objectOf(tool_input);
  const command = textOf(input.command);
  if (tool_name === 'Bash') return { type: 'tool', edited: [], command };
  if (tool_name === 'apply_patch') {
    const paths = command.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm);
    return { type: 'tool', edited: Array.from(paths, ([, path = '']) => resolve(textOf(cwd), path.trim())) };
  }
  // A subagent has a list of its own, which ends with it.
  if (tool_name !== 'update_plan' || agent_id || !Array.isArray(input.plan)) return undefined;
  return {
    type: 'todos',
    todos: parseTodoList(input.plan.map(objectOf).map(({ step, status }) => ({ content: step, status }))),
  };
}

/** Codex has no event for an approved plan. It sends one of two prompts, the second after clearing the context. */
function planApprovedBy(prompt: string, transcript: string): string | undefined {
  if (prompt === 'Implement the plan.') return lastPlan(transcript) || undefined;
  const file = /^Read the approved plan at (.+\/attachments\/[\w-]+\/approved-plan\.md) and implement it\.$/.exec(
    prompt,
  )?.[1];
  return file && readText(file)?.trim();
}

function detailOf(payload: Json): EventDetail | undefined {
  const { hook_event_name: name, agent_id } = payload;
  const transcript = textOf(payload.transcript_path);
  if (name === 'SubagentStart') return { type: 'subagent', own: transcript || undefined };
  if (name === 'PostToolUse') return toolDetail(payload);
  switch (agent_id ? undefined : name) {
    case 'SessionStart':
      return startEvent(payload.source);
    case 'UserPromptSubmit': {
      const text = textOf(payload.prompt);
      return { type: 'prompt', text, fromUser: true, approvedPlan: planApprovedBy(text, transcript) };
    }
    case 'PreCompact':
      return { type: 'compact' };
    case 'Stop':
      return {
        type: 'stop',
        ending: 'clean',
        reply: textOf(payload.last_assistant_message),
        planning: isPlanning(transcript),
      };
    case 'Interrupt':
      return { type: 'stop', ending: 'interrupted', reply: '' };
    case 'SessionEnd':
      return { type: 'end' };
    default:
      return undefined;
  }
}

export function translate({ machine, payload: raw, args }: HookCall): HostEvent | undefined {
  const payload = objectOf(raw);
  const detail = detailOf(payload);
  if (!detail || isOutranked(machine, sourceOf(args))) return undefined;
  const launched = !!machine.env.STINT_CODEX_LAUNCH;
  return {
    ...detail,
    host: 'codex',
    id: textOf(payload.session_id),
    cwd: textOf(payload.cwd) || process.cwd(),
    transcript: (!payload.agent_id && textOf(payload.transcript_path)) || undefined,
    // One background server may hold many conversations, so its last one need not be the one that was forked.
    pid: payload.source === 'fork' && !launched ? undefined : process.ppid,
    // `exec` never asks for approval, so a session that may ask has a person.
    attended: payload.permission_mode === 'default' || hostIsInteractive(/^(exec|e)$/),
    turn: textOf(payload.turn_id) || undefined,
  };
}

const SANDBOX =
  "\n\nIn the sandbox, use stint's MCP tools for commands that write a record. `stint check` runs in the shell.";

export function answer({ payload }: HookCall, { context, notice }: Reply): string {
  const event = objectOf(payload).hook_event_name;
  if (event === 'Interrupt' || event === 'SessionEnd') return '';
  const hinted =
    context && (event === 'Stop' || event === 'SessionStart') && context.length + SANDBOX.length <= BRIEFING_BUDGET;
  return hookAnswer(event, { context: hinted ? context + SANDBOX : context, notice }, event === 'Stop');
}
