// stint's plugin for OpenCode. It passes each session's events to `stint hook opencode`, and acts on the replies.
// `setup` copies this one file, so it imports only from Node. OpenCode calls every export as a plugin.
import { execFile } from 'node:child_process';
import { accessSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

const STINT = 'stint';

interface Reply {
  context?: string;
  notice?: string;
  shellEnv?: Record<string, string>;
}

interface Part {
  id: string;
  sessionID: string;
  messageID: string;
  type: string;
  text?: string;
  synthetic?: boolean;
  reason?: string;
  time?: { end?: number };
}

interface Message {
  id: string;
  sessionID: string;
  agent: string;
  model: { providerID: string; modelID: string; variant?: string };
}

interface Client {
  session: {
    get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string; title?: string } }>;
    abort(request: { path: { id: string } }): Promise<unknown>;
    promptAsync(request: { path: { id: string }; body: object }): Promise<unknown>;
  };
  tui: { showToast(request: { body: { message: string; variant: 'info' } }): Promise<unknown> };
}

interface BusEvent {
  type: string;
  properties: {
    sessionID?: string;
    part?: Part;
    todos?: unknown;
    error?: { name?: string };
    status?: { type: string; attempt: number; message: string; next: number };
  };
}

interface ToolCall {
  tool: string;
  sessionID: string;
  callID: string;
  args?: { command?: string; filePath?: string };
}

interface Session {
  /** Itself, or for a subagent the session that it works for. */
  root: string;
  /** What the model is still to be told. */
  untold?: string;
  shellEnv?: Record<string, string>;
  /** The turn under way. It is clean only once the model has finished by itself. */
  turn?: { asked: Message; reply: string; ending: 'clean' | 'error' | 'interrupted' };
}

