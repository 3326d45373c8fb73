import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { connect as connectTcp } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { connect, tempFolder } from "@toolroll/core/testing";
import { describe, expect, test } from "vitest";
import { bin, redirect, reply, serving, site } from "./site.ts";

const { docs, text, error } = await serving();

async function fetchWith(flags, url, env = {}, args = {}) {
  return (await (await connect(bin, flags, { env })).call("fetch_url", { url, ...args })).text;
}

describe("the allowlist", () => {
  test("with no entry nothing is fetched, and the refusal shows the flag", async () => {
    const url = docs.add("private");
    expect(await fetchWith([], url)).toBe(
      `${docs.host} is not an allowed host. None is allowed yet.\nTo allow it, start the server with --allow-host ${docs.host}.`,
    );
    expect(await fetchWith(["--allow-host", "*"], url)).toContain("no wildcard allows");
    expect(docs.hits(url)).toBe(0);
  });

  test("a redirect to a host that is not allowed is refused, and that host sees no request", async () => {
    const other = await site();
    expect(await error(docs.add(redirect(other.add("private"))))).toContain(`--allow-host ${other.host}`);
    expect(other.requests).toEqual([]);
  });

  test("links are resolved against where a redirect ends", async () => {
    const target = docs.add('<p>See <a href="b">b</a></p>', "/moved/a");
    expect(await text(docs.add(redirect("/moved/a")))).toBe(
      `See [b](${docs.url}/moved/b)\n\n[Redirected to ${target}]`,
    );
  });

  test("a bad entry is explained in the result", async () => {
    expect(await fetchWith(["--allow-host", `${docs.host}/docs`], docs.url)).toContain("is not a host");
  });

  test.each([
    ["file:///notes.txt", "Only http and https"],
    ["data:text/plain,a", "Only http and https"],
    [`http://user:pass@${docs.host}/`, "may not hold a user name"],
    ["http://a,*/", "is not a host"],
    ["http://", "is not a URL"],
    [`${docs.host}/a`, "does not speak TLS.\nTry http://."],
  ])("%s is refused", async (url, reason) => expect(await error(url)).toContain(reason));
});

test("a 404 gives its status and its explanation", async () => {
  const url = docs.add(reply("<nav>Menu</nav><p>This version was <b>retired</b>.</p>", "text/html", 404));
  expect(await error(url)).toBe(`${url} answered with status 404.\nThis version was **retired**.`);
});

test("a 429 says how long to wait", async () => {
  expect(await error(docs.add(reply("", "", 429, { "retry-after": "30" })))).toContain("Retry-After: 30");
});

