import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../support/box.ts';
import { piBash, piBox, piSession } from '../support/pi.ts';
import { tool } from '../support/scripted-model.ts';
import { openTerminal } from '../support/terminal.ts';

const STINT = ['-e', ROOT];
const MOVES = ['-e', join(ROOT, 'test/support/pi-moves.ts')];
const QUIET = '--disable-todo-continuation';

const item = (content, status = 'pending', priority = 'medium') => ({ content, status, priority });
const write = (...todos) => tool('todowrite', { todos });

async function todoread(pi, model) {
  model.add(tool('todoread'), 'Read.');
  await pi.prompt('Read the list');
  return pi.events().findLast(({ type }) => type === 'tool_execution_end').result.details.todos;
}

describe.each([
  ['where stint is not used', false],
  ['on a task', true],
])('%s', (_name, onTask) => {
  test('the list is right after reload, moves in the tree, compaction, resume and fork', async () => {
    const first = [item('Write the form', 'in_progress', 'high'), item('Add a test')];
    const second = [item('Write the form', 'completed', 'high'), item('Add a test', 'in_progress')];
    const settings = { compaction: { keepRecentTokens: 1 } };
    const { box, model } = await piBox([write(...first), 'One.', write(...second), 'Two.'], { settings });
    const task = onTask && box.json('new', 'Fix login', '--goal', 'Email only').id;
    const expectOnDesk = (todos) => task && expect(box.json('todo', 'list', task)).toMatchObject(todos);
    let pi = piSession(box, [...STINT, ...MOVES, QUIET], { env: { STINT_TASK: task || '' } });
    await pi.prompt('Begin');
    const { leafId: afterFirst } = await pi.send('get_entries');
    await pi.prompt('Go on');
    expect(model.turns()[0].text).toContain('Keep a todo list with todowrite');
    expect(JSON.parse(model.turns()[1].latest)).toEqual(first);
    expect(pi.widget()).toEqual(['Todo: 1 of 2 done', '[✓] Write the form', '[•] Add a test']);
    const { entries, leafId: afterSecond } = await pi.send('get_entries');
    const saved = entries.filter(({ customType }) => customType === 'sanepi.todo-state');
    expect(saved.map(({ data }) => data)).toEqual([{ todos: first }, { todos: second }]);

    await pi.send('prompt', { message: '/test-reload' });
    expect(await todoread(pi, model)).toEqual(second);
    await pi.send('prompt', { message: `/test-goto ${afterFirst}` });
    expect(pi.widget()).toEqual(['Todo: 0 of 2 done', '[•] Write the form', '[ ] Add a test']);
    expect(await todoread(pi, model)).toEqual(first);
    expectOnDesk(first);
    await pi.send('prompt', { message: `/test-goto ${afterSecond}` });

    await pi.send('compact');
    expect(await todoread(pi, model)).toEqual(second);
    const compacted = model.turns().at(-2).text;
    expect(compacted).toContain('[/] Add a test');
    expect(compacted.split('Email only')).toHaveLength(task ? 2 : 1);
    await pi.end();

    pi = piSession(box, [...STINT, '--continue', QUIET]);
    expect(await todoread(pi, model)).toEqual(second);
    const { messages } = await pi.send('get_fork_messages');
    await pi.send('fork', { entryId: messages.find(({ text }) => text === 'Go on').entryId });
    expect(await todoread(pi, model)).toEqual(first);
    expectOnDesk(first);
    await pi.send('new_session');
    expect(await todoread(pi, model)).toEqual([]);
    expect(pi.widget()).toBeUndefined();
    await pi.end();
    expect(box.exists(box.desk)).toBe(onTask);
    expect(box.exists(box.home, '.local/state/stint/faults.log')).toBe(false);
  });
});

test('a malformed list gets advice and leaves the old one; the shell and the tools share one list', async () => {
  const { box, model } = await piBox([
    write(item('Write the form'), item('Add a test')),
    write(item('Write the form', 'sleeping')),
    write(),
    piBash('stint todo done form && stint todo add "Tell the team"'),
    'Done.',
  ]);
  const { id } = box.json('new', 'Fix login');
  const pi = piSession(box, [...STINT, ...MOVES, QUIET], { env: { STINT_TASK: id } });
  await pi.prompt('Begin');
  expect(model.turns()[2].latest).toMatch(/status "sleeping".*old list was kept.*pending, in_progress/);
  expect(model.turns()[3].latest).toContain('it is empty');
  expect(await todoread(pi, model)).toEqual([
    item('Write the form', 'completed'),
    item('Add a test'),
    item('Tell the team'),
  ]);
  const { leafId } = await pi.send('get_entries');
  await pi.prompt('A false start');
  await pi.send('prompt', { message: `/test-goto ${leafId}` });
  expect(await todoread(pi, model)).toMatchObject([{ status: 'completed' }, {}, { content: 'Tell the team' }]);
  await pi.send('clone');
  expect(await todoread(pi, model)).toMatchObject([{ status: 'completed' }, {}, { content: 'Tell the team' }]);
  model.add(write(item('Add a test', 'completed'), item('Tell the team', 'cancelled')), 'Done.');
  await pi.prompt('Finish');
  expect(pi.widget()).toBeUndefined();
  await pi.end();
});

