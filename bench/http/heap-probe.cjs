// Loaded into a server, to tell the suite what memory it holds after a collection.
process.on("message", () => {
  globalThis.gc();
  process.send(process.memoryUsage());
});
// A suite that fails leaves no server behind.
process.on("disconnect", () => process.exit());
