import { expect, test } from 'vitest';
import { createBox } from '../support/box.ts';
import { hookSession } from '../support/hook-session.ts';

function onTask(...options) {
  const box = createBox();
  const task = box.json('new', 'Fix login', '--goal', 'Email only', ...options);
  return { box, task, session: hookSession(box, { env: { STINT_TASK: task.id } }) };
}

test('a briefing of huge records is within budget, essentials first, and says where the rest is', () => {
  const { box, task, session } = onTask();
  box.stint('plan', task.id, `First step.\n${'Another step.\n'.repeat(5000)}`);
  box.stint('decide', task.id, 'Use a timer', '--rejected', 'Polling');
  box.stint('state', task.id, '--next', 'Write the test');
  const { context } = session.start();
  expect(context.length).toBeLessThanOrEqual(8000);
  for (const fact of ['Email only', 'Write the test', 'Polling', 'First step'])
    expect(context.slice(0, 2000)).toContain(fact);
  expect(context).toContain(`stint plan ${task.id}`);
});

test('a finished plan is not shown as current, at start or after compaction', () => {
  const { box, task, session } = onTask();
  box.stint('plan', task.id, '- [x] Old step');
  for (const cause of ['startup', 'compact']) {
    const { context } = session.start(cause);
    expect([context.includes('Email only'), context.includes('Old step')]).toEqual([true, false]);
  }
});

test('the plan and the request are saved with no end hook, and the plan that was replaced is kept', () => {
  const { box, task, session } = onTask();
  box.stint('plan', task.id, 'The old plan');
  session.start();
  session.approvePlan('# New plan\n1. Step');
  session.prompt('Now write the timer');
  expect(box.stint('brief', task.id)).toMatch(/Now write the timer[\s\S]*1\. Step/);
  expect(Object.values(box.files(`${task.dir}/plans`))).toEqual(['The old plan\n']);
});

test('with no task, an approved plan makes one, linked to the branch unless it is the default', () => {
  const { box } = onTask();
  for (const [branch, branches] of [
    ['main', []],
    ['feature/cart', ['feature/cart']],
  ]) {
    box.git('checkout', '-qB', branch);
    const session = hookSession(box);
    expect(session.start().context.length).toBeLessThanOrEqual(1500);
    session.approvePlan(`# Plan: Work on ${branch}`);
    expect(JSON.parse(session.stint('show', '--json'))).toMatchObject({ title: `Work on ${branch}`, branches });
  }
});

test('use files a running session under a task, with what it has said so far', () => {
  const { box, task } = onTask();
  const session = hookSession(box);
  session.start();
  session.prompt('Why is it slow?');
  expect(session.stint('use', task.id)).toContain('Email only');
  expect(box.json('show', task.id).sessions).toMatchObject([{ id: session.id, host: 'claude' }]);
  expect(box.files(`${box.desk}/shop/_sessions`)).toEqual({});
  expect(box.stint('brief', task.id)).toContain('Why is it slow?');
});

test('a pasted token reaches neither the desk, nor the index, nor a log', () => {
  const { box, session } = onTask();
  const secrets = [`ghp_${'a1B2'.repeat(9)}`, `sk-ant-api03-${'x9Y'.repeat(12)}`, 'hunter2hunter2', 'pa55w0rdInUrl'];
  const text = `Use ${secrets[0]} or ${secrets[1]}\nDB_PASSWORD=${secrets[2]}\npostgres://app:${secrets[3]}@db/x`;
  session.start();
  session.prompt(text);
  session.send('PreToolUse', { tool_name: 'ExitPlanMode', tool_input: { plan: text } });
  session.approvePlan(text);
  session.stint('log', text);
  session.stint('decide', text, '--why', text, '--scope', text);
  session.stint('new', text, '--label', text, '--type', text, '--assignee', text);
  session.append({ type: 'user', message: { content: text } });
  session.send('PreCompact');
  session.stop(text);
  box.run('hook', 'claude', { input: `{"prompt": ${text}` });
  box.stint('search', 'redacted');
  const kept = JSON.stringify([box.desk, `${box.home}/.local`, `${box.home}/.cache`].map(box.files)).toLowerCase();
  expect(kept).toContain('db_password=[redacted]');
  for (const secret of secrets) expect(kept).not.toContain(secret.toLowerCase().slice(-12));
});

test("one of secretlint's shortest shapes is redacted among plain words", () => {
  const { box, session } = onTask();
  session.start();
  session.prompt('Use xoxo-1234-abcd-56 for the bot');
  expect(JSON.stringify(box.files(box.desk))).toContain('Use [redacted] for the bot');
});

test('conversation text is ignored by git', () => {
  const { box, session } = onTask();
  session.start();
  session.prompt('A private thought');
  box.git('init', '-q', box.desk);
  box.git('add', '-A', { cwd: box.desk });
  const staged = box.git('diff', '--cached', { cwd: box.desk });
  expect([staged.includes(session.id), staged.includes('private thought')]).toEqual([true, false]);
});

test('hooks say and keep nothing where stint is not used, or with STINT_OFF', () => {
  const { box, task } = onTask();
  const before = box.files(box.desk);
  const elsewhere = hookSession(box, { cwd: box.initRepo(`${box.home}/other`) });
  for (const session of [elsewhere, hookSession(box, { env: { STINT_OFF: '1', STINT_TASK: task.id } })]) {
    const answers = [session.start(), session.prompt('Fix it'), session.approvePlan('# Plan'), session.stop('Done')];
    expect(answers).toEqual(Array(4).fill({ context: '' }));
  }
  expect(box.files(box.desk)).toEqual(before);
});

test('a hook exits 0 on any input, and doctor tells of the fault', () => {
  const { box } = onTask();
  for (const input of ['', 'null', '[]', '{"hook_event_name":"Stop","session_id":{},"cwd":7}', '{broken'])
    expect(box.run('hook', 'claude', { input }), input).toMatchObject({ status: 0, stdout: '' });
  expect(box.run('doctor').stdout).toMatch(/hook claude/);
});