const FORKED = / \(fork #\d+\)$/;
const LOADED = Symbol.for('stint.opencode');
const joined = (...texts: (string | undefined)[]) => texts.filter(Boolean).join('\n\n');

/** A repository's copy also reaches teammates who have no stint. */
const isInstalled = () =>
  (process.env.PATH ?? '').split(delimiter).some((dir) => {
    try {
      accessSync(resolve(dir, STINT));
      return true;
    } catch {
      return false;
    }
  });

export default async function stint({ client, directory }: { client: Client; directory: string }) {
  const { STINT_OFF } = process.env;
  if (LOADED in client || (STINT_OFF && STINT_OFF !== '0') || !isInstalled()) return {};
  Object.assign(client, { [LOADED]: true });

  // `run` leaves as soon as the session is idle. `serve` may have a script behind it as well as a person.
  // Options and their values may come before the command.
  const once = process.argv.includes('run');
  const attended = !once && !process.argv.includes('serve');
  const sessions = new Map<string, Session>();
  const created = new Set<string>();
  const began = new Map<string, number>();
  /** A slash command as it was typed, until the prompt that it expands to comes. */
  const typed = new Map<string, string>();
  let latest = '';
  let queue: Promise<unknown> = Promise.resolve();

  /** Events reach stint in order, and no fault of stint's reaches OpenCode. */
  function send(id: string, event: object): Promise<Reply> {
    const payload = JSON.stringify({ id, cwd: directory, pid: process.pid, attended, at: Date.now(), ...event });
    const call = () =>
      new Promise<string>((done) => {
        const child = execFile(STINT, ['hook', 'opencode'], { timeout: 30_000 }, (_error, stdout) => done(stdout));
        child.stdin?.on('error', () => {}).end(payload);
      });
    const sent = queue.then(call).then((stdout): Reply => JSON.parse(stdout));
    const reply = sent.catch((): Reply => ({}));
    queue = reply;
    return reply.then((answer) => {
      if (answer.notice) client.tui.showToast({ body: { message: answer.notice, variant: 'info' } }).catch(() => {});
      return answer;
    });
  }

  const infoOf = async (id: string) => (await client.session.get({ path: { id } }).catch(() => undefined))?.data ?? {};

  async function startOf(id: string, title = '') {
    const before = latest;
    latest = id;
    if (!created.delete(id)) return { type: 'start', cause: 'resume' };
    // A further new session in the same window is OpenCode's /clear.
    if (!FORKED.test(title)) return { type: 'start', cause: before && attended ? 'clear' : 'startup' };
    // stint gives a fork the task of its process's last session. Only the title shows whether that is its parent.
    const follows = before && (await infoOf(before)).title?.replace(FORKED, '') === title.replace(FORKED, '');
    return { type: 'start', cause: 'fork', pid: follows ? process.pid : undefined };
  }

  async function open(id: string): Promise<Session> {
    const { parentID, title } = await infoOf(id);
    const root = parentID ? (sessions.get(parentID)?.root ?? parentID) : id;
    const { context, shellEnv } = await send(root, parentID ? { type: 'subagent' } : await startOf(id, title));
    const session = { root, untold: context, shellEnv };
    sessions.set(id, session);
    return session;
  }

  async function stop(id: string, session: Session) {
    const { turn } = session;
    session.turn = undefined;
    if (!turn) return;
    const { asked, reply, ending } = turn;
    const { context } = await send(id, { type: 'stop', reply, ending, planning: asked.agent === 'plan', final: once });
    if (!context || session.turn) return;
    const parts = [{ type: 'text', text: context, synthetic: true }];
    const body = { agent: asked.agent, model: asked.model, variant: asked.model.variant, parts };
    await client.session.promptAsync({ path: { id }, body }).catch(() => {});
  }

  async function compacted(id: string, session: Session) {
    session.untold = (await send(id, { type: 'start', cause: 'compact' })).context;
  }

  /** OpenCode retries a failing model without end and without a word, which `stint agents` would take for a hang. */
  async function giveUpRetrying(id: string, status: BusEvent['properties']['status']) {
    if (!once || !process.env.STINT_RUN || status?.type !== 'retry') return;
    if (status.attempt < 3 && status.next - Date.now() < 60_000) return;
    const error = { name: 'APIError', data: { message: status.message } };
    process.stdout.write(`${JSON.stringify({ type: 'error', sessionID: id, error })}\n`);
    await client.session.abort({ path: { id } }).catch(() => {});
  }

  let rebriefing: Promise<unknown> | undefined;

  return {
    async config(config: { mcp?: Record<string, unknown> }) {
      config.mcp = { stint: { type: 'local', command: [STINT, 'mcp'] }, ...config.mcp };
    },

    async 'command.execute.before'(call: { sessionID: string; command: string; arguments: string }) {
      typed.set(call.sessionID, `/${call.command} ${call.arguments}`);
    },

    async 'chat.message'(
      { sessionID }: { sessionID: string },
      { message, parts }: { message: Message; parts: Part[] },
    ) {
      const session = sessions.get(sessionID) ?? (await open(sessionID));
      let context: string | undefined;
      if (session.root === sessionID) {
        const text = typed.get(sessionID) ?? joined(...parts.map((part) => (part.synthetic ? '' : part.text)));
        typed.delete(sessionID);
        session.turn = { asked: message, reply: '', ending: 'interrupted' };
        ({ context } = await send(sessionID, { type: 'prompt', text, fromUser: !!text }));
      }
      const text = joined(session.untold, context);
      session.untold = undefined;
      // Parts are kept in the order of their ids.
      const id = `${parts.at(-1)?.id ?? message.id.replace('msg', 'prt')}stint`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: 'text', text, synthetic: true });
    },

    /** After a compaction in mid-turn there is no prompt for the briefing to go with. */
    async 'experimental.chat.system.transform'({ sessionID = '' }, { system }: { system: string[] }) {
      await rebriefing;
      const untold = sessions.get(sessionID)?.untold;
      if (untold) system.push(untold);
    },

    async 'experimental.session.compacting'({ sessionID }: { sessionID: string }) {
      const session = sessions.get(sessionID) ?? (await open(sessionID));
      if (session.root === sessionID) await send(sessionID, { type: 'compact' });
    },

    async 'shell.env'({ sessionID = '' }, { env }: { env: Record<string, string> }) {
      const root = sessions.get(sessionID)?.root;
      if (root) Object.assign(env, sessions.get(root)?.shellEnv, { STINT_SESSION: `opencode:${root}` });
    },

    async 'tool.execute.before'({ tool, sessionID, callID }: ToolCall, { args }: { args: Record<string, unknown> }) {
      if (tool === 'bash') began.set(callID, Date.now());
      if (tool.startsWith('stint_')) args._session = `opencode:${sessions.get(sessionID)?.root ?? sessionID}`;
    },

    async 'tool.execute.after'(
      { tool, sessionID, callID, args = {} }: ToolCall,
      result?: { metadata?: { files?: { filePath: string }[] } },
    ) {
      const root = sessions.get(sessionID)?.root;
      const took = Date.now() - (began.get(callID) ?? Date.now());
      began.delete(callID);
      if (!root || !['bash', 'edit', 'write', 'apply_patch'].includes(tool)) return;
      const paths = args.filePath ? [args.filePath] : (result?.metadata?.files ?? []).map(({ filePath }) => filePath);
      void send(root, {
        type: 'tool',
        command: args.command,
        edited: paths.map((path) => resolve(directory, path)),
        took,
      });
    },

    async event({ event: { type, properties } }: { event: BusEvent }) {
      const { part, sessionID: id = part?.sessionID ?? '' } = properties ?? {};
      if (type === 'session.created') created.add(id);
      const session = sessions.get(id);
      if (session?.root !== id) return;
      const { turn } = session;
      if (type === 'todo.updated') await send(id, { type: 'todos', todos: properties.todos });
      if (type === 'session.compacted') rebriefing = compacted(id, session);
      if (type === 'session.status') await giveUpRetrying(id, properties.status);
      if (type === 'session.idle') await stop(id, session);
      if (!turn) return;
      if (type === 'session.error')
        turn.ending = properties.error?.name === 'MessageAbortedError' ? 'interrupted' : 'error';
      if (part?.type === 'step-start') turn.ending = 'interrupted';
      if (part?.type === 'step-finish' && part.reason === 'stop') turn.ending = 'clean';
      if (part?.type === 'text' && part.time?.end && !part.synthetic) turn.reply = part.text ?? '';
    },

    async dispose() {
      for (const [id, { root }] of sessions) if (root === id) void send(id, { type: 'end' });
      await queue;
    },
  };
}
