import * as v from 'valibot';
import type { Context } from '../../actions/context.ts';
import { knownSession } from '../../actions/session/session.ts';
import { addTodos, listTodos, setTodoStatus, type TodoList, writeTodos } from '../../actions/todos/todos.ts';
import { UsageError } from '../../model/errors.ts';
import { PRIORITIES } from '../../model/task.ts';
import { plural } from '../../model/text.ts';
import { TODO_MARKS, TODO_STATUSES } from '../../model/todo.ts';
import { MAX_TODOS } from '../../model/todo-input.ts';
import { writeTarget } from '../caller.ts';
import { pageOfText } from '../paging.ts';
import { offset, oneOf, text, tool } from '../tool.ts';
import { warnOf } from '../wording.ts';

const STATUS_AFTER = { start: 'in_progress', done: 'completed', cancel: 'cancelled' } as const;

/** The schema asks for texts, but a model that is told to give numbers gives numbers. */
const item = v.pipe(v.union([v.string(), v.number()]), v.transform(String));

function listText(ctx: Context, { task, todos, dropped, problems }: TodoList, from: number): string {
  warnOf(ctx, problems);
  if (dropped.length > 0) ctx.notice(`Dropped ${plural(dropped.length, 'open todo')}; the log says which.`);
  const rows = todos.map(
    ({ number, status, content, priority }) =>
      `${number}. [${TODO_MARKS[status]}] ${content}${priority === 'medium' ? '' : ` (${priority})`}`,
  );
  return `# Todos of ${task ?? 'this session'}\n${pageOfText(rows.join('\n'), from) || 'None.'}`;
}

export const todo = tool({
  name: 'todo',
  description:
    'Show or change todos. items: texts to add, or numbers or texts to mark. write replaces yours with todos.',
  input: {
    task: text,
    action: oneOf(['list', 'add', 'start', 'done', 'cancel', 'write']),
    items: v.optional(v.pipe(v.array(item), v.maxLength(MAX_TODOS))),
    todos: v.optional(
      v.array(v.object({ content: v.string(), status: oneOf(TODO_STATUSES), priority: oneOf(PRIORITIES) })),
    ),
    offset,
  },
  async run(ctx, { task: name, action = 'list', items = [], todos, offset: from }) {
    if ((action === 'write') !== !!todos || (action === 'list' || action === 'write') === items.length > 0) {
      throw new UsageError(
        `Those arguments do not go with the action ${action}.`,
        'Nothing was changed. add, start, done and cancel take items, write takes todos, and list takes neither.',
      );
    }
    if (action === 'list') return listText(ctx, listTodos(ctx, name), from);
    // A known session may keep a list before it has a task.
    const task = name || !knownSession(ctx) ? writeTarget(ctx, name).task.id : undefined;
    if (action === 'write') return listText(ctx, await writeTodos(ctx, todos, task), 0);
    if (action === 'add') return listText(ctx, await addTodos(ctx, items, undefined, task), 0);
    return listText(ctx, setTodoStatus(ctx, items, STATUS_AFTER[action], task), 0);
  },
});
