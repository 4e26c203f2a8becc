import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createBox } from '../support/box.ts';
import { mcpClient } from '../support/mcp.ts';

const idIn = (text) => /Made (\S+)/.exec(text)[1];

test('the tool list is small, annotated, and named in the instructions', async () => {
  const { client } = await mcpClient(createBox());
  const listed = await client.listTools();
  expect(listed.tools.length).toBeLessThanOrEqual(8);
  expect(Buffer.byteLength(JSON.stringify(listed))).toBeLessThan(4000);
  for (const { name, annotations } of listed.tools) {
    expect(annotations).toMatchObject({ destructiveHint: false, openWorldHint: false });
    expect(client.getInstructions()).toContain(name);
  }
});

test('a task is made, claimed, kept and closed, and the command line sees all of it', async () => {
  const box = createBox();
  const { call } = await mcpClient(box);
  const task = idIn(await call('create', { title: 'Fix login', goal: 'Email only', done_when: ['Errors show'] }));
  const child = idIn(await call('create', { title: 'Docs', parent: task, priority: 'low' }));
  expect(await call('use', { task, claim: true })).toContain('Email only');
  await call('update', { task, set: ['labels+=auth'], now: 'Form works', done_when: ['[x] Errors show', 'Tests'] });
  await call('note', { task, kind: 'plan', text: '1. Old step' });
  await call('note', { task, kind: 'new_plan', text: '1. Form' });
  await call('note', { task, kind: 'plan', text: '2. Token' });
  await call('note', { task, text: 'Clocks drift. API_TOKEN=hunter2hunter2' });
  await call('note', { task, kind: 'memory', text: 'Staging is slow' });
  await call('decide', { task, decision: 'Check each request' });
  const decision = { decision: 'Refresh tokens early', why: 'Cheap', rejected: ['Polling'], supersedes: ['D1'] };
  expect(await call('decide', { task, ...decision })).toBe(`Recorded D2 on ${task}.`);

  expect(box.json('show', task)).toMatchObject({
    status: 'in_progress',
    labels: ['auth'],
    now: 'Form works',
    done_when: '- [x] Errors show\n- [ ] Tests',
    plan: '1. Form\n\n2. Token',
    subtasks: [child],
    decisions: [{ status: 'superseded' }, { title: 'Refresh tokens early', rejected: ['Polling'] }],
  });
  const [records, advice] = (await call('brief', { task })).split('Go on from here');
  expect(records).toBe(box.stint('brief', task).trim().split('Go on from here')[0]);
  expect(advice).toMatch(/^[^-]*`decide`[^-]*$/);
  expect(await call('brief', { task, part: 'log' })).toContain('Clocks drift. API_TOKEN=[redacted]');
  expect(await call('brief', { task, part: 'state' })).toContain('"labels":["auth"]');
  expect(await call('brief', { task, part: 'decisions' })).toContain('D1 (superseded by D2)');
  expect(await call('brief', { part: 'memory' })).toContain('Staging is slow');
  expect(await call('find', { query: 'clocks' })).toContain(`${task} (in_progress) log.md`);
  expect(await call('find', { why: 'do we refresh tokens' })).toContain('Rejected: Polling');
  expect(await call('find', { status: 'ready' })).toBe(`${child} (todo, low, under ${task}): Docs`);
  await call('update', { task: child, set: ['status=done'] });
  expect(await call('find', { status: 'closed' })).toContain(child);
  expect(await call('find', {})).toBe(`${task} (in_progress): Fix login`);
});

test('todos are added, marked and rewritten', async () => {
  const box = createBox();
  const { id: task } = box.json('new', 'Fix login');
  box.stint('todo', 'add', task, 'Ask Legal');
  const { call, refused } = await mcpClient(box);
  await call('todo', { task, action: 'add', items: ['Form', 'Token', 'Docs'] });
  await call('todo', { task, action: 'start', items: ['token'] });
  await call('todo', { task, action: 'done', items: ['2'] });
  await call('todo', { task, action: 'cancel', items: ['Docs'] });
  const list = `# Todos of ${task}\n1. [ ] Ask Legal\n2. [x] Form\n3. [/] Token\n4. [-] Docs`;
  expect(await refused('todo', { task, action: 'add', items: ['More', ' '] })).toContain('empty');
  expect(await refused('todo', { task, items: ['More'] })).toContain('take items');
  expect(await refused('todo', { task, action: 'write', todos: [{ status: 'pending' }] })).toContain('todos.0.content');
  expect(await refused('todo', { action: 'done', items: ['1'] })).toContain('Call again with task');
  expect(await call('todo', { task })).toBe(list);
  const todos = [{ content: 'Ship', status: 'pending', priority: 'high' }];
  expect(await call('todo', { task, action: 'write', todos })).toContain('Dropped 1 open todo');
  expect(box.json('show', task).todos).toMatchObject([{ content: 'Ask Legal' }, ...todos]);
});

test('two servers never claim one task, nor a blocked one', async () => {
  const box = createBox();
  const [one, two] = await Promise.all([mcpClient(box), mcpClient(box)]);
  const first = idIn(await one.call('create', { title: 'First' }));
  const second = idIn(await one.call('create', { title: 'Second' }));
  const blocked = idIn(await one.call('create', { title: 'Third', needs: [first] }));
  const briefings = await Promise.all([one, two].map(({ call }) => call('use', { claim: true })));
  expect(briefings.map((text) => /task (\S+):/.exec(text)[1]).sort()).toEqual([first, second]);
  for (const task of [first, blocked])
    expect(await two.refused('use', { task, claim: true })).toContain('cannot be claimed');
  expect(await two.refused('use', { claim: true })).toContain('Nothing is ready');
});

