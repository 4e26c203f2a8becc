import * as v from 'valibot';
import type { Context } from '../../actions/context.ts';
import type { Target } from '../../actions/current-task.ts';
import { writeState } from '../../actions/memory/records.ts';
import { useTask } from '../../actions/session/bind.ts';
import { newTask } from '../../actions/tasks/new-task.ts';
import { claimFirst, nextTasks } from '../../actions/tasks/next-tasks.ts';
import { setFields } from '../../actions/tasks/set-fields.ts';
import { parseAssignment } from '../../model/assignments.ts';
import { StintError, UsageError } from '../../model/errors.ts';
import { checkText } from '../../model/limits.ts';
import { checklistOf, PRIORITIES } from '../../model/task.ts';
import { writeTarget } from '../caller.ts';
import { flag, oneOf, text, texts, tool } from '../tool.ts';
import { forTools } from '../wording.ts';

export const create = tool({
  name: 'create',
  description: 'Make a task. needs: ids that it waits for.',
  input: {
    title: v.string(),
    goal: text,
    done_when: texts,
    parent: text,
    needs: texts,
    priority: oneOf(PRIORITIES),
    project: text,
  },
  async run(outer, { parent, project, done_when: doneWhen, ...fields }) {
    const ctx = project ? { ...outer, projectName: project } : outer;
    const made = await newTask(ctx, { ...fields, doneWhen, parent: parent ? writeTarget(ctx, parent) : undefined });
    return `Made ${made.task.id} in ${made.project.name}. To work on it, call use.`;
  },
});

function claim(ctx: Context, name: string | undefined): Target {
  const wanted = name ? writeTarget(ctx, name) : undefined;
  const { ready } = nextTasks(wanted ? { ...ctx, projectName: wanted.project.name } : ctx);
  const claimed = claimFirst(ctx, wanted ? ready.filter(({ task }) => task.id === wanted.task.id) : ready);
  if (claimed) return claimed;
  if (!wanted) throw new StintError('Nothing is ready.', '`find` shows what is blocked or under way.');
  throw new StintError(
    `${wanted.task.id} cannot be claimed: it is taken, closed or waiting.`,
    'Leave task out to claim the next ready one.',
  );
}

export const use = tool({
  name: 'use',
  description:
    'Start work on a task and get its briefing. claim: only if nobody has it; with no task, the next ready one.',
  input: { task: text, claim: flag },
  run(ctx, args) {
    const { task, briefing } = useTask(ctx, args.claim ? claim(ctx, args.task) : writeTarget(ctx, args.task));
    if (!ctx.caller) ctx.notice(`Pass task: "${task.id}" on every call.`);
    return forTools(briefing);
  },
});

export const update = tool({
  name: 'update',
  description:
    'Change a task. set: fields, as "status=done", "title=X", "labels+=ui", "needs-=ID". ' +
    'The others replace that section; now is where things stand. Tick a done_when item with "[x] ".',
  input: { task: text, set: texts, now: text, next: text, questions: text, goal: text, done_when: texts },
  async run(ctx, { task: name, set = [], done_when: checklist, ...rest }) {
    const sections = { ...rest, ...(checklist && { doneWhen: checklistOf(checklist) }) };
    const assignments = set.map(parseAssignment);
    const hasSections = Object.keys(sections).length > 0;
    if (!hasSections && assignments.length === 0)
      throw new UsageError(
        'No change was given.',
        'Call again with set, now, next, questions, goal or done_when. An empty one changes nothing; "None" replaces it.',
      );
    // Before the fields are written, so that a refused call changes nothing.
    for (const [key, body = ''] of Object.entries(sections)) checkText(body, key);
    const named = writeTarget(ctx, name);
    const target = assignments.length > 0 ? await setFields(ctx, named, assignments) : named;
    if (hasSections) await writeState(ctx, target, sections);
    return `Updated ${target.task.id} (${target.task.status}).`;
  },
});
