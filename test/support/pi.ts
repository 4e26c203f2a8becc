// The real pi in a box: a scratch home, a dummy key, and a scripted model on loopback.
import { spawn } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createBox, ROOT, waitFor } from './box.ts';
import { HOSTS } from './claude.ts';
import { scriptedModel, tool } from './scripted-model.ts';

/** pi needs a newer Node than stint does. */
export const PI_NODE = join(ROOT, 'test/hosts/node/bin/node');
/** `PI_MODULES` names a node_modules folder with another version, to try the oldest that stint claims. */
const PI = join(process.env.PI_MODULES ?? HOSTS, '@earendil-works/pi-coding-agent/dist/bundle/cli.js');

export const piBash = (command) => tool('bash', { command });

/** Puts `pi` on the box's PATH, without stint's extension: `stint setup pi`, `do` and `agents` bring that. */
export function addPi(box, model, settings = {}) {
  box.env.PI_OFFLINE = '1';
  // One cache of compiled extensions for all tests, or each would compile stint's again.
  mkdirSync(join(ROOT, 'dist/test-jiti-cache'), { recursive: true });
  symlinkSync(join(ROOT, 'dist/test-jiti-cache'), join(box.env.TMPDIR, 'jiti'));
  box.write(join(box.bin, 'pi'), `#!/bin/sh\nexec '${PI_NODE}' '${PI}' "$@"\n`);
  const models = [{ id: 'scripted', cost: { input: 100, output: 1000, cacheRead: 0, cacheWrite: 0 } }];
  box.write(join(box.home, '.pi/agent/models.json'), {
    providers: { fake: { baseUrl: model.url, api: 'anthropic-messages', apiKey: 'dummy', models } },
  });
  box.write(join(box.home, '.pi/agent/settings.json'), {
    defaultProvider: 'fake',
    defaultModel: 'scripted',
    enableInstallTelemetry: false,
    retry: { enabled: false },
    ...settings,
  });
}

/** Use `box.start` and `box.spawn` with it: the model answers from this process, which `box.stint` would block. */
export async function piBox(script = [], { settings = {}, ...options } = {}) {
  const box = createBox(options);
  const model = await scriptedModel(script);
  addPi(box, model, settings);
  return { box, model };
}

/** A session in pi's RPC mode, where extensions have a user interface. */
export function piSession(box, args = [], { cwd = box.repo, env = {} } = {}) {
  const child = spawn('pi', ['--mode', 'rpc', ...args], { cwd, env: { ...box.env, ...env } });
  const ended = new Promise((done) => child.on('close', done));
  onTestFinished(() => child.kill('SIGKILL') && ended);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (data) => (output[name] += data));
  // Each line is parsed once: doing it at every look would take a core from the pi that a benchmark is timing.
  const parsed = [];
  let read = 0;
  function events() {
    const end = output.stdout.lastIndexOf('\n') + 1;
    for (const line of output.stdout.slice(read, end).split('\n').slice(0, -1)) parsed.push(JSON.parse(line));
    read = end;
    return [...parsed];
  }
  const until = (check) => waitFor(check, () => `${check}\n${output.stderr}\n${output.stdout.slice(-1500)}`);
  const settled = () => events().filter(({ type }) => type === 'agent_settled').length;
  const write = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  let count = 0;

  async function send(type, fields = {}) {
    const id = `r${++count}`;
    write({ id, type, ...fields });
    const response = await until(() => events().find((event) => event.type === 'response' && event.id === id));
    if (!response.success) throw new Error(`${type} failed: ${response.error}`);
    return response.data;
  }

  return {
    events,
    until,
    write,
    send,
    settled,
    /** Waits until the agent has stopped for good. */
    async prompt(message) {
      const before = settled();
      await send('prompt', { message });
      await until(() => settled() > before);
    },
    widget: () => events().findLast(({ widgetKey }) => widgetKey === 'todo-sidebar')?.widgetLines,
    async end() {
      child.stdin.end();
      const status = await ended;
      const faults = events().filter(({ type }) => type === 'extension_error');
      if (status !== 0 || faults.length > 0)
        throw new Error(`pi exited ${status}: ${output.stderr}${JSON.stringify(faults)}`);
    },
  };
}
