// What is particular to the real Codex: approval of hooks, the sandbox, plans and subagents.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { agentBox } from '../support/agents.ts';
import { waitFor } from '../support/box.ts';
import { tool } from '../support/scripted-model.ts';
import { openTerminal } from '../support/terminal.ts';

const GOAL = 'Email login only';
const PLAN = '# Repair sign-in\n\n1. Reproduce the 401';

async function prepared(options) {
  const made = await agentBox('codex', options);
  return { ...made, id: made.box.json('new', 'Fix the login bug', '--goal', GOAL).id };
}

async function choose(terminal, option) {
  const [, number] = await terminal.see(new RegExp(`(\\d)\\. ${option}`));
  // A dialog ignores keys for a moment, so that one typed ahead does not answer it.
  await sleep(1500);
  terminal.keys(number);
}

/** Of Codex's dialogs, only this one wants an Enter after the number. After another, it would answer the next. */
async function trustHooks(terminal) {
  await choose(terminal, 'Trust all');
  await sleep(500);
  terminal.keys('Enter');
}

async function say(terminal, line) {
  await terminal.see(/scripted.* · /);
  await terminal.type(line);
}

test('setup approves nothing, doctor says so, and once the user has, an update of stint needs no new approval', async () => {
  const { box, model, agent, id } = await prepared({ setUp: false });
  expect(box.stint('setup', 'codex', '--yes')).toContain('it skips hooks that you have not approved');
  expect(box.read(box.home, '.codex/config.toml')).not.toContain('trusted_hash');
  expect(box.run('doctor').stdout).toMatch(/not approved: SessionStart/);
  expect((await agent.run(id, 'Hello')).stderr).toContain('Until you trust the hooks');
  expect(model.turns().at(-1).text).not.toContain(GOAL);
  expect(box.run('agents', 'run', box.json('new', 'Other').id, { env: { STINT_HOST: 'codex' } }).stderr).toContain(
    "would skip stint's hooks",
  );

  const terminal = openTerminal(box, ['codex']);
  await trustHooks(terminal);
  await waitFor(() => !box.run('doctor').stdout.includes('not approved'));
  await terminal.close();

  box.write(join(box.home, '.local/share/stint/bin/stint'), '#!/bin/sh\nexec /an/older/stint\n');
  expect(box.stint('setup', 'codex', '--yes')).not.toMatch(/approved|Added/);
  expect((await agent.run(id, 'Hello')).stderr).not.toContain('Until you trust');
  expect(model.turns().at(-1).text).toContain(GOAL);

  const hooks = join(box.home, '.codex/hooks.json');
  box.write(hooks, box.read(hooks).replace('--from user', '--from  user'));
  expect(box.run('doctor').stdout).toMatch(/not approved: SessionStart /);
});

test('with no setup, `do` brings its hooks; a plan that is approved is saved, and a commit that is allowed is recorded', async () => {
  const { box, model, agent, id } = await prepared({ setUp: false });
  const commit = {
    cmd: 'git commit --allow-empty -m "Add it"',
    sandbox_permissions: 'require_escalated',
    justification: 'To commit',
  };
  model.add(
    `<proposed_plan>\n${PLAN}\n</proposed_plan>`,
    agent.decide('Use a timer', 'Cheap'),
    tool('exec_command', commit),
    'It is in.',
  );
  const terminal = openTerminal(box, ['stint', 'do', id, '--host', 'codex']);
  await trustHooks(terminal);
  await say(terminal, '/plan');
  await terminal.see(/Plan mode/);
  await terminal.type('Plan it');
  await terminal.see(/Implement this plan/);
  expect(box.json('show', id).plan).toBe('');
  expect(box.json('guard').decisions).toMatchObject([{ reason: 'planning' }]);
  await choose(terminal, 'Yes, implement');
  await choose(terminal, 'Yes, proceed');
  await terminal.see(/It is in/);
  await waitFor(() => box.json('show', id).commits.length > 0);
  expect(box.json('show', id)).toMatchObject({
    plan: PLAN,
    decisions: [{ id: 'D1' }],
    commits: [{ sha: box.git('rev-parse', 'HEAD') }],
  });
  expect(box.exists(box.home, '.codex/hooks.json')).toBe(false);
  await terminal.close();

  model.add('Hello again.');
  const resumed = openTerminal(box, ['stint', 'do', id, '--host', 'codex']);
  await resumed.see(/It is in/);
  await say(resumed, 'Go on');
  await resumed.see(/Hello again/);
  expect(resumed.screen()).not.toContain('Until you trust');
  await resumed.type('/clear');
  await sleep(2000);
  await say(resumed, 'Something else');
  await waitFor(() => model.turns().at(-1).text.includes('Something else'));
  expect(model.turns().at(-1).text).toContain(`\`stint use ${id}\` continues`);
  expect(box.json('show', id).sessions).toHaveLength(1);
});

