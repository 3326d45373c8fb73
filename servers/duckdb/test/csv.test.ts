import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { rowsOf, session } from "./session.ts";

const { over, write, query, refusal } = await session();
const TYPED = "SELECT DISTINCT v, typeof(v) AS type FROM $ ORDER BY ALL";
const column = (...cells) => `k\tv\n${cells.map((cell) => `a\t${cell}\n`).join("")}`;
/** Deep in the file, and in none of the places that are sampled. */
const late = (usual, odd) => `k\tv\n${`a\t${usual}\n`.repeat(30_000)}a\t${odd}\n${`a\t${usual}\n`.repeat(1100)}`;

describe("values", () => {
  test.each([
    ["decimal commas", ["1,50", "2,25"], ["1.50", "2.25"], "DECIMAL(18,2)"],
    ["narrow spaces", ["1\u202f234,50", "2"], ["1234.50", "2.00"], "DECIMAL(18,2)"],
    ["a thousands point beside a decimal comma", ["1.234", "1,5"], ["1234.0", "1.5"], "DECIMAL(18,1)"],
    ["thousands commas", ["1,234,567", "12,34,567", "5"], ["1234567", "1234567", "5"], "BIGINT"],
    ["apostrophes", ["1'234.5", "+3"], ["1234.5", "3.0"], "DECIMAL(18,1)"],
    [
      "currency and negatives",
      ["$1,200.50", "($3.00)", "-$4", "5-", "−6"],
      ["1200.50", "-3.00", "-4.00", "-5.00", "-6.00"],
      "DECIMAL(18,2)",
    ],
    ["a unit after", ["12,5 €", " 3 € "], ["12.5", "3.0"], "DECIMAL(18,1)"],
    ["exponents", ["1e3", "2.5E-2"], ["1000.0", "0.025"], "DOUBLE"],
    ["printed floats", ["0.30000000000000004", "1"], ["0.30000000000000004", "1.0"], "DOUBLE"],
    ["more digits than a float has", ["1.123456789012345678"], ["1.123456789012345678"], "DECIMAL(38,18)"],
    ["23-digit ids", ["12345678901234567890123", "12345678901234567890124"], null, "DECIMAL(38,0)"],
    ["a column of F", ["F", "F"], null, "VARCHAR"],
    ["NA among words", ["NA", "FR"], null, "VARCHAR"],
    ["leading zeros", ["01000", "59700"], null, "VARCHAR"],
    ["telephone numbers", ["+33612345678", "+4915112345678"], null, "VARCHAR"],
    ["versions", ["1.2.24", "1.10.3"], null, "VARCHAR"],
    ["booleans", ["TRUE", "false"], ["true", "false"], "BOOLEAN"],
    ["PostgreSQL's booleans", ["t", "f"], ["true", "false"], "BOOLEAN"],
    ["letters that include t and f", ["t", "f", "m"], null, "VARCHAR"],
    ["day-first dates", ["25/04/2024", "3/4/2024"], ["2024-04-25", "2024-04-03"], "DATE"],
    [
      "month-first times",
      ["4/25/2024 1:05 PM", "3/4/2024 12:00:01 am"],
      ["2024-04-25 13:05:00", "2024-03-04 00:00:01"],
      "TIMESTAMP",
    ],
    [
      "day-first times",
      ["25.04.2024 09:05", "03.04.2024 9:05:07"],
      ["2024-04-25 09:05:00", "2024-04-03 09:05:07"],
      "TIMESTAMP",
    ],
    ["mixed spellings", ["2024/4/3", "25-04-2024", "2024.12.01"], ["2024-04-03", "2024-04-25", "2024-12-01"], "DATE"],
    [
      "month names",
      ["3 Apr 2024", "March 4, 2024", "1er août 2024", "Tue, 5. März 2024", "2 de mayo de 2024"],
      ["2024-04-03", "2024-03-04", "2024-08-01", "2024-03-05", "2024-05-02"],
      "DATE",
    ],
    ["codes that look like exponents", ["12E3", "A100", "B7"], null, "VARCHAR"],
    [
      "zones",
      ["2024-01-02T01:04:05+00:00", "2024-01-02 03:04 UTC", "2024-01-02T03:04:05.1230000Z"],
      ["2024-01-02 01:04:05+00", "2024-01-02 03:04:00+00", "2024-01-02 03:04:05.123+00"],
      "TIMESTAMP WITH TIME ZONE",
    ],
    ["times", ["9:05", "1:00:02 pm"], ["09:05:00", "13:00:02"], "TIME"],
  ])("%s", async (_, cells, values, type) => {
    const rows = (values ?? cells).map((value) => `\n${value}\t${type}`).join("");
    expect(await over(column(...cells), "SELECT v, typeof(v) AS type FROM $")).toBe(`v\ttype${rows}`);
  });

  test("sums are exact, and a product may outgrow 18 digits", async () => {
    expect(await over(column("0.1", "0.2"), "SELECT sum(v) AS s FROM $")).toBe("s\n0.3");
    expect(await over(column("619999799.11"), "SELECT v * v AS p FROM $")).toBe("p\n384399750896440356.7921");
  });
});

