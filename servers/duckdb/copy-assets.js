// What charts need beside the bundle: the rasteriser and the font, with the font's licence.
import { copyFileSync } from "node:fs";

const ASSETS = {
  "resvg.wasm": "@resvg/resvg-wasm/index_bg.wasm",
  "DejaVuSans.ttf": "dejavu-fonts-ttf/ttf/DejaVuSans.ttf",
  // pnpm packs the project's LICENSE only if no file has that word in its name.
  "DejaVuSans-terms.txt": "dejavu-fonts-ttf/LICENSE",
};

for (const [name, source] of Object.entries(ASSETS)) copyFileSync(new URL(import.meta.resolve(source)), `dist/${name}`);