describe("limits", () => {
  test("48 KB of gzip that expands to 50 MB stops at the cap and says so", async () => {
    const url = docs.add(reply(gzipSync(Buffer.alloc(50e6, "a")), "text/html", 200, { "content-encoding": "gzip" }));
    expect(await error(url)).toBe(`Stopped reading ${url}: it is larger than the limit of 20 MB.`);
  });

  test("the deadline ends a slow drip, and its connection", async () => {
    let isClosed = false;
    const url = docs.add((_, response) => {
      const drip = setInterval(() => response.write("a"), 50);
      response.on("close", () => {
        clearInterval(drip);
        isClosed = true;
      });
    });
    const server = await connect(bin, ["--allow-host", docs.host, "--timeout", "4"]);
    expect(await server.error("fetch_url", { url })).toContain("Stopped after 4 s");
    await expect.poll(() => isClosed).toBe(true);
  });

  test("headers may be as large as a browser takes", async () => {
    const sized = (length) => docs.add(reply("<p>read</p>", "text/html", 200, { "x-policy": "a".repeat(length) }));
    expect(await text(sized(200_000))).toBe("read");
    expect(await error(sized(300_000))).toContain("headers are larger than the limit of 256 KB");
  });

  test("deep nesting is refused, and what browsers show is not", async () => {
    expect(await error(docs.add("<div>".repeat(100_000)))).toContain("more than 1,000 deep");
    for (const tag of ["<div>", "<ul><li>", "<blockquote>", "<b><i>"])
      expect(await text(docs.add(`${tag.repeat(450)}end`))).toContain("end");
  });

  test.each([
    ["750,000 elements", "<br>".repeat(800_000)],
    ["50,000,000 characters", `<a href="/${"a".repeat(100_000)}">${"<p>a".repeat(5000)}`],
  ])("a page past the limit of %s is refused", async (reason, html) =>
    expect(await error(docs.add(html))).toContain(reason),
  );

  test("a table whose spans would fill memory is refused", async () => {
    expect(await error(docs.add(`<table><tr><th>a${"<tr><td rowspan=0>b".repeat(20_000)}`))).toContain(
      "too many cells",
    );
  });

  test.each([
    // The parser compares each attribute with all those before it.
    ["convert", `<p ${Array.from({ length: 1e6 }, (_, index) => `a${index}`).join(" ")}>`, {}],
    ["search", reply("](a:".repeat(4.9e6), "text/plain"), { find: "b" }],
  ])("a page that is slow to %s delays no other, and can be cancelled", async (_, route, args) => {
    const { docs, server, read } = await serving(["--timeout", "600"]);
    const url = docs.add(route);
    const cancel = new AbortController();
    const slow = server.call("fetch_url", { url, ...args }, { signal: cancel.signal }).catch(() => "cancelled");
    await expect.poll(() => docs.hits(url)).toBe(1);
    for (let count = 0; count < 20; count++) expect(await read("<p>quick</p>")).toBe("quick");
    cancel.abort();
    expect(await slow).toBe("cancelled");
    expect(await read("<p>after</p>")).toBe("after");
  });
});

describe("--header", () => {
  const token = "s3cr3t_T0ken/+=";
  const flags = ["--allow-host", "127.0.0.1", "--header", `${docs.host}=Authorization: Bearer ${token}`];

  test("goes to its host alone", async () => {
    const other = await site();
    expect(await fetchWith(flags, docs.add(redirect(other.add("<p>there</p>"))))).toContain("there");
    expect(docs.requests.at(-1).headers.authorization).toBe(`Bearer ${token}`);
    expect(other.requests[0].headers.authorization).toBeUndefined();
  });

  test("never appears in output, though the host echoes it", async () => {
    const server = await connect(bin, [...flags, "--verbose"]);
    const echo = `<p>${token} ${encodeURIComponent(token)} ${token.replace("/", "&#x2F;")}</p>`;
    docs.add("<p>moved</p>", `/landing?${token}`);
    for (const route of [reply(echo), reply(echo, "text/html", 401), redirect(`/landing?${token}`)]) {
      const url = docs.add(route);
      for (const args of [{}, { mode: "raw" }, { mode: "raw", offset: 6 }]) {
        const { text } = await server.call("fetch_url", { url, ...args });
        expect(text).toMatch(/\w/);
        expect(text).not.toContain("T0ken");
      }
    }
    expect(server.stderr()).not.toContain("T0ken");
  });
});

describe("--obey-robots", () => {
  async function visit(robots, path = "/page") {
    const { url, host, hits } = await site({ "/robots.txt": robots, "/page": "<p>read</p>", "/go": redirect("/page") });
    return [await fetchWith(["--allow-host", host, "--obey-robots"], url + path), hits(`${url}/page`)];
  }
  const rules = (text) => reply(text, "text/plain");

  test.each([
    ["answers 503", reply("", "", 503), "/page", "status 503"],
    ["forbids the page", rules("User-agent: *\nDisallow: /pa*e$"), "/page", "forbids reading /page"],
    ["forbids where a redirect leads", rules("User-agent: toolroll\nDisallow: /page"), "/go", "forbids reading /page"],
  ])("refuses when robots.txt %s", async (_, robots, path, reason) => {
    expect(await visit(robots, path)).toEqual([expect.stringContaining(reason), 0]);
  });

  test.each([
    ["is missing", undefined],
    ["is longer than need be read", rules("# A comment\n".repeat(100_000))],
    ["forbids other robots", rules("User-agent: other\nDisallow: /")],
  ])("reads when robots.txt %s", async (_, robots) => expect(await visit(robots)).toEqual(["read", 1]));

  test("is off by default", () => expect(docs.hits(`${docs.url}/robots.txt`)).toBe(0));
});

