import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Database } from '../../src/system/sqlite.ts';
import { createBox } from '../support/box.ts';
import { bead, dependsOn, jsonLines, SESSION, WEBHOOK, writeBacklog, writeFramework, writeTd } from './sources.ts';

const byAlias = (box, ...args) =>
  Object.fromEntries(box.json('list', '--all', ...args).map((task) => [task.aliases[0] ?? task.id, task]));
const reasons = ([report]) =>
  report.remarks.map(({ kind, record, reason }) => `${kind} ${record}: ${reason}`).join('\n');

test('Beads: fields, links and comments come in, and every record that did not is named', () => {
  const box = createBox();
  box.write(
    '.beads/issues.jsonl',
    jsonLines([
      bead('bd-1', 'Epic', {
        priority: undefined,
        design: 'Two steps',
        acceptance_criteria: '- Fast\n- Safe',
        host: 'pi',
        estimate: 5,
      }),
      bead('bd-2', 'Step', {
        status: 'hooked',
        comments: [{ author: 'kim', text: 'Begun', created_at: '2026-03-02T10:00:00Z' }],
        ...dependsOn(['parent-child', 'bd-1'], ['blocks', 'bd-3'], ['blocks', 'bd-404']),
      }),
      bead('bd-3', 'Other', { status: 'odd', ...dependsOn(['blocks', 'bd-2'], ['discovered-from', 'bd-1']) }),
      '<<<<<<< HEAD',
      bead('bd-1', 'Twin'),
      bead('bd-4', 'Gone', { status: 'tombstone' }),
      { _type: 'memory', key: 'tests', value: 'Run with -race' },
    ]),
  );
  expect(box.stint('import', '.', '-n')).toContain('Would import from Beads into shop: 4 tasks added');
  expect(box.exists(box.desk)).toBe(false);
  expect(reasons(box.json('import', '.')).split('\n').sort()).toEqual([
    'repaired bd-1: its id is repeated, so "Twin" goes by bd-1~2',
    'repaired bd-2: its link "needs bd-404" is kept as text: that task is not among those imported here',
    'repaired bd-3: its link "needs bd-2" is kept as text: it closes a circle',
    'repaired bd-3: its status "odd" counts as on_hold, and is kept as source_status',
    'skipped bd-4: it was deleted (a tombstone)',
    'skipped line 4: it is not a JSON object',
  ]);
  const [epic, step, other] = ['bd-1', 'bd-2', 'bd-3'].map((id) => box.json('show', id));
  expect(epic).toMatchObject({
    priority: 'high',
    plan: 'Two steps',
    created: '2026-03-01T18:00:05Z',
    source_host: 'pi',
    estimate: 5,
  });
  expect(box.read(epic.dir, 'state.md')).toContain('- [ ] Fast\n- [ ] Safe');
  expect(step).toMatchObject({
    status: 'in_progress',
    parent: epic.id,
    needs: [other.id],
    unlinked: ['needs bd-404'],
    log: [{ text: 'kim: Begun' }],
  });
  expect(other).toMatchObject({ needs: [], discovered_from: [epic.id] });
  expect(box.read(box.desk, 'shop/memory.md')).toContain('tests: Run with -race');
});

test('importing again adds what is new, duplicates nothing and keeps later edits and deletions', () => {
  const box = createBox();
  const write = (...records) => box.write(join(box.home, 'issues.jsonl'), jsonLines(records));
  box.stint('import', write(bead('bd-1', 'One', { labels: ['a'] }), bead('bd-2', 'Two')));
  box.stint('set', 'bd-1', 'title=Mine', 'labels=');
  box.stint('delete', 'bd-2');
  const comments = [{ text: 'News', created_at: '2026-03-02T10:00:00Z' }];
  const path = write(
    bead('bd-1', 'One', { labels: ['a'], status: 'closed', comments }),
    bead('bd-2', 'Two'),
    bead('bd-3', 'Three', dependsOn(['blocks', 'bd-1'])),
  );
  expect(box.json('import', path)).toMatchObject([{ added: 1, updated: 1, conflicts: [] }]);
  const one = box.json('show', 'bd-1');
  expect(one).toMatchObject({ title: 'Mine', labels: [], status: 'done', log: [{ text: 'News' }] });
  expect(byAlias(box)).toEqual({ 'bd-1': expect.anything(), 'bd-3': expect.objectContaining({ needs: [one.id] }) });

  // With no memory of the last import, as on another machine, and from another path.
  const before = box.files(box.desk);
  fs.rmSync(join(box.home, '.local/state/stint/state.db'));
  fs.renameSync(path, `${path}.moved`);
  box.stint('import', `${path}.moved`);
  expect(box.files(box.desk)).toEqual(before);
});

