import { expect, test } from 'vitest';
import { addRemote, guardedSession } from '../../test/support/guarded.ts';
import { count, SIZES, suite, time } from '../measure.mjs';
import { prose, randomFrom, seededBox } from '../seed.mjs';

const SIZE = Math.max(...SIZES);
const FILES = SIZE >= 10_000 ? 5000 : 200;
const MB = 2 ** 20;

suite(
  'Todos, the guard and focus',
  `${count(SIZE)} seeded tasks, and a repository of ${count(FILES)} files with a local remote. Hooks get the payloads of Claude Code.`,
);

test('the guard', () => {
  const { box, tasks } = seededBox(SIZE, { env: { STINT_CHECK: 'true' } });
  const { id } = tasks.findLast((task) => task.open);
  for (let i = 0; i < FILES; i++) box.write(`src/${i % 70}/${i}.js`, prose(randomFrom(i + 1), 2000));
  box.git('add', '-A');
  box.git('commit', '-qm', 'Add the sources');
  addRemote(box);
  const agent = guardedSession(box, { env: { STINT_TASK: id } });
  agent.start();
  const hook = (label, hook_event_name, fields, { goal = '4 N', env } = {}) => {
    const input = (run) =>
      JSON.stringify({ session_id: agent.id, transcript_path: agent.transcript, hook_event_name, ...fields(run) });
    return time(label, box, ['hook', 'claude'], { goal: goal || undefined, input, env: { ...agent.env, ...env } })
      .stdout;
  };
  const prompt = (label, text, options) =>
    expect(hook(label, 'UserPromptSubmit', (run) => ({ prompt: `${text} ${run}` }), options)).toContain('intent: ');
  const stop = (label, options) => hook(label, 'Stop', (run) => ({ last_assistant_message: `Done: ${run}.` }), options);
  const list = (run, length) =>
    Array.from({ length }, (_, i) => ({ content: `Step ${i}`, status: i === run ? 'in_progress' : 'pending' }));

  prompt('Hook at a prompt with an intent', 'Fix the timer, step');
  prompt('The same, 1 MB of prose', `Fix the timer.\n${prose(randomFrom(3), MB)}`);
  prompt('The same, 1 MB of a log', `Fix the timer.\n${'at tick (/srv/shop/src/timer.js:12:3)\n'.repeat(MB / 38)}`);
  prompt('The same, 1 MB on one line', `Fix the timer. ${'never mind a commit, push or pr '.repeat(MB / 32)}`);
  prompt('The same, with the chain set to `pr`', 'Fix the timer, step', { env: { STINT_CHAIN: 'pr' } });
  stop('Hook at a stop, nothing left');
  hook('Hook that mirrors 20 todos', 'PostToolUse', (run) => ({
    tool_name: 'TodoWrite',
    tool_input: { todos: list(run, 20) },
  }));
  stop('Hook at a stop, 20 open todos');
  time('`todo list`', box, ['todo', 'list'], { goal: '2.5 N', env: agent.env });
  time('`todo start`', box, (run) => ['todo', 'start', `${(run % 20) + 1}`], { goal: '3 N', env: agent.env });
  time('`todo write`, 1,000 todos', box, ['todo', 'write'], {
    input: (run) => JSON.stringify(list(run, 1000)),
    env: agent.env,
  });
  agent.stint('todo', 'write', '[]');

  const pushing = guardedSession(box, { id: agent.id, env: { STINT_CHAIN: 'push' } });
  pushing.prompt('Fix the timer');
  const file_path = box.write('src/0/0.js', 'changed\n');
  hook(
    'Hook after an edit, which nothing waits for',
    'PostToolUse',
    () => ({ tool_name: 'Edit', tool_input: { file_path } }),
    { goal: false },
  );
  stop('Hook at a stop, the check missing', { goal: 3000 });
  agent.stint('check');
  box.git('commit', '-qam', 'Change');
  box.git('push', '-q', 'origin', 'work');
  stop('Hook at a stop, all evidence up to `push`', { goal: 3000 });
  expect(box.json('guard').decisions.at(-1)).toMatchObject({ reason: 'finished', chain: 'push' });

  for (const command of ['focus', 'dashboard'])
    time(`\`${command}\``, box, [command], { goal: SIZE > 1000 ? '5 N' : '2.5 N' });
});
