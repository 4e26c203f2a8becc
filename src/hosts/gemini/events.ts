import { type EventDetail, type HostEvent, type Reply, startEvent } from '../../model/events.ts';
import { parseTodoList } from '../../model/todo-input.ts';
import type { Json } from '../../system/json-file.ts';
import { hookAnswer } from '../hook-answer.ts';
import { sourceOf } from '../hook-sources.ts';
import type { HookCall } from '../host.ts';
import { hostIsInteractive } from '../host-process.ts';
import { objectOf, textOf } from '../payload.ts';
import { isOutranked } from './hooks.ts';
import { finalReply, isHostText, withoutHookText } from './transcripts.ts';

/** A blocked item is still open. */
const todoOf = ({ description, status }: Json) => ({
  content: description,
  status: status === 'blocked' ? 'pending' : status,
});

function toolDetail({ tool_name, tool_input, tool_response }: Json): EventDetail | undefined {
  const input = objectOf(tool_input);
  const { error, returnDisplay } = objectOf(tool_response);
  if (tool_name === 'run_shell_command') return { type: 'tool', edited: [], command: textOf(input.command) };
  if (error) return undefined;
  if (tool_name === 'write_todos')
    return Array.isArray(input.todos)
      ? { type: 'todos', todos: parseTodoList(input.todos.map(objectOf).map(todoOf)) }
      : undefined;
  const plan = tool_name === 'exit_plan_mode' && /^Plan approved: (.+)/.exec(textOf(returnDisplay))?.[1];
  if (plan) return { type: 'plan', state: 'approved', text: '', file: plan };
  const path = textOf(objectOf(returnDisplay).filePath);
  return path ? { type: 'tool', edited: [path] } : undefined;
}

function detailOf(payload: Json): EventDetail | undefined {
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return startEvent(payload.source);
    case 'BeforeAgent': {
      const text = withoutHookText(textOf(payload.prompt));
      return { type: 'prompt', text, fromUser: !isHostText(text) };
    }
    case 'BeforeTool':
      return textOf(payload.tool_name).startsWith('mcp_stint_') ? { type: 'own-tool' } : undefined;
    case 'AfterTool':
      return toolDetail(payload);
    case 'AfterAgent': {
      // The payload joins all that the turn said, and comes after an interrupt too, so it is the second choice.
      const reply = finalReply(textOf(payload.transcript_path));
      return {
        type: 'stop',
        ending: reply ? 'clean' : 'interrupted',
        reply: reply ?? textOf(payload.prompt_response).replace('[no response text]', ''),
      };
    }
    case 'SessionEnd':
      return { type: 'end', cleared: payload.reason === 'clear' };
    default:
      return undefined;
  }
}

export function translate({ machine, payload: raw, args }: HookCall): HostEvent | undefined {
  const payload = objectOf(raw);
  const cwd = textOf(payload.cwd) || process.cwd();
  const detail = isOutranked(machine, sourceOf(args), cwd) ? undefined : detailOf(payload);
  return (
    detail && {
      ...detail,
      host: 'gemini',
      id: textOf(payload.session_id),
      cwd,
      transcript: textOf(payload.transcript_path) || undefined,
      pid: process.ppid,
      attended: hostIsInteractive(/^(-p|--prompt)(=|$)/),
    }
  );
}

export function answer({ payload }: HookCall, reply: Reply): string {
  const { hook_event_name: hookEventName, session_id, tool_input: given } = objectOf(payload);
  if (hookEventName !== 'BeforeTool') return hookAnswer(hookEventName, reply, hookEventName === 'AfterAgent');
  // Its MCP calls say nothing of their session. These arguments replace the model's.
  const tool_input = { ...objectOf(given), _session: `gemini:${session_id}` };
  return JSON.stringify({ hookSpecificOutput: { hookEventName, tool_input } });
}
