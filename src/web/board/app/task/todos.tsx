import { isOpenTodo, type Todo } from '../../../../model/todo.ts';
import { attempt } from '../notices.tsx';
import { IconButton, Section, useWindow } from '../parts.tsx';
import type { Editing } from './editing.ts';
import { AddLine, InlineValue } from './inputs.tsx';

function TodoLine({ todo, at, change }: { todo: Todo; at: number; change: Editing['change'] }) {
  const { content, status, priority } = todo;
  const mark = (to: Todo['status']) => attempt(change('todo', { at, seen: todo, value: { content, status: to } }));
  const reword = (seen: string, text: string) =>
    change('todo', { at, seen: { content: seen, status }, value: { content: text, status } });
  return (
    <li class="todo" data-todo={status}>
      <input
        type="checkbox"
        aria-label={content}
        checked={status === 'completed'}
        onClick={(event) => {
          event.preventDefault();
          void mark(isOpenTodo(todo) ? 'completed' : 'pending');
        }}
      />
      <InlineValue label={`Todo ${at + 1}`} value={content} save={reword} />
      {status === 'pending' && (
        <IconButton icon="play" label={`Start: ${content}`} onClick={() => mark('in_progress')} />
      )}
      {isOpenTodo(todo) && <IconButton icon="close" label={`Cancel: ${content}`} onClick={() => mark('cancelled')} />}
      {isOpenTodo(todo) && priority !== 'medium' && <span class="chip">{priority}</span>}
      {status === 'in_progress' && (
        <span class="status" data-status="in_progress">
          In progress
        </span>
      )}
      {status === 'cancelled' && <span class="chip">cancelled</span>}
    </li>
  );
}

/** By its text, so that what is being typed stays with its todo when others come before it. */
function keyAt(todos: Todo[], at: number): string {
  const content = todos[at]?.content;
  return `${todos.slice(0, at).filter((other) => other.content === content).length} ${content}`;
}

export function Todos({ details: { todos }, change }: Editing) {
  const [shown, more] = useWindow(todos, 100);
  const open = todos.filter(isOpenTodo).length;
  return (
    <Section title="Todos" note={todos.length > 0 ? `${open} of ${todos.length} open` : ''}>
      <ul class="plain">
        {shown.map((todo, at) => (
          <TodoLine key={keyAt(shown, at)} todo={todo} at={at} change={change} />
        ))}
      </ul>
      {more}
      <AddLine label="Add a todo" add={(text) => change('addTodo', { text })} />
    </Section>
  );
}
