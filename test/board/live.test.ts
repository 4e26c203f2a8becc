import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startBoard } from '../support/board.ts';
import { createBox, waitFor } from '../support/box.ts';

test('commands, editors and sync clients all reach an open page', async () => {
  const box = createBox();
  const board = await startBoard(box);
  const page = await board.listen('');
  expect([page.cards.size, page.pulse.projects]).toEqual([0, []]);

  const { id, dir } = box.json('new', 'Fix login');
  await waitFor(() => page.card(id) && page.pulse.projects.includes('shop'));
  box.stint('set', id, 'status=in_progress');
  await waitFor(() => page.card(id).status === 'in_progress');
  fs.writeFileSync(join(dir, 'todos.md'), '- [x] One\n- [ ] Two\n- [-] Dropped\n');
  await waitFor(() => page.card(id).todos?.join() === '1,2');

  // Only a watcher reports a touch, so each of these shows that the folder is watched, and not merely swept.
  const isWatched = async (folder, file = 'plan.md') => {
    page.touched.length = 0;
    await waitFor(() => box.write(join(box.desk, folder, file), 'Text\n') && page.touched.includes(folder), folder);
  };
  box.write(join(dir, 'nested/state.md'), '---\ntitle: Nested\n---\n');
  await waitFor(() => page.card('nested')?.parent === id);
  await isWatched(`shop/${id}/nested`);

  fs.renameSync(dir, join(box.home, 'aside'));
  box.write(join(dir, 'state.md'), `---\nid: ${id}\ntitle: Replaced\n---\n`);
  await waitFor(() => page.card(id)?.title === 'Replaced' && !page.card('nested'));
  await isWatched(`shop/${id}`);
  box.write(join(dir, 'sessions/first.txt'), '');
  await board.call('task', { id });
  await isWatched(`shop/${id}`, 'sessions/second.txt');

  fs.writeFileSync(join(dir, 'todos.md'), '<<<<<<< a\n=======\n>>>>>>> b\n');
  await waitFor(() => page.problems[0]?.message.includes('unfinished merge') && page.card(id).problems.length === 1);
  fs.writeFileSync(join(dir, 'todos.md'), '');
  await waitFor(() => page.problems.length === 0);

  fs.cpSync(dir, `${dir} copy`, { recursive: true });
  await waitFor(() => page.problems.filter(({ kind }) => kind === 'duplicate-id').length === 2);
  fs.rmSync(`${dir} copy`, { recursive: true });
  await waitFor(() => page.problems.length === 0 && page.cards.size === 1);

  const another = box.json('new', 'Another');
  await waitFor(() => page.card(another.id) && page.touched.includes(`shop/${another.id}`));
  box.stint('delete', another.id);
  box.stint('delete', id);
  await waitFor(() => page.cards.size === 0);
  expect((await board.listen('nowhere')).failure.message).toBe('There is no project "nowhere".');
});

test('while a diff is being read, an edit in its checkout reaches the page, and the index is left alone', async () => {
  const box = createBox();
  box.write('src/deep/form.js', 'old\n');
  box.git('add', '-A');
  box.git('commit', '-qm', 'Add the form');
  const { id } = box.json('new', 'Fix login');
  const tree = box.stint('worktree', id).trim();
  const board = await startBoard(box);
  const page = await board.listen();
  const diff = async () => (await board.call('diff', { id })).result;
  const index = box.git('rev-parse', '--git-path', 'index', { cwd: tree });
  const before = fs.readFileSync(index);
  fs.utimesSync(join(tree, 'README.md'), 1, 1);
  expect(await diff()).toMatchObject({ files: [], untracked: [] });
  expect(fs.readFileSync(index)).toEqual(before);

  for (const [change, shown] of [
    [() => box.write(join(tree, 'src/deep/form.js'), 'new\n'), { files: [{ path: 'src/deep/form.js' }] }],
    [() => box.write(join(tree, 'src/new.js'), 'new\n'), { untracked: ['src/new.js'] }],
    [() => box.git('add', '-A', { cwd: tree }), { untracked: [] }],
  ]) {
    page.touched.length = 0;
    change();
    await waitFor(() => page.touched.includes(`shop/${id}`));
    expect(await diff()).toMatchObject(shown);
  }
});
