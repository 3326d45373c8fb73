const HEARTBEAT_MS = 2000;
const MIN_INTERVAL_MS = 200;

/** Passes a tool's progress on at a bounded rate, and fills its silences so that a client keeps waiting. */
export function reportProgress(send: (message: string) => void): { update(message: string): void; stop(): void } {
  const started = performance.now();
  let latest = "Working";
  let sent = Number.NEGATIVE_INFINITY;
  const heartbeat = setInterval(
    () => send(`${latest} (${Math.round((performance.now() - started) / 1000)} s)`),
    HEARTBEAT_MS,
  );
  return {
    update(message) {
      latest = message;
      if (performance.now() - sent < MIN_INTERVAL_MS) return;
      sent = performance.now();
      send(message);
    },
    stop() {
      clearInterval(heartbeat);
      sent = Number.POSITIVE_INFINITY;
    },
  };
}
