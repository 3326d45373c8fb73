import { join } from "node:path";

export const temporaryIn = (folder: string) => join(folder, `.toolroll-${Math.random().toString(36).slice(2)}.tmp`);
