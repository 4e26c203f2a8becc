// The queue on one machine, with real tmux and git, and a stand-in for the agent program.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { waitFor } from '../support/box.ts';
import { startDiscord } from '../support/discord.ts';
import { fleetBox, processesOf } from '../support/fleet.ts';
import { openTerminal } from '../support/terminal.ts';

const order = (box) => box.starts().map(({ task }) => task);

test('ready tasks run by priority; a blocked top task holds nothing up; backlog and claimed ones never start', async () => {
  const box = fleetBox({ env: { STINT_MAX_AGENTS: '1' } });
  box.env.XDG_CACHE_HOME = join(box.root, 'cache');
  const backlog = box.task('Someday', '', '-b');
  const blocked = box.task('Top but blocked', '', '--priority', 'high', '--needs', backlog);
  const claimed = box.task('Mine', '', '--priority', 'high');
  box.stint('next', '--claim');
  const [low, high] = ['low', 'high'].map((priority) => box.task(`A ${priority} one`, '', '--priority', priority));

  const { status, runs, left } = await box.drain();
  expect([status, order(box), left]).toEqual([0, [high, low], [blocked]]);
  expect(runs[0].verdict.reason).toBe(`1 commit on stint/${high}. No check is set, so none was run.`);
  expect([backlog, blocked, claimed, low, high].map(box.state)).toEqual([
    'backlog',
    'todo',
    'in_progress',
    'in_review',
    'in_review',
  ]);
  expect(box.git('status', '--porcelain') + box.git('log', '--format=%s')).toBe('init');
  await box.quiet();
  // Each library that was loaded leaves its compiled code here.
  const loaded = Object.keys(box.files(box.env.XDG_CACHE_HOME)).join();
  expect(loaded).toContain('sqlite');
  expect(loaded).not.toMatch(/bullmq|ioredis/);
});

test('a dependent starts on the unmerged commits of all that it needs, and is handed their conflict', async () => {
  const box = fleetBox();
  const a = box.task('Left', 'commit shared.txt left; commit');
  const b = box.task('Right', 'commit shared.txt right; commit');
  const research = box.task('Look around', 'stint log "Both sides matter" >&2', '--type', 'research', '--needs', a);
  // The first attempt commits the markers as they are.
  const last = box.task('Join', '[ $n = 1 ] && commit || commit shared.txt both', '--needs', research, '--needs', b);

  const { status, runs } = await box.drain();
  expect(status).toBe(0);
  expect(runs.find(({ task }) => task === research).verdict.reason).toContain('Its findings are recorded');
  expect(box.prompt(last)).toMatch(/stopped at a conflict.*\n- shared\.txt/);
  expect(box.prompt(last, 2)).toContain('Conflict markers were committed in shared.txt');
  for (const need of [a, b]) box.git('merge-base', '--is-ancestor', `stint/${need}`, `stint/${last}`);
  expect(box.git('show', `stint/${last}:shared.txt`)).toBe('both');
});

test('a parent starts on the work of its subtasks, may add nothing, and lands after them', async () => {
  const box = fleetBox();
  const parent = box.task('Add the shop', 'stint log "Nothing is left" >&2', '--priority', 'high');
  const parts = ['Cart', 'Till'].map((title) => box.task(title, '', '-c', parent));
  const after = box.task('Open it', `commit seen.txt "$(ls)"`, '--needs', parent);
  box.stint('config', 'check', 'true');

  const { status, runs } = await box.drain();
  expect([status, order(box).slice(2)]).toEqual([0, [parent, after]]);
  expect(runs[2].verdict.reason).toContain(`the work of 2 subtasks on stint/${parent}, and the check passed`);
  expect(box.prompt(parent)).toContain('Do only what they left');
  expect(box.json('land', '--all').slice(2)).toMatchObject([{ task: parent }, { task: after }]);
  for (const id of parts) expect(box.read('seen.txt')).toContain(id);
  expect(box.json('list')).toEqual([]);
});

test('each agent has its own window, worktree and branch, a subtask too, and none passes max_agents', async () => {
  const box = fleetBox({
    script: 'say "Looking into it"; gate go; commit',
    env: { STINT_MAX_AGENTS: '2', STINT_TMUX_SESSION: 'crew' },
  });
  const parent = box.task('Parent', '', '--priority', 'high');
  const [child, sibling] = ['Child', 'Sibling'].map((title) => box.task(title, '', '-c', parent, '--priority', 'high'));
  const waiting = box.task('Third');
  const blocked = box.task('Fourth', '', '--needs', waiting);
  expect(box.stint('agents', 'start')).toContain('Dispatching');
  expect(box.stint('agents', 'start')).toContain('already running');
  const shown = await box.statusWhen(
    ({ running }) => running.filter(({ activity }) => activity === 'Looking into it').length === 2,
  );
  expect(shown).toMatchObject({
    dispatcher: { state: 'running' },
    queued: [{ id: waiting }],
    blocked: [
      { id: parent, blocked_by: expect.arrayContaining([child, sibling]) },
      { id: blocked, blocked_by: [waiting] },
    ],
  });
  expect(shown.running.map(({ branch }) => branch).sort()).toEqual([`stint/${child}`, `stint/${sibling}`]);
  expect(new Set(shown.running.map(({ worktree }) => worktree)).size).toBe(2);
  expect(box.tmux('list-windows', '-t', '=crew', '-F', '#W').trim().split('\n').sort()).toEqual([child, sibling]);
  expect(box.stint('agents')).toMatch(
    new RegExp(`${child} +working +claude +attempt 1 +\\d+[sm] +\\w+ ago +Looking into it`),
  );
  expect(box.run('do', child).stderr).toContain(`An agent is working on ${child}`);

  const terminal = openTerminal(box, ['stint', 'agents', 'attach', child]);
  await terminal.see(/\d\d:\d\d:\d\d Looking into it/);
  expect(terminal.screen()).not.toContain('"type"');
  await terminal.close();
  const following = box.start('agents', 'logs', child, '-f');

  box.stint('agents', 'stop');
  box.open('go');
  expect((await following).stdout).toMatch(/Looking into it[\s\S]*succeeded: 1 commit/);
  await box.quiet();
  expect([sibling, child, waiting].map(box.state)).toEqual(['in_review', 'in_review', 'todo']);
});

