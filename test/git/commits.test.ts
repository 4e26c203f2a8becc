import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gitBox } from '../support/git-box.ts';
import { hookSession } from '../support/hook-session.ts';

/** A session on a task of its own, with a shell that has what the start hook exported, unless the host gave no file or it is not `loaded`. */
function agent(box, title, { traced = true, loaded = true, task = box.json('new', title).id, cwd = box.repo } = {}) {
  const exported = box.write(join(box.root, `${Math.random()}.sh`), '');
  const session = hookSession(box, { cwd, env: { STINT_TASK: task, CLAUDE_ENV_FILE: traced ? exported : '' } });
  const { context } = session.start();
  session.prompt('Go on');
  const commit = 'c() { echo "$1" >> "$1.txt" && git add "$1.txt" && git commit -qm "$1"; }';
  return {
    ...session,
    task,
    context,
    sh: (script) =>
      execFileSync('sh', ['-c', `${loaded ? `. ${exported}` : ''}\n${commit}\n${script}`], {
        cwd,
        env: box.env,
        stdio: 'pipe',
      }),
    tool: (command, took) =>
      session.send('PostToolUse', { tool_name: 'Bash', tool_input: { command }, duration_ms: took }),
    commits: () => box.json('show', task).commits.map(({ sha, subject }) => `${sha} ${subject}`),
  };
}

const logOf = (box, ...args) => box.git('log', '--reverse', '--format=%H %s', ...args).split('\n');
const subjects = (session) => session.commits().map((line) => line.slice(41));

test('commits are read from git however they were made, and failed ones and those of other repositories are not', () => {
  const box = gitBox();
  const a = agent(box, 'Fix login');
  box.write(join(box.bin, 'release'), '#!/bin/sh\ngit commit -q --allow-empty -m script\n');
  box.git('config', 'alias.save', 'commit');
  a.sh(`c quiet && c chained && release && git save -q --allow-empty -m alias
    (cd / && GIT_COMMITTER_DATE='2001-01-01 00:00' git -C "${box.repo}" commit -q --allow-empty -m elsewhere)
    git commit -m failed; echo 'git commit -m quoted'
    git init -q ../scratch && git -C ../scratch commit -q --allow-empty -m foreign`);
  a.tool('./anything');
  expect(a.commits()).toEqual(logOf(box, '-5'));
  expect(box.stint('show', a.task)).toMatch(/Changed files\n {2}quiet.txt\n {2}chained.txt/);
  const traces = join(box.home, '.local/state/stint/git-traces');
  expect(readdirSync(traces, { recursive: true })).toHaveLength(1);
});

test('amends, rebases and resets leave the commits that are in the history, across sessions', () => {
  const box = gitBox();
  box.commit(box.repo, 'By the user', { 'user.txt': 'x' });
  const a = agent(box, 'Fix login');
  a.sh('c one; c typo; git commit -q --amend -m two; c dropped');
  a.stop('Done');
  a.sh('git reset -q --hard HEAD~1; c three; echo more >> one.txt; git commit -qa --fixup HEAD~2');
  a.stop('Done');
  expect(subjects(a)).toEqual(['one', 'two', 'three', 'fixup! one']);

  const b = agent(box, '', { task: a.task });
  b.sh('GIT_SEQUENCE_EDITOR=: git rebase -qi --autosquash --no-ff HEAD~5; git commit -q --amend -m last');
  b.stop('Done');
  expect(a.commits().sort()).toEqual(logOf(box, '-3').sort());
});

test('a commit that a rebase makes again, hash and all, stays whose it was', () => {
  const box = gitBox();
  box.commit(box.repo, 'By the user', { 'user.txt': 'x' });
  const before = logOf(box, '-1');
  const a = agent(box, 'Fix login');
  a.sh('GIT_COMMITTER_DATE=$(git log -1 --format=%cI) git rebase -q --no-ff HEAD~1');
  a.stop('Done');
  expect([logOf(box, '-1'), a.commits()]).toEqual([before, []]);
  a.sh('c own; sleep 0.1; GIT_COMMITTER_DATE=$(git log -1 --format=%cI) git rebase -q --no-ff HEAD~1');
  expect(subjects(a)).toEqual(['own']);
});

