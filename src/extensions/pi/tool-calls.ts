// Tells stint what the agent's tools did. Only a call that involves stint itself ever waits.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Pi, ToolCall } from './api.ts';
import type { Link } from './link.ts';
import type { Todos } from './todos.ts';

/** The files that a call may change. pi takes a path as written; before 1.11 it dropped a leading `@` and odd spaces. */
export function editedFiles({ toolName, input }: ToolCall, cwd: string): string[] {
  if (toolName !== 'edit' && toolName !== 'write') return [];
  const written = String(input.path);
  const plain = written.replace(/^@/, '').replace(/[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g, ' ');
  return [written, plain].map((path) =>
    path.startsWith('file://') ? fileURLToPath(path) : resolve(cwd, path.replace(/^~(?=\/|$)/, homedir)),
  );
}

export const commandOf = ({ toolName, input }: ToolCall): string | undefined =>
  toolName === 'bash' ? String(input.command) : undefined;

const runsStint = (call: ToolCall): boolean => /\bstint\s/.test(commandOf(call) ?? '');

export function watchTools(pi: Pi, link: Link, todos: Todos): void {
  const began = new Map<string, number>();

  pi.on('tool_call', async (call) => {
    if (runsStint(call)) await link.caughtUp();
    began.set(call.toolCallId, Date.now());
  });

  pi.on('tool_result', (call, ctx) => {
    const took = Date.now() - (began.get(call.toolCallId) ?? Date.now());
    began.delete(call.toolCallId);
    if (['todowrite', 'todo'].includes(call.toolName) && !call.isError) todos.sync(ctx);
    const command = commandOf(call);
    const file = call.isError ? undefined : editedFiles(call, ctx.cwd).find(existsSync);
    // Where stint is not used, only a command of its own can change that.
    if (!(link.standing ? command || file : runsStint(call))) return;
    if (file) pi.appendEntry('stint.edited', file);
    void link.send(ctx, { type: 'tool', edited: file ? [file] : [], command, took }, () => todos.sync(ctx));
  });
}
