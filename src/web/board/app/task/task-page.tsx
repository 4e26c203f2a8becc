import { useLayoutEffect, useRef } from 'preact/hooks';
import { ancestorsOf } from '../../../../model/graph.ts';
import type { Task } from '../../../../model/task.ts';
import { clip, plural, shellWord } from '../../../../model/text.ts';
import type { InputOf } from '../../operations.ts';
import { call, STOPPED } from '../api.ts';
import { Icon } from '../icons.tsx';
import { lookupOf, useLive } from '../live.ts';
import type { Beginning } from '../new-task.tsx';
import { Alert, attempt, complain, toast } from '../notices.tsx';
import { hrefTo, NO_TASK, taskHref } from '../route.ts';
import { RunView } from '../run.tsx';
import { useResult } from '../use-result.ts';
import { Activity } from './activity.tsx';
import { Changes } from './changes.tsx';
import type { Editing } from './editing.ts';
import { Fields } from './fields.tsx';
import { InlineValue } from './inputs.tsx';
import { Overview } from './overview.tsx';
import { Relations } from './relations.tsx';

/** For commits, and for drives on which no watcher works. */
const REREAD_MS = 5000;

function remove({ project, id, title }: Task): void {
  // The page closes first, or it would ask for a task that is gone.
  location.assign(hrefTo(NO_TASK));
  call('delete', project, { id }).then((total) => {
    const subtasks = total > 1 ? ` and ${plural(total - 1, 'subtask')}` : '';
    toast(`Moved "${clip(title, 50)}"${subtasks} to the trash.`, [
      'Undo',
      () => attempt(call('restore', project, { id })),
    ]);
  }, complain);
}

function Tools({ details: { task }, change }: Editing) {
  const command = `stint do ${shellWord(task.id)}`;
  const copy = () =>
    navigator.clipboard.writeText(command).then(() => toast('Copied. Run it in the repository.'), complain);
  return (
    <div class="tools section">
      <button type="button" class="command" title="Copy the command that resumes this task" onClick={copy}>
        <code>{command}</code>
        <Icon name="copy" />
      </button>
      {task.status === 'todo' && (
        <button type="button" class="button" onClick={() => attempt(change('run', {}))}>
          <Icon name="play" />
          Run an agent
        </button>
      )}
      <button type="button" class="quiet red push" onClick={() => remove(task)}>
        Delete
      </button>
    </div>
  );
}

function Body({ tab = '', onNew, version, ...editing }: Editing & Pick<Props, 'tab' | 'onNew'> & { version: string }) {
  const { task, sessions, commits, runs } = editing.details;
  const tabs: [name: string, label: string, size: number][] = [
    ['', 'Overview', 0],
    ['activity', 'Sessions and log', sessions.length],
    ['changes', 'Changes', commits.length],
  ];
  if (runs.length > 0) tabs.push(['runs', 'Agent', runs.length]);
  const rename = (seen: string, value: string) => editing.change('field', { key: 'title', seen, value });
  return (
    <>
      <h1 aria-label={task.title}>
        <InlineValue label="Title" value={task.title} save={rename} />
      </h1>
      <nav class="tabs" aria-label="Parts of the task">
        {tabs.map(([name, label, size]) => (
          <a key={name} href={taskHref(task, name)} aria-current={name === tab && 'page'}>
            {label}
            {size > 0 && <span class={name === 'runs' && !runs[0]?.endedAt ? 'badge live' : 'badge'}>{size}</span>}
          </a>
        ))}
      </nav>
      <div class="split">
        <div class="stack">
          {tab === '' && <Overview {...editing} />}
          {tab === 'activity' && <Activity {...editing} />}
          {tab === 'changes' && <Changes {...editing} version={version} />}
          {tab === 'runs' && runs.map((run) => <RunView key={run.id} run={run} />)}
        </div>
        <aside class="side card" aria-label="Details">
          <Fields {...editing} />
          <Relations {...editing} onSubtask={() => onNew({ parent: task })} />
          <Tools {...editing} />
        </aside>
      </div>
    </>
  );
}

interface Props {
  id: string;
  project: string;
  tab?: string;
  onNew(beginning: Beginning): void;
}

export function TaskPage({ id, project, ...rest }: Props) {
  const live = useLive();
  const lookup = lookupOf(live, project);
  const card = lookup(id);
  const runs = live.pulse.runs
    .filter(({ task }) => task === id)
    .map(({ state, cost, endedAt }) => [state, cost, endedAt]);
  const version = [card && live.versions.get(card.dir), runs].join();
  const { data: details, error, refresh } = useResult('task', project, { id }, { version, every: REREAD_MS });
  const change: Editing['change'] = (name, input) =>
    // The types cannot see that this puts back the one key that `Omit` took out.
    call(name, project, { ...input, id } as InputOf<typeof name>).finally(refresh);

  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    page.current?.focus();
    // Back on the board, the keyboard goes on from this task's card.
    const own = () => document.querySelector<HTMLElement>(`.task-card[data-dir="${CSS.escape(card?.dir ?? '')}"]`);
    return () => void requestAnimationFrame(() => own()?.focus({ preventScroll: true }));
  }, []);

  return (
    <div class="page task-page" ref={page} tabIndex={-1}>
      <nav class="crumbs" aria-label="Path">
        <a href={hrefTo(NO_TASK)}>
          <Icon name="back" />
          {project}
        </a>
        {(card ? ancestorsOf(card, lookup) : []).reverse().map((above) => (
          <a key={above.dir} href={taskHref(above)}>
            {clip(above.title, 50)}
          </a>
        ))}
        <code>{id}</code>
      </nav>
      {error && error.message !== STOPPED.message && <Alert failure={error} />}
      {details && <Body details={details} change={change} version={version} {...rest} />}
    </div>
  );
}
