export { createFetchHandler, type FetchHandlerOptions } from "./http/fetch-handler.ts";
export { createMessageHandler } from "./message-handler.ts";
