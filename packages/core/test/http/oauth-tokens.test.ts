import { once } from "node:events";
import { createServer } from "node:http";
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { expect, test } from "vitest";
import { cleanUpLater } from "../../src/testing/clean-up.ts";
import { bearer, call, NEW, ping, post, serveFixture } from "./requests.ts";

const RESOURCE = "https://tools.example/mcp";
const METADATA = "https://tools.example/.well-known/oauth-protected-resource/mcp";
const now = () => Math.floor(Date.now() / 1000);

async function newKey(kid) {
  const { privateKey, publicKey } = await generateKeyPair("ES256");
  return { kid, privateKey, jwk: { ...(await exportJWK(publicKey)), kid } };
}

/** Publishes keys as an issuer does, and signs the faulty tokens that a real one never would. */
async function setUp(flags = [], state = {}) {
  const issuer = { keys: [await newKey("first")], ...state };
  const host = createServer(({ url }, response) => {
    const documents = {
      "/realm/.well-known/openid-configuration": { issuer: issuer.alias ?? `${name}/`, jwks_uri: `${name}/keys` },
      "/realm/keys": { keys: issuer.keys.map(({ jwk }) => jwk) },
    };
    const document = url !== issuer.broken && documents[url];
    response.writeHead(document ? 200 : 404).end(JSON.stringify(document));
  }).listen(0, "127.0.0.1");
  cleanUpLater(() => host.close());
  await once(host, "listening");
  const name = `http://127.0.0.1:${host.address().port}/realm`;
  const server = await serveFixture(["--oauth-issuer", name, "--public-url", RESOURCE, "--allow-write", ...flags]);
  const claims = { iss: `${name}/`, aud: RESOURCE, sub: "someone", scope: "toolroll:read", exp: now() + 3600 };
  const sign = (changes = {}, { kid, privateKey } = issuer.keys[0], alg = "ES256") =>
    new SignJWT({ ...claims, ...changes }).setProtectedHeader({ alg, kid }).sign(privateKey);
  const send = async (token, body = call("name_caller")) => post(server.url, body, bearer(await token));
  return { issuer, server, claims, sign, send };
}

const { server, claims, sign, send } = await setUp(["--token", "static"]);

test("a missing token is challenged with the way to get one", async () => {
  expect((await post(server.url, ping)).headers["www-authenticate"]).toBe(
    `Bearer realm="toolroll", scope="toolroll:read toolroll:write toolroll:run", resource_metadata="${METADATA}"`,
  );
  for (const path of ["/.well-known/oauth-protected-resource/mcp", "/.well-known/oauth-protected-resource"]) {
    expect(await (await fetch(new URL(path, server.url))).json()).toEqual({
      resource: RESOURCE,
      authorization_servers: [claims.iss],
      scopes_supported: ["toolroll:read", "toolroll:write", "toolroll:run"],
      bearer_methods_supported: ["header"],
    });
  }
});

test("a token's subject is the caller, and cannot pass for a --token", async () => {
  expect((await send(sign())).text).toContain('"oauth:someone"');
  expect((await send(sign({ sub: "token:1", aud: ["other", RESOURCE] }))).text).toContain('"oauth:token:1"');
  expect((await send("static")).text).toContain('"token:1"');
});

test.each([
  ["expired", () => sign({ exp: now() - 60 })],
  ["everlasting", () => sign({ exp: undefined })],
  ["not yet valid", () => sign({ nbf: now() + 3600 })],
  ["wrongly signed", async () => sign({}, await newKey("first"))],
  ["signed by an unknown key", async () => sign({}, await newKey("unknown"))],
  ["signed with a shared secret", () => sign({}, { kid: "first", privateKey: new Uint8Array(32) }, "HS256")],
  ["unsigned", () => new UnsecuredJWT(claims).encode()],
  ["for another audience", () => sign({ aud: "https://other.example/mcp" })],
  ["for no audience", () => sign({ aud: undefined })],
  ["from another issuer", () => sign({ iss: "https://other.example" })],
  ["about nobody", () => sign({ sub: undefined })],
  ["about an empty name", () => sign({ sub: "" })],
  ["about an object", () => sign({ sub: { id: 1 } })],
  ["bound to a key", () => sign({ cnf: { jkt: "thumbprint" } })],
  ["no JWT", () => "opaque"],
])("a token that is %s is refused", async (_, token) => {
  expect(await send(token())).toMatchObject({
    status: 401,
    headers: { "www-authenticate": expect.stringMatching(/error="invalid_token".*resource_metadata=/) },
  });
});

