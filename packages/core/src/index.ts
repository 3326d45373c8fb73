export * as z from "zod";
export { isRecord } from "./runtime/arguments.ts";
export type { ToolListing } from "./runtime/listing.ts";
export { type Option, type Options, type OptionValues, option } from "./runtime/options.ts";
export { type Composed, withOwnFlags } from "./runtime/own-flags.ts";
export { type CallResult, ERROR_BUDGET } from "./runtime/result.ts";
export { defineServer, optionsOf, type Server, type Settings, settingsOf } from "./runtime/server.ts";
export {
  type Call,
  type Context,
  defineTool,
  type Effect,
  type Image,
  type Output,
  type Tool,
} from "./runtime/tool.ts";
export { errorCode, isToolError, messageOf, ToolError } from "./runtime/tool-error.ts";
export { createToolbox, findTool, mergeToolboxes, type Toolbox } from "./runtime/toolbox.ts";
export { braced } from "./text/braced.ts";
export { clipMiddle, head } from "./text/clip.ts";
export { distinctBy } from "./text/distinct-by.ts";
export { groupBy } from "./text/group-by.ts";
export { didYouMean, nearest } from "./text/nearest.ts";
export { formatBytes, formatCount, plural } from "./text/numbers.ts";
export { fairShare, page, pageNotice, roomIn, take } from "./text/page.ts";
export { type Cell, Table } from "./text/table.ts";
