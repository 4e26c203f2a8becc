// Commits, checks and decisions, made by the real agents.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { agentBox } from '../support/agents.ts';
import { waitFor } from '../support/box.ts';
import { gitBox } from '../support/git-box.ts';
import { tool } from '../support/scripted-model.ts';
import { openTerminal } from '../support/terminal.ts';

const QUIET = { env: { STINT_GUARD: 'off' } };
const subjects = (box, id) =>
  box.json('show', id).sessions.flatMap(({ commits }) => commits.map(({ subject }) => subject));

test('Claude Code decides, commits and lands; then why gives the decision, and the next session is reminded', async () => {
  const { box, model, agent } = await agentBox('claude', QUIET);
  const { id } = box.json('new', 'Fix login', '--goal', 'Stay signed in');
  box.stint('config', 'check', 'test -e token.js');
  model.add(
    agent.shell('stint decide "Refresh tokens early" --why "Clocks drift" --rejected "Retry on 401" --scope token.js'),
    agent.shell(
      'printf "// tokens\\nconst EARLY_MS = 30000;\\n" > token.js && git add -A && git commit -qm "Refresh early"',
    ),
    agent.shell('stint land'),
    'Landed.',
  );
  await agent.run(id, 'Fix it', '-w');
  expect([box.json('show', id).status, subjects(box, id)]).toEqual(['done', ['Refresh early']]);
  await box.start('clean', '--yes');
  expect(box.stint('why', 'token.js:2')).toMatch(
    /Stay signed in\nD1: Refresh tokens early\n.*Clocks drift\n.*Retry on 401/,
  );

  const [request] = await agent.sent(() => agent.plain('What does token.js do?'));
  expect(request.text).toContain('Refresh tokens early | Rejected: Retry on 401');
  expect(box.exists(box.home, '.local/state/stint/faults.log')).toBe(false);
});

test.each(['claude', 'pi', 'opencode'])(
  '%s keeps its own commits, and not one that a person makes during its command',
  async (host) => {
    const { box, model, agent } = await agentBox(host, QUIET);
    const { id } = box.json('new', 'Fix login');
    const commit = (name) => `sh -c 'git -C . commit -q --allow-empty -m ${name}'`;
    const pause = 'touch waiting; while test ! -e go; do sleep 0.1; done';
    model.add(agent.shell(`${commit('first')}; ${pause}; ${commit('typo')}; ${commit('second --amend')}`), 'Done.');
    const running = agent.run(id, 'Commit');
    await waitFor(() => box.exists('waiting'));
    box.git('commit', '-q', '--allow-empty', '-m', 'by the person');
    box.write('go', '');
    await running;
    expect(subjects(box, id)).toEqual(['first', 'second']);
  },
);

/** Codex's later models call the shell from a script. */
const fromScript = (cmd) => tool('exec', `await tools.exec_command(${JSON.stringify({ cmd, yield_time_ms: 30_000 })})`);

test.for([
  ['codex', 'exec --sandbox=danger-full-access'],
  ['codex', 'exec --sandbox=danger-full-access --model=gpt-6.1-sol', fromScript],
  ['gemini', '--approval-mode=yolo -p'],
])(
  '%s %s keeps its own commits, not those that a person makes while it thinks or tests',
  async ([host, args, shell]) => {
    const { box, model, agent } = await agentBox(host, QUIET);
    const { id } = box.json('new', 'Fix login');
    box.write(`${box.bin}/save`, '#!/bin/sh\ngit commit -q --allow-empty -m "$1"\n');
    box.write(`${box.bin}/pytest`, '#!/bin/sh\ntouch ~/waiting; while test ! -e ~/go; do sleep 0.1; done\n');
    const commit = () => box.git('commit', '-q', '--allow-empty', '-m', 'by the person');
    const afterThePerson = (step) => async () => {
      await sleep(100).then(commit);
      return sleep(100, step);
    };
    const steps = ['git commit -q --allow-empty -m first', 'pytest', 'save second'].map(shell ?? agent.shell);
    model.add(...[...steps, 'Done.'].map(afterThePerson));
    const running = box.start('do', id, '--host', host, '--', ...args.split(' '), 'Commit');
    await waitFor(() => box.exists(box.home, 'waiting'));
    commit();
    box.write(`${box.home}/go`, '');
    await running;
    expect(subjects(box, id)).toEqual(['first', 'second']);
  },
);

test.each([
  ['codex', /scripted.* · /, /Yes, proceed/],
  ['gemini', /Type your message/, /Allow once/],
])('%s does not get the commit that a person makes instead of allowing its own', async (host, ready, question) => {
  const { box, model, agent } = await agentBox(host, QUIET);
  const { id } = box.json('new', 'Fix login');
  const step = agent.shell('git commit --allow-empty -m refused');
  if (agent.sandboxed)
    Object.assign(step.tool.input, { sandbox_permissions: 'require_escalated', justification: 'To commit' });
  model.add(step, 'Left it.', 'Left it.');
  const terminal = openTerminal(box, ['stint', 'do', id, '--host', host]);
  await terminal.see(ready);
  await terminal.type('Commit');
  await terminal.see(question);
  box.git('commit', '-q', '--allow-empty', '-m', 'by the person');
  await sleep(1500);
  terminal.keys('Escape');
  await terminal.see(/interrupted|cancelled/i);
  await sleep(1500);
  await terminal.type('I did it myself');
  await waitFor(() => box.stint('brief', id).includes('Reply: Left it'), terminal.screen);
  expect(subjects(box, id)).toEqual([]);
});

test.each(['claude', 'gemini'])('a commit is kept when %s is killed before the command ends', async (host) => {
  const { box, model, agent } = await agentBox(host, QUIET);
  const { id } = box.json('new', 'Fix login');
  model.add(
    agent.shell('git commit -q --allow-empty -m "last words"; touch ~/made; while test -e ~/made; do sleep 0.1; done'),
  );
  const { child } = agent.start(id, 'Commit');
  await waitFor(() => box.exists(box.home, 'made'));
  const below = async (pid) => {
    const children = (await box.spawn('pgrep', '-P', String(pid))).stdout.split('\n').filter(Boolean).map(Number);
    return [pid, ...(await Promise.all(children.map(below))).flat()];
  };
  await box.spawn('sh', '-c', `kill -9 ${(await below(child.pid)).join(' ')}`);
  await agent.run(id, 'Go on', '--fresh');
  expect(subjects(box, id)).toEqual(['last words']);
});

test('at a terminal, take and done ask before they remove anything', async () => {
  const box = gitBox();
  const { id, path } = box.task();
  box.commit(path, 'Work', { 'a.txt': 'a' });
  box.stint('try', id);
  const answer = async (command, question, key) => {
    const terminal = openTerminal(box, ['stint', command, id], { width: 250 });
    await terminal.see(question);
    terminal.keys(key);
    await terminal.ended();
  };
  await answer('take', /delete try-fix-login\?/, 'y');
  expect(box.git('branch', '--show-current')).toBe('main');
  await answer('land', /Remove the worktree/, 'n');
  expect(box.exists(path)).toBe(true);
  await answer('done', /Remove the worktree/, 'y');
  expect([box.exists(path), box.git('branch')]).toEqual([false, '* main']);
});
