import { expect, test } from 'vitest';
import { branchTodos, withStored } from '../../src/extensions/pi/todo-state.ts';
import { widgetLines } from '../../src/extensions/pi/widget.ts';

const item = (content, status = 'pending', priority = 'medium') => ({ content, status, priority });
const saved = (data) => ({ type: 'custom', customType: 'sanepi.todo-state', data });
const result = (details, isError) => ({ type: 'message', message: { toolName: 'todowrite', details, isError } });
const first = saved({ todos: [item('A')] });

test.each([
  ['the last entry', [first, saved({ todos: [item('B')] })], [item('B')]],
  ['a result with no entry', [first, result({ todos: [item('B')] })], [item('B')]],
  ['a failed call', [first, result({ todos: [item('B')] }, true)], [item('A')]],
  ['entries that are not lists', [first, saved(null), saved({ todos: 'B' }), saved({ todos: [null] })], [item('A')]],
  [
    "an early version's free words",
    [saved({ todos: [item('A', 'Done', 'urgent'), item('B', '?', '?')] })],
    [item('A', 'completed', 'high'), item('B')],
  ],
  [
    "version 0.2's phases",
    [
      saved({
        schema: 'v2',
        phases: [{ tasks: [{ content: 'A', status: 'abandoned' }] }, { tasks: [{ content: 'B', status: 'pending' }] }],
      }),
    ],
    [item('A', 'cancelled'), item('B')],
  ],
])("a branch's list: %s", (_name, branch, expected) => {
  expect(branchTodos(branch)).toEqual(expected);
});

test.each([
  ['ticked elsewhere', [item('A')], [item('a', 'completed')], [item('A', 'completed')]],
  ["others' open items only", [item('A')], [item('B', 'completed'), item('C'), item('A')], [item('A'), item('C')]],
  ['done before, and open again', [item('A')], [item('A', 'completed'), item('A')], [item('A')]],
  [
    'one text twice',
    [item('A', 'completed'), item('A')],
    [item('A', 'completed'), item('A')],
    [item('A', 'completed'), item('A')],
  ],
  ['a secret', [item('Set KEY=abc now')], [item('Set KEY=[redacted] now')], [item('Set KEY=abc now')]],
  [
    'two secrets that are redacted alike',
    [item('Set KEY=abc'), item('Set KEY=def')],
    [item('Set KEY=[redacted]'), item('Set KEY=[redacted]', 'completed')],
    [item('Set KEY=abc'), item('Set KEY=def', 'completed')],
  ],
  [
    'a secret that is all of an item',
    [item('A'), item('ghp_abc')],
    [item('A'), item('[redacted]')],
    [item('A'), item('ghp_abc')],
  ],
  [
    'a secret, ticked elsewhere',
    [item('Set KEY=abc')],
    [item('Set KEY=[redacted]', 'completed')],
    [item('Set KEY=abc', 'completed')],
  ],
])("with the desk's list: %s", (_name, own, stored, expected) => {
  expect(withStored(own, stored)).toEqual(expected);
});

test('the widget has ten lines at most, and what is under way or urgent is among them', () => {
  const many = (status, priority) => Array.from({ length: 12 }, (_, n) => item(`${status} ${n}`, status, priority));
  const lines = widgetLines([
    ...many('completed'),
    ...many('pending', 'low'),
    item('Soon', 'pending', 'high'),
    item('Now\nor never', 'in_progress'),
  ]);
  expect(lines).toHaveLength(10);
  expect([lines[0], lines[1], ...lines.slice(-2)]).toEqual([
    'Todo: 12 of 26 done, 5 open not shown',
    '[ ] pending 0',
    '[ ] Soon',
    '[•] Now or never',
  ]);
  expect(widgetLines([...many('completed'), ...many('cancelled')])).toBeUndefined();
});
