import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  // Relative URLs, so that the site works from any folder of any host.
  base: "./",
  resolve: { conditions: ["@toolroll/source", ...defaultClientConditions] },
  // web-tree-sitter has branches for Node, and an eval, that no grammar reaches in a browser.
  worker: { format: "es", rolldownOptions: { external: ["fs/promises", "module"] } },
  build: {
    license: { fileName: "licences.txt" },
    assetsInlineLimit: 0,
    rolldownOptions: { onwarn: (warning, warn) => warning.code === "EVAL" || warn(warning) },
  },
});