describe("TLS and proxies (on Node 24 too)", async () => {
  const folder = tempFolder();
  const request =
    "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1,IP:::ffff:127.0.0.1";
  execFileSync("openssl", request.split(" "), { cwd: folder, stdio: "ignore" });
  const [key, cert] = ["key.pem", "cert.pem"].map((file) => readFileSync(join(folder, file)));
  const secure = await site({ "/": "<p>secure</p>" }, { key, cert });
  const trusting = { NODE_EXTRA_CA_CERTS: join(folder, "cert.pem") };
  /** A host that is proxied as a remote one is, and yet needs no lookup and leads nowhere but to this machine. */
  const REMOTE = "[::ffff:7f00:1]";
  const remote = (url) => url.replace("127.0.0.1", REMOTE);
  const flags = ["--allow-host", `127.0.0.1,${REMOTE}`];

  /** A proxy that answers plain requests itself, and tunnels to the secure site alone. */
  async function proxy() {
    const { server, url, requests } = await site({ [remote(`${docs.url}/proxied`)]: "<p>by proxy</p>" });
    server.on("connect", (request, socket) => {
      requests.push(request);
      socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
      socket.pipe(connectTcp(secure.port, "127.0.0.1").on("error", () => {})).pipe(socket);
    });
    return { url, requests };
  }

  test("a certificate is checked, against extra authorities too", async () => {
    expect(await fetchWith(flags, secure.url)).toContain("not trusted.\nTo trust a private authority");
    expect(await fetchWith(flags, secure.url, trusting)).toBe("secure");
    expect(await fetchWith(["--allow-host", "localhost"], `https://localhost:${secure.port}`, trusting)).toContain(
      "for another host",
    );
  });

  test("HTTPS_PROXY tunnels, with its password, and the certificate is still checked", async () => {
    const { url, requests } = await proxy();
    const HTTPS_PROXY = url.replace("//", "//user:pass@");
    expect(await fetchWith(flags, remote(secure.url), { ...trusting, HTTPS_PROXY })).toBe("secure");
    expect(requests.map(({ url, headers }) => [url, headers["proxy-authorization"]])).toEqual([
      [remote(secure.host), `Basic ${btoa("user:pass")}`],
    ]);
    expect(await fetchWith(flags, remote(secure.url), { HTTPS_PROXY })).toContain("not trusted");
  });

  test("HTTP_PROXY is used, unless NO_PROXY names the host", async () => {
    const url = remote(docs.add("<p>direct</p>", "/proxied"));
    const HTTP_PROXY = (await proxy()).url;
    expect(await fetchWith(flags, url, { HTTP_PROXY })).toBe("by proxy");
    expect(await fetchWith(flags, url, { http_proxy: HTTP_PROXY.replace("http://", "") })).toBe("by proxy");
    expect(await fetchWith(flags, url, { HTTP_PROXY, NO_PROXY: REMOTE })).toBe("direct");
  });

  test("loopback is never proxied, so its header stays on this machine", async () => {
    const { url: HTTP_PROXY, requests } = await proxy();
    const header = ["--header", "127.0.0.1=X-Key:hunter2"];
    expect(await fetchWith([...flags, ...header], docs.add("<p>here</p>"), { HTTP_PROXY })).toBe("here");
    expect(docs.requests.at(-1).headers["x-key"]).toBe("hunter2");
    expect(requests).toEqual([]);
  });

  test("a proxy does not carry a wildcard to a private address", async () => {
    const { url, requests } = await proxy();
    for (const target of [`https://localhost:${secure.port}`, `http://localhost:${docs.port}`, secure.url])
      expect(await fetchWith(["--allow-host", "*"], target, { HTTP_PROXY: url })).toContain("no wildcard allows");
    const socks = { HTTP_PROXY: url.replace("http", "socks5") };
    expect(await fetchWith(["--allow-host", "*"], `http://localhost:${docs.port}`, socks)).toContain("A SOCKS proxy");
    expect(requests).toEqual([]);
  });
});
