// The list of a branch of the session's tree, in the entries that pi-todotools reads and writes.
import { groupBy } from '../../model/groups.ts';
import { readPriority } from '../../model/task.ts';
import { isOpenTodo, type Todo, todoKey } from '../../model/todo.ts';
import { readTodoStatus } from '../../model/todo-input.ts';
import type { Entry } from './api.ts';

export const STATE_ENTRY = 'sanepi.todo-state';

const field = (value: unknown, name: string): unknown => Object(value)[name];

/** Early versions of pi-todotools took any word for a status or priority. */
function todoIn(item: unknown): Todo | undefined {
  const content = field(item, 'content');
  const status = field(item, 'status');
  if (typeof content !== 'string') return undefined;
  return {
    content,
    status: readTodoStatus(status) ?? 'pending',
    priority: readPriority(String(field(item, 'priority'))) ?? 'medium',
  };
}

/** Version 0.2 keeps named phases of `tasks` instead of `todos`. */
export function listIn(state: unknown): Todo[] | undefined {
  const phases = field(state, 'phases');
  const items = Array.isArray(phases) ? phases.flatMap((phase) => field(phase, 'tasks') ?? []) : field(state, 'todos');
  if (!Array.isArray(items)) return undefined;
  const todos = items.map(todoIn);
  return todos.every((todo) => todo !== undefined) ? todos.filter(({ content }) => content.trim()) : undefined;
}

function stateOf({ customType, data, message }: Entry): unknown {
  if (customType === STATE_ENTRY) return data;
  return message?.toolName === 'todowrite' && !message.isError ? message.details : undefined;
}

/** The last valid list on the branch. */
export function branchTodos(branch: Entry[]): Todo[] {
  for (const entry of branch.toReversed()) {
    const todos = listIn(stateOf(entry));
    if (todos) return todos;
  }
  return [];
}

/** The desk has a redacted copy of an item that held a secret. This takes the item that it stands for out of `own`. */
function unredacted(content: string, own: Set<Todo>): string {
  const [start = '', ...rest] = content.split('[redacted]');
  const end = rest.at(-1);
  if (end === undefined) return content;
  const original = [...own].find((todo) => todo.content.startsWith(start) && todo.content.endsWith(end));
  if (original) own.delete(original);
  return original?.content ?? content;
}

/** The branch's list with what happened outside it: items ticked elsewhere, and after it the task's other open ones. */
export function withStored(own: Todo[], stored: Todo[]): Todo[] {
  const texts = new Set(stored.map(({ content }) => content));
  const redacted = new Set(own.filter(({ content }) => !texts.has(content)));
  const rest = groupBy(stored, ({ content }) => todoKey(unredacted(content, redacted)));
  const current = own.map((todo) => {
    // Of several with one text, the one that has not changed is meant, and else the latest.
    const same = rest.get(todoKey(todo.content)) ?? [];
    const [copy = todo] = same.splice(
      same.findIndex(({ status }) => status === todo.status),
      1,
    );
    return { ...todo, status: copy.status };
  });
  const others = [...rest.values()].flat().filter(isOpenTodo);
  return [...current, ...others.map(({ content, status, priority }) => ({ content, status, priority }))];
}
