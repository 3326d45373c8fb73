/** By then the servers have stopped their idle workers, and let go of their caches. */
const IDLE_MS = 50_000;

async function collectGarbage(): Promise<void> {
  const { Session } = await import("node:inspector/promises");
  // A session within the process, which opens no port.
  const session = new Session();
  session.connect();
  await session.post("HeapProfiler.collectGarbage");
  session.disconnect();
}

/**
 * V8 collects garbage only as a program allocates, so an idle process would keep what its servers have let go of.
 * Returns what to call after each piece of work.
 */
export function tidyUpWhenIdle(): () => void {
  let timer: NodeJS.Timeout | undefined;
  return () => {
    // Some builds of Node have no inspector.
    timer = timer?.refresh() ?? setTimeout(() => collectGarbage().catch(() => {}), IDLE_MS).unref();
  };
}
