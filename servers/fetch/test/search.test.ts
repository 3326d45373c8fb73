import { gzipSync } from "node:zlib";
import { binOf, connect } from "@toolroll/core/testing";
import { expect, test } from "vitest";
import { prose, redirect, reply, site } from "./site.ts";

const page = (title, text, more = "") =>
  `<title>${title}</title><h1>${title}</h1><p>${prose("things")}</p><p>${text}</p>${more}`;
const RETRIES = "A failed request is retried three times.";
const PAGES = {
  "/docs/retries.html": page("Retries", RETRIES),
  "/docs/install.html": page("Install", "Request a key first."),
};
const xml = (root, urls) => `<${root}>${urls.map((url) => `<url><loc>${url}</loc></url>`).join("")}</${root}>`;
const sphinx = '<script src="_static/documentation_options.js"></script>';

const stranger = await site();
const SITES = {
  "llms.txt": () => ({
    "/llms.txt": reply(
      `# Docs\n\n- [A](/docs/install.html): Set up\n- [B](/docs/retries.html): Failed requests\n- [Retry](${stranger.url}/a)`,
      "text/plain",
    ),
  }),
  "the sitemap": (url) => ({
    "/robots.txt": reply(`Sitemap: ${url}/all.xml`, "text/plain"),
    "/all.xml": reply(xml("sitemapindex", [`${url}/one.xml.gz`, `${stranger.url}/two.xml`]), "text/xml"),
    "/one.xml.gz": reply(
      gzipSync(
        xml(
          "urlset",
          Object.keys(PAGES).map((path) => url + path),
        ),
      ),
      "application/gzip",
    ),
  }),
  "the Sphinx index": () => ({
    "/docs/": page("Home", "Welcome.", sphinx),
    "/docs/searchindex.js": reply(
      'Search.setIndex({docnames:["install","retries"],titles:["Install","B"],terms:{request:[0,1],retri:1,fail:1},titleterms:{}})',
      "text/javascript",
    ),
  }),
  "the MkDocs index": () => ({
    "/docs/": page("Home", "Welcome.", '<!-- mkdocs --><script>var base_url = ".";</script>'),
    "/docs/search/search_index.json": reply(
      JSON.stringify({
        docs: [
          { location: "install.html", title: "A", text: "Request" },
          { location: "retries.html#b", title: "B", text: RETRIES },
        ],
      }),
      "application/json",
    ),
  }),
  links: () => ({
    "/docs/": page(
      "Home",
      `<a href="install.html">Install</a> <a href="more.html">More</a> <a href="${stranger.url}/retry">Retry</a>`,
      sphinx,
    ),
    "/docs/more.html": page("More", '<a href="retries.html">Next</a> <a href="away">Failed requests</a>'),
    "/docs/away": redirect(stranger.url),
  }),
};

const sites = {};
for (const [source, routesOf] of Object.entries(SITES)) {
  sites[source] = await site({ "/docs/": page("Home", "Welcome."), ...PAGES });
  for (const [path, route] of Object.entries(routesOf(sites[source].url))) sites[source].add(route, path);
}
const hosts = Object.values(sites).flatMap(({ host }) => ["--allow-host", host]);
const server = await connect(binOf(import.meta.url), hosts);
const search = (url, search) => server.text("fetch_url", { url, search });

test.each(Object.keys(SITES))("finds the page by %s, inside the allowlist", async (source) => {
  const { url, requests } = sites[source];
  const found = await search(`${url}/docs/`, "how to retry failing requests?");
  expect(found.split("\n\n")[0]).toBe(`Retries ${url}/docs/retries.html\n${RETRIES}`);
  expect(found).toContain(`by ${source}, in ${requests.length} of at most 24 requests`);
  expect(stranger.requests).toEqual([]);
});

test("stops at its number of requests, redirects included, and says that it found nothing", async () => {
  const { add, requests } = sites.links;
  const links = Array.from({ length: 60 }, (_, n) => `<a href="${add(redirect(add(page("A", "b"))))}">${n}</a>`);
  const url = add(links.join(""));
  requests.length = 0;
  expect(await search(url, "zebras")).toMatch(/^Found no page about "zebras"/);
  expect(requests).toHaveLength(24);
});

test.each([
  [{ search: "?!" }, "needs some words"],
  [{ search: "a", find: "b" }, "takes no find"],
])("refuses %j", async (args, said) => {
  expect(await server.error("fetch_url", { url: `${sites.links.url}/docs/`, ...args })).toContain(said);
});

test("an excerpt keeps the stars of code", async () => {
  const { add } = sites.links;
  const entry = add(
    page("One", "Call <em>glob</em>(a, *, b) or <code>glob(*args)</code> to find <code>`a` *.c</code> files."),
  );
  expect(await search(add(`<a href="${entry}">Globs</a>`), "glob")).toContain(
    "Call glob(a, *, b) or glob(*args) to find `a` *.c files",
  );
});

test("a name with underscores counts for more than its words apart", async () => {
  const { add } = sites.links;
  const apart = add(page("One", "Read a tuple, and read it again: a tuple is quick to read."));
  const whole = add(page("Two", "The step read_tuple takes a while."));
  const home = add(`<a href="${apart}">One</a> <a href="${whole}">Two</a>`);
  expect((await search(home, "read_tuple")).split("\n")[0]).toBe(`Two ${whole}`);
});
