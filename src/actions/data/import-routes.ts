// Which project each of a source's tasks goes to.
import type { Project } from '../../desk/desk.ts';
import { listProjects } from '../../desk/projects.ts';
import { projectsBroughtTo } from '../../importers/identity.ts';
import type { SourceProject, SourceTask } from '../../importers/source.ts';
import { StintError, UsageError } from '../../model/errors.ts';
import { groupBy } from '../../model/groups.ts';
import { MAX_DEPTH } from '../../model/limits.ts';
import { realPath } from '../../system/files.ts';
import { importedInto } from './import-offers.ts';
import { destinationOf } from './import-places.ts';
import type { Run } from './import-project.ts';
import { tasksOf } from './import-stage.ts';

export interface Route {
  source: SourceProject;
  project: Project;
}

/** Where an earlier import put a task, or its parent. It stays there, wherever the command runs now. */
function earlierHomes({ ctx, found }: Run, tasks: SourceTask[]): (task: SourceTask) => Project | undefined {
  const projects = ctx.projectName || tasks.length === 0 ? [] : listProjects(ctx.desk);
  const known = projects.map(tasksOf).flatMap(({ present, deleted }) => [...present, ...deleted]);
  const homes = projectsBroughtTo(found.importer.name, found.path, tasks, known);
  const byName = new Map(projects.map((project) => [project.name, project]));
  const byKey = groupBy(tasks, ({ key }) => key);
  const homeOf = (task: SourceTask, depth: number): string | undefined => {
    const [parent] = byKey.get(task.links.find(({ kind }) => kind === 'parent')?.to ?? '') ?? [];
    return !homes.has(task) && parent && depth < MAX_DEPTH ? homeOf(parent, depth + 1) : homes.get(task);
  };
  return (task) => byName.get(homeOf(task, 0) ?? '');
}

/** For a folder that comes in as it is, whose tasks have no field to say where they came from. */
function lastFilled({ ctx, found }: Run): Project | undefined {
  const [dir] = importedInto(ctx, found) ?? [];
  return listProjects(ctx.desk).find((project) => project.dir === dir);
}

/** Those that go to one project are filled as one, so that links between them hold. */
function joined(routes: Route[]): Route[] {
  const groups = groupBy(routes, ({ source, project }) => source.folder ?? project.dir);
  return [...groups.values()].map((group) =>
    group.reduce(({ source, project }, { source: next }) => ({
      project,
      source: {
        ...next,
        ...source,
        tasks: [...source.tasks, ...next.tasks],
        notes: [...(source.notes ?? []), ...(next.notes ?? [])],
      },
    })),
  );
}

export async function routesOf(run: Run, sources: SourceProject[]): Promise<Route[]> {
  if (run.ctx.projectName && sources.filter(({ folder }) => folder).length > 1)
    throw new UsageError(
      'This export holds several projects, so -p cannot name their one place.',
      'Leave -p out, or export one project.',
    );
  const homeOf = earlierHomes(
    run,
    sources.flatMap(({ tasks }) => tasks),
  );
  const routes: Route[] = [];
  for (const source of sources) {
    const { name, folder, tasks, notes, documents } = source;
    const hasMore = name || folder || notes?.length || documents?.length || !tasks.every(homeOf);
    const earlier = folder ? lastFilled(run) : tasks.map(homeOf).find(Boolean);
    const own = hasMore ? await destinationOf(run, source, earlier) : undefined;
    if (own && folder && realPath(own.dir) === folder)
      throw new StintError(
        `${folder} is this project's own folder, and its tasks are open in place.`,
        '`stint list` shows them.',
      );
    if (own) routes.push({ source: { ...source, tasks: [] }, project: own });
    for (const group of groupBy(tasks, (task) => (homeOf(task) ?? own)?.dir).values()) {
      const project = group.map(homeOf).find(Boolean) ?? own;
      if (project) routes.push({ source: { tasks: group }, project });
    }
  }
  return joined(routes);
}
