import { ToolError } from "@toolroll/core";
import { readService } from "./client-files.ts";

/** libpq's connection keywords, and their values. */
export type Conninfo = Partial<Record<string, string>>;

const VARIABLES = {
  host: "PGHOST",
  hostaddr: "PGHOSTADDR",
  port: "PGPORT",
  dbname: "PGDATABASE",
  user: "PGUSER",
  password: "PGPASSWORD",
  passfile: "PGPASSFILE",
  options: "PGOPTIONS",
  application_name: "PGAPPNAME",
  connect_timeout: "PGCONNECT_TIMEOUT",
  channel_binding: "PGCHANNELBINDING",
  target_session_attrs: "PGTARGETSESSIONATTRS",
  sslmode: "PGSSLMODE",
  sslnegotiation: "PGSSLNEGOTIATION",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
  sslrootcert: "PGSSLROOTCERT",
  sslcrl: "PGSSLCRL",
  sslcrldir: "PGSSLCRLDIR",
  ssl_min_protocol_version: "PGSSLMINPROTOCOLVERSION",
  gssencmode: "PGGSSENCMODE",
  require_auth: "PGREQUIREAUTH",
  requirepeer: "PGREQUIREPEER",
  requiressl: "PGREQUIRESSL",
};

/** The values that a keyword may have here. */
const CHOICES: Partial<Record<string, string[]>> = {
  channel_binding: ["disable", "prefer", "require"],
  target_session_attrs: ["any", "read-write", "read-only", "primary", "standby", "prefer-standby"],
  sslnegotiation: ["postgres", "direct"],
  ssl_min_protocol_version: ["TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"],
  gssencmode: ["disable", "prefer"],
};
const PROTECTION = /^(ssl|tls|gssenc|require)/i;
const HONOURED = /^ssl(mode|cert|key|password|rootcert|crl|compression|sni)$/;

/** Other drivers' keywords are passed over, unless one asks for protection: to connect without it would be a leak. */
function checked(info: Conninfo): Conninfo {
  for (const [key, value = ""] of Object.entries(info)) {
    const choices = Object.hasOwn(CHOICES, key) ? CHOICES[key] : undefined;
    if (choices && !choices.includes(value)) throw new ToolError(`${key} must be one of ${choices.join(", ")}.`);
    if (!choices && PROTECTION.test(key) && !HONOURED.test(key) && !/^(0|false)$/.test(value)) {
      throw new ToolError(`The connection setting ${key} is not supported.`, "sslmode and channel_binding are.");
    }
  }
  return info;
}

/** Never quotes the string: any part of a malformed one may be the password. */
function malformed(): never {
  throw new ToolError(
    "The database's connection string is malformed.",
    "Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with any / ? @ or % in a part percent-encoded.",
  );
}

function decode(part = ""): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return malformed();
  }
}

const URL_PARTS = /^postgres[\w+]*:\/\/(?:([^:/?]*)(?::([^/?]*|[^/@]*))?@)?([^/?@]*)(?:\/([^?@]*))?(?:\?(.*))?$/s;

/** Not `new URL`, which takes neither several hosts nor a user without a host. */
function parseUrl(url: string): Conninfo {
  const [, user, password, authority = "", dbname, query = ""] = URL_PARTS.exec(url) ?? malformed();
  const addresses = authority.split(",").map((one) => /^(?:\[(.+)\]|([^:]*))(?::(\d*))?$/.exec(one) ?? malformed());
  const pairs = query
    .split("&")
    .filter(Boolean)
    .map((pair) => /^([\w-]+)=(.*)$/s.exec(pair) ?? malformed());
  // Elsewhere, an @ more likely ends a password that has a / or a ? in it.
  if (pairs.some(([pair, key = ""]) => pair.includes("@") && !(key in VARIABLES))) malformed();
  return {
    user: decode(user),
    password: decode(password),
    host: addresses.map(([, v6, name]) => v6 ?? decode(name)).join(","),
    port: addresses.map(([, , , port]) => port).join(","),
    dbname: decode(dbname),
    ...Object.fromEntries(
      pairs.map(([pair, key, value]) => (/^ssl=(true|1)$/.test(pair) ? ["sslmode", "require"] : [key, decode(value)])),
    ),
  };
}

const PAIR = /\s*(\w+)\s*=\s*(?:'((?:\\.|[^'\\])*)'|((?:\\.|[^\s'\\])*))\s*/gy;

function parse(text: string): Conninfo {
  if (/^[\w+:]+:\/\//.test(text)) return parseUrl(text);
  if (!/[=:@]/.test(text)) return { dbname: text };
  if (text.replace(PAIR, "") !== "") malformed();
  return Object.fromEntries(
    Array.from(text.matchAll(PAIR), ([, key, quoted, bare = ""]) => [key, (quoted ?? bare).replace(/\\(.)/g, "$1")]),
  );
}

const withoutBlanks = (info: Conninfo): Conninfo =>
  Object.fromEntries(Object.entries(info).filter(([, value]) => value));

/** A URL, `keyword=value` pairs or a database's name, over its service, over the `PG*` variables. */
export function resolveConninfo(text: string | undefined, home: string, env: NodeJS.ProcessEnv): Conninfo {
  const given = withoutBlanks(parse((text ?? env.DATABASE_URL ?? "").trim()));
  const service = given.service ?? env.PGSERVICE;
  return checked({
    ...withoutBlanks(Object.fromEntries(Object.entries(VARIABLES).map(([key, variable]) => [key, env[variable]]))),
    ...(service && readService(service, home, env)),
    ...given,
  });
}

export interface Address {
  /** A name, or the folder of a Unix socket. */
  host: string;
  /** Where to connect, if not to `host`. */
  hostaddr?: string;
  port: number;
}

/** Where builds of libpq look for the socket. */
export const USUAL_HOSTS = process.platform === "win32" ? ["localhost"] : ["/var/run/postgresql", "/tmp", "localhost"];

/** The addresses to try, in order. */
export function addressesOf(info: Conninfo): Address[] {
  const [ports = [], hostaddrs = []] = [info.port, info.hostaddr].map((list) => list?.split(","));
  const hosts = (info.host ?? info.hostaddr ?? "").split(",");
  if ((ports.length > 1 && ports.length !== hosts.length) || (info.hostaddr && hostaddrs.length !== hosts.length)) {
    throw new ToolError("The connection needs one port or one for each host, and with hostaddr one for each host.");
  }
  return hosts.flatMap((host, index) => {
    const hostaddr = hostaddrs[index] || undefined;
    const named = host || hostaddr;
    const port = Number(ports[ports.length > 1 ? index : 0] || 5432);
    if (!Number.isInteger(port) || port < 1 || port > 65_535) throw new ToolError("The database's port is not valid.");
    return (named ? [named] : USUAL_HOSTS).map((host) => ({ host, hostaddr, port }));
  });
}
