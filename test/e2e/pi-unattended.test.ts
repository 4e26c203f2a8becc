import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import host from '../../src/hosts/pi/index.ts';
import { machineOf } from '../../src/system/machine.ts';
import { ROOT } from '../support/box.ts';
import { piBash, piBox } from '../support/pi.ts';
import { tool } from '../support/scripted-model.ts';

vi.stubGlobal('INSTALL', { root: ROOT });

async function run(box, request = {}) {
  const defaults = {
    machine: machineOf(box.env),
    cwd: box.repo,
    extraArgs: [],
    allowedCommands: [],
    skipPermissions: false,
  };
  const { args, env } = host.unattended.launch({ ...defaults, ...request });
  const { stdout } = await box.spawn('pi', ...args, { env, input: 'Do the task' });
  return stdout.split('\n').flatMap(host.unattended.reader());
}

const write = (path) => tool('write', { path, content: 'text\n' });

test('an unattended pi may edit, commit and run what was allowed, and nothing else', async () => {
  const allowed = [
    write('src/a.js'),
    piBash('git add -A && git commit -m "Add a"'),
    piBash('node --version'),
    tool('ls'),
  ];
  const refused = [
    piBash('touch made'),
    piBash('git status; touch made'),
    piBash('git log > made'),
    piBash('git push'),
    piBash('stint config check "touch made"'),
    write('../made'),
    write('~/made'),
    write('up/made'),
    write('.git/hooks/made'),
    // Before 1.11, pi dropped the `@`.
    write('@../made'),
  ];
  const { box, model } = await piBox([...allowed, ...refused, 'Finished.']);
  symlinkSync(box.home, join(box.repo, 'up'));
  const events = await run(box, { allowedCommands: ['node --version'] });
  expect(events[0]).toEqual({ type: 'session', id: host.transcripts.list(machineOf(box.env))[0].id });
  expect(events.at(-1)).toMatchObject({
    type: 'result',
    outcome: 'ok',
    message: 'Finished.',
    cost: expect.closeTo(0.3),
  });
  expect(events.at(-1).denied).toEqual(
    refused.map(({ tool: { name, input } }) => `${name}(${input.command ?? input.path})`),
  );
  for (const type of ['tool-start', 'tool-end']) expect(events.filter((event) => event.type === type)).toHaveLength(14);
  expect(box.git('log', '-1', '--format=%s')).toBe('Add a');
  expect(model.turns()[4].latest).toContain('README.md');
  expect(['made', '../made', '.git/hooks/made'].filter((path) => box.exists(path))).toEqual([]);

  model.add(piBash('touch made'));
  const resumed = await run(box, { skipPermissions: true, resume: events[0].id });
  expect(resumed[0]).toEqual(events[0]);
  expect(box.exists('made')).toBe(true);
});

test.each([
  [429, 'Slow down', 'rate-limit'],
  [401, 'Who are you', 'login'],
  [400, 'Your credit balance is too low', 'billing'],
])('HTTP %i, "%s", is not taken for success', async (status, message, outcome) => {
  const { box } = await piBox([{ status, message }]);
  expect((await run(box)).at(-1)).toMatchObject({ type: 'result', outcome });
});

test('a question for the model has no tools, and leaves no session', async () => {
  const { box, model } = await piBox();
  const { stdout } = await box.spawn('pi', ...host.ask('Summarise it').args, { input: 'A long story' });
  expect(stdout).toBe('ok\n');
  expect(model.requests).toMatchObject([{ tools: [], text: expect.stringMatching(/Summarise it[\s\S]*A long story/) }]);
  expect(host.transcripts.list(machineOf(box.env))).toEqual([]);
});
