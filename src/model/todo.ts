import { groupBy } from './groups.ts';
import type { Priority } from './task.ts';
import { fold, oneLine } from './text.ts';

export const TODO_STATUSES = ['pending', 'in_progress', 'completed', 'cancelled'] as const;
export type TodoStatus = (typeof TODO_STATUSES)[number];

export interface Todo {
  content: string;
  status: TodoStatus;
  priority: Priority;
  /** The label of the session that wrote or started it, such as `claude-d67cbe70`. */
  session?: string;
}

export const TODO_MARKS: Record<TodoStatus, string> = {
  pending: ' ',
  in_progress: '/',
  completed: 'x',
  cancelled: '-',
};

export const isOpenTodo = ({ status }: Todo): boolean => status === 'pending' || status === 'in_progress';

/** Cancelled ones do not count. */
export const todoProgress = (todos: Todo[]): { completed: number; total: number } => ({
  completed: todos.filter(({ status }) => status === 'completed').length,
  total: todos.filter(({ status }) => status !== 'cancelled').length,
});

export const todoLine = ({ status, content }: Todo): string => `- [${TODO_MARKS[status]}] ${content}`;

/** Each with its place in the whole list. Left to count them itself, an agent would tick the wrong one. */
export const openTodoLines = (todos: Todo[]): string =>
  todos
    .flatMap((todo, i) => (isOpenTodo(todo) ? `${i + 1}. [${TODO_MARKS[todo.status]}] ${todo.content}` : []))
    .join('\n');

/** Two todos with the same key are one todo. */
export const todoKey = (content: string): string => fold(oneLine(content));

/**
 * The list after a session wrote its whole list: its earlier items and those that it names are replaced, and
 * everybody else's stay. `dropped` has its open items that the new list leaves out.
 */
export function mergeTodos<T extends Todo>(
  stored: T[],
  written: Todo[],
  session: string | undefined,
): { todos: (T | Todo)[]; dropped: T[] } {
  // Of several with one text, the session's own is meant before another's, and an open one before a closed one.
  const rank = (todo: T) => (todo.session === session ? 0 : 2) + (isOpenTodo(todo) ? 0 : 1);
  const ranked = stored.toSorted((a, b) => rank(a) - rank(b));
  const candidates = groupBy(ranked, ({ content }) => todoKey(content));
  const replaced = new Set<T>();
  const fresh = written.map((todo) => {
    const old = candidates.get(todoKey(todo.content))?.shift();
    if (old) replaced.add(old);
    // Repeating a finished item does not make it one's own.
    const author = old && !isOpenTodo(old) && old.status === todo.status ? old.session : session;
    return { ...todo, session: author };
  });
  const left = stored.filter((todo) => !replaced.has(todo) && todo.session === session);
  const gone = new Set([...replaced, ...left]);
  // The new items take the places of the old ones, in the order written.
  const todos = stored.flatMap((todo): (T | Todo)[] => {
    if (!gone.has(todo)) return [todo];
    const next = fresh.shift();
    return next ? [{ ...todo, ...next }] : [];
  });
  return { todos: [...todos, ...fresh], dropped: left.filter(isOpenTodo) };
}
