// What a session keeps and is told, in the real Codex, Gemini CLI and OpenCode.
import { describe, expect, test } from 'vitest';
import { agentBox } from '../support/agents.ts';
import { waitFor } from '../support/box.ts';
import { withOpenCodeServer } from '../support/opencode.ts';
import { tool } from '../support/scripted-model.ts';

const TITLE = 'Fix the login bug';
const GOAL = 'Email login only';
const briefings = (request) => request.text.split('# stint task ').length - 1;

async function prepared(host, options) {
  const made = await agentBox(host, { env: { STINT_GUARD: 'off' }, ...options });
  return { ...made, id: made.box.json('new', TITLE, '--goal', GOAL).id };
}

describe.each(['codex', 'gemini', 'opencode'])('%s', (host) => {
  test('is briefed, leaves its records, and on resume is told only what changed', async () => {
    const { box, model, agent, id } = await prepared(host);
    // Japanese takes three bytes a character, which is what hosts' limits count.
    box.stint(
      'plan',
      id,
      Array.from({ length: 150 }, (_, i) => `${i}. ログインの不具合を直して、期限切れの前にトークンを更新する`).join(
        '\n',
      ),
    );
    model.add(
      agent.todos([
        { content: 'Add the timer', status: 'completed' },
        { content: 'Test the timer', status: 'in_progress' },
      ]),
      { text: 'First the timer.', ...agent.write('timer.js', 'export {};\n') },
      agent.decide('Use a refresh timer', 'It is cheap'),
      'The timer is in.',
    );
    const [first] = await agent.sent(() => agent.run(id, 'Begin, with MY_API_TOKEN=hunter2hunter2'));
    expect(briefings(first)).toBe(1);
    expect(first.text).toContain(GOAL);
    expect(first.text).toContain('.agents/skills');
    expect(first.text).toContain('\n75. ログイン');

    const task = box.json('show', id);
    expect(task.decisions.map(({ title }) => title)).toEqual(['Use a refresh timer']);
    expect(task.todos.map(({ content, status }) => `${content}: ${status}`)).toEqual([
      'Add the timer: completed',
      'Test the timer: in_progress',
    ]);
    expect(task.sessions).toMatchObject([{ host, tokensIn: 400, tokensOut: 40, files: ['timer.js'] }]);
    expect(task.sessions[0].spans).toHaveLength(1);
    expect(task.sessions[0].cost > 0).toBe(host === 'opencode');
    const brief = box.stint('brief', id);
    expect(brief).toMatch(/Begin, with[\s\S]*The timer is in\./);
    expect(brief).not.toContain('First the timer');
    expect(JSON.stringify(box.files(box.desk))).not.toContain('hunter2');
    expect(box.git('status', '--porcelain')).toBe('?? timer.js');

    box.stint('state', id, '--next', 'Ask about lockouts');
    const [resumed] = await agent.sent(() => agent.run(id, 'Go on'));
    expect(resumed.text).toContain('First the timer.');
    expect(resumed.text).toContain(GOAL);
    expect(resumed.latest).toContain('Ask about lockouts');
    expect(resumed.latest).not.toContain('ログイン');
    expect(box.json('show', id).sessions).toMatchObject([{ tokensOut: 50 }]);
    expect(box.json('find', 'timer is in')).toMatchObject([{ host, id: task.sessions[0].id }]);
    expect(box.exists(box.home, '.local/state/stint/faults.log')).toBe(false);
  });

  test('after a compaction it has the briefing again, and what was said is saved', async () => {
    const { box, model, agent, id } = await prepared(host, {
      otherwise: '<state_snapshot>Nothing of note.</state_snapshot>',
    });
    model.add('The cause is an expired token.');
    await agent.run(id, 'Find the cause');
    const before = model.turns().length;
    const after = await agent.compact(id);
    // In the same turn too. Gemini CLI is told with the result of its next command.
    const inTurn = model.turns()[before + (host === 'gemini' ? 2 : 1)];
    expect([inTurn.text.includes('Nothing of note'), briefings(inTurn)]).toEqual([true, 1]);
    expect(after.text).toContain('Nothing of note');
    expect(after.text).toContain(GOAL);
    expect(briefings(after)).toBe(1);
    const snapshots = Object.entries(box.files(box.desk)).filter(([name]) => name.includes('snapshot-1'));
    expect(snapshots[0][1]).toMatch(/## User\n"?Find the cause[\s\S]*## Agent\nThe cause is an expired token/);
  });

  test('started by itself it has no task, takes one up, and its later writes land there', async () => {
    const { box, model, agent, id } = await prepared(host);
    const other = box.json('new', 'Count the pears').id;
    model.add(
      agent.mcp('use', { task: id }),
      agent.decide('Use a timer', 'Cheap'),
      agent.mcp('note', { kind: 'log', text: 'Found it' }),
      'Done.',
    );
    const [first] = await agent.sent(() => agent.plain('Go on with the login work'));
    expect(first.text).toContain(other);
    expect(first.text).not.toContain(GOAL);
    const task = box.json('show', id);
    expect([task.decisions.length, task.log.at(-1).text, task.sessions.length]).toEqual([1, 'Found it', 1]);
    expect(box.json('show', other)).toMatchObject({ decisions: [], sessions: [] });
  });
});

describe.each(['gemini', 'opencode'])('%s', (host) => {
  test('with no setup, `do` briefs it and captures its commit, and a session of its own hears nothing', async () => {
    const { box, model, agent, id } = await prepared(host, { setUp: false });
    model.add(
      agent.shell('echo 1 > a.txt && git add -A && git commit -qm "Add a"'),
      agent.decide('Use a timer', 'Cheap'),
      'Done.',
    );
    const [first] = await agent.sent(() => agent.run(id, 'Begin'));
    expect(briefings(first)).toBe(1);
    expect(box.json('show', id)).toMatchObject({
      commits: [{ sha: box.git('rev-parse', 'HEAD') }],
      decisions: [{ id: 'D1' }],
    });
    const [plain] = await agent.sent(() => agent.plain('Hello'));
    expect(plain.text).not.toContain(id);
  });
});

test('gemini: a session whose only prompt met a rate limit does not keep the next from starting', async () => {
  const { model, agent, id } = await prepared('gemini');
  model.add({ status: 429, message: 'Slow down' });
  expect((await agent.start(id, 'Add the timer')).status).not.toBe(0);
  const [first] = await agent.sent(() => agent.run(id, 'Go on'));
  expect(first.latest).toMatch(new RegExp(`${GOAL}[^]*Add the timer`));
});

test("gemini: a subagent's tokens, files and commits are its parent's", async () => {
  const { box, model, agent, id } = await prepared('gemini');
  model.add(
    tool('invoke_agent', { agent_name: 'generalist', prompt: 'Add the timer' }),
    agent.write('timer.js', 'export {};\n'),
    agent.shell('git commit -q --allow-empty -m "Add it"'),
    tool('complete_task', { result: { response: 'Added.' } }),
    'Done.',
  );
  await agent.run(id, 'Delegate it');
  expect(box.json('show', id).sessions).toMatchObject([
    { tokensOut: 50, files: ['timer.js'], commits: [{ subject: 'Add it' }] },
  ]);
  expect(box.stint('brief', id)).toMatch(/Delegate it[\s\S]*Done\./);
});

test('opencode: what it does after an undo is counted and found, and nothing twice', async () => {
  const { box, model, agent, id } = await prepared('opencode');
  model.add('One.', 'Two.', agent.write('timer.js', 'export {};\n'), 'Three.');
  await withOpenCodeServer(box, ['do', id, '--host', 'opencode', '--'], async (_, post) => {
    const say = async (reply) => {
      const { info } = await post('message', { parts: [{ type: 'text', text: 'Go on' }] });
      await waitFor(() => box.stint('brief', id).includes(`Reply: ${reply}`));
      return info.parentID;
    };
    await say('One.');
    const undone = await say('Two.');
    expect(box.json('find', 'Two')).toHaveLength(1);
    await post('revert', { messageID: undone });
    await say('Three.');
  });
  expect(box.json('show', id).sessions).toMatchObject([{ tokensOut: 40, files: ['timer.js'] }]);
  expect(['Two', 'Three'].map((word) => box.json('find', word).length)).toEqual([0, 1]);
});
