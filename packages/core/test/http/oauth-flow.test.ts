import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { StreamableHTTPClientTransport, UnauthorizedError } from "@modelcontextprotocol/client";
import { afterAll, expect, test } from "vitest";
import { connectOver } from "../../src/testing/connect.ts";
import { inProgram, newNode } from "./programs.ts";
import { bearer, NEW, OLD, ping, post, serveFixture } from "./requests.ts";

const CALLBACK = "http://127.0.0.1/callback";

const provider = spawn(newNode, [
  fileURLToPath(new URL("authorization-server.js", import.meta.url)),
  inProgram("oidc-provider", "oidc-provider/lib/index.js"),
]);
afterAll(() => provider.kill());
const issuer = await new Promise((resolve, reject) => {
  provider.stdout.on("data", (chunk) => /Issuer: (\S+)/.test(chunk) && resolve(/Issuer: (\S+)/.exec(chunk)[1]));
  provider.on("exit", () => reject(new Error(`oidc-provider did not start: ${provider.stderr.read()}`)));
});
const server = await serveFixture(["--oauth-issuer", issuer, "--allow-write"]);

/** Does what a person does in a browser: signs in and consents. Returns the callback's query. */
async function signIn(url, login) {
  const cookies = new Map();
  for (let form = null, hops = 0; !url.href.startsWith(CALLBACK); hops++) {
    const headers = { cookie: [...cookies.values()].join("; ") };
    const response = await fetch(url, { method: form ? "POST" : "GET", body: form, headers, redirect: "manual" });
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
    const page = await response.text();
    if (response.status >= 400 || hops > 20) throw new Error(page);
    const prompt = /name="prompt" value="(\w+)"/.exec(page)?.[1];
    form = prompt ? new URLSearchParams({ prompt, login, password: "any" }) : null;
    if (!form) url = new URL(response.headers.get("location"), url);
  }
  return url.searchParams;
}

/** A client that knows only the server's URL. */
function newcomer() {
  const saved = {};
  const store = (load, save) => ({
    [load]: () => saved[load],
    [save](value) {
      saved[load] = value;
    },
  });
  const authProvider = {
    redirectUrl: CALLBACK,
    clientMetadata: {
      redirect_uris: [CALLBACK],
      grant_types: ["authorization_code", "refresh_token"],
      token_endpoint_auth_method: "none",
    },
    ...store("clientInformation", "saveClientInformation"),
    ...store("tokens", "saveTokens"),
    ...store("codeVerifier", "saveCodeVerifier"),
    ...store("discoveryState", "saveDiscoveryState"),
    ...store("authorizationUrl", "redirectToAuthorization"),
  };
  const transport = () => new StreamableHTTPClientTransport(new URL(server.url), { authProvider });
  const authorize = async (login) => transport().finishAuth(await signIn(saved.authorizationUrl, login));
  return { saved, transport, authorize };
}

test.each([
  [OLD, "first-user"],
  [NEW, "second-user"],
])("in revision %s the client discovers, registers, signs in, calls and refreshes", async (revision, login) => {
  const { saved, transport, authorize } = newcomer();
  await expect(connectOver(transport(), revision)).rejects.toThrow(UnauthorizedError);
  expect(Object.fromEntries(saved.authorizationUrl.searchParams)).toMatchObject({
    resource: server.url,
    code_challenge_method: "S256",
    scope: expect.stringContaining("toolroll:read toolroll:write toolroll:run"),
  });
  await authorize(login);
  const client = await connectOver(transport(), revision);
  expect(await client.text("name_caller")).toBe(`oauth:${login}`);
  expect(await client.text("write_nothing")).toBe("written");

  saved.tokens = { ...saved.tokens, access_token: "stale" };
  expect(await client.text("run_nothing")).toBe("ran");
  expect(saved.tokens.access_token).not.toBe("stale");
});

test("a client that may only read is sent back for the scope to write", async () => {
  const { saved, transport, authorize } = newcomer();
  await expect(connectOver(transport())).rejects.toThrow(UnauthorizedError);
  saved.authorizationUrl.searchParams.set("scope", "toolroll:read");
  await authorize("reader");
  const client = await connectOver(transport());
  expect(await client.text("repeat_text")).toBe("x");
  await expect(client.call("write_nothing")).rejects.toThrow(UnauthorizedError);
  expect(saved.authorizationUrl.searchParams.get("scope")).toContain("toolroll:write");
  await authorize("reader");
  expect(await client.text("write_nothing")).toBe("written");

  const neighbour = await serveFixture(["--oauth-issuer", issuer]);
  const reused = await post(neighbour.url, ping, bearer(saved.tokens.access_token));
  expect(reused).toMatchObject({ status: 401, text: expect.stringContaining("aud") });
});
