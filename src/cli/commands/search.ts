import { basename } from 'node:path';
import { searchTasks } from '../../actions/tasks/search.ts';
import { wholeNumber } from '../arguments.ts';
import { command } from '../command.ts';
import { paint } from '../output.ts';
import { statusText, warnOf } from '../render/tasks.ts';
import { table } from '../table.ts';

export default command<{ limit?: string; allProjects?: boolean }>({
  summary: 'Search every record, closed tasks included',
  usage: '<query>...',
  options: [
    ['--limit <n>', 'show so many files; 50 by default, and 0 for all'],
    ['--all-projects', 'in every project'],
  ],
  details: 'A file matches when it holds every word, or a word that starts with it. Double quotes make a phrase.',
  examples: ['stint search token refresh'],
  run({ ctx, args, options }) {
    const limit = wholeNumber(options.limit, '--limit', 50) || Infinity;
    const { hits, total, problems } = searchTasks(ctx, args.join(' '), { limit, allProjects: options.allProjects });
    warnOf(ctx, problems);
    if (total > hits.length) ctx.notice(`Showing ${hits.length} of ${total} files. --limit 0 shows all.`);
    if (total === 0 && !options.json) ctx.notice('Nothing matches.');
    const named = hits.map((hit) => ({ ...hit, name: basename(hit.file) }));
    return {
      data: named.map(({ task, name, file, excerpt }) => ({
        task: task?.id ?? null,
        file: name,
        excerpt,
        project: task?.project,
        path: file,
      })),
      text: () =>
        table(
          named.map(({ task, name, excerpt }) => [
            task?.id ?? '(project)',
            task ? statusText(task.status) : '',
            paint.dim(name),
            excerpt,
          ]),
        ),
    };
  },
});