test('long results come in pages that add up to the whole', async () => {
  const box = createBox();
  const { id: task } = box.json('new', 'Big');
  for (let n = 0; n < 90; n++) box.write(join(box.desk, `shop/chore-${n}/state.md`), `# ${'Sweep '.repeat(60)}\n`);
  const plan = Array.from({ length: 3000 }, (_, n) => `${n}. 🙂 step`).join('\n');
  const { call } = await mcpClient(box);
  await call('note', { task, kind: 'plan', text: plan });

  async function pages(name, input, offset = 0) {
    const text = await call(name, { ...input, offset });
    expect(text.length).toBeLessThan(8300);
    const [cut, next] = /\n\[cut: .*offset: (\d+)\]$/.exec(text) ?? [];
    return cut ? [text.slice(0, -cut.length), ...(await pages(name, input, Number(next)))] : [text];
  }
  expect((await pages('brief', { task, part: 'plan' })).map((page) => page.replace(/^.*\n/, '')).join('')).toBe(plan);
  expect(new Set((await pages('find', {})).join('\n').split('\n')).size).toBe(91);
  expect(new Set((await pages('find', { query: 'sweep' })).join('\n').split('\n')).size).toBe(90);
  expect(await call('brief', { task })).toMatch(/\[cut: [\s\S]*`brief` with part/);
});

test('a wrong call says how to retry, and changes nothing', async () => {
  const box = createBox();
  const { id: task } = box.json('new', 'Fix login');
  const before = box.files(box.desk);
  const { refused } = await mcpClient(box);
  const huge = 'x'.repeat(6 * 1024 * 1024);
  const cases = [
    ['note', { task }, /"text" is missing.*\n.*it takes task, kind, text/],
    ['note', { task_id: task, text: 'Hi' }, /no argument "task_id"/],
    ['note', { task, kind: 'diary', text: 'Hi' }, /"log" \| "plan"/],
    ['note', { task, text: ' ' }, /empty.\nGive its text.$/],
    ['note', { task, text: huge }, /5 MB/],
    ['decide', { task, decision: 'X', rejected: 'Y' }, /"rejected".*Array/],
    ['update', { task }, /No change/],
    ['update', { task, set: ['status=sleeping'], now: 'X' }, /Use one of: backlog/],
    ['update', { task, set: ['status=done'], now: huge }, /5 MB/],
    ['update', { task: 'fix-logon', now: 'X' }, /`find` with status: all/],
    ['find', { offset: -1 }, /"offset"/],
    ['delete', { task }, /Use one of: brief, find/],
  ];
  for (const [name, input, advice] of cases) expect(await refused(name, input)).toMatch(advice);
  expect(box.files(box.desk)).toEqual(before);
});

test('malformed requests are answered, and so is the request after them', async () => {
  const box = createBox();
  const lines = [
    '{"jsonrpc":',
    '{"id":1,"method":7}',
    '{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":5}}',
    '{"jsonrpc":"2.0","id":3,"method":"from/the/future"}',
    `{"jsonrpc":"2.0","id":4,"method":"ping","params":{"x":"${'x'.repeat(40 * 1024 * 1024)}"}}`,
    '',
    '{"jsonrpc":"2.0","id":5,"method":"tools/call","params":{"name":"create","arguments":{"title":"A\u2028b","goal":null},"new":1}}\r',
  ];
  const { status, stdout } = await box.start('mcp', { input: `${lines.join('\n')}\n` });
  const answers = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(status).toBe(0);
  expect(
    answers
      .filter(({ error }) => error)
      .map(({ id }) => id)
      .sort(),
  ).toEqual([1, 2, 3, undefined, undefined]);
  expect(answers.at(-1).result.content[0].text).toMatch(/^Made a-b-/);
});

test('setup prints an entry that starts the server with no PATH', async () => {
  const box = createBox({ env: { STINT_DESK: '~/other desk' } });
  const { id } = box.json('new', 'Fix login');
  expect(box.stint('setup', '--yes')).toMatch(/Cursor, Claude Desktop or Zed.*"args":\["mcp"\]/);
  const { command, args, env } = JSON.parse(/^\{[\s\S]*^\}/m.exec(box.stint('setup', 'zed', '--yes'))[0])
    .context_servers.stint;
  const input = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"brief"}}\n';
  const { stdout } = await box.spawn(command, ...args, { cwd: '/', env: { PATH: '', STINT_DESK: '', ...env }, input });
  expect(stdout).toContain(`${id} (shop, todo): Fix login`);
});

test('a model that fills in every argument erases nothing, and may name todos by numbers', async () => {
  const box = createBox();
  const { id: task } = box.json('new', 'Fix login', '--goal', 'Email only', '--done-when', 'It logs in');
  const { call, refused } = await mcpClient(box);
  await call('update', { task, set: [], now: 'Half way', next: '', questions: null, goal: '', done_when: [''] });
  expect(await call('brief', { task, part: 'state' })).toMatch(/Email only[\s\S]*It logs in[\s\S]*Half way/);
  await call('todo', { task, action: 'add', items: ['Form', 'Test', 'form'], todos: [] });
  await refused('todo', { task, action: 'write', items: [], todos: [] });
  await refused('todo', { task, action: 'add', items: ['Docs', ' '] });
  expect(await call('todo', { task, action: 'done', items: [2] })).toMatch(/\n1. \[ \] Form\n2. \[x\] Test$/);
});
