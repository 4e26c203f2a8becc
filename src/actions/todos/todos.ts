// What can be done with todos. `task` names a task; left out, it is the current one, or the session's own list.
import type { StoredTodo } from '../../desk/todos.ts';
import { parsePriority } from '../../model/assignments.ts';
import { groupBy } from '../../model/groups.ts';
import { checkText } from '../../model/limits.ts';
import type { Problem } from '../../model/task.ts';
import { oneLine } from '../../model/text.ts';
import { isOpenTodo, mergeTodos, type Todo, type TodoStatus, todoKey } from '../../model/todo.ts';
import { parseTodoList, pickTodo } from '../../model/todo-input.ts';
import { acceptText, type Context } from '../context.ts';
import { requiredText } from '../memory/records.ts';
import { authorOf, changeTodos, findTodoPlace, type TodoPlace, todosAt } from './todo-place.ts';

/** `number` is its place in the list, by which `start`, `done` and `cancel` know it. */
export type NumberedTodo = Todo & { number: number };

export interface TodoList {
  /** The id of the task, unless the list is a session's own. */
  task?: string;
  todos: NumberedTodo[];
  /** Those that were just added or changed. */
  changed: NumberedTodo[];
  /** Open ones that a whole list left out. */
  dropped: Todo[];
  problems: Problem[];
}

function listOf({ target }: TodoPlace, stored: StoredTodo[], changed: number[] = []): TodoList {
  const todos = stored.map(({ line: _line, ...todo }, i) => ({ number: i + 1, ...todo }));
  return { task: target?.task.id, todos, changed: changed.flatMap((i) => todos[i] ?? []), dropped: [], problems: [] };
}

export function listTodos(ctx: Context, task?: string): TodoList {
  const place = findTodoPlace(ctx, task);
  const problems: Problem[] = [];
  return { ...listOf(place, todosAt(place, problems)), problems };
}

/** Adding one that is already open makes no second one. If one is refused, none is added. */
export async function addTodos(ctx: Context, texts: string[], priority?: string, task?: string): Promise<TodoList> {
  const contents: string[] = [];
  for (const text of texts) contents.push(oneLine(await requiredText(ctx, text, 'todo')));
  const [given, session] = [priority === undefined ? undefined : parsePriority(priority), authorOf(ctx)];
  const place = findTodoPlace(ctx, task);
  let changed: number[] = [];
  const todos = changeTodos(ctx, place, (stored) => {
    const all: Todo[] = [...stored];
    const open = groupBy(all.filter(isOpenTodo), ({ content }) => todoKey(content));
    changed = contents.map((content) => {
      const [todo = { content, status: 'pending', priority: 'medium' }]: Todo[] = open.get(todoKey(content)) ?? [];
      Object.assign(todo, { session: session ?? todo.session, priority: given ?? todo.priority });
      open.set(todoKey(content), [todo]);
      const at = all.indexOf(todo);
      return at < 0 ? all.push(todo) - 1 : at;
    });
    return all;
  });
  return listOf(place, todos, changed);
}

/** Starting one makes it the caller's own, and cancelling an open one is logged. */
export function markTodo(todo: Todo, status: TodoStatus, author: string | undefined, log: (text: string) => void) {
  if (status === 'cancelled' && isOpenTodo(todo)) log(`Todo cancelled: ${todo.content}`);
  Object.assign(todo, { status, session: status === 'in_progress' ? author : todo.session });
}

/** `names` are numbers or texts. If one names no todo, none changes. */
export function setTodoStatus(ctx: Context, names: string[], status: TodoStatus, task?: string): TodoList {
  const place = findTodoPlace(ctx, task);
  // Looked up first without the lock, so that a wrong name creates nothing.
  if (!place.target) for (const name of names) pickTodo(todosAt(place), name);
  let changed: number[] = [];
  const todos = changeTodos(ctx, place, (stored, log) => {
    const picked = names.map((name) => pickTodo(stored, name));
    changed = picked.map((todo) => stored.indexOf(todo));
    for (const todo of picked) markTodo(todo, status, authorOf(ctx), log);
    return stored;
  });
  return listOf(place, todos, changed);
}

/** Redaction costs the same for one line as for many, so the list goes through it in one piece where it can. */
async function acceptTodos(ctx: Context, todos: Todo[]): Promise<Todo[]> {
  const whole = checkText(todos.map(({ content }) => content).join('\n'), 'todo list');
  const joined = (await acceptText(ctx, whole, 'todo list')).split('\n');
  const contents =
    joined.length === todos.length ? joined : await Promise.all(todos.map((t) => acceptText(ctx, t.content, 'todo')));
  return todos.map((todo, i) => ({ ...todo, content: contents[i] ?? '' }));
}

/** Replaces the items that the caller wrote or names. `list` is checked here, and a malformed one changes nothing. */
export async function writeTodos(ctx: Context, list: unknown, task?: string): Promise<TodoList> {
  const written = await acceptTodos(ctx, parseTodoList(list));
  const place = findTodoPlace(ctx, task);
  let dropped: Todo[] = [];
  const todos = changeTodos(ctx, place, (stored, log) => {
    const merged = mergeTodos(stored, written, authorOf(ctx));
    dropped = merged.dropped;
    const wasOpen = new Set(stored.filter(isOpenTodo).map(({ content }) => todoKey(content)));
    const cancelled = written.filter(({ status, content }) => status === 'cancelled' && wasOpen.has(todoKey(content)));
    const notes = [...dropped.map(droppedNote), ...cancelled.map(({ content }) => `Todo cancelled: ${content}`)];
    if (notes.length > 0) log(notes.join('\n'));
    return merged.todos;
  });
  return { ...listOf(place, todos), dropped };
}

export const droppedNote = ({ content }: Pick<Todo, 'content'>): string => `Todo dropped while open: ${content}`;
