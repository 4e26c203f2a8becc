// People, editors, git and sync clients change the files too.
import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createBox } from '../support/box.ts';
import { hookSession } from '../support/hook-session.ts';

function withProject() {
  const box = createBox();
  return { box, first: box.json('new', 'First'), shop: `${box.desk}/shop` };
}

const CLEAN =
  '---\ntitle: "Bug: no login"\nstatus: in_progress\nassignee: "@dev"\nlabels: [a, b]\n---\n## Goal\nIt works\n';

test('a file as people save or type it reads like the clean one', () => {
  const { box, shop } = withProject();
  const variants = {
    clean: CLEAN,
    bom: `\uFEFF${CLEAN}`,
    crlf: CLEAN.replaceAll('\n', '\r\n'),
    cr: CLEAN.replaceAll('\n', '\r'),
    words: CLEAN.replace('status: in_progress', 'Status: In Progress').replace('## Goal', '## goal:'),
    bare: CLEAN.replaceAll('"', ''),
    commas: CLEAN.replace('[a, b]', 'a, b'),
    block: CLEAN.replace('[a, b]', '\n- a\n- b'),
    spaces: `\n${CLEAN.replaceAll('\n', '  \n').trimEnd()}`,
  };
  for (const [name, text] of Object.entries(variants)) {
    box.write(`${shop}/${name}/state.md`, text);
    const expected = { title: 'Bug: no login', status: 'in_progress', assignee: '@dev', labels: ['a', 'b'] };
    expect(box.json('show', name), name).toMatchObject({ ...expected, goal: 'It works' });
  }
  expect(box.run('list').stderr).toBe('');
});

test('decisions and log entries read the same with no-break spaces, bold labels or a wide colon', () => {
  const { box, first } = withProject();
  const pasted = (text) => text.replaceAll(' ', '\u00a0');
  box.write(`${first.dir}/log.md`, pasted('- 2027-01-04 Begun'));
  box.write(
    `${first.dir}/decisions.md`,
    pasted('## D1. Timer (2027-01-04, superseded → D2)\n- **Reason:** Cheap\n- 기각한 대안：폴링'),
  );
  expect(box.json('show', first.id)).toMatchObject({
    decisions: [{ title: 'Timer', status: 'superseded', reason: 'Cheap', rejected: ['폴링'] }],
    log: [{ at: '2027-01-04', text: 'Begun' }],
  });
});

test('adding a label to a hand-written task changes only that', () => {
  const { box, shop } = withProject();
  const text =
    '\uFEFF---\r\n# mine\r\nTitle: Bug: no login\r\nlabels:\r\n  - old # keep\r\ncolour:   teal\r\n---\r\n\r\nFree  text\n\tmixed';
  const file = box.write(`${shop}/mine/state.md`, text);
  box.stint('set', 'mine', 'labels+=new');
  expect(box.read(file)).toBe(text.replace('# keep\r\n', '# keep\r\n  - new\r\n'));
});

test('tasks that arrive from elsewhere survive a write, and an edit in place is seen at once', () => {
  const { box, first, shop } = withProject();
  box.stint('list');
  box.write(`${shop}/pulled-a1b2/state.md`, '---\nid: pulled-a1b2\ntitle: Pulled\n---\n');
  box.stint('new', 'Later');
  box.write(`${first.dir}/state.md`, box.read(first.dir, 'state.md').replace('title: First', 'title: Frist'));
  expect(
    box
      .json('list')
      .map(({ title }) => title)
      .sort(),
  ).toEqual(['Frist', 'Later', 'Pulled']);
});

test('folders made, nested, renamed and removed by hand are tasks at once, and sync writes their fields', () => {
  const { box, first, shop } = withProject();
  const gone = box.json('new', 'Gone');
  box.stint('list');
  mkdirSync(`${first.dir}/Write tests`);
  expect(box.json('list').find(({ title }) => title === 'Write tests').parent).toBe(first.id);
  renameSync(first.dir, `${shop}/Renamed`);
  rmSync(gone.dir, { recursive: true });
  expect(box.json('list').map(({ dir }) => dir)).toEqual([`${shop}/Renamed`, `${shop}/Renamed/Write tests`]);
  const before = box.files(shop);
  expect(box.stint('sync', '-n')).toContain('Write tests');
  expect(box.files(shop)).toEqual(before);
  box.stint('sync');
  expect(box.read(shop, 'Renamed/Write tests/state.md')).toContain('id: Write tests\ntitle: Write tests\nstatus: todo');
});

test('a folder that was nested by hand is a subtask to commands on its parent alone', async () => {
  const { box, first } = withProject();
  // The index looks again at whatever had only just changed.
  await sleep(50);
  box.stint('list');
  mkdirSync(`${first.dir}/Write tests`);
  expect(box.stint('show', first.id)).toContain('Write tests');
  expect(box.stint('done', first.id)).toContain('Subtasks still open: Write tests');
});

