import { expect, test } from 'vitest';
import { createBox } from '../support/box.ts';

const titles = (tasks) => tasks.map(({ title }) => title);

test('new writes state.md alone, in the documented shape, and nothing in the repository', () => {
  const box = createBox();
  const options = [
    '--goal',
    'Email only',
    '--done-when',
    'An error shows',
    '--priority',
    'high',
    '--due',
    '2027-03-01',
  ];
  const task = box.json('new', 'Fix login', ...options);
  expect(task).toMatchObject({
    title: 'Fix login',
    status: 'todo',
    project: 'shop',
    dir: `${box.desk}/shop/${task.id}`,
  });
  expect(task.id).toMatch(/^fix-login-(?=[a-z]*\d)[a-z\d]{4}$/);
  const files = box.files(task.dir);
  expect(Object.keys(files)).toEqual(['state.md']);
  expect(files['state.md']).toContain('---\n## Goal\nEmail only\n\n## Done when\n- [ ] An error shows\n');
  expect(box.read(box.desk, 'shop/project.md')).toContain('format: 1');
  expect(box.git('status', '--porcelain', '--ignored')).toBe('');
  for (const name of [task.id, task.id.slice(-4), 'fix-l', 'Fix login'])
    expect(box.json('show', name).id).toBe(task.id);
});

test('subtasks inherit branch and links, and the tree leaves out what they share', () => {
  const box = createBox();
  const parent = box.json('new', 'Auth rework');
  box.git('branch', 'auth');
  box.stint('link', parent.id, 'auth');
  box.stint('link', parent.id, 'https://github.com/acme/shop/pull/789');
  const child = box.json('split', parent.id, 'Session table');
  expect(child).toMatchObject({
    parent: parent.id,
    branches: ['auth'],
    links: ['https://github.com/acme/shop/pull/789'],
  });
  const [top, below] = box.stint('list').split('\n');
  expect(top).toMatch(/Auth rework {2}\[auth, .*789\]/);
  expect(below).toMatch(new RegExp(`^└ ${child.id} +todo +Session table$`));
});

test('under a closed parent, list, next and show agree on what a subtask inherits and waits for', () => {
  const box = createBox();
  const top = box.json('new', 'Top', '--needs', box.json('new', 'Elsewhere').id);
  box.stint('link', top.id, 'https://github.com/acme/shop/pull/789');
  const middle = box.json('split', top.id, 'Middle');
  const { id } = box.json('split', middle.id, 'Leaf');
  const answers = () =>
    [box.json('list'), box.json('list', '--all'), [box.json('show', id)]].map((all) =>
      all.find((each) => each.id === id),
    );
  expect(answers().map(({ blocked_by }) => blocked_by)).toEqual([top.needs, top.needs, top.needs]);
  box.stint('done', middle.id);
  const ready = box.json('next').find((each) => each.id === id);
  expect(ready.links).toEqual(['https://github.com/acme/shop/pull/789']);
  for (const answer of answers()) expect(answer).toMatchObject({ blocked_by: [], links: ready.links });
});

test('next goes by priority, due date and age, and leaves out what is blocked, in the backlog or started', () => {
  const box = createBox();
  const old = box.json('new', 'Old');
  box.write(`${box.desk}/shop/Older/state.md`, '---\ncreated: 2020-01-01T00:00:00Z\n---\n');
  box.stint('new', 'Due', '--due', '2027-01-05');
  box.stint('new', 'Urgent', '--priority', 'high');
  const blocked = box.json('new', 'Blocked', '--priority', 'high', '--needs', old.id);
  box.stint('new', 'Someday', '-b', '--priority', 'high');
  expect(titles(box.json('next'))).toEqual(['Urgent', 'Due', 'Older', 'Old']);
  expect(box.stint('show', blocked.id)).toMatch(new RegExp(`blocked by.*${old.id}`, 'i'));
  expect(box.json('next', '--claim')).toMatchObject([{ title: 'Urgent', status: 'in_progress' }]);
  box.stint('done', old.id);
  expect(titles(box.json('next'))).toEqual(['Blocked', 'Due', 'Older']);
  expect(box.json('show', old.id).log.map(({ text }) => text)).toEqual(['Status: todo → done']);
});