test('two sessions and a person in one checkout each keep their own, in the same second, and with no hook after', () => {
  const box = gitBox();
  const [a, b] = [agent(box, 'First'), agent(box, 'Second')];
  for (const round of [1, 2]) {
    a.sh(`c a${round}`);
    box.commit(box.repo, 'person', { person: `${round}` });
    b.sh(`c b${round}`);
  }
  b.stop('Done');
  expect([subjects(a), subjects(b)]).toEqual([
    ['a1', 'a2'],
    ['b1', 'b2'],
  ]);
});

test('without traces, commits within its turn or its command are its own, and doubtful ones are nobody’s', () => {
  const box = gitBox();
  box.commit(box.repo, 'before', { before: 'x' });
  const a = agent(box, 'First', { traced: false });
  const traced = agent(box, 'Traced');
  a.sh('c mine');
  traced.sh('c theirs');
  a.stop('Done');
  box.commit(box.repo, 'between turns', { between: 'x' });

  a.prompt('More');
  const b = agent(box, 'Second', { traced: false });
  b.sh('c by-command');
  b.tool('./save', 60_000);
  a.sh('c doubtful');
  a.stop('Done');
  b.stop('Done');
  expect([a, b, traced].map(subjects)).toEqual([['mine'], ['by-command'], ['theirs']]);
});

test.each([
  ['no file for its shell', { traced: false }],
  ['a shell that does not load the file', { loaded: false }],
])('with %s, a turn’s commits are found by prompts and stops alone, or by calls with no duration', (_, options) => {
  const box = gitBox();
  box.commit(box.repo, 'before', { before: 'x' });
  const a = agent(box, 'First', options);
  a.sh('c early');
  const b = agent(box, 'Second', options);
  b.stop('Nothing to do');
  a.sh('c late');
  a.stop('Done');
  box.commit(box.repo, 'between turns', { between: 'x' });
  b.prompt('More');
  b.sh('git commit -m failed || true');
  b.tool('git commit -m failed');
  b.stop('It failed');
  expect([a, b].map(subjects)).toEqual([['early', 'late'], []]);

  for (const each of [a, b]) each.prompt('Side by side');
  a.sh('c one');
  b.tool('git log | head');
  a.tool('git commit -qm one');
  b.sh('c two');
  b.tool('./save; git commit');
  for (const each of [a, b]) each.stop('Done');
  b.prompt('Go on');
  b.sh('c interrupted');
  b.prompt('No, wait');
  expect([a, b].map(subjects)).toEqual([
    ['early', 'late', 'one'],
    ['two', 'interrupted'],
  ]);
});

test('once traces have worked on a host, a session that leaves none does not claim what the user commits', () => {
  const box = gitBox();
  const earlier = agent(box, 'Earlier');
  earlier.sh('git status');
  earlier.tool('git status');
  const a = agent(box, 'Only talks');
  box.commit(box.repo, 'person', { person: 'x' });
  a.stop('Done');
  expect(subjects(a)).toEqual([]);
});

test('a killed session without traces, and one whose sandbox blocks them, still have their commits', () => {
  const box = gitBox();
  const killed = agent(box, 'Killed', { traced: false });
  killed.sh('c last-words');
  killed.append({ type: 'assistant' });
  expect(killed.start('resume').context).toContain('last-words');

  const boxed = agent(box, 'Sandboxed');
  boxed.sh('unset GIT_TRACE2_EVENT; c inside');
  boxed.tool('git commit -m inside', 60_000);
  expect(subjects(boxed)).toEqual(['inside']);
});

test('a branch that the agent makes becomes the task’s, and a secret in a subject is not saved', () => {
  const box = gitBox();
  const a = agent(box, 'Fix login');
  a.sh('git switch -qc login; git commit -q --allow-empty -m "Use API_TOKEN=hunter2hunter2"');
  a.stop('Done');
  expect(box.json('show', a.task).branches).toEqual(['login']);
  box.stint('done', a.task);
  expect(JSON.stringify(box.files(box.desk))).not.toContain('hunter2');
  expect(JSON.stringify(box.files(box.desk))).toContain('Use API_TOKEN=');
});
