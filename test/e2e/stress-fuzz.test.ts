// Mangled input for each parser: it does not crash, and no text is lost. Hangs have a file of their own.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseWork } from '../../src/desk/commits.ts';
import { addDecision, parseDecisions } from '../../src/desk/decisions.ts';
import { appendLog, parseLog } from '../../src/desk/log.ts';
import { writeFrontmatter } from '../../src/desk/markdown/frontmatter.ts';
import { addNote, parseMemory } from '../../src/desk/memory.ts';
import { editRecord, readRecord, UnreadableRecord } from '../../src/desk/record-file.ts';
import { parseSession } from '../../src/desk/sessions.ts';
import { parseBody, writeSections } from '../../src/desk/task-body.ts';
import { parseFields, taskFrom } from '../../src/desk/task-folder.ts';
import { editTodos, parseTodos } from '../../src/desk/todos.ts';
import { transcriptOf, transcripts } from '../../src/hosts/opencode/transcripts.ts';
import { StintError } from '../../src/model/errors.ts';
import { checkText } from '../../src/model/limits.ts';
import { oneLine } from '../../src/model/text.ts';
import { machineOf } from '../../src/system/machine.ts';
import { Database } from '../../src/system/sqlite.ts';
import { bead, dependsOn, jsonLines, SESSION } from '../data/sources.ts';
import { createBox } from '../support/box.ts';
import { HOST_SAMPLES } from '../support/host-samples.ts';
import { mangledJson, mangledText } from '../support/mangle.ts';
import { awkwardText } from '../support/text.ts';

