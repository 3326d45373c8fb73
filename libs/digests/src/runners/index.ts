import type { Runner } from "../runner.ts";
import { ava } from "./ava.ts";
import { cargoTest } from "./cargo-test.ts";
import { compiler } from "./compiler.ts";
import { eslint } from "./eslint.ts";
import { jest } from "./jest.ts";
import { mocha } from "./mocha.ts";
import { nodeSpec } from "./node-spec.ts";
import { nodeTap } from "./node-tap.ts";
import { pytest } from "./pytest.ts";
import { rustc } from "./rustc.ts";
import { tape } from "./tape.ts";
import { tsc } from "./tsc.ts";
import { unittest } from "./unittest.ts";
import { vitest } from "./vitest.ts";

/** Each sees what those before it left, so the most general comes last. */
export const RUNNERS: Runner[] = [
  pytest,
  unittest,
  vitest,
  jest,
  nodeTap,
  nodeSpec,
  tape,
  mocha,
  ava,
  cargoTest,
  rustc,
  tsc,
  eslint,
  compiler,
];
