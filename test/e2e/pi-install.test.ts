import { symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/box.ts';
import { addRemote } from '../support/guarded.ts';
import { npmEnv, packageRepo } from '../support/package.ts';
import { PI_NODE, piBash, piBox, piSession } from '../support/pi.ts';
import { tool } from '../support/scripted-model.ts';

const SOURCES = {
  path(box) {
    const dir = packageRepo(box);
    symlinkSync(join(ROOT, 'node_modules'), join(dir, 'node_modules'));
    return dir;
  },
  git(box) {
    const dir = packageRepo(box);
    box.git('config', '--global', `url.${dir}.insteadOf`, 'https://git.example.com/acme/stint');
    return 'https://git.example.com/acme/stint';
  },
  async npm(box) {
    const { stdout } = await box.spawn('npm', 'pack', '--silent', { cwd: packageRepo(box) });
    return `npm:stint@file:${join(box.root, 'stint.git', stdout.trim())}`;
  },
};

test.each(Object.keys(SOURCES))('`pi install` from %s works with nothing built', { timeout: 300_000 }, async (kind) => {
  const { box, model } = await piBox([piBash('stint log "Found it"'), 'Logged.'], { onPath: false });
  box.env.PATH = `${box.bin}:${dirname(PI_NODE)}:/usr/bin:/bin`;
  const { id } = box.json('new', 'Fix login', '--goal', 'Email only');
  const env = { ...npmEnv(), PI_OFFLINE: '' };
  expect(await box.spawn('pi', 'install', await SOURCES[kind](box), { env })).toMatchObject({ status: 0 });
  expect(await box.spawn('pi', '-p', 'Look', { env: { STINT_TASK: id } })).toMatchObject({
    stdout: 'Logged.\n',
    stderr: '',
  });
  expect(model.turns()[0].text).toContain('Email only');
  expect(model.turns()[0].text).toMatch(/skills\/stint\/SKILL.md[\s\S]*skills\/summ\/SKILL.md/);
  expect(box.json('show', id).log.at(-1).text).toBe('Found it');
  expect(box.stint('setup', 'pi', '--yes')).not.toContain('Added the extension');

  // `do` brings a second copy.
  await box.start('do', id, '--fresh', '--', '-p', 'Again', '--disable-todo-continuation');
  expect(model.turns().at(-1).text.split('Email only')).toHaveLength(2);
  expect(model.turns().at(-1).text).toContain('Again');
});

test('a clone without its dependencies keeps todos, says once what is missing, and works after a reload', async () => {
  const todos = [{ content: 'Write the form', status: 'pending', priority: 'high' }];
  const { box, model } = await piBox([tool('todowrite', { todos }), 'Listed.']);
  const task = box.json('new', 'Fix login', '--goal', 'Email only');
  const clone = packageRepo(box);
  const advice = expect.stringMatching(`gets no briefing.*Run \`npm install\` in ${clone}`);
  const moves = join(ROOT, 'test/support/pi-moves.ts');
  const pi = piSession(box, ['-e', clone, '-e', moves, '--disable-todo-continuation'], {
    env: { STINT_TASK: task.id },
  });
  await pi.prompt('Begin');
  expect(pi.widget()).toContain('[ ] Write the form');
  const notices = () => pi.events().flatMap(({ method, message }) => (method === 'notify' ? message : []));
  expect(notices()).toEqual([advice]);
  await pi.send('prompt', { message: '/stint list' });
  expect(notices()).toEqual([advice, advice]);
  expect(await box.spawn('pi', '-e', clone, '-p', 'Hello')).toEqual({ status: 0, stdout: 'ok\n', stderr: advice });

  symlinkSync(join(ROOT, 'node_modules'), join(clone, 'node_modules'));
  await pi.send('prompt', { message: '/test-reload' });
  await pi.prompt('Go on');
  await pi.end();
  expect(model.turns().at(-1).text).toContain('Email only');
  expect(box.json('todo', 'list', task.id)).toMatchObject(todos);
});

test('`setup pi` loads the extension, for the user or a repository, and `uninstall` leaves nothing', async () => {
  const { box, model } = await piBox();
  const { id } = box.json('new', 'Fix login', '--goal', 'Email only');
  const before = box.files(join(box.home, '.pi'));
  const briefed = async (...args) => {
    expect(await box.spawn('pi', '-p', 'Hello', ...args, { env: { STINT_TASK: id } })).toMatchObject({
      status: 0,
      stderr: '',
    });
    return model.turns().at(-1).text.includes('Email only');
  };
  box.stint('setup', 'pi', '--yes');
  expect(box.stint('setup', 'pi', '--yes')).toContain('set up already');
  expect(box.stint('doctor')).toMatch(/pi: the extension is in[\s\S]*pi: a test session was briefed/);
  expect(await briefed()).toBe(true);
  box.stint('uninstall', 'pi');
  expect(box.files(join(box.home, '.pi'))).toMatchObject(before);
  expect(await briefed()).toBe(false);

  box.stint('setup', 'pi', '--yes', '--project');
  expect(box.read('.pi/extensions/stint.ts')).not.toContain(ROOT);
  expect(await briefed('--approve')).toBe(true);
  // A colleague who has no stint.
  box.env.PATH = '/usr/bin:/bin';
  expect(await box.spawn(join(box.bin, 'pi'), '-p', 'Hello', '--approve')).toMatchObject({ status: 0, stdout: 'ok\n' });
});

test("the package's workflow skill lengthens the chain, and the user's own of that name does not", async () => {
  const { box, model } = await piBox([], { settings: { packages: [ROOT] } });
  box.stint('new', 'Fix login');
  addRemote(box);
  box.write('../.pi/agent/skills/bugfix/SKILL.md', '---\nname: bugfix\ndescription: Mine\n---\nMy own steps.\n');
  const pi = piSession(box);
  await pi.prompt('/skill:bugfix the login');
  await pi.prompt('/skill:feature a login page');
  await pi.end();
  expect(model.turns()[0].latest).toContain('My own steps.');
  expect(model.turns()[0].latest).not.toMatch(/push/i);
  expect(model.turns()[1].latest).toMatch(/intent: feature[\s\S]*push/i);
});
