import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { pageOf } from "../../../libs/documents/src/document/answer.ts";
import { prose, redirect, reply, serving } from "./site.ts";

const { docs, text, error } = await serving(["--max-output", "2000"]);

const guide = docs.add(`<title>Guide</title><div id="page"><h1>Guide</h1><p>Welcome.</p>
  <section id="setup"><span id="old-setup"></span><h2>Set up</h2><p>First steps.</p>
    <div class="note"><h2>Note</h2><p>Mind the gap.</p></div>
    <h3 id="linux">On Linux</h3><p>Use the <a href="/zebra">package</a>.</p><pre># not a heading</pre></section>
  <p>Between.<a name="größe"></a></p><h2>2.1. Limits</h2><p>The café sets max_size.</p>
  <table><tr><th>Name<th>Value<tr><td>a<td>1<tr id="row-b"><td>b<td>2<tr><td>c<td>3</table>
  <h2 id="api">API</h2><dl><dt id="open">open()<dd>Opens it, before close.<dt id="close">close()<dd><p>Shuts it.<p>Twice is fine.</dl></div>`);

describe("a fragment", () => {
  const setup = `## Set up\n\nFirst steps.\n\n## Note\n\nMind the gap.\n\n### On Linux\n\nUse the [package](${docs.url}/zebra).\n\n\`\`\`\n# not a heading\n\`\`\`\n\nBetween.`;
  const limits =
    "## 2.1. Limits\n\nThe café sets max_size.\n\n| Name | Value |\n| --- | --- |\n| a | 1 |\n| b | 2 |\n| c | 3 |";
  test.each([
    ["setup", setup],
    ["old-setup", setup],
    ["Set-Up", setup],
    ["gr%C3%B6%C3%9Fe", limits],
    ["limits", limits],
    ["row-b", "| Name | Value |\n| --- | --- |\n| b | 2 |"],
    ["close", "**close()**\n\nShuts it.\n\nTwice is fine."],
  ])("#%s returns its section", async (id, section) =>
    expect(await text(`${guide}#${id}`)).toBe(`# Guide\n\n${section}`),
  );

  test("that is missing says so, with the nearest", async () => {
    expect(await text(`${guide}#linus`)).toMatch(/^\[The page has no #linus\. Did you mean #linux\?\]\n\n# Guide/);
  });

  test("tells C, C# and C++ apart", async () => {
    expect(await text(`${docs.add("<p>a<h2 id=x>C#</h2>b<h2 id=y>C++</h2>c")}#C++`)).toBe("## C++\n\nc");
  });

  test("that is a route or a text directive is ignored", async () => {
    for (const hash of ["#", "#/a/b", "#:~:text=gap"]) expect(await text(guide + hash)).toBe(await text(guide));
  });

  test("survives a redirect, or comes from one", async () => {
    for (const url of [`${docs.add(redirect(guide))}#open`, docs.add(redirect(`${guide}#open`))])
      expect(await text(url)).toBe(`# Guide\n\n**open()**\n\nOpens it, before close.\n\n[Redirected to ${guide}]`);
  });
});

test("the outline gives each heading's fragment", async () => {
  expect((await text(guide, { mode: "outline" })).replace(/\(\d+\)/g, "(N)")).toBe(
    "Outline, as heading #fragment (characters):\nGuide #page (N)\n Set up #setup (N)\n  On Linux #linux (N)\n 2.1. Limits #größe (N)\n API #api (N)",
  );
});

describe("find", () => {
  test("returns the sections that mention the words, those named for them first", async () => {
    expect(await text(guide, { find: "CLOSE" })).toBe(
      '# Guide\n\n[2 sections mention "CLOSE"]\n\n[#close, under "API"]\n**close()**\n\nShuts it.\n\nTwice is fine.\n\n[#open, under "API"]\n**open()**\n\nOpens it, before close.',
    );
  });

  test.each([
    ["max_size cafe", "[#größe]"],
    ["package set up", '[#linux, under "Set up"]'],
    ["how to use the package?", '[1 section mentions "how to use the package?"]\n\n[#linux'],
    ["linux package yum", 'No section has all the words; 1 section mentions 2 of them, but not "yum"'],
    ["ax", "No section mentions"],
    ["zebra", '[No section mentions "zebra"]\n\nOutline'],
    ["(.*", '[No section mentions "(.*"]'],
  ])("%j", async (find, expected) => expect(await text(guide, { find })).toContain(expected));

  test("gives terms that share a definition together", async () => {
    const url = docs.add('<dl><dt id="a">alpha<dt id="b">beta<dd>Both.<dt id="c">gamma<dd>Other.</dl>');
    expect(await text(url, { find: "alpha" })).toMatch(/\*\*alpha\*\*\n\n\*\*beta\*\*\n\nBoth\.$/);
  });

  test("gives a term that has no id by itself, and names it", async () => {
    const url = docs.add("<dl><dt>--all<dd>Every file.</dd><div><dt>--amend<dd>Redo it.</div></dl>");
    expect(await text(url, { find: "--amend" })).toMatch(/\]\n\n\[#--amend\]\n\*\*--amend\*\*\n\nRedo it\.$/);
    expect(await text(`${url}#--all`)).toBe("**--all**\n\nEvery file.");
  });

  test("cuts a long section down to the paragraphs and rows that have the words, unless it is named for them", async () => {
    const filler = `<p>${"Other matters are told here. ".repeat(14)}</p>`;
    const table = "<table><tr><th>Name<th>Value<tr><td>size<td>1<tr><td>expiry<td>60</table>";
    const url = docs.add(
      `<h1>Manual</h1><h2>Cache</h2>${filler}<p>Set the expiry:</p><pre>a\n\nb</pre>${filler}${table}`,
    );
    expect(await text(url, { find: "cache expiry" })).toContain(
      "## Cache\n\n[…]\n\nSet the expiry:\n\n```\na\n\nb\n```\n\n[…]\n\n| Name | Value |\n| --- | --- |\n[…]\n| expiry | 60 |",
    );
    expect(await text(url, { find: "cache" })).not.toContain("[…]");
  });

  test("cuts a long list down to its items, with the address of no name but the one asked for", async () => {
    const item = (name) =>
      `<li>Add <a href="/${name}"><code>${name}</code></a> to <a href="/db"><code>DB</code></a>. ${"More. ".repeat(40)}`;
    const url = docs.add(`<h1>News</h1><h2>Changes</h2><ul>${["dump", "blob", "load"].map(item).join("")}</ul>`);
    expect(await text(url, { find: "blob" })).toMatch(
      /\[…\]\n- Add \[`blob`\]\(http.*\/blob\) to `DB`\. More.*\n\[…\]$/,
    );
  });

  test("gives a parameter's paragraphs and its flag, and a function's whole entry", async () => {
    const other = `<p>See <a href="/open"><code>open</code></a>. ${"More. ".repeat(60)}</p>`;
    const url = docs.add(
      `<h1>Packs</h1><h2>Calls</h2><dl><dt id="pack">pack(file, max_size=0)</dt><dd>${other}<p>max_size caps it.</p>${other}</dd></dl>
      <h2>Flags</h2><p>--max-size is as for <a href="/pack"><code>pack</code></a>.</p>`,
    );
    const found = await text(url, { find: "max_size" });
    expect(found).toContain("**pack(file, max_size=0)**\n\n[…]\n\nmax_size caps it.\n\n[…]");
    expect(found).toContain("--max-size is as for `pack`.");
    expect(await text(url, { find: "pack" })).not.toContain("[…]");
  });

  test.each([
    ["func (b *Buffer) Grow(n int)", "Grow"],
    ["(setq name value)", "setq"],
    ["Time to live (TTL)", "TTL"],
  ])("gives the whole entry of %s", async (term, find) => {
    const url = docs.add(`<h1>Terms</h1><dl><dt id="a">${term}</dt><dd><p>${"More. ".repeat(130)}</p></dd></dl>`);
    expect(await text(url, { find })).toContain("More. More.");
  });

  test("keeps the address of a download", async () => {
    const url = docs.add(
      `<h1>Packs</h1><h2>Download</h2><p>Give <a href="/dl/x.tgz"><code>x.tgz</code></a> to <a href="/tar.html"><code>tar</code></a>.</p>`,
    );
    expect(await text(url, { find: "download" })).toMatch(/Give \[`x.tgz`\]\(\S+\/dl\/x.tgz\) to `tar`\./);
  });

  test("cuts a long listing down to its first lines and those around the words", async () => {
    const rows = Array.from({ length: 60 }, (_, at) => `step_${at}x takes ${at} ns`);
    const url = docs.add(`<h1>News</h1><h2>Times</h2><pre>${rows.join("\n")}</pre>`);
    expect(await text(url, { find: "step_40x" })).toContain(
      ["```", ...rows.slice(0, 2), "[…]", ...rows.slice(39, 42), "[…]", "```"].join("\n"),
    );
  });

  test("stays inside a fragment", async () =>
    expect(await text(`${guide}#api`, { find: "gap" })).toContain("No section"));

  test("returns only the part of a long text that has the words", async () => {
    const lines = Array.from({ length: 5000 }, (_, index) => `line ${index} of the log`);
    const url = docs.add(reply(lines.join("\n"), "text/plain"));
    const found = (await pagesOf((offset) => text(url, { find: "line 4321", offset }))).join("");
    expect(found).toContain("line 4321 of the log");
    expect(found).not.toContain("line 1000 ");
  });
});

async function pagesOf(read, offset = 0) {
  const page = await read(offset);
  const next = /offset=(\d+)\]$/.exec(page)?.[1];
  return [page, ...(next ? await pagesOf(read, Number(next)) : [])];
}
const bodyOf = (page) => page.replace(/\n\nOutline, as.*|\n\n\[characters .*/s, "");

describe("a long page", () => {
  const topics = Array.from({ length: 30 }, (_, index) => `topic ${index}`);
  const html = topics.map((topic) => `<h2>On ${topic}</h2><p>${prose(topic)}</p><pre>a\n\nb</pre>`).join("");

  test("comes as its first part and an outline, breaks between blocks, and takes one request", async () => {
    const url = docs.add(html);
    const pages = await pagesOf((offset) => text(url, { offset }));
    expect(pages.length).toBeGreaterThan(2);
    expect(pages[0]).toMatch(
      /\nOn topic 0 #on-topic-0 \(\d+\)\n.*more with mode=outline\n\n\[characters 1-[\d,]+ of [\d,]+; continue with offset=\d+\]$/s,
    );
    expect(pages.map(bodyOf).join("\n\n")).toBe(
      topics.map((topic) => `## On ${topic}\n\n${prose(topic)}\n\n\`\`\`\na\n\nb\n\`\`\``).join("\n\n"),
    );
    for (const page of pages) expect(bodyOf(page)).not.toMatch(/## On topic \d+$/);
    await text(`${url}#on-topic-29`);
    expect(docs.hits(url)).toBe(1);
  });

  test("is downloaded again when it is asked for from the start", async () => {
    const url = docs.add("<p>old</p>", "/news");
    expect(await text(url)).toBe("old");
    expect(await text(docs.add("<p>new</p>", "/news"))).toBe("new");
  });

  test.each([
    [{ "cache-control": "no-store" }, "new"],
    [{ "cache-control": "private, no-cache" }, "new"],
    [{ "cache-control": "max-age=600", age: "600" }, "new"],
    [{ expires: "0" }, "new"],
    [{ "cache-control": "max-age=600" }, "old"],
  ])("with %j gives the %s section after a change", async (headers, expected) => {
    const path = `/${Object.values(headers).join().replace(/\W/g, "")}`;
    const serve = (word) => docs.add(reply(`<h2 id="a">A</h2><p>${word} news`, "text/html", 200, headers), path);
    await text(serve("old"));
    expect(await text(`${serve("new")}#a`)).toContain(expected);
    expect(await text(serve("new"), { find: "news" })).toContain(expected);
  });

  test.each([
    ["loses its start", (html) => html.replace(/.*?(?=<h2>On topic 2<)/s, ""), /goes on from the same words/, false],
    ["is rewritten", (html) => html.replaceAll("topic", "subject"), /this is its start again/, true],
    ["grows at its end", (html) => `${html}<p>More.</p>`, /^(?!.*changed)/s, false],
  ])("skips nothing at an old offset when it %s", async (name, change, note, startsAgain) => {
    const path = `/${name.replaceAll(" ", "-")}`;
    const url = docs.add(html, path);
    const [first, second] = await pagesOf((offset) => text(url, { offset }));
    // Another question replaces the copy that the offset was counted in.
    const changedFirst = await text(docs.add(change(html), path), { find: "" });
    const resumed = await text(url, { offset: Number(/offset=(\d+)/.exec(first)[1]) });
    expect(resumed).toMatch(note);
    expect(resumed.slice(0, 200)).toBe((startsAgain ? changedFirst : second).slice(0, 200));
  });

  test("says when an offset meets a new download, or the end", async () => {
    const url = docs.add(html);
    expect(await text(url, { offset: 500 })).toContain("downloaded afresh");
    expect(await error(url, { offset: 99_999 })).toContain("offset=99999 is past the end");
  });

  test.each([
    ["code", (rows) => `<pre class="language-go">${rows.join("\n")}</pre>`, "```go\n", "\n```", (row) => row],
    [
      "table",
      (rows) => `<table><tr><th>n${rows.map((row) => `<tr><td>${row}`).join("")}`,
      "| n |\n| --- |\n",
      "",
      (row) => `| ${row} |`,
    ],
  ])("makes each piece of a huge %s block whole", async (_, build, opening, closing, line) => {
    const rows = Array.from({ length: 600 }, (_, index) => `row ${index}`);
    const url = docs.add(build(rows));
    const bodies = (await pagesOf((offset) => text(url, { offset }))).map(bodyOf);
    expect(bodies.length).toBeGreaterThan(2);
    for (const body of bodies) expect(body.startsWith(opening) && body.endsWith(closing)).toBe(true);
    expect(bodies.map((body) => body.slice(opening.length, body.length - closing.length)).join("\n")).toBe(
      rows.map(line).join("\n"),
    );
  });
});

test("pages fit, and lose and repeat nothing, whatever the text", async () => {
  const piece = fc.constantFrom(
    "\n",
    "\n\n",
    "\n```\n",
    "\n> ~~~~\n",
    "\n## ",
    "\n| - |\n",
    "|",
    " ",
    "😀".repeat(150),
    "x".repeat(333),
  );
  const texts = fc.array(piece, { minLength: 1, maxLength: 80, size: "max" }).map((parts) => parts.join(""));
  const property = fc.asyncProperty(texts, fc.boolean(), async (text, isMarkdown) => {
    const pages = await pagesOf((offset) => pageOf({ text, isMarkdown, sections: [], notes: [] }, offset, 1000));
    for (const page of pages) expect(page.length <= 1000 && page.isWellFormed()).toBe(true);
    const bodies = pages.map((page) => page.replace(/\n\[characters .*$/, ""));
    if (!isMarkdown) expect(bodies.join("")).toBe(text);
    else if (!text.includes("|")) expect(bodies.join("").match(/x|😀/gu)).toEqual(text.match(/x|😀/gu));
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
