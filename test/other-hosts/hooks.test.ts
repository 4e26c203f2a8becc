// The hooks of Codex, Gemini CLI and OpenCode, on what the real programs cannot be made to send.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { lastLines } from '../../src/hosts/json-lines.ts';
import { createBox } from '../support/box.ts';

const GOAL = 'Email login only';

function sessionIn(host) {
  const box = createBox();
  const task = box.json('new', 'Fix login', '--goal', GOAL);
  const transcript = box.write(join(box.root, 'transcript.jsonl'), '');
  const env = { STINT_TASK: task.id };
  const raw = (input, ...args) => box.run('hook', host, ...args, { env, input });
  const payload = (hook_event_name, fields) =>
    JSON.stringify({ session_id: 's1', cwd: box.repo, transcript_path: transcript, hook_event_name, ...fields });
  const send = (event, fields, ...args) => JSON.parse(raw(payload(event, fields), ...args).stdout || '{}');
  return {
    box,
    env,
    task,
    raw,
    send,
    told: (...call) => send(...call).hookSpecificOutput?.additionalContext ?? '',
    append: (...records) => appendFileSync(transcript, records.map((record) => `${JSON.stringify(record)}\n`).join('')),
  };
}

test.each(['codex', 'gemini', 'opencode'])(
  '%s: a payload that makes no sense gets no answer and changes nothing',
  (host) => {
    const { box, raw } = sessionIn(host);
    const before = box.files(box.desk);
    for (const input of ['{"a":', '[]', '{"hook_event_name":"Later","type":"later","session_id":"s","id":"s"}'])
      expect(raw(input)).toMatchObject({ status: 0, stdout: '', stderr: '' });
    expect(box.files(box.desk)).toEqual(before);
  },
);

test('Codex: new and retyped fields do no harm, and a todo list in an unknown form leaves the old one', () => {
  const { box, task, send, told } = sessionIn('codex');
  expect(told('SessionStart', { source: 'later', model: { id: 1 }, more: [1] })).toContain(GOAL);
  send('PostToolUse', {
    tool_name: 'update_plan',
    tool_input: { plan: [{ step: 'Add it', status: 'pending', id: 1 }] },
  });
  send('PostToolUse', { tool_name: 'update_plan', tool_input: { steps: [] } });
  send('PostToolUse', { tool_name: 'update_plan', tool_input: { plan: ['Add it'] } });
  expect(box.json('show', task.id).todos).toMatchObject([{ content: 'Add it' }]);
});

test("Codex: a repository's hooks stand back for the user's and for a launch's", () => {
  const { box, env, told } = sessionIn('codex');
  const fromProject = () => told('SessionStart', {}, '--from', 'project');
  expect(fromProject()).toContain(GOAL);
  env.STINT_CODEX_LAUNCH = '1';
  expect(fromProject()).toBe('');
  env.STINT_CODEX_LAUNCH = '';
  box.stint('setup', 'codex', '--yes');
  expect(fromProject()).toBe('');
});

test('Codex: a count of tokens that is written twice counts once', () => {
  const { box, task, send, append } = sessionIn('codex');
  const usage = { input_tokens: 100, output_tokens: 10, total_tokens: 110 };
  const info = { total_token_usage: usage, last_token_usage: usage };
  send('SessionStart');
  append(...[null, info, info].map((info) => ({ type: 'event_msg', payload: { type: 'token_count', info } })));
  send('Stop');
  expect(box.json('show', task.id).sessions).toMatchObject([{ tokensIn: 100, tokensOut: 10 }]);
});

test('Gemini CLI: the briefing comes with each prompt until the model has answered one', () => {
  const { send, told, append } = sessionIn('gemini');
  expect(told('SessionStart')).toBe('');
  expect(told('BeforeAgent', { prompt: 'Hello' })).toContain(GOAL);
  expect(told('BeforeAgent', { prompt: 'Hello again' })).toContain(GOAL);
  append({ id: 'm1', type: 'gemini', content: 'Hello.', tokens: { input: 1, output: 1 } });
  send('AfterAgent');
  expect(told('BeforeAgent', { prompt: 'Thanks' })).toBe('');
});

test('Gemini CLI: an interrupted turn is let go, and the briefing is still owed', () => {
  const { box, task, send, told, append } = sessionIn('gemini');
  send('SessionStart');
  send('BeforeAgent', { prompt: 'Go on' });
  append({ id: 'm1', type: 'user', content: [{ text: 'Go on' }] });
  send('AfterAgent', { prompt_response: '[no response text]' });
  expect(told('BeforeAgent', { prompt: 'Go on' })).toContain(GOAL);
  send('AfterTool', {
    tool_name: 'write_todos',
    tool_input: { todos: [{ description: 'Add it', status: 'blocked' }] },
  });
  expect(send('AfterAgent', { prompt_response: 'Half a sen' }).decision).toBeUndefined();
  expect(box.json('show', task.id).todos).toMatchObject([{ content: 'Add it', status: 'pending' }]);
});

test('Gemini CLI: with a transcript that says nothing, the reply is taken from the payload', () => {
  const { box, task, send } = sessionIn('gemini');
  send('BeforeAgent', { prompt: 'Go on' });
  send('AfterAgent', { prompt_response: 'The timer is in.' });
  expect(box.stint('brief', task.id)).toContain('The timer is in.');
});

test('Codex: a long turn in plan mode is still known as one', () => {
  const { box, send, append } = sessionIn('codex');
  send('SessionStart');
  send('PostToolUse', { tool_name: 'update_plan', tool_input: { plan: [{ step: 'Add it', status: 'pending' }] } });
  append({ type: 'event_msg', payload: { type: 'task_started', collaboration_mode_kind: 'plan' } });
  append(...Array(100).fill({ type: 'response_item', payload: { output: 'x'.repeat(10_000) } }));
  expect(send('Stop', { permission_mode: 'default' }).decision).toBeUndefined();
  expect(box.json('guard').decisions).toMatchObject([{ reason: 'planning' }]);
});

test('Codex: in a transcript without items, a call counts until its output, or on if it is still running', async () => {
  const { box, task, send, append } = sessionIn('codex');
  const note = (payload) => append({ timestamp: new Date(), type: 'response_item', payload });
  // Files are dated by a coarse clock, so each commit stands apart from what is noted around it.
  const commit = async (subject) => {
    await sleep(50);
    box.git('commit', '-q', '--allow-empty', '-m', subject);
    await sleep(50);
  };
  send('UserPromptSubmit', { prompt: 'Go on' });
  for (const [call_id, output] of [
    ['ended', 'Process exited with code 0'],
    ['running', 'Process running with session ID 1'],
  ]) {
    await commit('by the person');
    note({ type: 'function_call', call_id, arguments: '{"cmd": "./release"}' });
    await commit(call_id);
    note({ type: 'function_call_output', call_id, output });
  }
  await commit('later');
  send('Stop');
  expect(box.json('show', task.id).commits.map(({ subject }) => subject)).toEqual(['ended', 'running', 'later']);
});

test('a transcript is read backwards whole, whatever the length of its lines', () => {
  const lines = [0, 70_000, 1, 65_535, 3_000_000, 0, ...Array(3000).fill(700)].map(
    (length, i) => `${i}${'é'.repeat(length)}`,
  );
  const transcript = createBox().write('transcript.jsonl', `${lines.join('\n')}\n${'cut'.repeat(50_000)}`);
  expect([...lastLines(transcript)].reverse().join() === lines.join()).toBe(true);
});
