import type { Context } from '../../actions/context.ts';
import { addTodos, listTodos, setTodoStatus, type TodoList, writeTodos } from '../../actions/todos/todos.ts';
import { parseTodos } from '../../desk/todos.ts';
import { checkText } from '../../model/limits.ts';
import { plural } from '../../model/text.ts';
import { isOpenTodo, TODO_MARKS, type TodoStatus } from '../../model/todo.ts';
import { malformedTodos } from '../../model/todo-input.ts';
import { isTerminal } from '../../system/stdio.ts';
import { textArg } from '../arguments.ts';
import { command, group, type Output } from '../command.ts';
import { paint } from '../output.ts';
import { warnOf } from '../render/tasks.ts';
import { table } from '../table.ts';

function output(ctx: Context, list: TodoList, shown = list.todos): Output {
  warnOf(ctx, list.problems);
  if (list.dropped.length > 0) ctx.notice(`Dropped ${plural(list.dropped.length, 'open todo')}; the log says which.`);
  const rows = shown.map((todo) => {
    const line = `[${TODO_MARKS[todo.status]}] ${todo.content}`;
    const priority = todo.priority === 'medium' ? '' : paint.dim(`  (${todo.priority})`);
    return [String(todo.number), (isOpenTodo(todo) ? line : paint.dim(line)) + priority];
  });
  return { data: list.todos, text: () => table(rows) };
}

/** JSON, or a Markdown checklist. */
function readList(text: string): unknown {
  const checklist = parseTodos(checkText(text, 'todo list'));
  if (checklist.length > 0) return checklist;
  try {
    return JSON.parse(text);
  } catch {
    throw malformedTodos(text.trim() ? 'it is neither JSON nor a Markdown checklist' : 'none was given');
  }
}

const marking = (name: string, status: TodoStatus, summary: string) =>
  command({
    summary,
    usage: '[task] <todo>...',
    details: 'A todo is named by its number in `stint todo list`, or by a part of its text.',
    examples: [`stint todo ${name} 2`],
    run({ ctx, args }) {
      const task = args.length > 1 && !/^\d{1,3}$/.test(args[0] ?? '') ? args[0] : undefined;
      const list = setTodoStatus(ctx, args.slice(task === undefined ? 0 : 1), status, task);
      return output(ctx, list, list.changed);
    },
  });

export default group({
  summary: 'Keep the steps of a task, so that they outlive the session',
  fallback: 'list',
  subcommands: {
    list: command<object>({
      summary: 'Show the todos',
      usage: '[task]',
      examples: ['stint todo list'],
      run({ ctx, args, options }) {
        const list = listTodos(ctx, args[0]);
        if (list.todos.length === 0 && !options.json) ctx.notice('No todos. `stint todo add "<step>"` adds one.');
        return output(ctx, list);
      },
    }),
    add: command<{ priority?: string }>({
      summary: 'Add a todo',
      usage: '[task] <text>',
      options: [['--priority <level>', 'high, medium or low']],
      examples: ['stint todo add "Write the regression test" --priority high'],
      async run({ ctx, args, options }) {
        const task = args.length > 1 ? args[0] : undefined;
        const list = await addTodos(ctx, [textArg(args.at(-1) ?? '')], options.priority, task);
        return output(ctx, list, list.changed);
      },
    }),
    start: marking('start', 'in_progress', 'Mark a todo as in progress, and as yours'),
    done: marking('done', 'completed', 'Tick a todo'),
    cancel: marking('cancel', 'cancelled', 'Cancel a todo; the log keeps a note'),
    write: command({
      summary: 'Replace the todos that you wrote or name with a whole list',
      usage: '[task] [list]',
      details:
        'The list is JSON or a Markdown checklist, as an argument or on standard input.\n' +
        'Status: pending, in_progress, completed or cancelled. Priority: high, medium or low.',
      examples: [`stint todo write '[{"content": "Add the test", "status": "in_progress", "priority": "high"}]'`],
      async run({ ctx, args }) {
        const [task, given] = args.length === 1 && /^\s*[-[{*]/.test(args[0] ?? '') ? [undefined, args[0]] : args;
        const text = given === undefined && isTerminal(0) ? '' : textArg(given ?? '-');
        return output(ctx, await writeTodos(ctx, readList(text), task));
      },
    }),
  },
});
