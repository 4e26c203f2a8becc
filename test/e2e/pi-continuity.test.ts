import { expect, test } from 'vitest';
import { agentBox } from '../support/agents.ts';
import { ROOT } from '../support/box.ts';
import { piBash, piBox, piSession } from '../support/pi.ts';
import { tool } from '../support/scripted-model.ts';

test('`do --host pi` briefs with no setup, captures the session, and resumes it', async () => {
  const { box, model } = await piBox([
    tool('write', { path: 'login.js', content: 'export {};\n' }),
    tool('todowrite', { todos: [{ content: 'Add a test', status: 'pending', priority: 'high' }] }),
    piBash('stint decide "Refresh early" && stint todo done 1'),
    'The form is written.',
  ]);
  const { id } = box.json('new', 'Fix login', '--goal', 'Email only');
  const first = await box.start('do', id, '--host', 'pi', '--', '-p', 'Write the form');
  expect(first).toMatchObject({ status: 0, stdout: 'The form is written.\n' });
  expect(model.turns()[0].text).toContain('Email only');
  expect(box.json('show', id)).toMatchObject({
    decisions: [{ title: 'Refresh early' }],
    todos: [{ content: 'Add a test', status: 'completed' }],
    files: ['login.js'],
    last_exchange: { request: 'Write the form', reply: 'The form is written.' },
    sessions: [{ host: 'pi', tokensIn: 400, tokensOut: 40, cost: 0.08 }],
  });

  box.stint('state', id, '--next', 'Handle a wrong password');
  const second = await box.start('do', id, '--', '-p', 'Go on');
  expect(second.stderr).toContain('Resuming the last pi session');
  const { text, latest, tools } = model.turns().at(-1);
  expect(text).toContain('The form is written.');
  expect(latest).toContain('Handle a wrong password');
  expect(latest).not.toContain('Email only');
  expect(tools).toEqual(expect.arrayContaining(['todowrite', 'todoread']));
  expect(box.json('show', id).sessions).toHaveLength(1);
  expect(box.exists(box.home, '.local/state/stint/faults.log')).toBe(false);
});

test('a task goes from Claude Code to pi and back, with todos, decisions and the last exchange', async () => {
  const { box, model, agents } = await agentBox(['claude', 'pi'], { env: { STINT_GUARD: 'off' } });
  const [claude, pi] = agents;
  const { id } = box.json('new', 'Fix login');
  const todos = (...statuses) =>
    ['Write the form', 'Add a test', 'Update the docs'].map((content, i) => ({ content, status: statuses[i] }));
  const first = async (agent, prompt) => (await agent.sent(() => agent.run(id, prompt)))[0].text;

  model.add(
    claude.todos(todos('completed', 'pending', 'pending')),
    claude.decide('Refresh early', 'Cheap'),
    'The form works.',
  );
  await claude.run(id, 'Begin with the form');

  const read = [];
  const todoread = [tool('todoread'), ({ latest }) => read.push(JSON.parse(latest)) && 'The test passes.'];
  model.add(
    pi.todos(todos('completed', 'completed', 'in_progress')),
    pi.decide('Use fake timers', 'Fast'),
    ...todoread,
  );
  const inPi = await first(pi, 'Now the test');
  for (const left of ['[ ] Add a test', 'Refresh early', 'Begin with the form', 'The form works.'])
    expect(inPi).toContain(left);

  model.add(claude.closeTodo('docs'), 'The docs are written.');
  const back = await first(claude, 'Now the docs');
  for (const left of ['[/] Update the docs', 'Refresh early', 'Use fake timers', 'Now the test', 'The test passes.'])
    expect(back).toContain(left);
  expect(back).not.toContain('[ ] Add a test');

  // pi's own session still holds the list as it left it.
  model.add(...todoread);
  await box.spawn('pi', '--continue', '-p', 'What is left?');
  expect(read).toMatchObject([
    todos('completed', 'completed', 'in_progress'),
    todos('completed', 'completed', 'completed'),
  ]);
  expect(
    box
      .json('show', id)
      .sessions.map(({ host }) => host)
      .sort(),
  ).toEqual(['claude', 'claude', 'pi']);
});

test('a compaction in mid-turn brings the briefing back at once, and /new lets the task go', async () => {
  const full = { ...piBash('true'), tokens: 900_000 };
  const { box, model } = await piBox([piBash('true'), full, 'Done.'], {
    settings: { compaction: { keepRecentTokens: 1 } },
  });
  const task = box.json('new', 'Fix login', '--goal', 'Email only');
  const pi = piSession(box, ['-e', ROOT], { env: { STINT_TASK: task.id } });
  await pi.prompt('Fill the context');
  expect(pi.events().filter(({ type }) => type === 'compaction_end')).toHaveLength(1);
  expect(model.turns()).toHaveLength(3);
  expect(model.turns()[2].latest).toContain('Email only');
  expect(Object.values(box.files(task.dir)).join()).toMatch(/Before the compaction[\s\S]*Fill the context/);

  await pi.send('new_session');
  await pi.prompt('Something else');
  expect(model.turns().at(-1).text).toContain('Was on "Fix login"');
  expect(model.turns().at(-1).text).not.toContain('Email only');
  await pi.send('prompt', { message: `/stint log ${task.id} "It's $HOME; really"` });
  expect(box.json('show', task.id).log.at(-1).text).toBe("It's $HOME; really");
  box.stint('plan', task.id, '```sh\nls\n```');
  await pi.send('prompt', { message: `/stint plan ${task.id}` });
  expect((await pi.send('get_messages')).messages.at(-1).content).toBe('````\n```sh\nls\n```\n````');
  await pi.send('prompt', { message: `/stint use ${task.id}` });
  model.add(piBash('git commit -q --allow-empty -m "Add the form"'), 'Committed.');
  await pi.prompt('/stint continue the login work');
  expect(model.turns().at(-2).latest).toMatch(/Email only[\s\S]*<skill name="stint"[\s\S]*continue the login work/);
  await pi.end();
  expect(box.json('show', task.id)).toMatchObject({
    commits: [{ subject: 'Add the form' }],
    last_exchange: { request: '/skill:stint continue the login work', reply: 'Committed.' },
  });
});