test('a dispatcher in the background takes a task that is added later, in any project', async () => {
  const box = fleetBox();
  box.task('Not yet', '', '-b');
  box.stint('agents', 'start', '--all-projects');
  const cwd = box.initRepo(join(box.home, 'blog'));
  const { id, dir } = box.json('new', 'Write a post', { cwd });
  await waitFor(() => box.read(dir, 'state.md').includes('in_review'));
  expect(box.git('show', `stint/${id}:${id}.txt`, { cwd })).toBe(id);
  box.stint('agents', 'stop');
  await box.quiet();
});

test('two dispatchers never start one task twice, and --once does one round', async () => {
  const box = fleetBox({ script: 'gate go; commit' });
  const ids = [1, 2, 3, 4, 5, 6].map((n) => box.task(`Task ${n}`));
  expect(box.json('agents', 'start', '--once').running).toHaveLength(3);
  const both = Promise.all([box.drain(), box.drain()]);
  box.open('go');
  expect((await both).map(({ status }) => status)).toEqual([0, 0]);
  expect(order(box).sort()).toEqual(ids.sort());
  expect(ids.map(box.state)).toEqual(ids.map(() => 'in_review'));
});

test("task text and secrets are in no command line, and what an agent prints is redacted and can't drive a terminal", async () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const box = fleetBox({ script: 'say "key $MY_TOKEN \\u001b]0;x\\u0007 \\u001b[2J end"; gate go; commit' });
  // A server that is already running has another environment than the dispatcher's.
  box.tmux('new-session', '-d', 'sleep', '600');
  const id = box.task('Oddly $(touch pwned) #(touch pwned); named', '', '--goal', 'The zeppelin `touch pwned` flies');
  box.stint('agents', 'run', { env: { MY_TOKEN: token } });
  await waitFor(() => box.stint('agents', 'logs').includes('key [redacted]'));
  expect(JSON.stringify(processesOf(box))).not.toMatch(/ghp_|zeppelin|Oddly/);
  expect(box.prompt(id)).toContain('The zeppelin `touch pwned` flies');
  box.open('go');
  await box.reaches(id, 'in_review');
  const files = box.files(box.home);
  expect(Object.keys(files).filter((name) => name.endsWith('/pwned') || files[name].includes(token))).toEqual([]);
  expect(box.stint('agents', 'logs', id)).toMatch(/key \[redacted\] +end/);
});

test('nothing is pushed unless the chain says so, and never the default branch', async () => {
  const box = fleetBox();
  const remote = join(box.root, 'remote.git');
  box.git('init', '-q', '--bare', remote);
  box.git('remote', 'add', 'origin', remote);
  box.task('Stays here');
  await box.drain();
  expect(box.git('ls-remote', 'origin')).toBe('');

  box.stint('config', 'chain', 'pr');
  const id = box.task('Goes out', '', '--goal', 'For review');
  const url = 'https://github.com/acme/shop/pull/7';
  box.write(
    join(box.bin, 'gh'),
    `#!/bin/sh\n[ $1 = pr ] && exec echo []\ncp "\${3#--input=}" ~/request.json\necho '{"html_url":"${url}"}'\n`,
  );
  expect((await box.drain()).runs[0].verdict.reason).toContain(url);
  expect(JSON.parse(box.read(box.home, 'request.json'))).toEqual({
    title: 'Goes out',
    body: 'For review',
    head: `stint/${id}`,
    base: 'main',
  });
  expect((await box.show(id)).links).toEqual([url]);
  box.stint('land', '--all');
  expect(box.git('ls-remote', 'origin').split('\t')[1]).toBe(`refs/heads/stint/${id}`);
});

test('after opting in, Discord hears once of each result, and once of a fault that stops the queue', async () => {
  const box = fleetBox({ script: 'gate go; api_error 401 "Invalid API key"', env: { STINT_AGENT_RETRIES: '1' } });
  const discord = await startDiscord();
  box.task('Good', 'commit');
  box.task('Bad', 'exit 1');
  box.stint('org', 'add', 'acme', '--discord-webhook', discord.webhook);
  box.stint('project', 'add', '--org', 'acme');
  box.stint('config', 'notify_agents', 'on');
  await box.drain();
  const ids = [box.task('Locked out'), box.task('Locked out')];
  const draining = box.drain();
  for (const id of ids) await box.started(id);
  box.open('go');
  await draining;
  await box.quiet();
  expect(discord.messages.map(({ embeds }) => embeds[0].title).sort()).toEqual([
    'An agent finished: Good',
    'An agent needs you: Bad',
    'An agent needs you: Locked out',
  ]);
});