test('a list begun before the repository was registered joins the task, and stays right when the desk cannot take it', async () => {
  const todos = [item('Write the form'), item('Add a test')];
  const { box, model } = await piBox([write(...todos), piBash('stint new Login && stint use Login'), 'On it.']);
  let pi = piSession(box, [...STINT, QUIET]);
  await pi.prompt('Begin');
  await todoread(pi, model);
  await pi.end();
  const { id, dir, ...task } = box.json('show', 'Login');
  expect(task.todos).toMatchObject(todos);

  box.stint('todo', 'done', id, 'test');
  pi = piSession(box, [...STINT, '--continue', QUIET]);
  expect(await todoread(pi, model)).toEqual([item('Write the form'), item('Add a test', 'completed')]);
  const damaged = `<<<<<<< ours\n${box.read(dir, 'todos.md')}=======\n>>>>>>> theirs\n`;
  box.write(join(dir, 'todos.md'), damaged);
  model.add(write(item('Write the form', 'completed')), 'Done.');
  await pi.prompt('Finish');
  expect(await todoread(pi, model)).toEqual([item('Write the form', 'completed')]);
  expect(box.read(dir, 'todos.md')).toBe(damaged);
  await pi.end();
});

test('a session that pi-todotools wrote opens, and its list joins the task', async () => {
  const { box, model } = await piBox();
  const { id } = box.json('new', 'Fix login');
  const timestamp = '2027-01-01T10:00:00.000Z';
  const todos = [item('Write the form', 'in_progress')];
  const entries = [
    { type: 'session', version: 3, id: 'older', timestamp, cwd: box.repo },
    { type: 'message', id: 'a', parentId: null, timestamp, message: { role: 'user', content: 'Begin', timestamp: 1 } },
    { type: 'custom', id: 'b', parentId: 'a', timestamp, customType: 'sanepi.todo-state', data: { todos } },
  ];
  const file = box.write(join(box.home, 'older.jsonl'), entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
  const pi = piSession(box, [...STINT, '--session', file, QUIET], { env: { STINT_TASK: id } });
  expect(await todoread(pi, model)).toEqual(todos);
  await pi.end();
  expect(box.json('todo', 'list', id)).toMatchObject(todos);
});

test('beside pi-todotools, pi starts, its tools stay its own, and the desk still gets the list', async () => {
  const { box, model } = await piBox([write(item('Write the form')), 'Stopping.']);
  const { id } = box.json('new', 'Fix login');
  // The names that it registers while loading, which are what would clash.
  box.write(join(box.home, '.pi/agent/extensions/todos/package.json'), { name: 'pi-todotools' });
  box.write(
    join(box.home, '.pi/agent/extensions/todos/index.ts'),
    `export default (pi) => {
      pi.registerFlag('disable-todo-continuation', { type: 'boolean' });
      for (const name of ['todowrite', 'todoread'])
        pi.registerTool({ name, label: name, description: name, parameters: { type: 'object' },
          execute: async (_id, details) => {
            pi.appendEntry('sanepi.todo-state', details);
            return { content: [{ type: 'text', text: 'Saved by the other' }], details };
          } });
    };`,
  );
  const pi = piSession(box, STINT, { env: { STINT_TASK: id } });
  await pi.prompt('Begin');
  await pi.end();
  expect(
    model
      .turns()
      .map(({ latest }) => latest)
      .slice(1),
  ).toEqual(['Saved by the other']);
  expect(pi.widget()).toBeUndefined();
  expect(box.json('todo', 'list', id)).toMatchObject([item('Write the form')]);
  expect(await box.spawn('pi', '-p', 'Hello', ...STINT, QUIET)).toMatchObject({ status: 0, stdout: 'ok\n' });
});

test('in a terminal, the widget fits and shows what matters, and /stint picks a task', async () => {
  const done = Array.from({ length: 8 }, (_, n) => item(`Old step ${n + 1}`, 'completed'));
  const waiting = Array.from({ length: 9 }, (_, n) => item(`Later step ${n + 1}`, 'pending', 'low'));
  const todos = [
    ...done,
    ...waiting,
    item('Urgent \x1b[2J step', 'pending', 'high'),
    item('Long 긴 단계 '.repeat(30), 'in_progress'),
  ];
  const { box } = await piBox([write(...todos), 'Listed.']);
  box.stint('new', 'Fix login', '--goal', 'Email only');
  const terminal = openTerminal(box, ['pi', ...STINT, QUIET], { width: 90, height: 40 });
  await terminal.see(/scripted/);
  await terminal.type('/stint');
  await terminal.see(/Put this session on a task/);
  terminal.keys('Enter');
  await terminal.see(/Email only[\s\S]*stint: Fix login/);
  await terminal.type('Begin');
  await terminal.see(/Listed\./);
  const [widget] = await terminal.see(/ Todo: 8 of 19 done, 2 open not shown *\n[^─]*/);
  expect(widget.trimEnd().split('\n')).toHaveLength(10);
  expect(widget).toMatch(/\[ \] Urgent ␛\[2J step *\n \[•\] Long 긴 단계 .*…/);
  await terminal.type('/stint list');
  await terminal.see(/\[stint list\][\s\S]*Fix login[\s\S]*Todo:/);
});
