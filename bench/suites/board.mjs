import { readFileSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, test } from 'vitest';
import { startBoard } from '../../test/support/board.ts';
import { launchChromium } from '../../test/support/chromium.mjs';
import { count, median, RUNS, record, SIZES, suite } from '../measure.mjs';
import { RARE_WORD, seededBox } from '../seed.mjs';

suite(
  'The board',
  'The seeded tasks, already indexed, in a headless Chromium that is already running. "Usable" runs from starting ' +
    '`stint board` to the frame that shows cards. A change counts from the time on its file to the frame that shows it.',
);

const browser = await launchChromium();
afterAll(() => browser.close());

/** In the page: the time of the frame after the one in which some element has this text. */
const paintedAt = ([selector, text]) =>
  new Promise((done) => {
    const look = () =>
      [...document.querySelectorAll(selector)].some((each) => each.textContent.includes(text))
        ? requestAnimationFrame(() => done(Date.now()))
        : requestAnimationFrame(look);
    look();
  });

async function sample(label, run, goal) {
  const times = [];
  for (let number = 0; number < RUNS; number++) times.push(await run(number));
  record(label, median(times), 'ms', { goal });
}

test.each(SIZES)('%i tasks', async (size) => {
  const { box, projectDir, tasks } = seededBox(size);
  const of = (what) => `${what}, ${count(size)} tasks`;
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const painted = (selector, text = '') => page.evaluate(paintedAt, [selector, text]);
  /** From an act to the frame that shows its outcome. The act may give its own start. */
  async function delay(selector, text, act) {
    await sleep(300);
    const [end, began] = [painted(selector, text), Date.now()];
    const start = await act();
    return (await end) - (typeof start === 'number' ? start : began);
  }

  let board;
  const open = async () => {
    await page.goto('about:blank');
    board?.server.child.kill();
    await board?.server;
    const began = Date.now();
    board = await startBoard(box);
    await page.goto(board.url, { waitUntil: 'commit' });
    return (await painted('.task-card')) - began;
  };
  await open();
  await sample(of('Usable'), open, 1000);
  await sleep(2000);

  const { id } = tasks.find((task) => task.open);
  const stateOf = (task) => join(projectDir, task, 'state.md');
  const run = async (...args) => statSync(stateOf(JSON.parse((await box.start(...args, '--json')).stdout).id)).mtimeMs;
  const shows = (label, selector, act) =>
    sample(of(label), (n) => delay(selector, `${label} ${n}.`, () => act(`${label} ${n}.`)), 300);
  await shows('A change by `stint set` shows', '.task-card', (title) =>
    run('set', id, 'status=in_review', `title=${title}`),
  );
  await shows('A change by an editor shows', '.task-card', (title) =>
    writeFile(stateOf(id), readFileSync(stateOf(id), 'utf8').replace(/^title: .*/m, `title: ${title}`)),
  );
  await shows('A new task shows', '.task-card', (title) => run('new', title, '--backlog'));

  const go = (hash) => page.evaluate((to) => location.assign(`#${to}`), hash);
  const opens = (label, hash, selector, text) =>
    sample(of(label), async () => {
      await go('');
      return delay(selector, text, () => go(hash));
    });
  await opens('The graph opens', 'view=graph', '.node');
  await opens('A search narrows the cards', `q=${RARE_WORD}`, '.tally', ' of ');
  await opens("A task's page opens", `task=${id}`, '.prose');
  await shows('A new plan shows on its page', '.prose', (text) => writeFile(join(projectDir, id, 'plan.md'), text));
  const readme = join(box.stint('worktree', id).trim(), 'README.md');
  await go(`task=${id}&tab=changes`);
  await sleep(1000);
  await shows('An edit in the worktree shows in its diff', '.file', (text) => writeFile(readme, `${text}\n`));

  const [, peak] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${board.server.child.pid}/status`, 'utf8'));
  record(of("The server's peak memory"), peak / 1024, 'MB');
  await page.close();
});
