import { type Context, defineTool, formatCount, NOTICE_ROOM, z } from "@toolroll/core";
import type { Workspace } from "@toolroll/core/workspace";

export const readFile = defineTool({
  name: "read_file",
  description: "Read a text file from its start, up to max_bytes or the size limit of a result.",
  effect: "read",
  input: { path: z.string().min(1), max_bytes: z.int().min(1).optional() },
  async run({ path, max_bytes }, { workspace, budget }: Context<{ workspace: Workspace }>) {
    const file = await workspace.openFile(path);
    const { stats } = file;
    const wanted = await file
      .read(0, Math.min(stats.size, max_bytes ?? budget, budget - NOTICE_ROOM))
      .finally(() => file.close());
    const bytesRead = wanted.length;
    const cut = bytesRead < stats.size;
    const text = new TextDecoder().decode(wanted.subarray(0, bytesRead), { stream: cut });
    return cut
      ? `${text}\n[first ${formatCount(bytesRead)} of ${formatCount(stats.size)} bytes; raise max_bytes or --max-output]`
      : text;
  },
});
