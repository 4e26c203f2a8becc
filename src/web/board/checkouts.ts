// Watches a task's checkout for as long as some page keeps reading its diff.
import type { Target } from '../../actions/current-task.ts';
import { FolderWatch } from '../../system/folder-watch.ts';
import { feedOf } from './feed.ts';

/** Each costs 2 KB, and one of the system's watches. */
const MAX_FOLDERS = 5000;
/** A build or a log changes files all the time, and each report has the diff read again. */
const REPORT_MS = 80;
/** A page that shows a diff reads it more often than this. */
const UNREAD_MS = 15_000;

const followers = new Map<string, (folders: string[]) => void>();

function follower({ project, task }: Target): (folders: string[]) => void {
  let isReported = false;
  const watch = new FolderWatch(() => {
    if (!isReported) setTimeout(() => feedOf(project).note(task.dir), REPORT_MS);
    isReported = true;
  });
  const unread = setTimeout(() => {
    watch.drop();
    followers.delete(task.dir);
  }, UNREAD_MS);
  return (folders) => {
    // One report for each reading, however slow the readings are.
    isReported = false;
    unread.refresh();
    for (const dir of folders.slice(0, MAX_FOLDERS)) watch.add(dir);
  };
}

/** Call it with each reading of a diff. The next change in these folders counts as one to the task. */
export function followCheckout(target: Target, folders: string[]): void {
  const follow = followers.get(target.task.dir) ?? follower(target);
  followers.set(target.task.dir, follow);
  follow(folders);
}
