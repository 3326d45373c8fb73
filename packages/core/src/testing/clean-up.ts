import { afterAll, onTestFinished, TestRunner } from "vitest";

const afterFile: (() => unknown)[] = [];

afterAll(async () => {
  for (const cleanUp of afterFile.splice(0).reverse()) await cleanUp();
});

/** Runs `cleanUp` after the current test or, outside one, after the test file. */
export function cleanUpLater(cleanUp: () => unknown): void {
  if (TestRunner.getCurrentTest()) onTestFinished(async () => void (await cleanUp()));
  else afterFile.push(cleanUp);
}
