import { distinctBy, groupBy } from "@toolroll/core";
import { type Definitions, itemOf, shapeOf } from "./schemas.ts";
import { entriesOf, lineOf, listOf, type Node, nodeOf, resolved, textOf } from "./spec.ts";

export interface Operation {
  /** Such as `GET /pets/{id}`. */
  route: string;
  /** Its own fields, and what it takes from its path. */
  node: Node;
}

const METHOD = /^(get|put|post|delete|options|head|patch|trace|query)$/;

export function operationsOf(spec: Node): Operation[] {
  const hooks = entriesOf(spec.webhooks).map(([name, item]): [string, unknown] => [`webhook ${name}`, item]);
  return [...entriesOf(spec.paths), ...hooks].flatMap(([path, value]): Operation[] => {
    const item = resolved(spec, value);
    if (item.$ref) return [{ route: path, node: { description: `Described in ${textOf(item.$ref)}` } }];
    return entriesOf(item)
      .filter(([method]) => METHOD.test(method))
      .map(([method, operation]) => {
        const own = resolved(spec, operation);
        const given = [...listOf(item.parameters), ...listOf(own.parameters)].map((it) => resolved(spec, it));
        // An operation's parameter replaces its path's of the same name.
        const parameters = distinctBy(given, (it) => `${it.in} ${it.name} ${it.$ref}`);
        return { route: `${method.toUpperCase()} ${path}`, node: { servers: item.servers, ...own, parameters } };
      });
  });
}

export const serversOf = ({ servers }: Node): string[] => listOf(servers).map((server) => textOf(nodeOf(server).url));

function securityOf(spec: Node, operation: Node): string {
  const schemes = nodeOf(nodeOf(spec.components).securitySchemes ?? spec.securityDefinitions);
  const describe = ([name, scopes]: [string, unknown]) => {
    const scheme = resolved(spec, schemes[name]);
    const facts = [scheme.type, scheme.scheme, scheme.in, scheme.name, ...listOf(scopes)].map(textOf).filter(Boolean);
    return `${name} (${facts.join(" ")})`;
  };
  const choices = listOf(operation.security ?? spec.security);
  return choices.map((choice) => entriesOf(choice).map(describe).join(" and ") || "none").join(" or ");
}

/** All that a caller needs of an operation, as blocks of Markdown. */
export function describeOperation(spec: Node, { node }: Operation, definitions: Definitions): string[] {
  const references: string[] = [];
  const item = (label: string, schema: unknown, about: Node, remarks: string[] = []) => {
    const shape = shapeOf(about.$ref ? about : schema);
    references.push(...shape.references);
    const required = about.required === true ? ["required"] : [];
    return itemOf(label, shape, { ...nodeOf(schema), ...about }, [...remarks, ...required]);
  };
  /** Version 2 has one `schema`, and version 3 one for each media type. */
  const payload = (label: string, about: Node, mediaTypes: unknown) => {
    const contents = [
      ...groupBy(entriesOf(about.content), ([, media]) => JSON.stringify(nodeOf(media).schema)).values(),
    ];
    if (contents.length === 0)
      return item(label, about.schema, about, about.schema ? listOf(mediaTypes).map(textOf) : []);
    return contents.flatMap((alike) =>
      item(
        label,
        nodeOf(alike[0]?.[1]).schema,
        about,
        alike.map(([type]) => type),
      ),
    );
  };
  const field = (label: string, about: Node, place: unknown) => {
    const schema = about.schema ?? nodeOf(entriesOf(about.content)[0]?.[1]).schema ?? about;
    return item(`\`${label}\``, schema, about, place ? [`in ${textOf(place)}`] : []);
  };

  const parameters = listOf(node.parameters).map(nodeOf);
  const body = node.requestBody ? resolved(spec, node.requestBody) : parameters.find((it) => it.in === "body");
  const takes = [
    ...parameters.filter((it) => it !== body).flatMap((it) => field(textOf(it.name ?? it.$ref), it, it.in)),
    ...(body ? payload("body", body, node.consumes ?? spec.consumes) : []),
  ];
  const returns = entriesOf(node.responses).flatMap(([status, value]) => {
    const response = resolved(spec, value);
    const headers = entriesOf(response.headers).flatMap(([name, it]) => field(name, resolved(spec, it), "header"));
    return [...payload(status, response, node.produces ?? spec.produces), ...headers.map((line) => `  ${line}`)];
  });
  const list = (title: string, lines: string[]) => (lines.length > 0 ? [title, ...lines].join("\n") : "");
  const line = (title: string, text: string) => text && `${title} ${text}`;
  return [
    node.deprecated === true ? "Deprecated." : "",
    lineOf(node.description) === lineOf(node.summary) ? "" : textOf(node.description),
    line("Servers:", serversOf(node).join(", ")),
    line("Authorization:", securityOf(spec, node)),
    list("Takes:", takes),
    list("Returns:", returns),
    line("Callbacks:", Object.keys(nodeOf(node.callbacks)).join(", ")),
    list("Schemas:", definitions.of(references)),
  ].filter(Boolean);
}
