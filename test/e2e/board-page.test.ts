// The board in Chromium. A console error or a request to another machine fails any of these: see support/browser.ts.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startBoard } from '../support/board.ts';
import { createBox, waitFor } from '../support/box.ts';
import { accessibilityFaults, openPage, overflows } from '../support/browser.ts';
import { fleetBox, writeTasks } from '../support/fleet.ts';
import { openTerminal } from '../support/terminal.ts';

const column = (page, name) => page.getByRole('region', { name, exact: true });
const card = (scope, title) =>
  scope.locator('.task-card', { has: (scope.page?.() ?? scope).getByText(title, { exact: true }) });
const button = (page, name) => page.getByRole('button', { name, exact: true });
const field = (page, name) => page.getByLabel(name, { exact: true }).and(page.locator('input, textarea, select'));
const sees = (page, text) => page.getByText(text).locator('visible=true').first().waitFor();
const titles = (page, wanted) =>
  expect
    .poll(async () => (await page.locator('.task-card .title').allTextContents()).sort(), { timeout: 60_000 })
    .toEqual(wanted);
async function enter(page, name, text) {
  await field(page, name).fill(text);
  await page.keyboard.press('Enter');
}
/** Chromium logs each refused request. */
const refused = (page, status) =>
  waitFor(() => page.faults[0]).then(() => expect(page.faults.shift()).toContain(status));

test('cards move by pointer and by keyboard, a move can be undone, and a stale one is refused', async () => {
  const box = createBox();
  const [first, second] = [box.json('new', 'First', '--priority', 'high'), box.json('new', 'Second')];
  const page = await openPage((await startBoard(box)).url);
  const reaches = ({ dir }, status) => waitFor(() => box.read(dir, 'state.md').includes(`status: ${status}`), status);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key, { delay: 30 });
  };

  await card(page, 'First').dragTo(column(page, 'Testing'));
  await reaches(first, 'testing');
  await button(page, 'Undo').click();
  await card(column(page, 'To do'), 'First').waitFor();
  expect(box.json('show', first.id).log.map(({ text }) => text)).toEqual([
    'Status: todo → testing',
    'Status: testing → todo',
  ]);

  await card(page, 'First').focus();
  await press('ArrowDown', 'Space', 'ArrowRight', 'ArrowRight', 'Escape', 'Space', 'ArrowRight', 'Space');
  await reaches(second, 'in_progress');
  await sees(page, 'Moved "Second"');

  await card(page, 'First').focus();
  await press('Space', 'ArrowLeft');
  box.stint('set', first.id, 'status=on_hold', 'priority=low');
  await sees(page, 'Low');
  await press('Space');
  await sees(page, 'The status was changed by someone else');
  await card(column(page, 'On hold'), 'First').waitFor();
  await refused(page, '409');

  await card(page, 'Second').dragTo(column(page, 'Done'));
  await reaches(second, 'done');
  expect(box.json('show', second.id).closed).toBeTruthy();
});

test('from an empty desk: a task is made, filled in, deleted and brought back', async () => {
  const box = createBox();
  const board = await startBoard(box);
  const page = await openPage(board.url);
  await button(page, 'Add the first task').click();
  expect(await accessibilityFaults(page)).toEqual([]);
  await field(page, 'Goal').fill('Email only');
  await enter(page, 'Title', 'Fix login');
  await card(page, 'Fix login').click();
  const [{ id }] = box.json('list');
  const need = box.json('new', 'Session table');

  await enter(page, 'Title', 'Fix the login');
  await field(page, 'Priority').last().selectOption('high');
  await enter(page, 'Due', '2031-02-03');
  await enter(page, 'Add a label', 'auth');
  await enter(page, 'Add a task it needs', need.id);
  await enter(page, 'Add a todo', 'Write a tset');
  await enter(page, 'Todo 1', 'Write a test');
  await field(page, 'Write a test').click();
  await button(page, 'Edit Done when').click();
  await field(page, 'Done when, as Markdown').fill('- [ ] One\n- [ ] Two');
  await page.keyboard.press('Control+Enter');
  await field(page, 'Two').click();
  await button(page, '+ Record a decision').click();
  await enter(page, 'Decision', 'Use cookies');
  await page.locator('.decision').hover();
  await button(page, 'Supersede D1').click();
  await enter(page, 'Decision', 'Use tokens');
  await sees(page, 'superseded by D2');
  await page.getByRole('link', { name: 'Sessions and log' }).click();
  await enter(page, 'Add a note', 'A finding');
  await sees(page, 'A finding');
  const shown = box.json('show', id);
  expect(shown).toMatchObject({
    ...{
      title: 'Fix the login',
      goal: 'Email only',
      priority: 'high',
      due: '2031-02-03',
      labels: ['auth'],
      needs: [need.id],
    },
    todos: [{ content: 'Write a test', status: 'completed' }],
    decisions: [{ status: 'superseded' }, { title: 'Use tokens' }],
  });
  expect(box.read(shown.dir, 'state.md')).toContain('- [ ] One\n- [x] Two');

  await button(page, 'Delete').click();
  await titles(page, ['Session table']);
  await button(page, 'Undo').click();
  await titles(page, ['Fix the login', 'Session table']);

  board.server.child.kill();
  await sees(page, 'The board is not running');
  await page.goto('about:blank');
  expect(page.faults.splice(0).filter((fault) => !fault.includes('net::ERR_'))).toEqual([]);
});