test('Backlog.md: sections, folders, loose ids and decisions, and nothing is run', () => {
  const box = createBox();
  writeBacklog(box);
  const source = box.files(join(box.repo, 'backlog'));
  expect(reasons(box.json('import', 'backlog'))).toMatch(
    /skipped tasks\/shop-9 - Cut.md: its frontmatter has no closing/,
  );
  const login = box.json('show', 'shop-1');
  expect(login).toMatchObject({
    title: 'Bug: no login',
    status: 'in_progress',
    assignee: 'kim',
    created: '2026-03-01T09:30:00Z',
    milestone: 'Launch',
    links: ['https://example.com/a'],
    goal: 'Email only.\n\n## Not a section',
    plan: '1. Form',
    log: [{ at: '2026-03-02T10:00:00Z', text: '@lee: Looks right' }],
  });
  expect(box.read(login.dir, 'state.md')).toMatch(/- \[x\] Shows an error\n\n## Risks\nLockouts/);
  const tasks = byAlias(box);
  expect(tasks).toMatchObject({
    'SHOP-1.01': { status: 'done', parent: login.id },
    'DRAFT-1': { status: 'backlog', needs: [tasks['SHOP-1.01'].id] },
    'SHOP-1~2': { status: 'cancelled' },
  });
  expect(box.stint('why', 'postgres')).toContain('We need joins');
  expect(box.files(join(box.repo, 'backlog'))).toEqual(source);
  expect(box.exists('ran')).toBe(false);
});

test('Task Master: ids hold within a tag, and two files with the same ids stay apart', () => {
  const box = createBox();
  const subtasks = [
    { id: 1, title: 'Routes', status: 'done' },
    { id: 2, title: 'Auth', status: 'review', dependencies: [1] },
  ];
  box.write('.taskmaster/tasks/tasks.json', {
    master: {
      tasks: [
        { id: 1, title: 'API', details: 'REST', priority: 'high', subtasks },
        { id: '2', title: 'UI', status: 'deferred', dependencies: ['1.2'] },
      ],
    },
    v2: {
      tasks: [
        { id: 1, title: 'Search' },
        { id: 2, title: 'Facets', dependencies: [1] },
      ],
    },
  });
  box.stint('import', '.taskmaster');
  const tasks = byAlias(box);
  expect(tasks).toMatchObject({
    1.2: { status: 'in_review', priority: 'high', parent: tasks[1].id, needs: [tasks[1.1].id] },
    2: { status: 'backlog', needs: [tasks[1.2].id] },
    'v2/2': { labels: ['v2'], needs: [tasks['v2/1'].id] },
  });
  expect(box.json('import', box.write('other/tasks.json', { tasks: [{ id: 1, title: 'Unrelated' }] }))).toMatchObject([
    { added: 1 },
  ]);
});

test('td: folders, attachments and sessions come in; conversation is set apart; nothing outside is read', () => {
  const box = createBox();
  const dir = writeTd(box);
  fs.symlinkSync(join(box.home, 'private/plan.md'), join(dir, 'todo/Fix login/leak.md'));
  expect(box.stint('setup', '--yes')).toContain("Found td's tasks in ~/td/todos.json");
  expect(reasons(box.json('import', dir))).toMatch(/skipped todo\/Fix login\/leak.md: it is a link/);
  const login = box.json('show', 'fix-login');
  expect(login).toMatchObject({
    plan: 'Use cookies.',
    branches: ['todo/fix-login'],
    links: ['CORE-456'],
    sessions: [{ id: SESSION, host: 'claude', folder: box.repo }],
  });
  expect(box.files(join(login.dir, 'files'))).toEqual({ 'shots/one.png': '\0png' });
  expect(box.json('show', '1773202250-266f62')).toMatchObject({
    status: 'backlog',
    parent: login.id,
    plan: 'Cover lockouts.',
  });
  expect(box.read(box.json('show', 'old').dir, 'summary.md')).toBe('It shipped.\n');
  const files = box.files(box.desk);
  expect(Object.keys(files).filter((name) => files[name].includes('API_TOKEN=[redacted]'))).toEqual([
    expect.stringMatching(/\.notes\.md$/),
  ]);
  expect(JSON.stringify(files)).not.toMatch(/Not for stint|abc123def456/);
  expect(box.stint('setup', '--yes')).not.toContain('Found');
});

test.each([
  ['an id and a date', ['Cart', 'Post']],
  ['an id, a date and a title', ['Fix it', 'Fix it']],
])('td: records that share %s each stay in their own project', (_, titles) => {
  const box = createBox();
  const records = [box.repo, '/elsewhere/blog'].map((session_cwd, at) => ({
    id: 'a',
    title: titles[at],
    created_at: '2026-03-11T15:30:07Z',
    session_id: SESSION,
    session_cwd,
  }));
  const imported = (list) => box.json('import', box.write(join(box.home, 'td/todos.json'), list));
  expect(imported(records)).toMatchObject([{ added: 2 }]);
  expect(imported(records)).toMatchObject([{ added: 0, unchanged: 2 }]);
  expect(imported([{ ...records[1], title: 'Renamed' }, records[0]])).toMatchObject([{ added: 0, updated: 1 }]);
  const tasks = box.json('list', '--all-projects').map(({ project, title }) => `${project}: ${title}`);
  expect(tasks.sort()).toEqual(['blog: Renamed', `shop: ${titles[0]}`]);
});

test('a task that was deleted stays deleted when the import runs again from another project', () => {
  const box = createBox();
  const source = box.write(join(box.home, 'td/todos.json'), [{ id: 'a', title: 'Cart' }]);
  box.stint('import', source);
  box.stint('delete', 'Cart');
  expect(box.json('import', source, { cwd: box.home })).toMatchObject([{ added: 0, projects: ['shop'] }]);
});

test('td: a record finds its folder by its title, and no task comes in twice from another folder', () => {
  const box = createBox();
  const dir = join(box.home, 'td');
  const records = [
    { id: 'a', title: 'Fix: login' },
    { id: 'b', title: 'Tests', parent_id: 'a' },
    { id: 'c', title: 'Post', session_id: SESSION, session_cwd: '/elsewhere/blog' },
  ];
  box.write(join(dir, 'todos.json'), records);
  for (const folder of ['Fix login', 'Fix login/Tests', 'x', 'x/Docs', 'y', 'y/Docs', 'y/Docs/More'])
    box.write(join(dir, 'todo', folder, 'plan.md'), folder);
  for (const path of ['loose.md', 'x/.env', 'x/.DS_Store']) box.write(join(dir, 'todo', path), 'text');
  const [first] = box.json('import', dir, { cwd: box.home });
  expect(first).toMatchObject({ added: 8, projects: ['inbox', 'blog'] });
  expect(first.remarks.filter(({ kind }) => kind === 'skipped').map(({ record }) => record)).toEqual([
    'todo/loose.md',
    'todo/x/.env',
  ]);
  const show = (name) => box.json('show', name, '-p', 'inbox');
  expect(show('b')).toMatchObject({ plan: 'Fix login/Tests', parent: show('a').id });
  expect(show(show('More').parent).plan).toBe('y/Docs');

  records[0] = { ...records[0], session_id: SESSION, session_cwd: box.repo };
  box.write(join(dir, 'todos.json'), [...records, { id: 'd', title: 'Late', parent_id: 'a' }]);
  expect(box.json('import', dir)).toMatchObject([{ added: 1, updated: 1, projects: ['inbox', 'blog'] }]);
  expect(show('Late').parent).toBe(show('a').id);
});

test('claude-task-framework: added columns and loose rows are kept or named, and a secret stays out', () => {
  const box = createBox();
  const path = writeFramework(box);
  const db = new Database(path);
  db.exec(`UPDATE team_members SET discord_id = 123456789012345678;
    ALTER TABLE team_members ADD role DEFAULT 'lead';
    ALTER TABLE projects ADD hook DEFAULT '${WEBHOOK}';
    ALTER TABLE task_status_changes ADD notes DEFAULT 'Shipped';
    INSERT INTO task_status_changes (task_id) VALUES (77);
    UPDATE projects SET local_path = '/elsewhere/shop' WHERE id = 1;`);
  db.close();
  expect(reasons(box.json('import', path))).toMatch(/hook of store.*task_status_changes of task 77.*role of Kim/s);
  expect(box.json('show', '1')).toMatchObject({ project: 'store' });
  expect(box.json('show', '1').log[0].text).toBe('Status: in_progress → done (notes: Shipped)');
  expect(box.read(box.desk, '_orgs/Acme.md')).toContain('discord: 123456789012345678');
  expect(JSON.stringify(box.files(box.desk))).not.toContain('webhooks');
});

test('claude-task-framework: projects, teams and history come in, and the webhook goes to the secrets', () => {
  const box = createBox();
  const path = writeFramework(box);
  expect(reasons(box.json('import', path))).toMatch(/skipped discord of Kim.*repaired 2: its link "needs 3"/s);
  const api = box.json('show', '1');
  expect(api).toMatchObject({
    project: 'store',
    status: 'done',
    due: '2026-04-01',
    closed: '2026-03-05T12:00:00Z',
    goal: 'REST',
    sessions: [{ id: SESSION }],
  });
  expect(api.log[0].text).toBe('Status: in_progress → done');
  expect(byAlias(box, '--all-projects')).toMatchObject({
    2: { status: 'on_hold', parent: api.id, needs: [api.id] },
    3: { project: 'site' },
  });
  expect(box.read(box.desk, 'store/project.md')).toMatch(/remote: github.com\/acme\/shop.*org: Acme/s);
  expect(box.read(box.desk, 'store/memory.md')).toContain('## Gotcha\n- Time: Tests need UTC');
  expect(box.read(box.desk, '_orgs/Acme.md')).toContain('github: kim-dev');
  expect(box.read(box.home, '.config/stint/secrets.json')).toContain(WEBHOOK);
  const files = box.files(box.desk);
  expect(JSON.stringify(files)).not.toContain('webhooks');
  box.stint('import', path);
  expect(box.files(box.desk)).toEqual(files);
  expect(fs.readdirSync(dirname(path))).toEqual(['tasks.db']);
});

test('cpt and agent-desk', () => {
  const box = createBox();
  box.write(
    '.claude/plans/feature-pay.md',
    '---\nbranch: feature/pay\nlast_updated: 2026-01-15T10:00:00Z\ncommits:\n  - 1234e56\n  - 0123456\n---\n\n## Plan\n\n1. Charge\n',
  );
  box.write('.claude/plans/main.md', '---\nbranch: main\n---\n# Tidy up\n');
  const desk = join(box.home, 'desk');
  box.write(join(desk, '261016-login/state.md'), '---\ntitle: 로그인\nstatus: in_progress\n---\n## 목표\n이메일만\n');
  box.write(join(desk, '261016-login/decisions.md'), '## D1. Refresh early  (2026-10-16, active)\n');
  box.write(join(desk, '261017-form/state.md'), '---\ntitle: Form\nparent: 261016-login\n---\n');
  for (const source of ['.', desk]) box.stint('import', source);
  expect(box.json('show', 'feature/pay')).toMatchObject({
    branches: ['feature/pay'],
    plan: '## Plan\n\n1. Charge',
    commits: [{ sha: '1234e56' }, { sha: '0123456' }],
  });
  expect(box.json('import', desk, { cwd: box.home })).toMatchObject([{ added: 0, projects: ['shop'] }]);
  expect(box.json('show', 'Tidy up').branches).toEqual([]);
  expect(box.json('show', '261016-login')).toMatchObject({ goal: '이메일만', decisions: [{ id: 'D1' }] });
  expect(box.files(join(box.desk, 'shop/261017-form'))).toEqual(box.files(join(desk, '261017-form')));
});

test.each([
  ['issues.jsonl', `${jsonLines([bead('bd-1', 'One')])}{"id":"bd-2","ti`, 'cut short in line 2'],
  ['todos.json', '[{"id":"a","title":', 'cut short'],
  ['tasks.db', 'SQLite format 3\0half', 'cut short or damaged'],
  ['notes.txt', 'Buy milk', 'not data that stint knows'],
  ['tasks.json', Buffer.from('\uFEFF{"tasks":[]}', 'utf16le'), 'not UTF-8'],
])('a bad %s is refused with its cause', (name, content, cause) => {
  const box = createBox();
  expect(box.run('import', box.write(name, content))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(cause),
  });
  expect(box.exists(box.desk) ? box.files(box.desk) : {}).toEqual({});
});

test('a code repository that happens to have a state.md or a tasks folder is no source', () => {
  const box = createBox();
  for (const path of ['docs/state.md', 'src/main.ts', 'tasks/deploy.yml', 'config.yml']) box.write(path, 'text');
  expect(box.run('import', '.').stderr).toContain('not data that stint knows');
});
