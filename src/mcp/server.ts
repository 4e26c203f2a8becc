// `stint mcp`: record keeping alone. No tool sets or runs a command, launches, deletes, publishes or reads a named file.
import { fileURLToPath } from 'node:url';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  type CallToolRequest,
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import type { Context } from '../actions/context.ts';
import { UsageError } from '../model/errors.ts';
import { clip } from '../model/text.ts';
import { keepHeapSmall } from '../system/heap.ts';
import { install } from '../system/install.ts';
import { callerOf, contextFor } from './caller.ts';
import { brief, find } from './tools/read.ts';
import { decide, note } from './tools/records.ts';
import { create, update, use } from './tools/tasks.ts';
import { todo } from './tools/todo.ts';
import { LineTransport } from './transport.ts';
import { errorText, INSTRUCTIONS } from './wording.ts';

const TOOLS = [brief, find, create, use, update, decide, todo, note];
const ROOTS_WAIT_MS = 2000;

/** Editors start a server in the home folder, and name the open workspace when asked. Of several, none is guessed. */
async function folderOf(server: Server, launch: Context): Promise<string> {
  if (launch.repo || !server.getClientCapabilities()?.roots) return launch.cwd;
  const { roots } = await server.listRoots(undefined, { timeout: ROOTS_WAIT_MS }).catch(() => ({ roots: [] }));
  return roots.length === 1 && roots[0] ? fileURLToPath(roots[0].uri) : launch.cwd;
}

async function answer(server: Server, launch: Context, { params }: CallToolRequest): Promise<CallToolResult> {
  const { _session, ...args } = params.arguments ?? {};
  const notices: string[] = [];
  try {
    const tool = TOOLS.find(({ listing }) => listing.name === params.name);
    const names = () => TOOLS.map(({ listing }) => listing.name).join(', ');
    if (!tool) throw new UsageError(`There is no tool "${clip(params.name, 60)}".`, `Use one of: ${names()}.`);
    const caller = callerOf(_session, params._meta);
    const ctx = contextFor(launch, await folderOf(server, launch), caller, (message) => notices.push(message));
    const text = await tool.call(ctx, args);
    return { content: [{ type: 'text', text: `${text}\n${clip(notices.join('\n'), 1000)}`.trim() }] };
  } catch (error) {
    return { content: [{ type: 'text', text: errorText(error) }], isError: true };
  }
}

/** Answers on the standard streams until the input ends. */
export async function serve(launch: Context): Promise<void> {
  const server = new Server(
    { name: 'stint', version: install().version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: TOOLS.map(({ listing }) => listing) }));
  // In the order sent: a write must not overtake the `use` before it, nor be overtaken by the one after.
  let last: Promise<unknown> = Promise.resolve();
  server.setRequestHandler(CallToolRequestSchema, (request) => {
    const result = last.then(() => answer(server, launch, request));
    last = result;
    return result;
  });
  await server.connect(new LineTransport());
  await keepHeapSmall();
}