test('a dependency cycle is refused, and shown', () => {
  const box = createBox();
  const a = box.json('new', 'A');
  const b = box.json('new', 'B', '--needs', a.id);
  const c = box.json('new', 'C', '--needs', b.id);
  const { status, stderr } = box.run('set', a.id, `needs+=${c.id}`);
  expect(status).toBe(1);
  expect(stderr).toContain([a.id, c.id, b.id, a.id].join(' → '));
  expect(box.json('show', a.id).needs).toEqual([]);
});

test('delete takes subtasks to the trash, and restore brings back every byte', () => {
  const box = createBox();
  const task = box.json('new', 'Parent');
  box.stint('split', task.id, 'Child');
  box.stint('decide', task.id, 'Keep it small');
  const before = box.files(`${box.desk}/shop`);
  box.stint('delete', task.id);
  expect(box.json('list', '--all')).toEqual([]);
  box.stint('restore', task.id);
  expect(box.files(`${box.desk}/shop`)).toEqual(before);
});

test('titles wholly in Japanese and Korean, and two of one title, get distinct readable ids', () => {
  const box = createBox();
  const tasks = ['ログインを直す', '로그인 버그 수정', 'Same', 'Same'].map((title) => box.json('new', title));
  expect(tasks.map(({ id }) => id.slice(0, -5))).toEqual(['ログインを直す', '로그인-버그-수정', 'same', 'same']);
  expect(box.run('done', 'Same').stderr).toContain('names 2 tasks');
  const other = box.files(tasks[3].dir);
  box.stint('done', tasks[2].id);
  expect(box.files(tasks[3].dir)).toEqual(other);
  expect(titles(box.json('list', '--closed'))).toEqual(['Same']);
});

test("rename keeps the id, and td's words work", () => {
  const box = createBox();
  const { id } = box.json('new', 'First name');
  box.stint('rename', id, 'Second name');
  box.stint('bump', id);
  expect(JSON.parse(box.stint('get', id))).toMatchObject({ id, title: 'Second name', status: 'backlog' });
  box.stint('cancel', id, '--why', 'Fixed upstream');
  expect(box.json('archive')).toMatchObject([{ id, status: 'cancelled', closed: expect.any(String) }]);
});

test('search finds words in any record, Korean and Japanese too, and takes no syntax from the query', () => {
  const box = createBox();
  const ko = box.json('new', '결제 오류', '--goal', '로그인이 실패한다');
  const ja = box.json('new', 'Other');
  box.stint('log', ja.id, 'トークンの有効期限が切れる (see NEAR "docs")');
  box.stint('done', ja.id);
  const found = (query) => box.json('search', query).map(({ task }) => task.id ?? task);
  expect(found('로그인')).toEqual([ko.id]);
  expect(found('期限')).toEqual([ja.id]);
  expect(found('NEAR ("docs')).toEqual([ja.id]);
  expect(found("x' OR 1=1 --")).toEqual([]);
});

test('sql reads, and cannot write', () => {
  const box = createBox();
  box.stint('new', 'One');
  expect(box.json('sql', 'select title from tasks')).toEqual([{ title: 'One' }]);
  for (const query of ['delete from tasks', `attach '${box.root}/x.db' as x`, `vacuum into '${box.root}/x.db'`])
    expect(box.run('sql', query).status, query).not.toBe(0);
  expect(box.exists(box.root, 'x.db')).toBe(false);
});

test("a title's escapes never reach the terminal, and its slashes never the path", () => {
  const box = createBox();
  box.stint('new', 'Plain');
  box.write(`${box.desk}/shop/evil/state.md`, '---\ntitle: "a\\u001b]0;x\\u0007b"\n---\n## Goal\n\x1b[2Jc\n');
  for (const args of [['list'], ['show', 'evil'], ['brief', 'evil']]) expect(box.stint(...args)).not.toContain('\x1b');
  expect(box.json('new', '../../$(touch x)').dir).toMatch(/\/stint\/shop\/touch-x-\w{4}$/);
});

test('a done-when item that is typed with its box gets no second one, and a query may open with a comment', () => {
  const box = createBox();
  const { dir } = box.json('new', 'Task', '--done-when', '[x] One', '--done-when', '- [ ] Two');
  expect(box.read(dir, 'state.md')).toContain('## Done when\n- [x] One\n- [ ] Two\n');
  expect(box.json('sql', "-- Isn't it; so\nSELECT 'a;b' x; -- end")).toEqual([{ x: 'a;b' }]);
});