test('a draft outlasts a reload and a newer text, and replaces that text only when asked', async () => {
  const box = createBox();
  const { id, dir } = box.json('new', 'Fix login');
  const page = await openPage(`${(await startBoard(box)).url}#task=${id}`);
  await button(page, 'Edit Plan').click();
  await field(page, 'Plan, as Markdown').fill('My plan');
  await page.reload();
  box.stint('plan', id, "The agent's plan");
  await sees(page, "The agent's plan");
  expect(await field(page, 'Plan, as Markdown').inputValue()).toBe('My plan');
  await field(page, 'Plan, as Markdown').press('Control+Enter');
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(box.read(dir, 'plan.md')).toBe("The agent's plan\n");
  await button(page, 'Replace it with mine').click();
  await button(page, 'Edit Plan').waitFor();
  expect(box.read(dir, 'plan.md')).toBe('My plan\n');

  await field(page, 'Title').fill('My title');
  box.stint('rename', id, 'Their title');
  await page.keyboard.press('Enter');
  await refused(page, '409');
  await button(page, 'Use mine').waitFor();
  expect(await field(page, 'Title').inputValue()).toBe('Their title');
  await button(page, 'Use mine').click();
  await waitFor(() => box.read(dir, 'state.md').includes('My title'));
});

test('search, filters and projects narrow the cards, and long columns grow as they are scrolled', async () => {
  const box = createBox();
  writeTasks(box, 60, (number) => (number > 0 ? [number - 1] : []));
  box.stint('plan', 'task-041x', 'Ask the walrus first');
  box.stint('set', 'task-007x', 'labels+=auth');
  box.stint('new', 'Elsewhere', { cwd: box.home });
  const page = await openPage((await startBoard(box)).url);
  await sees(page, '60 open');
  expect(await page.locator('.task-card').count()).toBeLessThan(60);
  await waitFor(async () => {
    await column(page, 'To do')
      .locator('.cards')
      .evaluate((list) => list.scrollTo(0, list.scrollHeight));
    return card(page, 'Task 59').count();
  });

  await page.keyboard.press('/');
  await page.keyboard.type('walr');
  await titles(page, ['Task 41']);
  await sees(page, 'Ask the walrus first');
  await button(page, 'Clear').click();
  await field(page, 'Show').selectOption('ready');
  await titles(page, ['Task 0']);
  await field(page, 'Show').selectOption('blocked');
  await field(page, 'Label').selectOption('auth');
  await page.reload();
  await titles(page, ['Task 7']);
  await page.getByRole('link', { name: 'Graph' }).click();
  await page.locator('.node[data-match="true"]', { hasText: 'Task 7' }).waitFor();
  expect([await page.locator('.node').count(), await page.locator('.drawing .waits').count()]).toEqual([60, 59]);

  await page.getByRole('link', { name: 'Board' }).click();
  await field(page, 'Project').selectOption('inbox');
  await titles(page, ['Elsewhere']);
  await field(page, 'Project').selectOption('');
  await sees(page, '61 open');
});

test('HTML, script links, remote images and terminal escapes stay text', async () => {
  const box = createBox();
  const title = '<img src=x onerror=alert(1)> \x1b[31mred \u202eevil';
  const text = `${title}\n\n<script>alert(2)</script> [a](javascript:alert(3)) [b](//shop.example) [c](data:text/html,x) ![d](https://shop.example/d.png)`;
  const dir = join(box.json('new', 'Register').dir, '../a&b #"<c>');
  const head = `title: ${JSON.stringify(title)}\nlabels: ["<b>x</b>"]\nlinks: ["javascript:alert(4)"]\nneeds: [gone]`;
  box.write(join(dir, 'state.md'), `---\n${head}\n---\n## Goal\n${text}\n`);
  box.write(join(dir, 'plan.md'), text);
  box.write(join(dir, 'todos.md'), `- [ ] ${title}\n`);
  box.write(join(dir, 'log.md'), `- ${text.replaceAll('\n', ' ')}\n`);
  const page = await openPage((await startBoard(box)).url);
  await card(page, '<img src=x onerror=alert(1)> ␛[31mred �evil').click();

  for (const tab of ['Overview', 'Sessions and log']) {
    await page.getByRole('link', { name: tab }).click();
    await sees(page, '<script>alert(2)</script>');
    expect(await page.locator('body :is(img, script, iframe)').count()).toBe(0);
    const addresses = await page.locator('a').evaluateAll((links) => links.map((link) => link.getAttribute('href')));
    expect([...new Set(addresses.filter((href) => !href.startsWith('#')))]).toEqual(['https://shop.example/d.png']);
    const inputs = await page.locator('textarea').evaluateAll((all) => all.map(({ value }) => value));
    for (const char of '\x1b\u202e')
      expect([await page.innerText('body'), await page.title(), inputs].join()).not.toContain(char);
  }
});

