// All that a page can ask for. Each checks its input, calls an action and returns data.
import * as v from 'valibot';
import type { Context } from '../../actions/context.ts';
import { projectsInScope } from '../../actions/current-project.ts';
import type { Target } from '../../actions/current-task.ts';
import { refuseIfAgentRuns } from '../../actions/git/places.ts';
import { branchDiff, commitDiff } from '../../actions/git/task-diff.ts';
import { addLog, decide } from '../../actions/memory/records.ts';
import { deleteTask, restoreDeleted } from '../../actions/tasks/delete-task.ts';
import { linksOf, linkTask } from '../../actions/tasks/links.ts';
import { newTask } from '../../actions/tasks/new-task.ts';
import { FIELDS, reviseField, reviseText, reviseTodo, TEXTS, textOf } from '../../actions/tasks/revise.ts';
import { searchTasks } from '../../actions/tasks/search.ts';
import { setFields, setStatus } from '../../actions/tasks/set-fields.ts';
import { showTask } from '../../actions/tasks/show-task.ts';
import { addTodos } from '../../actions/todos/todos.ts';
import { leavesDesk } from '../../desk/confinement.ts';
import { readRunLog, runById, runsOf } from '../../desk/runs.ts';
import { killRun, retryTask, runOne } from '../../fleet/control.ts';
import { shownRun } from '../../fleet/status.ts';
import { StintError } from '../../model/errors.ts';
import type { Run } from '../../model/run.ts';
import { STATUSES } from '../../model/task.ts';
import { TODO_STATUSES } from '../../model/todo.ts';
import { followCheckout } from './checkouts.ts';
import { feedOf } from './feed.ts';
import { targetOf } from './targets.ts';

const MAX_HITS = 300;
const text = v.string();
const todo = v.object({ content: text, status: v.picklist(TODO_STATUSES) });

type Input<Entries extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Entries, undefined>>;

/** `input` is there for its type: the page's calls are checked against it. */
function operation<Entries extends v.ObjectEntries, Result>(
  entries: Entries,
  run: (ctx: Context, input: Input<Entries>) => Result,
) {
  const input = v.object(entries);
  return { input, run: (ctx: Context, raw: unknown) => run(ctx, v.parse(input, raw)) };
}

function onTask<Entries extends v.ObjectEntries, Result>(
  entries: Entries,
  run: (ctx: Context, target: Target, input: Input<Entries>) => Result,
) {
  const [own, named] = [v.object(entries), v.object({ id: text })];
  return {
    input: v.intersect([own, named]),
    run: (ctx: Context, raw: unknown) => run(ctx, targetOf(ctx, v.parse(named, raw).id), v.parse(own, raw)),
  };
}

function runNamed({ desk }: Context, id: string): Run {
  const run = runById(desk, id);
  if (!run) throw new StintError('That run is no longer known.', '`stint agents status` shows the recent ones.');
  return run;
}

export const OPERATIONS = {
  task: onTask({}, (ctx, target) => {
    feedOf(target.project).follow(target.task);
    const [summary, source] = [textOf(target, 'summary'), textOf(target, 'source')];
    const runs = runsOf(target.project, target.task.id).map(shownRun);
    // The page has the other tasks' cards.
    const { blockers: _blockers, subtasks: _subtasks, ...details } = showTask(ctx, target);
    return { ...details, summary, source, runs, links: linksOf(target) };
  }),
  diff: onTask({ commit: v.optional(text) }, (ctx, target, { commit }) => {
    if (commit) return commitDiff(ctx, target, commit);
    const found = branchDiff(ctx, target);
    if (found) followCheckout(target, found.folders);
    return found?.diff ?? null;
  }),
  search: operation({ query: text }, (ctx, { query }) => {
    const allProjects = !ctx.projectName;
    const projects = projectsInScope(ctx, allProjects);
    const { hits, total } = searchTasks(ctx, query, { limit: MAX_HITS, allProjects });
    const found = hits.flatMap(({ task, file, excerpt }) => {
      const project = projects.find(({ name }) => name === task?.project);
      return task && project && !leavesDesk(project, file) ? { project: task.project, id: task.id, excerpt } : [];
    });
    return { found, isCut: total > hits.length };
  }),
  output: operation({ run: text, from: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(0))) }, (ctx, input) =>
    readRunLog(ctx.desk, runNamed(ctx, input.run).id, input.from),
  ),

  create: operation(
    { title: text, goal: text, priority: text, status: v.picklist(STATUSES), parent: v.optional(text) },
    async (ctx, { status, parent, ...fields }) => {
      const backlog = status === 'backlog';
      const made = await newTask(ctx, { ...fields, backlog, parent: parent ? targetOf(ctx, parent) : undefined });
      const { id, project } = (made.task.status === status ? made : setStatus(ctx, made, status)).task;
      return { id, project };
    },
  ),
  field: onTask({ key: v.picklist(FIELDS), seen: text, value: text }, (ctx, target, { key, seen, value }) =>
    reviseField(ctx, target, key, seen, value),
  ),
  /** Adding or removing one item overwrites nothing, so it need not say what was seen. */
  item: onTask(
    { key: v.picklist(['labels', 'needs']), op: v.picklist(['+=', '-=']), value: text },
    async (ctx, target, change) => void (await setFields(ctx, target, [change])),
  ),
  link: onTask({ text }, async (ctx, target, input) => void (await linkTask(ctx, target, input.text))),
  text: onTask({ key: v.picklist(TEXTS), seen: text, value: text }, (ctx, target, { key, seen, value }) =>
    reviseText(ctx, target, key, seen, value),
  ),
  addTodo: onTask({ text }, (ctx, { task }, input) => addTodos(ctx, [input.text], undefined, task.id)),
  todo: onTask({ at: v.number(), seen: todo, value: todo }, (ctx, target, { at, seen, value }) =>
    reviseTodo(ctx, target, at, seen, value),
  ),
  decide: onTask({ decision: text, why: text, rejected: v.array(text), supersedes: v.array(text) }, decide),
  log: onTask({ text }, (ctx, target, input) => addLog(ctx, target, input.text)),
  delete: onTask({}, (ctx, target) => {
    refuseIfAgentRuns(target.project, target.task.id);
    return deleteTask(ctx, target).length;
  }),
  restore: operation({ id: text }, (ctx, { id }) => restoreDeleted(ctx, id).length),

  run: onTask({}, async (ctx, { task }) => void (await runOne(ctx, task.id))),
  retry: onTask({}, async (ctx, { task }) => void (await retryTask(ctx, task.id))),
  stop: operation({ run: text }, async (ctx, { run }) => void (await killRun(ctx, runNamed(ctx, run)))),
};

type Operations = typeof OPERATIONS;
export type OperationName = keyof Operations;
export type InputOf<Name extends OperationName> = v.InferInput<Operations[Name]['input']>;
export type ResultOf<Name extends OperationName> = Awaited<ReturnType<Operations[Name]['run']>>;
