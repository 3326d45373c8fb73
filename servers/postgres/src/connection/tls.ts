// biome-ignore lint/style/noRestrictedImports: this opens nothing, and only the operator names the database's host.
import { type ConnectionOptions, checkServerIdentity, type PeerCertificate } from "node:tls";
import { ToolError } from "@toolroll/core";
import { readPem, usualFile } from "./client-files.ts";
import type { Address, Conninfo } from "./conninfo.ts";

/** Whether each attempt of an `sslmode` uses TLS. */
const ATTEMPTS = new Map([
  ["disable", [false]],
  ["allow", [false, true]],
  ["prefer", [true, false]],
  ["require", [true]],
  ["verify-ca", [true]],
  ["verify-full", [true]],
]);

/** Unlike Node, libpq accepts an IP address that a certificate gives as a name. */
function hasAsName({ subject, subjectaltname = "" }: PeerCertificate, host: string): boolean {
  if (!/^[\d.]+$|:/.test(host)) return false;
  const names = subjectaltname.split(", ");
  return names.includes(`DNS:${host}`) || (subject?.CN === host && !names.some((name) => name.startsWith("IP ")));
}

/** The TLS settings to try in turn, by libpq's rules. */
export function tlsAttempts(info: Conninfo, { host, hostaddr }: Address, home: string): (ConnectionOptions | false)[] {
  const system = info.sslrootcert === "system";
  const mode = info.sslmode ?? (system ? "verify-full" : "prefer");
  const attempts = ATTEMPTS.get(mode);
  if (!attempts) throw new ToolError(`sslmode must be one of ${[...ATTEMPTS.keys()].join(", ")}.`);
  if (system && mode !== "verify-full") throw new ToolError("sslrootcert=system needs sslmode=verify-full.");
  if (info.sslnegotiation === "direct" && attempts.includes(false)) {
    throw new ToolError("sslnegotiation=direct needs sslmode=require or stricter.");
  }
  if ((hostaddr ?? host).startsWith("/") || mode === "disable") return [false];

  const pem = (named: string | undefined, usual: string) => readPem(named, usualFile(home, `.postgresql/${usual}`));
  const ca = system ? undefined : pem(info.sslrootcert, "root.crt");
  // Anyone can get a certificate from a public authority, so without the host's name it proves nothing.
  if (mode === "verify-ca" && !ca) throw new ToolError("sslmode=verify-ca needs sslrootcert, the authority's file.");
  const options: ConnectionOptions = {
    ca,
    crl: pem(info.sslcrl, "root.crl"),
    cert: pem(info.sslcert, "postgresql.crt"),
    key: pem(info.sslkey, "postgresql.key"),
    passphrase: info.sslpassword,
    minVersion: info.ssl_min_protocol_version === "TLSv1.3" ? "TLSv1.3" : undefined,
    // pg names the host that it dials, which with hostaddr is only an address.
    servername: hostaddr && /[a-z]/i.test(host) && !/[:/]/.test(host) ? host : undefined,
    rejectUnauthorized: mode === "verify-full" || ca !== undefined,
    checkServerIdentity: (_, certificate) =>
      mode === "verify-full" && !hasAsName(certificate, host) ? checkServerIdentity(host, certificate) : undefined,
  };
  return attempts.map((encrypted) => encrypted && options);
}
