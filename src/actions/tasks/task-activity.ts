// When each task was last used, and who works on it now.
import type { Project } from '../../desk/desk.ts';
import { isOpenSession, liveSessionsWhere } from '../../desk/live-sessions.ts';
import { recentVisits } from '../../desk/recent.ts';
import { liveRuns } from '../../desk/runs.ts';
import { lastSessionDay } from '../../desk/sessions.ts';
import { midnightOf } from '../../model/days.ts';
import { runState } from '../../model/run.ts';
import type { Task } from '../../model/task.ts';

export interface LiveAgent {
  host: string;
  /** An unattended run's phase, or that a session is open. */
  state: string;
  /** What an unattended run did last. */
  activity?: string;
}

export interface Activity {
  usedAt: number;
  /** Set when `usedAt` is only the midnight before a session that this machine does not remember. */
  dayOnly?: boolean;
  agents: LiveAgent[];
}

/** By task id. Tasks that were never used are left out. */
export function activityIn(project: Project, tasks: Task[]): Map<string, Activity> {
  const all = new Map<string, Activity>();
  const note = (id: string, at: number, agent?: LiveAgent) => {
    const { usedAt = 0, agents = [] } = all.get(id) ?? {};
    all.set(id, { usedAt: Math.max(usedAt, at), agents: agent ? [...agents, agent] : agents });
  };
  for (const { id, at } of recentVisits(project)) note(id, at);
  const runs = liveRuns(project.desk).filter(({ projectDir }) => projectDir === project.dir);
  for (const run of runs)
    note(run.task, run.startedAt, { host: run.host, state: runState(run), activity: run.activity });

  const seen = new Set<string>();
  for (const live of liveSessionsWhere(project.desk, 'projectDir', project.dir)) {
    const { task, host, id, pid, pidStart, startedAt } = live;
    const hostKey = `${pid} ${pidStart}`;
    // A process has one conversation at a time: its latest.
    const isOpen = !seen.has(hostKey) && isOpenSession(live) && !runs.some(({ session }) => session === id);
    seen.add(hostKey);
    if (task) note(task, startedAt, isOpen ? { host, state: 'a session is open' } : undefined);
  }
  for (const task of tasks) {
    const day = lastSessionDay(task);
    const { usedAt = 0, agents = [] } = all.get(task.id) ?? {};
    const began = day ? midnightOf(day).getTime() : 0;
    if (began > usedAt) all.set(task.id, { usedAt: began, dayOnly: true, agents });
  }
  return all;
}
