const SMALL = '--optimize-for-size --semi-space-growth-factor=1';
/** V8's defaults for those, and for the one that they imply. */
const USUAL = '--no-optimize-for-size --semi-space-growth-factor=2 --max-semi-space-size=0';

/**
 * Left alone, V8 lets 50 MB of garbage pile up before it collects. This trades a little time for that, in a process that
 * lives long or holds a whole desk. Code that loads afterwards gets no help from the code cache, so call it late.
 */
export async function keepHeapSmall(): Promise<void> {
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString(SMALL);
  // Code caches are saved at exit, and one that was made under other flags is of no use to the next process.
  process.prependOnceListener('exit', () => setFlagsFromString(USUAL));
}
