import { messageOf, type ToolListing } from "@toolroll/core";
import type { Client } from "./client.ts";
import { badge, make, textBlock, timeSince } from "./elements.ts";
import { EXAMPLES } from "./examples.ts";
import { type Field, fieldFor, shorthandFor } from "./fields.ts";

const grid = (fields: Field[], ...more: HTMLElement[]) =>
  make("div", { class: "fields" }, ...fields.map(({ element }) => element), ...more);

/** A tool's fields, filled with its first example. Those that it neither needs nor uses there are folded away. */
function argumentsOf({ name, inputSchema: { properties, required = [] } }: ToolListing) {
  const examples = Object.entries(EXAMPLES[name] ?? {});
  const first = examples[0]?.[1] ?? {};
  const fields = Object.entries(properties).map(([key, schema]) =>
    fieldFor(key, schema, { isRequired: required.includes(key), isLong: String(first[key]).includes("\n") }),
  );
  const fill = (args: Record<string, unknown>) => {
    for (const field of fields) field.write(args[field.name]);
  };
  fill(first);

  const main = fields.filter((field) => required.includes(field.name) || field.name in first);
  const rest = fields.filter((field) => !main.includes(field));
  const hasShorthand = main.length > 1 && main.every(({ isNumber }) => isNumber);
  const buttons = examples.map(([label, args]) =>
    Object.assign(make("button", { type: "button", class: "chip" }, label), { onclick: () => fill(args) }),
  );
  const elements = [
    fields.length === 0 && make("p", { class: "empty" }, "This tool takes no arguments."),
    buttons.length > 0 && make("div", { class: "row" }, make("small", {}, "Examples"), ...buttons),
    main.length > 0 && (hasShorthand ? grid(main, shorthandFor(main)) : grid(main)),
    rest.length > 0 && make("details", {}, make("summary", {}, "More arguments"), grid(rest)),
  ].filter((element) => element !== false);
  return { elements, read: () => Object.fromEntries(fields.map((field) => [field.name, field.read()])) };
}

/** Everything needed to call one tool: its description, its form, and the last result. */
export function toolForm(tool: ToolListing, client: Client): HTMLElement {
  const { elements, read } = argumentsOf(tool);
  const submit = make("button", { type: "submit", class: "primary" }, `Call ${tool.name}`);
  const cancel = make("button", { type: "button", hidden: "" }, "Cancel");
  const result = make("div", { class: "result", role: "status", "aria-label": "Result" });
  const show = (heading: HTMLElement[], ...body: HTMLElement[]) =>
    result.replaceChildren(make("div", { class: "row" }, make("h3", {}, "Result"), ...heading), ...body);
  let running: AbortController | undefined;

  async function call(signal: AbortSignal): Promise<void> {
    show([badge("busy", "Running")]);
    const started = performance.now();
    try {
      const { content, isError } = await client.callTool(tool.name, read(), signal);
      const text = content.map((part) => (part.type === "text" ? part.text : `[${part.mimeType}]`)).join("\n");
      show([isError ? badge("error", "Tool error") : badge("ok", "OK"), timeSince(started)], textBlock(text));
    } catch (error) {
      const outcome = signal.aborted ? badge("idle", "Cancelled") : badge("error", "Failed");
      show([outcome, timeSince(started)], textBlock(messageOf(error)));
    }
  }

  function setRunning(controller?: AbortController): void {
    running = controller;
    // Not `disabled`, which would take the keyboard's focus away.
    submit.ariaDisabled = String(controller !== undefined);
    if (document.activeElement === cancel) submit.focus();
    cancel.hidden = controller === undefined;
  }

  const form = make("form", {}, ...elements, make("div", { class: "row" }, submit, cancel));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (running) return;
    const controller = new AbortController();
    setRunning(controller);
    await call(controller.signal);
    setRunning();
    result.scrollIntoView({ block: "nearest" });
  };
  form.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit();
  };
  cancel.onclick = () => running?.abort();

  return make(
    "div",
    { class: "tool" },
    make("h3", {}, make("code", {}, tool.name)),
    make("p", {}, tool.description),
    form,
    result,
  );
}
