import { basename } from 'node:path';
import type { Context } from '../../actions/context.ts';
import { currentProject } from '../../actions/current-project.ts';
import { findTarget, type Target } from '../../actions/current-task.ts';
import { brief as briefing } from '../../actions/memory/brief.ts';
import { listNotes } from '../../actions/memory/notes.ts';
import { whyQuestion } from '../../actions/memory/why.ts';
import { listTasks } from '../../actions/tasks/list-tasks.ts';
import { nextTasks } from '../../actions/tasks/next-tasks.ts';
import { searchTasks } from '../../actions/tasks/search.ts';
import { showTask, type TaskDetails } from '../../actions/tasks/show-task.ts';
import { describeDecision } from '../../model/decision.ts';
import { UsageError } from '../../model/errors.ts';
import { type Task, taskJson } from '../../model/task.ts';
import { clip, oneLine } from '../../model/text.ts';
import { PAGE_ROWS, pageOfRows, pageOfText } from '../paging.ts';
import { offset, oneOf, text, tool } from '../tool.ts';
import { forTools, warnOf } from '../wording.ts';

const sections = (parts: Record<string, string | undefined>): string =>
  Object.entries(parts)
    .flatMap(([heading, body]) => (body ? `## ${heading}\n${body}` : []))
    .join('\n\n');

const PARTS = {
  state: ({ task, body, subtasks }) =>
    sections({
      Fields: JSON.stringify({ ...taskJson(task), subtasks: subtasks.map(({ id }) => id) }),
      Goal: body.goal,
      'Done when': body.doneWhen,
      'Where things stand': body.now,
      Next: body.next,
      'Open questions': body.questions,
      'Other notes': body.other,
    }),
  plan: ({ plan }) => plan,
  decisions: ({ decisions }) => decisions.map((decision) => describeDecision(decision)).join('\n'),
  log: ({ log }) => log.map(({ at = '', text }) => `- ${at} ${text}`).join('\n'),
  last: ({ last, files, commits }) =>
    sections({
      Request: last?.request,
      Reply: last?.reply,
      'Changed files': files.join('\n'),
      Commits: commits.map(({ sha, subject }) => `${sha.slice(0, 8)} ${subject}`).join('\n'),
    }),
} satisfies Record<string, (details: TaskDetails) => string>;

function partOf(ctx: Context, target: Target, part: keyof typeof PARTS, from: number): string {
  const details = showTask(ctx, target);
  warnOf(ctx, details.task.problems);
  return `# ${target.task.id}: ${part}\n${pageOfText(PARTS[part](details), from) || 'Nothing is written.'}`;
}

/** A client that has no folder, such as a chat program, sees every project. */
const isEverywhere = (ctx: Context): boolean => !ctx.repo && !ctx.projectName;

function taskRow(task: Task, everywhere: boolean, blockedBy: string[] = []): string {
  const facts = [
    everywhere && task.project,
    task.status,
    task.priority !== 'medium' && task.priority,
    task.parent && `under ${task.parent}`,
    blockedBy.length > 0 && `blocked by ${clip(blockedBy.join(' '), 60)}`,
  ];
  return `${task.id} (${facts.filter(Boolean).join(', ')}): ${task.title}`;
}

function listed(ctx: Context, status: 'open' | 'ready' | 'closed' | 'all', from: number): string {
  const allProjects = isEverywhere(ctx);
  if (status === 'ready') {
    const { ready, problems } = nextTasks(ctx, allProjects);
    warnOf(ctx, problems);
    return pageOfRows(ready, from, ({ task }) => taskRow(task, allProjects));
  }
  const { rows, problems } = listTasks(ctx, { which: status, allProjects });
  warnOf(ctx, problems);
  return pageOfRows(rows, from, ({ task, blockedBy }) => taskRow(task, allProjects, blockedBy));
}

function searched(ctx: Context, query: string, from: number): string {
  const { hits, total, problems } = searchTasks(ctx, query, {
    limit: from + PAGE_ROWS,
    allProjects: isEverywhere(ctx),
  });
  warnOf(ctx, problems);
  const place = (task?: Task) => (task ? `${task.id} (${task.status})` : 'project');
  return pageOfRows(
    hits,
    from,
    ({ task, file, excerpt }) => `${place(task)} ${basename(file)}: ${oneLine(excerpt)}`,
    total,
  );
}

function reasons(ctx: Context, question: string, from: number): string {
  const found = whyQuestion(ctx, question, isEverywhere(ctx));
  return pageOfText(found.map(({ task, decision }) => `${task.id} ${describeDecision(decision)}`).join('\n'), from);
}

export const brief = tool({
  name: 'brief',
  description: "A task's briefing, or one part of it in full. With no task: the current one's, or an overview.",
  readOnly: true,
  input: { task: text, part: oneOf(['state', 'plan', 'decisions', 'log', 'last', 'memory']), offset },
  run(ctx, { task, part, offset: from }) {
    if (part === 'memory') {
      const notes = listNotes(task ? { ...ctx, projectName: findTarget(ctx, task).project.name } : ctx);
      return pageOfText(notes.map((note) => `- (${note.type}) ${note.text}`).join('\n'), from) || 'There are no notes.';
    }
    if (part) return partOf(ctx, findTarget(ctx, task), part, from);
    if (!task && isEverywhere(ctx) && !currentProject(ctx)) return listed(ctx, 'open', from) || 'There are no tasks.';
    return forTools(briefing(ctx, task).text);
  },
});

export const find = tool({
  name: 'find',
  description: 'List tasks by status (open by default), search all records by query, or ask why for past decisions.',
  readOnly: true,
  input: { status: oneOf(['open', 'ready', 'closed', 'all']), query: text, why: text, offset },
  run(ctx, { status = 'open', query, why, offset: from }) {
    if (query && why) throw new UsageError('Both query and why were given.', 'Call again with one of them.');
    const found = why ? reasons(ctx, why, from) : query ? searched(ctx, query, from) : listed(ctx, status, from);
    return found || 'Nothing was found.';
  },
});
