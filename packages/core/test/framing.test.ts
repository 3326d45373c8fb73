import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { LineSplitter } from "../src/serve/line-splitter.ts";
import { serverNode } from "../src/testing/connect.ts";
import { fixtureBin } from "./fixture/built.ts";

/** `TOOLROLL_TEST_SEEDS` asks for a longer run. */
const seeds = Array.from({ length: Number(process.env.TOOLROLL_TEST_SEEDS ?? 3) }, (_, index) => index + 1);

function randomFrom(seed) {
  let state = seed * 7919;
  const below = (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  const pick = (choices) => choices[below(choices.length)];
  const several = (most, make) => Array.from({ length: below(most + 1) }, make);
  function* chunksOf(bytes) {
    for (let start = 0, end = 0; start < bytes.length; start = end) {
      end = start + 1 + below(pick([3, 50, 2000]));
      yield bytes.subarray(start, end);
    }
  }
  return { below, pick, several, chunksOf };
}

test.each(seeds)("lines are the same wherever the chunks end, seed %i", (seed) => {
  const { pick, several, chunksOf } = randomFrom(seed);
  const lines = Array.from({ length: 2000 }, () =>
    Buffer.from(several(pick([2, 600]), () => pick(["a", " ", "\r", "é", "😀", "\0"])).join("")),
  );
  const seen = [];
  const splitter = new LineSplitter(500, (line, whole) => seen.push([line.toString("hex"), whole]));
  for (const chunk of chunksOf(Buffer.from(lines.join("\n")))) splitter.write(chunk);
  splitter.flush();
  const ends = (line) => Buffer.concat([line.subarray(0, 200), line.subarray(-200)]);
  expect(seen).toEqual(
    lines
      .filter((line) => line.toString().trim() !== "")
      .map((line) => [(line.length > 500 ? ends(line) : line).toString("hex"), line.length <= 500]),
  );
});

const KEYS = "id method params name arguments _meta progressToken requestId cursor text task __proto__".split(" ");
const METHODS = ["initialize", "ping", "tools/list", "tools/call", "server/discover", "subscriptions/listen", "nope"];
const LEAVES = [null, true, 0, -1.5, 1e300, "", "echo_text", "2026-07-28", "\ud800", {}, []];

test.each(seeds)("among mangled lines, each request gets exactly one reply, seed %i", async (seed) => {
  const { below, pick, several, chunksOf } = randomFrom(seed);
  const record = (depth) => Object.fromEntries(several(3, () => [pick(KEYS), value(depth - 1)]));
  const value = (depth) =>
    depth > 0 && below(2) ? pick([record(depth), several(2, () => value(depth - 1))]) : pick(LEAVES);
  const message = (fields) => Buffer.from(JSON.stringify({ jsonrpc: "2.0", ...fields }));
  const echo = (id, text) => message({ id, method: "tools/call", params: { name: "echo_text", arguments: { text } } });

  const expected = new Map();
  let malformed = 0;
  const kinds = [
    (id) => {
      const text = several(30, () => pick(["a", "\n", "é", "😀", "\u2028", '"', "\\", "\0"])).join("");
      expected.set(id, { result: { content: [{ text }] } });
      return echo(id, text);
    },
    (id) => {
      const _meta = {
        "io.modelcontextprotocol/protocolVersion": pick(["2026-07-28", value(1)]),
        "io.modelcontextprotocol/clientCapabilities": pick([{}, value(2)]),
      };
      expected.set(id, {});
      const params = pick([value(3), { ...record(3), _meta }, { name: "echo_text", notifications: {}, ...record(3) }]);
      return message({ id, method: pick([...METHODS, value(1)]), params });
    },
    (id) => {
      malformed++;
      const whole = echo(id, "é");
      const cut = whole.subarray(0, 1 + below(whole.length - 1));
      return pick([cut, Buffer.concat([whole, cut]), Buffer.from(whole.toString(), "latin1"), Buffer.from([below(9)])]);
    },
    () => message({ method: pick([...METHODS, "notifications/cancelled"]), params: value(2) }),
    (id) => message({ id, result: value(1) }),
    () => Buffer.from(pick(["", " ", "\t"])),
  ];
  const lines = Array.from({ length: 1500 }, (_, index) => pick(kinds)(pick([index + 1, `#${index}`])));
  const endings = ["\n", "\r\n"].map((ending) => Buffer.from(ending));
  const input = Buffer.concat([
    Buffer.from("\uFEFF"),
    echo("first", ""),
    ...lines.flatMap((line) => [pick(endings), line]),
  ]);
  expected.set("first", { result: {} });

  const server = spawn(serverNode, [fixtureBin], { env: { FIXTURE_REMOTE: "1" } });
  const ended = Promise.all([text(server.stdout), text(server.stderr), once(server, "exit")]);
  for (const chunk of chunksOf(input)) await new Promise((resolve) => server.stdin.write(chunk, resolve));
  server.stdin.end();
  const [stdout, stderr, [code]] = await ended;

  expect([code, stderr]).toEqual([0, ""]);
  const written = stdout.split("\n").slice(0, -1);
  const replies = written.map((line) => JSON.parse(line)).filter(({ method }) => !method);
  expect(replies.filter(({ id }) => id === null).map(({ error }) => error.code)).toEqual(Array(malformed).fill(-32700));
  expect(replies.flatMap(({ id }) => id ?? []).sort()).toEqual([...expected.keys()].sort());
  for (const reply of replies) expect(reply).toMatchObject(expected.get(reply.id) ?? {});
  expect(replies.filter(({ error }) => error?.code === -32603)).toEqual([]);
});
