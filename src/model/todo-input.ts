// Reads todos as a model or a person gives them.
import { StintError, UsageError } from './errors.ts';
import { PRIORITIES, readPriority, readStatus, type Status } from './task.ts';
import { clip, oneLine } from './text.ts';
import { isOpenTodo, TODO_STATUSES, type Todo, type TodoStatus, todoKey } from './todo.ts';

export const MAX_TODOS = 1000;

const RETRY =
  'The old list was kept. Send the whole list again, as ' +
  '[{"content": "Add the test", "status": "pending", "priority": "medium"}]. ' +
  `Status is one of ${TODO_STATUSES.join(', ')}; priority is one of ${PRIORITIES.join(', ')}.`;

export const malformedTodos = (cause: string): UsageError =>
  new UsageError(`The todo list is malformed: ${cause}.`, RETRY);

const FROM_TASK_STATUS: Partial<Record<Status, TodoStatus>> = {
  todo: 'pending',
  in_progress: 'in_progress',
  done: 'completed',
  cancelled: 'cancelled',
};

export function readTodoStatus(value: unknown): TodoStatus | undefined {
  const exact = TODO_STATUSES.find((name) => name === value);
  if (exact) return exact;
  const status = typeof value === 'string' ? readStatus(value) : undefined;
  return status && FROM_TASK_STATUS[status];
}

const shown = (value: unknown): string => clip(JSON.stringify(value) ?? 'nothing', 40);

function parseItem(item: unknown, number: number): Todo {
  const fields = typeof item === 'string' ? { content: item } : item;
  if (!fields || typeof fields !== 'object') throw malformedTodos(`item ${number} is ${shown(item)}, not an object`);
  const { content, status, priority }: Record<string, unknown> = { ...fields };
  if (typeof content !== 'string' || !content.trim()) throw malformedTodos(`item ${number} has no "content" text`);
  const knownStatus = readTodoStatus(status ?? 'pending');
  if (!knownStatus) throw malformedTodos(`item ${number} has the status ${shown(status)}`);
  const knownPriority = readPriority(String(priority ?? 'medium'));
  if (!knownPriority) throw malformedTodos(`item ${number} has the priority ${shown(priority)}`);
  return { content: oneLine(content), status: knownStatus, priority: knownPriority };
}

/** A list, or `{todos: list}`. Anything else is an error that says how to try again. */
export function parseTodoList(input: unknown): Todo[] {
  const list = input && typeof input === 'object' && 'todos' in input ? input.todos : input;
  if (!Array.isArray(list)) throw malformedTodos(`${shown(list)} is not a list`);
  if (list.length > MAX_TODOS) throw malformedTodos(`it has more than ${MAX_TODOS} items`);
  return list.map((item, i) => parseItem(item, i + 1));
}

/** The todo with this number in the list, or with this text, or the only one that contains it. Open ones go first. */
export function pickTodo<T extends Todo>(todos: T[], name: string): T {
  const wanted = todoKey(name);
  const equals = (todo: T) => todoKey(todo.content) === wanted;
  const contains = (todo: T) => todoKey(todo.content).includes(wanted);
  const open = todos.filter(isOpenTodo);
  const exact = /^\d+$/.test(wanted) ? todos[Number(wanted) - 1] : (open.find(equals) ?? todos.find(equals));
  if (exact) return exact;
  const found = /^\d*$/.test(wanted) ? [] : (open.some(contains) ? open : todos).filter(contains);
  if (found.length === 1 && found[0]) return found[0];
  const cause = found.length > 1 ? `${found.length} todos match` : 'There is no todo';
  throw new StintError(`${cause} "${clip(name, 80)}".`, 'Name it by its number, which `stint todo list` shows.');
}
