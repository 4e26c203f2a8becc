// The index is written without flushing, so a power cut can leave any part of it old, empty or wrong. SQLite has no
// checksums, and reads much of that without complaint.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { deskOf } from '../../src/desk/desk.ts';
import { discardIndex } from '../../src/desk/index/database.ts';
import { listTasks, subtasksOf } from '../../src/desk/index/tasks.ts';
import { projectAt } from '../../src/desk/projects.ts';
import { taskNamed } from '../../src/desk/task-lookup.ts';
import { machineOf } from '../../src/system/machine.ts';
import { createBox } from '../support/box.ts';

const TASKS = 80;
const SECTOR = 512;
const PAGE = 4096;
const fourOf = (n) => `a${String(n).padStart(3, '0')}`;

test('wherever the index is damaged, listings and names give the right tasks', async () => {
  const box = createBox();
  const machine = machineOf(box.env);
  const project = projectAt(deskOf(machine), join(box.desk, 'shop'));
  const file = join(machine.cacheDir, 'index.db');
  async function indexWith(fieldsOf) {
    for (let n = 0; n < TASKS; n++)
      box.write(`${project.dir}/task-${fourOf(n)}/state.md`, `---\n${fieldsOf(n)}\n---\n`);
    // The index does not trust a file that has only just changed.
    await sleep(50);
    listTasks(project);
    return readFileSync(file);
  }
  const old = await indexWith((n) => `status: ${n % 2 ? 'backlog' : 'done'}`);
  const sound = await indexWith((n) => `status: ${n % 3 ? 'testing' : 'cancelled'}\nparent: ${n % 5 ? '' : 'top'}`);
  const answers = () =>
    JSON.stringify([
      listTasks(project, 'open').tasks,
      listTasks(project).tasks,
      subtasksOf(project, 'top', 'all'),
      [0, 40, 79].map((n) => taskNamed(project, fourOf(n))?.id),
    ]);
  const right = answers();

  const damages = {
    'cut short': [PAGE / 2, (bytes, at) => bytes.subarray(0, at + SECTOR)],
    garbage: [SECTOR * 3, (bytes, at) => bytes.fill('garbage', at, Math.min(at + PAGE, bytes.length))],
    'an empty sector': [SECTOR, (bytes, at) => bytes.fill(0, at, at + SECTOR)],
    'an old page': [PAGE, (bytes, at) => bytes.fill(old.subarray(at % old.length), at, at + PAGE)],
  };
  const wrong = [];
  for (const [name, [step, damage]] of Object.entries(damages)) {
    for (let at = 0; at < sound.length; at += step) {
      discardIndex(machine);
      writeFileSync(file, damage(Buffer.from(sound), at));
      if (answers() !== right) wrong.push(`${name} at ${at}`);
    }
  }
  expect(wrong).toEqual([]);
});
