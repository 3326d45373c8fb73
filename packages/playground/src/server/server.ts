import { analyzeCode } from "@toolroll/code/browser";
import { createToolbox, defineServer } from "@toolroll/core";
import { createMessageHandler } from "@toolroll/core/web";
import { add, getCurrentTime } from "@toolroll/hello";
import { WorkerAnalyzer } from "./worker-analyzer.ts";

const playground = defineServer({
  name: "playground",
  open: () => ({ analyzer: new WorkerAnalyzer() }),
  tools: [add, getCurrentTime, analyzeCode],
});

export const handleRequest = createMessageHandler(createToolbox(playground));