test("an agent is started, followed, stopped and retried, and its branch's diff is shown", async () => {
  const box = fleetBox({
    script: 'say "Reading <b>the form</b>"; gate more; say "Now the test"; gate end; commit form.js fixed',
  });
  const id = box.task('Fix login');
  const page = await openPage(`${(await startBoard(box)).url}#view=agents`);
  await button(page, 'Run an agent on Fix login').click();
  await sees(page.getByRole('log'), 'Reading <b>the form</b>');
  box.open('more');
  await sees(page.getByRole('log'), 'Now the test');
  expect(await accessibilityFaults(page)).toEqual([]);
  await button(page, 'Stop').click();
  await box.reaches(id, 'on_hold');
  await button(page, 'Retry').click();
  await box.started(id, 2);

  await page.getByRole('link', { name: 'Board' }).click();
  await card(column(page, 'In progress'), 'Fix login').locator('.at-work').waitFor();
  box.open('end');
  await card(column(page, 'In review'), 'Fix login').click();
  await page.getByRole('link', { name: 'Changes' }).click();
  await sees(page.locator('.file', { hasText: 'form.js' }), '+fixed');
});

test('at a terminal it opens the browser on the address that it prints, and Ctrl+C ends it', async () => {
  const box = createBox({ env: { BROWSER: 'browser' } });
  box.write(join(box.bin, 'browser'), '#!/bin/sh\necho "$1" > ~/opening && mv ~/opening ~/opened\n');
  const terminal = openTerminal(box, ['stint', 'board', '--port', '0']);
  const [url] = await terminal.see(/http:\S+token=\S{32}/);
  await waitFor(() => box.exists(box.home, 'opened'));
  expect(box.read(box.home, 'opened')).toBe(`${url}\n`);
  terminal.keys('C-c');
  await terminal.ended();
});

test.each([
  ['light', 1280],
  ['dark', 1280],
  ['light', 360],
])('every screen of the demo passes axe-core and fits the window: %s, %i px', async (colorScheme, width) => {
  const box = createBox();
  const demo = box.json('demo');
  const { url } = await startBoard(box, { cwd: demo.repository, env: { STINT_DESK: demo.desk } });
  const page = await openPage(url, { colorScheme, width });
  const screens = {
    '': '.task-card',
    'view=graph': '.node',
    'view=agents': '.side',
    [`task=${demo.task}`]: '.decision',
    [`task=${demo.task}&tab=activity`]: '.entry',
    [`task=${demo.task}&tab=changes`]: '.patch',
  };
  for (const [route, mark] of Object.entries(screens)) {
    await page.goto(`${url}#${route}`);
    await page.waitForSelector(mark);
    const isCut = await page
      .locator('.page, .top-bar')
      .evaluateAll((all) => all.some((box) => box.scrollWidth > box.clientWidth));
    expect([route, await accessibilityFaults(page), isCut || (await overflows(page))]).toEqual([route, [], false]);
  }
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const before = await background();
  await button(page, 'Switch between light and dark').click();
  await page.reload();
  await waitFor(async () => (await background()) !== before);
});

test('a todo that is being reworded stays the same one when an agent puts another before it', async () => {
  const box = createBox();
  const { id, dir } = box.json('new', 'Fix login');
  box.write(join(dir, 'todos.md'), '- [ ] Write a tset\n');
  const page = await openPage(`${(await startBoard(box)).url}#task=${id}`);
  await field(page, 'Todo 1').fill('Write a test');
  box.write(join(dir, 'todos.md'), '- [/] Read the form\n- [ ] Write a tset\n');
  await field(page, 'Todo 2').waitFor();
  expect(await field(page, 'Todo 1').inputValue()).toBe('Read the form');
  await page.keyboard.press('Enter');
  await waitFor(() => box.read(dir, 'todos.md').includes('Write a test'));
  expect(box.json('todo', 'list', id)).toMatchObject([{ content: 'Read the form' }, { content: 'Write a test' }]);
});