test("a token in constant use still expires", async () => {
  const token = await sign({ exp: now() + 3 });
  expect(await send(token)).toMatchObject({ status: 200 });
  await expect.poll(() => send(token)).toMatchObject({ status: 401, text: expect.stringContaining("exp") });
});

test.each([
  [{ scope: "email" }, [403, 403, 403]],
  [{ scope: "toolroll:read" }, [200, 403, 403]],
  [{ scope: "toolroll:read toolroll:write" }, [200, 200, 403]],
  [{ scope: undefined, scp: ["toolroll:read", "toolroll:run"] }, [200, 403, 200]],
])("with %j, reading, writing and running get %j", async (changes, statuses) => {
  const replies = ["repeat_text", "write_nothing", "run_nothing"].map((tool) => send(sign(changes), call(tool)));
  expect((await Promise.all(replies)).map(({ status }) => status)).toEqual(statuses);
});

test.each([
  ["toolroll:read", [200, 403, 403]],
  ["toolroll:write", [403, 403, 403]],
  ["toolroll:read toolroll:write", [200, 200, 403]],
])("with %s, a read and then a read, a write or a run get %j as steps", async (scope, statuses) => {
  const replies = ["repeat_text", "write_nothing", "run_nothing"].map((tool) =>
    send(sign({ scope }), call("run_steps", { steps: [{ name_caller: {} }, { [tool]: {} }] })),
  );
  expect((await Promise.all(replies)).map(({ status }) => status)).toEqual(statuses);
});

test("scopes hold inside a batch and in the new revision, and the challenge says which to ask for", async () => {
  const { headers } = await send(sign(), [call("repeat_text"), call("write_nothing", {}, 2)]);
  expect(headers["www-authenticate"]).toContain('error="insufficient_scope", scope="toolroll:read toolroll:write"');
  const client = await server.connect({ revision: NEW, token: await sign() });
  await expect(client.call("run_nothing")).rejects.toThrow(/scope/i);
});

test("keys rotate with no restart, with or without key ids", async () => {
  const { issuer, sign, send } = await setUp();
  const old = await sign();
  expect(await send(old)).toMatchObject({ status: 200 });
  const [second, third] = [await newKey("second"), await newKey("third")];
  issuer.keys = [second, third];
  await expect.poll(() => send(sign())).toMatchObject({ status: 200 });
  await expect.poll(() => send(old)).toMatchObject({ status: 401 });
  expect(await send(sign({}, { ...third, kid: undefined }))).toMatchObject({ status: 200 });
  expect(await send(sign({}, await newKey(undefined)))).toMatchObject({ status: 401 });
});

test.each([
  [{ broken: "/realm/.well-known/openid-configuration" }, "publishes no metadata"],
  [{ broken: "/realm/keys" }, "Key Set"],
  [{ alias: "https://other.example" }, "calls itself https://other.example"],
])("an issuer with %j gives 503 until it is mended", async (state, words) => {
  const { issuer, sign, send } = await setUp([], state);
  expect(await send(sign())).toMatchObject({ status: 503, text: expect.stringContaining(words) });
  Object.assign(issuer, { broken: undefined, alias: undefined });
  expect(await send(sign())).toMatchObject({ status: 200 });
});

test("--oauth-audience replaces the URL", async () => {
  const { sign, send } = await setUp(["--oauth-audience", "api://toolroll"]);
  expect(await send(sign({ aud: "api://toolroll" }))).toMatchObject({ status: 200 });
  expect(await send(sign())).toMatchObject({ status: 401 });
});

test("scopes can be named as Entra needs, whose tokens leave out the URL or give roles", async () => {
  const { server, sign, send } = await setUp(["--oauth-scope-prefix", "api://shop/tools."]);
  expect((await post(server.url, ping)).headers["www-authenticate"]).toContain('scope="api://shop/tools.read ');
  for (const granted of [{ scp: "tools.read" }, { roles: ["tools.read"] }, { scope: "api://shop/tools.read" }])
    expect((await send(sign({ scope: undefined, ...granted }))).status).toBe(200);
  for (const scope of ["toolroll:read", "api://other/tools.read", "tools.write"])
    expect((await send(sign({ scope }))).status).toBe(403);
});
