import "./no-eval.ts";
import grammarLicences from "@toolroll/code/grammars/THIRD-PARTY-NOTICES.txt?url";
import { messageOf } from "@toolroll/core";
import { Client } from "./page/client.ts";
import { byId } from "./page/elements.ts";
import { logged } from "./page/exchange-log.ts";
import { showTools } from "./page/tool-list.ts";

declare global {
  /** Takes a JSON-RPC request as a string, and resolves to the response as a string. */
  var mcpHandleRequest: (json: string) => Promise<string>;
}

// A chunk of its own, so that the page can say when it is loading, or has failed to.
const server = import("./server/server.ts");
globalThis.mcpHandleRequest = logged(byId("log", HTMLElement), async (json) => (await server).handleRequest(json));

const client = new Client(mcpHandleRequest);
const initializeButton = byId("initialize", HTMLButtonElement);
const listButton = byId("list", HTMLButtonElement);

function setStatus(state: "idle" | "ok" | "error", text: string): void {
  const status = byId("status", HTMLElement);
  status.dataset.state = state;
  status.textContent = text;
}

const showFailure = (error: unknown) => setStatus("error", messageOf(error));

async function listTools(): Promise<void> {
  showTools(await client.listTools(), client, { list: byId("tools", HTMLElement), call: byId("call", HTMLElement) });
}

async function initialize(): Promise<void> {
  const { serverInfo, protocolVersion } = await client.initialize();
  await listTools();
  setStatus("ok", `${serverInfo.name} is ready\nProtocol ${protocolVersion}`);
  initializeButton.classList.remove("primary");
  listButton.hidden = false;
}

initializeButton.onclick = () => initialize().catch(showFailure);
listButton.onclick = () => listTools().catch(showFailure);

byId("raw", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  mcpHandleRequest(byId("raw-text", HTMLTextAreaElement).value).catch(showFailure);
};

byId("theme", HTMLButtonElement).onclick = () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
};

byId("grammar-licences", HTMLAnchorElement).href = grammarLicences;

server.then(
  () => {
    setStatus("idle", "Loaded, not yet initialized");
    initializeButton.disabled = false;
  },
  () => setStatus("error", "The server could not be loaded. Check your connection, and reload the page."),
);
