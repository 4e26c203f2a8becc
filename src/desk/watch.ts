// Hears of changes to a project's files as they happen.
import { dirname, join } from 'node:path';
import { FolderWatch } from '../system/folder-watch.ts';
import type { Project } from './desk.ts';
import { quietStat } from './index/refresh.ts';
import { isHidden } from './projects.ts';
import { OWN_FOLDERS } from './task-folder.ts';

/** `records` names the folder whose records changed, and `entry` what came or went and may be a task's folder. */
export type OnChange = (kind: 'records' | 'entry', path: string) => void;

function report({ dir }: Project, path: string, onChange: OnChange): void {
  const names = path.slice(dir.length + 1).split('/');
  if (names.some(isHidden)) return;
  const own = names.findIndex((name, depth) => depth > 0 && OWN_FOLDERS.includes(name));
  if (own > 0) onChange('records', join(dir, ...names.slice(0, own)));
  else if (path.endsWith('.md')) onChange('records', dirname(path));
  else onChange('entry', path);
}

export class ProjectWatch extends FolderWatch {
  private inode?: number;

  constructor(
    private readonly project: Project,
    onChange: OnChange,
  ) {
    super((path) => report(project, path, onChange));
  }

  /** Watches the project's own folder, and starts anew when that has been replaced. */
  renew(): void {
    const { dir } = this.project;
    const inode = quietStat(dir)?.ino;
    if (inode !== this.inode) this.drop(dir);
    this.inode = inode;
    this.add(dir);
  }
}