describe("a type that changes late", () => {
  test("a fraction is kept", async () => {
    expect(await over(late("1", "2.5"), TYPED)).toBe("v\ttype\n1.0\tDECIMAL(18,1)\n2.5\tDECIMAL(18,1)");
  });

  test("a word makes the column text, and the override that is offered works", async () => {
    const file = late("1", "12A");
    expect(await over(file, TYPED)).toBe(
      'v\ttype\n1\tVARCHAR\n12A\tVARCHAR\n["v" is text because of "12A", and sorts as text; to read such cells as NULL, pass csv={"types":{"v":"number"}}]',
    );
    expect(await over(file, "SELECT sum(v) AS s FROM $", { csv: { types: { v: "number" } } })).toMatch(
      /^s\n31100\n\["v" has 1 cell read as NULL \("12A"\)/,
    );
  });

  test("a leading zero is kept, and the code equals both a number and a string", async () => {
    const sql = "SELECT min(v) AS v, count(*) FILTER (v = 59700) AS a, count(*) FILTER (v = '59700') AS b FROM $";
    expect(await over(late("59700", "01000"), sql)).toBe("v\ta\tb\n01000\t31100\t31100");
  });

  test("a time is kept", async () => {
    expect(await over(late("2024-01-02", "2024-01-02 03:04:05"), "SELECT max(v) AS v FROM $")).toBe(
      "v\n2024-01-02 03:04:05",
    );
  });

  test("one date settles the order of all", async () => {
    expect(rowsOf(await over(column("03/04/24", "25/04/24"), "SELECT min(v) AS v FROM $"))).toBe("v\n2024-04-03");
    const monthFirst = await over(late("03/04/24", "04/25/2024"), "SELECT min(v) AS v FROM $");
    expect(rowsOf(monthFirst)).toBe("v\n2024-03-04");
    expect(monthFirst).not.toContain("ambiguous");
    expect(await over(late("03/04/2024", "25/04/2024"), "SELECT min(v) AS v FROM $")).toBe("v\n2024-04-03");
  });

  test("a column that starts empty gets its type", async () => {
    expect(await over(late("", "1,5"), "SELECT sum(v) AS s FROM $")).toBe("s\n1.5");
  });

  test("a day that does not exist is not lost", async () => {
    expect(await over(late("25/02/2024", "31/02/2024"), TYPED)).toMatch(
      /\n31\/02\/2024\tVARCHAR\n\["v" is text because of "31\/02\/2024"/,
    );
  });
});

describe("doubts are told, with a way out", () => {
  test("the order of day and month", async () => {
    expect(await over(column("03/04/2024"), "SELECT v FROM $")).toBe(
      'v\n2024-04-03\n["v" is ambiguous: the order of day and month in 03/04/2024 is not known. Read day first; otherwise pass csv={"dates":"mdy"}]',
    );
    expect(await over(column("03/04/2024"), "SELECT v FROM $", { csv: { dates: "mdy" } })).toBe("v\n2024-03-04");
  });

  test.each([
    ["2024/01/02", "03/04/2024"],
    ["5 €", "1.234 €"],
  ])("a doubt that comes late: %s, then %s", async (usual, odd) => {
    const answer = await over(late(usual, odd), "SELECT max(v) FROM $");
    expect(answer).toContain("is ambiguous");
  });

  test("one doubt about several columns is told once", async () => {
    expect(await over("a,b,c\n1,NA,NA\nNA,2,NA\n3,4,5\n", "SELECT sum(a + b + c) AS s FROM $")).toBe(
      's\n12\n["a" has 1 cell read as NULL ("NA"); to see it, pass csv={"types":{"a":"text"}}. Likewise "b", "c"]',
    );
  });

  test("a spreadsheet's day numbers", async () => {
    expect(await over("Order date,n\n45355,45355\n")).toMatch(/\n\["Order date" may hold .* DATE '1899-12-30'\]$/);
  });

  test("another column settles the order", async () => {
    expect(await over("a,b\n04/25/2024,03/04/2024\n", "SELECT b FROM $")).toBe("b\n2024-03-04");
  });

  test("a mark before three digits", async () => {
    expect(await over(column("1.234"), "SELECT v FROM $")).toMatch(
      /^v\n1.234\n\["v" is ambiguous.*csv={"decimal":","}\]$/,
    );
    expect(await over(column("1.234"), "SELECT v FROM $", { csv: { decimal: "," } })).toBe("v\n1234");
    expect(await over("a;b\n1.234;1,5\n", "SELECT a FROM $")).toMatch(/^a\n1234\n.*ambiguous/);
  });

  test("N/A among numbers is NULL, and only queries of that column hear of it", async () => {
    const file = column("1", "N/A", "3", "N/A");
    expect(await over(file, "SELECT avg(v) AS a FROM $")).toBe(
      'a\n2.0\n["v" has 2 cells read as NULL ("N/A"); to see them, pass csv={"types":{"v":"text"}}]',
    );
    expect(await over(file, "SELECT count(k) AS n FROM $")).toBe("n\n4");
    expect(await over(file, "SELECT count(v) AS n FROM $", { csv: { types: { v: "text" } } })).toBe("n\n4");
  });

  test.each([
    [["$5", "€6"], "mixes units"],
    [["1.5", "2,5"], "is text because of"],
    [["25/04/2024", "04/25/2024"], "is text because of"],
    [["9 kg", "10 kg"], "numbers with a unit"],
    [["007", "12"], "sorts as text"],
    [["12%", "5%"], "12% is read as 12"],
    [["Paris", "Paris "], "trim()"],
    [["12E3", "4567"], 'is text because of "12E3"'],
    [["1.5", "1e400"], 'is text because of "1e400"'],
    [
      ["24-01-15", "24-02-16"],
      'the place of the year in 24-01-15 is not known. Read day first; otherwise pass csv={"dates":"ymd"}',
    ],
    [["2024-01-02T23:30:00-05:00"], '2024-01-03 04:30:00+00\n["v" is converted to UTC'],
    [["3.1", "3.9", "3.10"], "has 3.1 and 3.10, read as one number"],
    [["12:30", "45:10", "99:10"], "holds durations"],
    [["Jan 2024", "Feb 2024"], "dates in an unknown spelling"],
    [["9", "<5", "<6"], 'with a unit or a mark, such as "<5"'],
    [["1", "1", "1", "10", "tbd", "soon", "late"], 'is text because of "tbd"'],
    [["1", "*****"], "read as NULL"],
    [["Total", "x", "Total", "y"], "count twice"],
  ])("%j", async (cells, warning) => {
    expect(await over(column(...cells))).toContain(warning);
  });
});

describe("layout", () => {
  const CLEAN = "name\tprice\nZoé €\t1.50\nb, c\t2.25";
  const text = 'name,price\nZoé €,1.50\n"b, c",2.25\n';
  const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");

  test.each([
    ["semicolons", "name;price\nZoé €;1,50\nb, c;2,25\n"],
    ["bars, and no last newline", "name|price\nZoé €|1.50\nb, c|2.25"],
    ["sep=", "sep=;\nname;price\nZoé €;1,50\nb, c;2,25\n"],
    ["blank rows", '\n\nname,price\n\nZoé €,1.50\n,\n  ,\n"b, c",2.25\n,\n\n'],
    ["a delimiter after each row", 'name,price,\nZoé €,1.50,\n"b, c",2.25,\n'],
    ["spaces after commas", 'name, price\nZoé €, 1.50\n"b, c", 2.25\n'],
    ["single quotes", "'name','price'\n'Zoé €','1.50'\n'b, c','2.25'\n"],
    ["single quotes around text alone", "name,price\n'Zoé €',1.50\n'b, c',2.25\n"],
    ["a byte-order mark", `\ufeff${text}`],
    ["mixed line ends", 'name,price\r\nZoé €,1.50\r"b, c",2.25\n'],
    ["UTF-16", utf16],
    ["big-endian UTF-16", Buffer.from(utf16).swap16()],
    ["gzip", gzipSync(text)],
  ])("%s: the clean table, with nothing to add", async (_, file) => {
    expect(await over(file)).toBe(CLEAN);
  });

  test.each([
    [
      "a title",
      `Sales, final\n\n${text}`.replace("Sales, final", "Sales report"),
      'skipped 1 line above the table ("Sales report")',
    ],
    ["a title with a comma", "Sales, final\nname;price\nZoé €;1,50\nb, c;2,25\n", "skipped 1 line above"],
    ["a padded title and labels", `Sales,\nExported:,2024-01-02\n,\n${text}`, "skipped 2 lines above"],
    [
      "a total and a source",
      `${text}Total,3.75\n\nSource: our books\n`,
      'skipped 2 lines under the table ("Total 3.75")',
    ],
    ["Windows-1252", Buffer.from(text.replace("€", "\x80"), "latin1"), "not UTF-8, so read as windows-1252"],
    ["units", text.replace("\n", "\n,(EUR)\n"), "skipped a row of units"],
    [
      "a repeated header",
      text.replace('"b', 'name,price\n"b'),
      "skipped 1 row repeating the header (row 3 of the file)",
    ],
    ["a comment", text.replace('"b', '# checked\n"b'), "skipped 1 row of comment"],
  ])("%s: the clean table, and what was set aside", async (_, file, warning) => {
    const answer = await over(file);
    expect(rowsOf(answer)).toBe(CLEAN);
    expect(answer).toContain(warning);
  });

  test.each([
    ["decimal commas that outnumber the separators", "n;v\na;1,50\nb;2,25\n", "n\tv\na\t1.50\nb\t2.25"],
    ["one column of decimal commas", "prix\n1,50\n2,25\n", "prix\n1.50\n2.25"],
    ["one column of names", "name\nAl\nSmith, John\nBo\nCy\n", "name\nAl\nSmith, John\nBo\nCy"],
    ["lists in a cell", "id,tags\n1,a;b\n2,c;d\n", "id\ttags\n1\ta;b\n2\tc;d"],
    ["aligned with spaces", "city   n\nLille  1\nNice  22\n", "city\tn\nLille\t1\nNice\t22"],
    ["years for names", "land,2023,2024\nFR,5,6\n", "land\t2023\t2024\nFR\t5\t6"],
    ["empty and repeated names", ",a,A\n0,1,2\n", "column1\ta\tA_2\n0\t1\t2"],
    ["line breaks in cells", 'a,b\n"x\ny",1\n"""q""",2\n', 'a\tb\nx\\ny\t1\n"q"\t2'],
    ["backslash escapes", 'a,b\n"say \\"x\\", ok",1\n', 'a\tb\nsay "x", ok\t1'],
    ["inches", 'a,b\n5" pipe,1\n', 'a\tb\n5" pipe\t1'],
    ["a nickname in apostrophes", "a,b\n'Bo',1\nAl,2\n", "a\tb\n'Bo'\t1\nAl\t2"],
    ["apostrophes that open cells", "a,b\n'tis,'em\n'07,'x\n", "a\tb\n'tis\t'em\n'07\t'x"],
    ["apostrophes inside quotes", `a,b\n"x,'p',y",1\n"z,'q',w",2\n`, "a\tb\nx,'p',y\t1\nz,'q',w\t2"],
    ["quotes inside apostrophes", `a,b\n'say "x"',1\n'y, z',2\n`, 'a\tb\nsay "x"\t1\ny, z\t2'],
    ["a NUL in a cell", "a,b\nx\0y,1\n", "a\tb\nx\0y\t1"],
    ["a header alone", "a,b\n", "a\tb\n[no rows]"],
  ])("%s", async (_, file, table) => {
    expect(await over(file)).toBe(table);
  });

  test.each([
    ["before a quote", 'a,b,c\n1,"p, q",x\n2"r, ""s""",y\n3,t,z\n'],
    ["after a quote", 'a,b,c\n1,"p, q",x\n2,"r, s"y\n3,t,z\n'],
    ["among rows that end with one", "a,b,c,\n1,2,3,\n45,6,\n7,8,9,\n"],
  ])("a row that has lost a separator %s is named", async (_, file) => {
    expect(await over(file, "SELECT count(c) FROM $")).toContain("lack a separator, with values shifted (row 3 of");
  });

  test("a short row is named in a file of several tables too", async () => {
    const file = "k,v,w\na,1,2\nb3,4\nc,5,6\nd,7,9\n\nStaff\nname,age\nx,30\ny,41\n";
    expect(await over(file)).toMatch(/there is also .*1 row with too few cells[^\n]*row 3 of/s);
  });

  test.each([
    ["inch marks", 'a,b,c\n1,12" pipe,5"\n2,3",4"\n3,2"x4",8"\n'],
    ["a last separator that some rows omit", "a,b,c,\n1,2,3,\n4,5,6\n7,8,9,\n"],
    ["a last separator in the header alone", "a,b,c,\n1,2,3\n4,5,\n7,8,9\n"],
  ])("no separator is missed for %s", async (_, file) => {
    expect(await over(file, "SELECT count(a) AS n FROM $")).toBe("n\n3");
  });

  test("no row is lost to a short row, a long last row or an open quote", async () => {
    expect(await over("a,b,c\n1,x,y\n2,x\n3,x,y,9,10\n")).toBe(
      [
        "a\tb\tc\tcolumn4\n1\tx\ty\t\\N\n2\tx\t\\N\t\\N\n3\tx\ty\t9,10",
        "[1 row with too few cells, filled with NULL (row 3 of the file)]",
        "[1 row with too many cells, perhaps shifted; the surplus is in column4 (row 4 of the file)]",
      ].join("\n"),
    );
    expect(await over('a,b\n1,"open\n2,x\n')).toMatch(/^a\tb\n1\t"open\n2\tx\n\[1 cell with a stray quote/);
  });

  test("rows that are all wider than the header, as with bare decimal commas, are reported", async () => {
    expect(await over("name,amount\nAl,1,50\nBo,5,00\n", "SELECT sum(amount) FROM $")).toContain(
      "the header has 2 names and most rows 3 cells",
    );
  });

  test.each([
    ["one row", "k,v,\na,1,\nb,5,x\nc,9,y\nd,2,z\ne,7,w\n", 24],
    ["two rows, under a title", "Sales\n\nk,v\na,1\nf,3\nb,5,x\nc,9,y\nd,2,z\ne,7,w\ng,4,u\n", 31],
    ["a row with no number", "k,v,\na,n/a,\nf,1,\nb,5,x\nc,9,y\nd,2,z\ne,7,w\n", 24],
    ["a row of one cell", "k,v\na,1\nf,\nb,5,x\nc,9,y\nd,2,z\ne,7,w\n", 24],
    ["a code that looks like a number", "k,code,v\n1,77,1\n2,B2,5,x\n3,C1,9,y\n4,D2,2,z\n5,E1,7,w\n", 24],
    ["a total that stands apart", "k,v,\nAll,6006,\n,,\nN,2374,x\nE,2145,y\nS,1487,z\n", 6006],
  ])("a last column with no name, which is empty at first, costs neither the header nor %s", async (_, file, sum) => {
    expect(rowsOf(await over(file, "SELECT sum(v) AS s FROM $"))).toBe(`s\n${sum}`);
  });

  test.each([
    ["a header of years", "Region,2023,2024\nN,1,2\nE,4,5\nS,7,18\n", "Region\t2023\t2024\nN\t1"],
    ["wide rows", "Jan,1,20,3\nFeb,2,30,4\nMar,6,41,9\n", "column1\tcolumn2\tcolumn3\tcolumn4\nJan"],
  ])("names and their values above %s are titles", async (_, table, start) => {
    expect((await over(`Report,Sales\nYear,2024\n${table}`, "FROM $")).slice(0, start.length)).toBe(start);
  });

  test("single quotes are found between titles, empty rows and a total", async () => {
    const file = "Sales,\n,\nk,v\n'a',1\n,\n'b',5\n'c',9\nTotal,15\n";
    expect(rowsOf(await over(file, "FROM $"))).toBe("k\tv\na\t1\nb\t5\nc\t9");
  });

  test("apostrophes around codes are no quotes if a cell is in double quotes, at any depth", async () => {
    const file = `code,name\n${"'007',Al\n".repeat(20_000)}'008',"Roy, Zoé"\n`;
    expect(await over(file, "FROM $ WHERE name <> 'Al'")).toBe("code\tname\n'008'\tRoy, Zoé");
  });

  test("rows that two ditto marks enclose are reported, at any depth", async () => {
    const file = late("x", '"\nb\ty\nc\t"');
    expect(await over(file, "SELECT count(*) FROM $")).toContain("quotes may enclose other rows");
    expect(await over(file, "SELECT count(*) AS n FROM $", { csv: { quote: "" } })).toBe("n\n31103");
  });

  test("a header of two rows gives each column a name", async () => {
    expect(
      rowsOf(await over("Id,Seen it?,Rank,,,Age\n,Answer,Plot,Cast,Music,Answer\n7,Yes,1,2,3,30\n8,No,3,2,1,40\n")),
    ).toMatch(/^Id\tSeen it\? Answer\tPlot\tCast\tMusic\tAge Answer\n7\t/);
  });

  test("a column of nothing but words for no value keeps them", async () => {
    expect(await over(late("", "NA"), "SELECT max(v) AS v FROM $")).toBe("v\nNA");
  });

  test("a table that is too wide is refused", async () => {
    await expect(over(`${"a,".repeat(2000)}a\n${"1,".repeat(2000)}1\n`)).rejects.toThrow("at most 2,000");
  });

  test("a row that is too long is refused", async () => {
    await expect(over(`a,b\n1,x\n2,${"y".repeat(17e6)}\n`)).rejects.toThrow("Row 3 of the file is over 16 MB");
  });

  test("a byte that cannot be decoded is reported", async () => {
    expect(await over(Buffer.concat([Buffer.from("a\né\n"), Buffer.from([0xe9, 10])]))).toContain(
      "could not be decoded",
    );
  });

  test.each([
    ["Shop A;K1;123,45\nShop B;K2;7,10\n", "column1\tcolumn2\tcolumn3\nShop A\tK1\t123.45\nShop B\tK2\t7.10"],
    ["Al,al@example.com\nBo,bo@example.com\n", "column1\tcolumn2\nAl\tal@example.com\nBo\tbo@example.com"],
    ["a,b,c\nkg,lux,%\nMass,Light,Damp\n1,5,9\n4,2,2\n9,1,4\n", "a\tb\tc\n1\t5\t9\n4\t2\t2\n9\t1\t4"],
    [
      "we,like,,notes\nso,,,much\nk,job,age,n\na,x,5,1\nb,y,9,4\nand,,,\n,,more,\n",
      "k\tjob\tage\tn\na\tx\t5\t1\nb\ty\t9\t4",
    ],
    ["Sales,2024\nname,v\na,1\nb,5\n", "name\tv\na\t1\nb\t5"],
    ['"id","tags","ok"\n"K1","a:7;b:2;"\n"K2","a:7;b:2;"\n', "id\ttags\tok\nK1\ta:7;b:2;\t\\N\nK2\ta:7;b:2;\t\\N"],
    ["Refreshed on:,Dec-27 2020\nname,x,c,c\nA,b,1,2\nB,b,5,7\n", "name\tx\tc\tc_2\nA\tb\t1\t2\nB\tb\t5\t7"],
    ["k,v\na,1\n\nday,n,ok\n2024-01-02,5,x\n2024-01-03,7,y\n", "day\tn\tok\n2024-01-02\t5\tx\n2024-01-03\t7\ty"],
  ])("titles, headers and first rows are told apart: %j", async (file, table) => {
    expect(rowsOf(await over(file))).toBe(table);
  });

  test("an override is for one file", async () => {
    write("one.csv", "v\n1\n9\n");
    write("two.csv", "v\n10\n70\n");
    const sql = "SELECT sum(v) AS s FROM (FROM 'one.csv' UNION ALL FROM 'two.csv')";
    expect(await query(sql, { csv: { "one.csv": { footer: 1 } } })).toBe("s\n81");
    expect(await refusal(sql, { csv: { footer: 1 } })).toContain('csv={"one.csv":{"footer":1}}');
    expect(await refusal(sql, { csv: { "six.csv": { footer: 1 } } })).toContain("does not read");
    expect(await refusal(sql, { csv: { foter: 1 } })).toContain("Did you mean footer?");
  });

  test("with no header, the first row is data", async () => {
    expect(await over("a,1.5\nb,2.5\n")).toMatch(/^column1\tcolumn2\na\t1.5\nb\t2.5\n\[no header found/);
  });

  test.each([
    [{ header: false }, "a,b\nc,d\n", "column1\tcolumn2\na\tb\nc\td"],
    [{ header: true }, "a,1\nb,2\n", "a\t1\nb\t2"],
    [{ skip: 1 }, "x,y\na,b\n1,2\n", "a\tb\n1\t2"],
    [{ footer: 1 }, "a,b\n1,2\n9,9\n", "a\tb\n1\t2"],
    [{ footer: 0 }, "a,b\nx,2\nTotal,9\n", "a\tb\nx\t2\nTotal\t9"],
    [{ delimiter: "::" }, "a::b\n1::2\n", "a\tb\n1\t2"],
    [{ quote: "" }, 'a,b\n"x",2\n', 'a\tb\n"x"\t2'],
    [{ encoding: "windows-1250" }, Buffer.from("a\n\xb3\n", "latin1"), "a\nł"],
    [{ types: { A: "number" } }, "a\n007\n", "a\n7"],
  ])("csv=%j", async (csv, file, table) => {
    expect(rowsOf(await over(file, "FROM $", { csv }))).toBe(table);
  });

  test.each([
    ["", "is empty"],
    [Buffer.alloc(100), "is not text"],
    ["<!DOCTYPE html><p>Not found", "is HTML, with no table"],
  ])("what is no table is refused: %#", async (file, message) => {
    await expect(over(file)).rejects.toThrow(message);
  });

  test("an override that would do nothing is refused", async () => {
    await expect(over("price\n1\n", "FROM $", { csv: { types: { prise: "text" } } })).rejects.toThrow(
      "Did you mean price?",
    );
    await expect(over("", "SELECT 1", { csv: { header: true } })).rejects.toThrow("this query has none");
  });
});

test("a title with more cells than the table is no row of it", async () => {
  expect(await over("New data,Saturday, February 11 2017\ncm,t\n40,9.5\n39,9.7\n")).toMatch(/^cm\tt\n40\t9.5\n39/);
});

test("a time with a zone is read alike however it is spelt", async () => {
  const sql = "SELECT count(DISTINCT t) AS n, min(t) AS t FROM $";
  for (const other of ["2025-01-01t10:00:00z", "2025-01-01 12:00:00+02", "2025-01-01 10:00 UTC"])
    expect(await over(`t\n2025-01-01 10:00:00+00\n${other}\n`, sql)).toMatch(/^n\tt\n1\t2025-01-01 10:00:00\+00/);
});