const SEEDED = { seed: Number(process.env.FUZZ_SEED ?? 2027), numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
const NOW = new Date('2027-01-04T09:30:00Z');
const typed = awkwardText.map((text) => checkText(`New ${text}`, 'text'));
const STATE =
  '---\nid: a-k3f9\ntitle: "A"\nneeds:\n  - b\nlabels: [c, d]\n---\n## Goal\nOne\n\n## Done when\n- [ ] Two\n';

/** A sound file, how a text is added to it, and the texts that it then holds. */
const RECORDS = {
  'log.md': [
    '# Log\n## 2027-01-03\n- One\n  more\n- 2027-01-04T09:00:00Z Two\n',
    (dir, text) => appendLog(dir, text, NOW),
    (text) => parseLog(text).map((entry) => entry.text),
  ],
  'memory.md': [
    '## Gotcha\n- One\n  more\n\n## Context\n- Two\n',
    (dir, text) => addNote(dir, { type: 'gotcha', text }),
    (text) => parseMemory(text).map((note) => note.text),
  ],
  'decisions.md': [
    '## D1. One (2027-01-04, superseded → D2)\n\n- Decision: One\n- Rejected alternatives:\n  - Two\n- Scope: `src`\n',
    (dir, decision) =>
      addDecision({ dir }, { title: 'T', status: 'active', decision, reason: '', rejected: [], scope: [] }, [], 'en'),
    (text) => parseDecisions(text).map(({ decision }) => decision),
  ],
  'todos.md': [
    '- [ ] One <!-- priority: high, session: pi-1 -->\n  - [x] Two\n',
    (dir, content) => editTodos(`${dir}/todos.md`, (all) => [...all, { content, status: 'pending', priority: 'low' }]),
    (text) => parseTodos(text).map(({ content }) => content),
    oneLine,
  ],
  'state.md': [
    STATE,
    (dir, questions) => editRecord(`${dir}/state.md`, (text) => writeSections(text, { questions }, 'en', NOW)),
    (text) => [parseBody(text).questions],
  ],
  'project.md': [
    STATE,
    (dir, org) => editRecord(`${dir}/project.md`, (text) => parseFields(text) && writeFrontmatter(text, { org })),
    (text) => [parseFields(text).org],
  ],
};

const linesOf = (text) => text.split('\n').filter((line) => line.trim());

test.for(Object.entries(RECORDS))(
  'a write to a mangled %s keeps every line and can be read back, or is refused',
  ([name, [sound, add, textsIn, stored = String]]) => {
    const box = createBox();
    fc.assert(
      fc.property(mangledText(sound), typed, (before, text) => {
        const file = box.write(name, before);
        try {
          add(box.repo, text);
        } catch (error) {
          expect(error).toBeInstanceOf(StintError);
          return void expect(readFileSync(file, 'utf8')).toBe(before);
        }
        expect(linesOf(readFileSync(file, 'utf8'))).toEqual(expect.arrayContaining(linesOf(before)));
        expect(readRecord(file, textsIn)).toContain(stored(text));
      }),
      SEEDED,
    );
  },
);

test('mangled frontmatter is read, or named as unreadable', () => {
  const box = createBox();
  const session = { id: 'a', host: 'pi', spans: ['2027-01-04/2027-01-05'], tokens_in: 1, counted_until: '2027-01-04' };
  const work = { commits: [{ sha: 'a', subject: 'b', at: 'c' }], checks: [{ at: 'a', command: 'b', tree: 'c' }] };
  const written = mangledJson({ ...session, ...work, title: 'A', status: 'todo', needs: ['b'], due: '2027-01-04' });
  const texts = written.map((fields) => writeFrontmatter('', fields));
  const parsers = [
    parseWork,
    (text) => parseSession('file', text),
    (text) => taskFrom({ dir: '/a' }, '/a/b', parseFields(text)),
  ];
  fc.assert(
    fc.property(fc.oneof(texts, texts.chain(mangledText)), fc.constantFrom(...parsers), (text, parse) => {
      try {
        readRecord(box.write('record.md', text), parse);
      } catch (error) {
        if (!(error instanceof UnreadableRecord)) throw error;
      }
    }),
    SEEDED,
  );
});

test.for(Object.entries(HOST_SAMPLES))('mangled payloads, transcripts and output of %s', async ([name, samples]) => {
  const box = createBox();
  const { default: host } = await import(`../../src/hosts/${name}/index.ts`);
  const mangled = (list) => fc.sample(fc.oneof(...list.map((each) => mangledJson(each))), SEEDED);
  for (const payload of mangled(samples.payloads)) {
    const call = { machine: machineOf(box.env), payload, args: [] };
    try {
      if (host.translate(call)) expect(host.answer(call, { context: 'A briefing' })).toBeTypeOf('string');
    } catch (error) {
      if (!(error instanceof StintError)) throw error;
    }
  }
  const read = host.unattended.reader();
  for (const line of mangled(samples.output)) expect(read(JSON.stringify(line))).toBeInstanceOf(Array);

  if (!samples.transcript) return;
  const lines = mangled(samples.transcript).map((record, i) => JSON.stringify(record).slice(0, i % 5 ? undefined : i));
  const transcript = box.write('chats/session.jsonl', jsonLines([...lines, samples.transcript[0]]));
  const [last] = [...host.transcripts.read(transcript, 0)].at(-1);
  expect(last.said).toEqual({ role: 'user', text: 'Fix it' });
  for (const { from, to } of host.transcripts.toolRuns?.(transcript, 0) ?? []) expect(from + to).not.toBeNaN();
});

/** What is no text or number goes in as JSON. */
function saveTables(file, tables) {
  const db = new Database(file);
  const cell = (value) =>
    typeof value === 'object' || typeof value === 'boolean' ? value && JSON.stringify(value) : value;
  db.exec('BEGIN');
  for (const [name, rows] of Object.entries(tables)) {
    const columns = Object.keys(rows[0]);
    db.exec(`CREATE TABLE ${name} (${columns})`);
    for (const row of rows)
      db.run(`INSERT INTO ${name} VALUES (${columns.map(() => '?')})`, ...columns.map((key) => cell(row[key]) || null));
  }
  db.exec('COMMIT');
  db.close();
  return file;
}

test("a mangled row of OpenCode's database hides nothing else that was said", () => {
  const box = createBox();
  const cut = (list) =>
    fc
      .sample(fc.oneof(...list.map((each) => mangledJson(each))), SEEDED)
      .map((data, i) => JSON.stringify(data).slice(0, i % 5 ? undefined : i % 40));
  const { messages, parts } = HOST_SAMPLES.opencode;
  // Every other message is sound, and has a sound part after a mangled one.
  const message = cut(messages)
    .flatMap((data) => [data, messages[0]])
    .concat(messages[1])
    .map((data, i) => ({ id: `m${i}`, session_id: 'a', time_created: i, data }));
  const part = [...cut(parts), ...cut(parts).reverse()].flatMap((data, i) =>
    [data, { type: 'text', text: `mark${i}x` }].map((data, n) => ({ id: `p${i}${n}`, message_id: `m${i}`, data })),
  );
  const file = saveTables(box.write('opencode.db', ''), { message, part });
  const transcript = transcriptOf(machineOf({ ...box.env, OPENCODE_DB: file }), 'a');
  const read = [...transcripts.read(transcript, 0)];
  const said = read.map(([entry]) => entry.said?.text).join();
  expect(message.filter((_, i) => i % 2 && !said.includes(`mark${i}x`))).toEqual([]);
  expect(transcripts.size(transcript)).toBe(read.at(-1)[1]);
});

test("a prompt that is queued behind OpenCode's unfinished reply waits with it", () => {
  const box = createBox();
  const [prompt, reply] = HOST_SAMPLES.opencode.messages;
  const readTo = (name, second) => {
    const message = [prompt, second, prompt].map((data, i) => ({
      id: `m${i}`,
      session_id: 'a',
      time_created: i,
      data,
    }));
    const file = saveTables(box.write(name, ''), { message, part: [{ id: 'p', message_id: 'm0', data: {} }] });
    return [...transcripts.read(`${file}#a`, 0)].map(([, next]) => next);
  };
  expect(readTo('during.db', { ...reply, time: { created: 2 } })).toEqual([1]);
  expect(readTo('after.db', reply)).toEqual([1, 2, 3]);
});

const markdown = (mark) =>
  `---\nid: task-${mark}\nbranch: b${mark}\nlabels: [a]\n---\n## Description\nOne\n## Comments\n`;
/** A repeated id is told apart by its date. */
const dates = (n) => ({ created_at: new Date(2026, 2, 11, 15, n).toISOString(), closed_at: '2026-03-12T15:30:00Z' });

/** A row for each table. */
function frameworkRows(title, n) {
  const [id, { created_at: at }] = [n + 1, dates(n)];
  const links = { project_id: 1 + (n % 5), parent_task_id: id + 1, depends_on: [id + 2] };
  return {
    tasks: { id, title, status: 'paused', notes: 'One', acceptance_criteria: ['Two'], created_at: at, ...links },
    task_status_changes: { task_id: id, from_status: 'todo', to_status: 'done', changed_at: at },
    agents: { task_id: id, worker_name: 'w', cli_session_id: SESSION, result: 'Three', started_at: at },
    project_memories: { project_id: 1, title: 'Time', type: 'gotcha', content: 'Four' },
    projects: { id, name: `p${n}`, github_repo: 'acme/shop', local_path: '', context: 'Five', organization_id: id },
    organizations: { id, name: `o${n}`, jira_instance: 'acme.atlassian.net', jira_project_key: 'SHOP' },
    team_members: { id, name: 'Kim', github_username: 'kim', organization_id: id },
  };
}

/** A record whose title stays whole, and how a list of them is saved. */
const SOURCES = {
  Beads: [
    (title, n) =>
      bead(`bd-${n}`, title, {
        ...dates(n),
        ...dependsOn(['blocks', `bd-${n + 1}`], ['parent-child', `bd-${n + 2}`]),
        description: 'One',
        design: 'Two',
        labels: ['a'],
        comments: [{ author: 'kim', text: 'Three', ...dates(n) }],
      }),
    (box, records) => box.write('.beads/issues.jsonl', jsonLines(records)),
  ],
  td: [
    (title, n) => ({
      id: `t${n}`,
      title,
      status: 'active',
      parent_id: `t${n + 1}`,
      session_id: SESSION,
      session_cwd: '',
      notes_path: '',
      branch: 'a',
      ...dates(n),
    }),
    (box, records) => box.write('todos.json', records),
  ],
  'Task Master': [
    (title, id) => ({
      id,
      title,
      details: 'One',
      testStrategy: 'Two',
      status: 'done',
      dependencies: [id + 1],
      subtasks: [{ id: 1, title: 'Step' }],
    }),
    (box, tasks) => box.write('.taskmaster/tasks/tasks.json', { master: { tasks } }),
  ],
  'claude-task-framework': [
    frameworkRows,
    (box, records) => {
      const rowsOf = (table) => records.map((record) => record[table]).filter((row) => row?.constructor === Object);
      const tables = Object.entries(frameworkRows('Sound', COUNT)).map(([table, row]) => [
        table,
        [row, ...rowsOf(table)],
      ]);
      return saveTables(box.write('tasks.db', ''), Object.fromEntries(tables));
    },
  ],
};
const COUNT = 100;

/** Every record came in, or the report names one that was skipped. */
function expectImported(box, path) {
  const [{ remarks }] = box.json('import', path);
  const desk = Object.values(box.files(box.desk)).join('\n');
  const missing = Array.from({ length: COUNT }, (_, n) => `mark${n}x`).filter((mark) => !desk.includes(mark));
  expect(missing.length).toBeLessThanOrEqual(remarks.filter(({ kind }) => kind === 'skipped').length);
  expect(missing.length).toBeLessThan(COUNT * 0.75);
  expect(box.run('list', '--all', '--all-projects')).toMatchObject({ status: 0, stderr: '' });
  expect(box.json('import', path)).toMatchObject([{ added: 0, updated: 0 }]);
}

const each = (arbitraryOf) =>
  fc.sample(fc.tuple(...Array.from({ length: COUNT }, (_, n) => arbitraryOf(n))), { ...SEEDED, numRuns: 1 })[0];

test.for(Object.entries(SOURCES))('mangled records of %s', ([, [recordOf, save]]) => {
  const box = createBox();
  expectImported(
    box,
    save(
      box,
      each((n) => mangledJson(recordOf(`mark${n}x`, n), ['title'])),
    ),
  );
});

test.for(['backlog/tasks', '.claude/plans'])('mangled files in %s', (folder) => {
  const box = createBox();
  for (const [n, text] of each((n) =>
    mangledText(markdown(n).replace('## Desc', `${'Text\n'.repeat(20)}$&`)),
  ).entries())
    box.write(join(folder, `task-${n}.md`), `${text}\nmark${n}x\n`);
  expectImported(box, '.');
});

test('mangled files of agent-desk come in byte for byte, and every task opens', () => {
  const box = createBox();
  const sound = Object.entries(RECORDS).filter(([name]) => /state|log|decisions/.test(name));
  const folders = each(() =>
    fc.tuple(...sound.map(([, [text]]) => mangledText(text.replace('id: a-k3f9', 'parent: b')))),
  );
  const source = join(box.home, 'agent-desk');
  for (const [n, texts] of folders.entries())
    for (const [at, [name]] of sound.entries()) box.write(join(source, `270104-task-${n}`, name), texts[at]);
  expect(box.json('import', source)).toMatchObject([{ added: COUNT }]);
  expect(box.files(join(box.desk, 'shop'))).toMatchObject(box.files(source));
  expect(box.json('list', '--all')).toHaveLength(COUNT);
  expect(box.json('import', source)).toMatchObject([{ added: 0, updated: 0 }]);
});

test('a mangled export is imported whole or refused', () => {
  const box = createBox();
  box.stint('new', 'Task', '--goal', 'One');
  const lines = box
    .stint('export')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  for (const [n, mangled] of fc.sample(mangledJson(lines.slice(1)), { ...SEEDED, numRuns: 15 }).entries()) {
    const env = { STINT_DESK: join(box.root, `desk-${n}`) };
    const { status, stderr } = box.run('import', box.write('desk.jsonl', jsonLines([lines[0], ...mangled])), { env });
    if (status !== 0) expect(stderr).toContain('Nothing was imported');
    expect(box.run('list', '--all-projects', { env }).status).toBe(0);
  }
});