test('a plan that is approved with a clear context stays with its task', async () => {
  const { box, model, id } = await prepared();
  model.add(`<proposed_plan>\n${PLAN}\n</proposed_plan>`, 'Begun.');
  const terminal = openTerminal(box, ['stint', 'do', id, '--host', 'codex']);
  await say(terminal, '/plan');
  await terminal.see(/Plan mode/);
  await terminal.type('Plan it');
  await choose(terminal, 'Yes, clear context');
  await terminal.see(/Begun/);
  expect(box.json('list')).toHaveLength(1);
  expect(box.json('show', id).plan).toBe(PLAN);
  expect(model.turns().at(-1).text).toContain(GOAL);
});

test('in the sandbox reading works, a refused write says what to use, and a check runs inside it and counts', async () => {
  const { box, model, agent, id } = await prepared();
  box.stint('config', 'check', 'test -f README.md && ! touch "$HOME/outside"');
  box.stint('todo', 'add', id, 'Add the timer');
  const said = async (...commands) => {
    model.add(...commands.map(agent.shell), 'Done.');
    return (await agent.sent(() => agent.run(id, 'Look around'))).slice(1).map(({ latest }) => latest);
  };
  const reads = ['brief', 'show', 'list', 'search email', 'todo list'].map((words) => `stint ${words}`);
  for (const output of await said(...reads)) expect(output).toMatch(/exited with code 0[\s\S]*(login|Add the timer)/);
  const writes = [
    'log Found',
    'decide Timer',
    'new Other',
    'todo done 1',
    'state --now Begun',
    'pause Stuck',
    `use ${id}`,
  ];
  for (const output of await said(...writes.map((words) => `stint ${words}`)))
    expect(output).toMatch(/code 1[\s\S]*MCP tools/);

  const [, checked, why] = await said('echo changed > new.txt', 'stint check', 'stint why README.md:1');
  expect([checked, why]).toEqual(Array(2).fill(expect.stringContaining('Process exited')));
  expect(checked).toContain('The check passed');
  expect(box.exists(box.home, 'outside')).toBe(false);
  expect(box.json('show', id).sessions[0].checks).toMatchObject([{ passed: true }]);
});

test.each([false, true])(
  "a subagent (forked: %s) is told the goal, and what it records and uses is its parent's",
  async (fork_context) => {
    const { box, model, agent, id } = await prepared({
      otherwise: async ({ text, latest }) => {
        if (!text.includes('# Part of stint task')) {
          await waitFor(() => JSON.stringify(box.files(join(box.home, '.codex/sessions'))).includes('task_complete'));
          return 'Done.';
        }
        if (latest.includes('Look around')) return agent.mcp('note', { kind: 'log', text: 'Seen by the subagent' });
        return 'Looked.';
      },
    });
    model.add(agent.shell('true'), tool('multi_agent_v1__spawn_agent', { message: 'Look around', fork_context }));
    await agent.run(id, 'Delegate it');
    expect(model.turns().find(({ text }) => text.includes('# Part of stint task')).text).toContain(GOAL);
    const task = box.json('show', id);
    expect([task.log.at(-1).text, task.sessions.length]).toEqual(['Seen by the subagent', 1]);
    expect(box.stint('brief', id)).toContain('Delegate it');
    expect(task.sessions[0].tokensOut).toBe(model.turns().length * 10);
    expect(box.json('find')).toMatchObject([{ title: 'Delegate it' }]);
  },
);
