import { binOf, contract, tempFolder } from "@toolroll/core/testing";

contract({
  bin: binOf(import.meta.url),
  args: [tempFolder({ "a.txt": "token\n", "many.txt": "a line to find\n".repeat(500), ["a".repeat(200)]: "slow" })],
  tokens: 260,
  quick: ["search_code", { pattern: "token" }],
  large: ["search_code", { pattern: "line", limit: 500 }],
  paging: { itemsOf: (page) => page.match(/^\d+:.*/gm) },
});
