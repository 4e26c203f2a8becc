// pi runs every tool unasked. In an unattended run, this keeps it to what the other hosts' agents may do.
import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { onlyRuns, REFUSAL } from '../../model/permission.ts';
import type { Pi, ToolCall } from './api.ts';
import { commandOf, editedFiles } from './tool-calls.ts';

/** Calls that a `codemode` script makes come through here one by one. */
const HARMLESS = ['read', 'grep', 'find', 'ls', 'todowrite', 'todoread', 'todo', 'codemode', 'tool_search'];

/** Where a write to this path would land. It throws at a link that leads nowhere. */
const realPath = (path: string): string =>
  lstatSync(path, { throwIfNoEntry: false }) ? realpathSync(path) : join(realPath(dirname(path)), basename(path));

function objection(call: ToolCall, cwd: string, allowed: string[]): string | undefined {
  const command = commandOf(call);
  if (command !== undefined) {
    if (onlyRuns(command, allowed)) return undefined;
    return `you may run only stint's record commands and: ${allowed.join(', ')}. Use plain words, quotes and &&, with no pipe, redirection or $.`;
  }
  const files = editedFiles(call, cwd);
  if (files.length === 0) return HARMLESS.includes(call.toolName) ? undefined : `you may not use ${call.toolName}.`;
  // What is in `.git` or `.pi` would run as code later.
  const steps = files.flatMap((file) => relative(realpathSync(cwd), realPath(file)).toLowerCase().split('/'));
  return steps.some((step) => ['..', '.git', '.pi'].includes(step))
    ? `you may change only the project's files in ${cwd}.`
    : undefined;
}

/** `list` is JSON: the beginnings of the commands that may run. pi blocks a call whose handler throws. */
export function limitTools(pi: Pi, list: string): void {
  pi.on('tool_call', (call, ctx) => {
    const reason = objection(call, ctx.cwd, JSON.parse(list));
    return reason ? { block: true, reason: `${REFUSAL} ${reason}` } : undefined;
  });
}