test('merge markers, a conflict copy and a duplicate id are named in listings and at session start', () => {
  const { box, first, shop } = withProject();
  const marked = '---\n<<<<<<< HEAD\nstatus: todo\n=======\nstatus: done\n>>>>>>> theirs\n---\n';
  const file = box.write(`${shop}/merged/state.md`, marked);
  cpSync(first.dir, `${shop}/copy`, { recursive: true });
  box.write(`${first.dir}/state (conflicted copy 2027-01-04).md`, 'theirs');
  const listing = box.run('list');
  expect(listing.stdout).toContain('merged');
  for (const text of [listing.stderr, box.run('next').stderr, hookSession(box).start().context])
    for (const named of ['merged/state.md', 'conflicted copy', 'shares the id']) expect(text).toContain(named);
  expect(box.run('set', 'merged', 'status=done')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('merge'),
  });
  expect(box.read(file)).toBe(marked);
});

test('an agent-desk folder opens in place, unchanged', () => {
  const box = createBox();
  const dir = `${box.home}/old-desk`;
  box.git('config', 'agent-desk.dir', dir);
  const state = '---\ntitle: 로그인\nstatus: in_progress\nbranches: [login]\n---\n## 목표\n<!-- 힌트 -->\n이메일만\n';
  box.write(`${dir}/270104-login/state.md`, state);
  box.write(
    `${dir}/270104-login/decisions.md`,
    '## D1. 폴링  (2027-01-04, 대체됨 → D2)\n- 결정: 폴링\n\n## D2. 타이머  (2027-01-05, 유효)\n- 결정: 타이머\n- 기각한 대안: 쿠키\n',
  );
  box.write(`${dir}/270104-login/log.md`, '## 2027-01-04\n- 시작\n');
  const before = box.files(dir);
  expect(box.json('show', '270104-login')).toMatchObject({
    goal: '이메일만',
    decisions: [{ status: 'superseded' }, { title: '타이머', status: 'active', rejected: ['쿠키'] }],
    log: [{ at: '2027-01-04', text: '시작' }],
  });
  expect(box.files(dir)).toEqual(before);
});

test('a project of a newer format is refused, not touched', () => {
  const { box, first, shop } = withProject();
  box.write(`${shop}/project.md`, box.read(shop, 'project.md').replace('format: 1', 'format: 2'));
  const before = box.files(shop);
  for (const args of [['list'], ['new', 'X'], ['done', first.id]])
    expect(box.run(...args).stderr).toContain('format 2');
  expect(box.files(shop)).toEqual(before);
});

test('deleting or damaging the databases loses no record', () => {
  const { box } = withProject();
  const before = box.json('list');
  for (const file of ['.cache/stint/index.db', '.local/state/stint/state.db'])
    box.write(`${box.home}/${file}`, 'rubbish'.repeat(2000));
  expect(box.json('list')).toEqual(before);
  box.stint('new', 'Second');
  rmSync(`${box.home}/.local/state`, { recursive: true });
  expect(box.json('list')).toHaveLength(2);
});

test("words typed at the end of a line leave a decision's state and a todo's note in force", () => {
  const box = createBox();
  const { id, dir } = box.json('new', 'Task');
  box.write(`${dir}/decisions.md`, '## D1. Use JWT (2027-01-04, superseded → D2) too slow\n## D2. Drop (old) rows\n');
  box.write(`${dir}/todos.md`, '- [ ] Write the form <!-- priority: high --> today\n');
  expect(box.json('show', id)).toMatchObject({
    decisions: [
      { title: 'Use JWT too slow', status: 'superseded' },
      { title: 'Drop (old) rows', status: 'active' },
    ],
    todos: [{ content: 'Write the form today', priority: 'high' }],
  });
});

test('a comment that was never closed hides no todo that is added later', () => {
  const box = createBox();
  const { id, dir } = box.json('new', 'Task');
  box.write(`${dir}/todos.md`, '<!-- for Monday\n- [ ] One\n');
  box.stint('todo', 'add', id, 'Two');
  expect(box.json('show', id).todos.map(({ content }) => content)).toEqual(['One', 'Two']);
});

test.each(['<!-- for Monday', '```'])('no later write closes a %s that was left open', (open) => {
  const box = createBox();
  const { id, dir } = box.json('new', 'Task');
  const text = 'From A -->\nor --\\>\n```\nB -->\n```\nto C -->';
  box.write(`${dir}/state.md`, `## Goal\n${open}\nOne\n\n## Done when\nTwo\n`);
  for (const file of ['log.md', 'decisions.md', '../memory.md']) box.write(`${dir}/${file}`, `${open}\n- One\n`);
  box.stint('log', id, text);
  box.stint('state', id, '--now', text, '--next', 'Three');
  box.stint('decide', id, 'Go', '--why', text, '--rejected', text);
  box.stint('remember', 'Follow the -->');
  expect(box.json('show', id)).toMatchObject({
    done_when: 'Two',
    now: text,
    log: [{ text: open }, { text: 'One' }, { text }],
    decisions: [{ reason: text, rejected: [text] }],
  });
  expect(box.stint('brief', id)).toContain('Follow the -->');
});
