import { describe, expect, test } from "vitest";
import { payloadOf } from "../../src/compare/body/parse.ts";
import { answer, comparing, places } from "../support/compare.ts";

describe("JSON", () => {
  test("__proto__ and hasOwnProperty are keys like any other", () => {
    expect(places(answer('{"__proto__":{"r":1}}'), answer('{"__proto__":{"r":2}}'))).toEqual(["$.__proto__.r"]);
    expect(places(answer('{"hasOwnProperty":1}'), answer('{"hasOwnProperty":2}'))).toEqual(["$.hasOwnProperty"]);
    expect(places(answer("{}"), answer('{"constructor":1,"__proto__":9007199254740993}'))).toEqual([
      "$.constructor",
      "$.__proto__",
    ]);
    expect({}.r).toBeUndefined();
  });

  test.each([
    ["9007199254740993", "9007199254740992", ["$[0]"]],
    ["0.10000000000000000001", "0.1", ["$[0]"]],
    ["1e400", "2e400", ["$[0]"]],
    ["1e-400", "0", ["$[0]"]],
    ["1500", "1500.0", []],
    ["1500", "1.5E3", []],
    ["9007199254740993", "9007199254740993.000", []],
    ["1", '"1"', ["$[0]"]],
  ])("%s against %s", (left, right, expected) => {
    expect(places(answer(`[${left}]`), answer(`[${right}]`))).toEqual(expected);
  });

  test.each(["a/b~c.d", "it's", 'say "hi"', "back\\slash", "*", "", "0", "line\nbreak", "ü"])(
    "the place of the key %j can be pasted into a rule",
    (key) => {
      const answers = [answer({ [key]: 1, other: 1 }), answer({ [key]: 2, other: 2 })];
      const place = places(...answers).find((each) => each !== "$.other");
      expect(comparing({ compare: [{ ignore: place }] })(...answers)).toEqual(["$.other"]);
    },
  );

  test("a lost member is one difference, not a shift of all that follow", () => {
    const rows = [1, 2, 3, 4].map((id) => ({ id, name: `row ${id}` }));
    expect(places(answer(rows), answer(rows.slice(1)))).toEqual(["$[0]"]);
  });

  test("nesting too deep for a tree is still compared", () => {
    const nested = (core) => answer(`${"[".repeat(100_000)}${core}${"]".repeat(100_000)}`);
    expect(places(nested(1), nested(2))).toEqual(["$"]);
  });
});

describe("written rules", () => {
  test.each([
    [{ unordered: "$" }, [1, 1, 2], [2, 1, 1], 0],
    [{ unordered: "$" }, [1, 1, 2], [1, 2, 2], 1],
    [{ unordered: "$.a" }, { a: [1, 2], b: [1, 2] }, { a: [2, 1], b: [2, 1] }, 1],
    [
      { unordered: "$", key: "k" },
      [
        { k: 1, v: 1 },
        { k: 2, v: 2 },
      ],
      [
        { k: 2, v: 2 },
        { k: 1, v: 5 },
      ],
      1,
    ],
    [{ tolerance: "$[*]", within: 0.01 }, [1.1, 2], [1.11, 2.02], 1],
    [{ nullAsAbsent: "$..note" }, { a: { note: null }, b: { note: 1 } }, { a: {}, b: {} }, 1],
    [{ nullAsAbsent: "$.note" }, { note: null }, { note: 0 }, 1],
    [{ ignore: "$.meta" }, { meta: { a: 1 }, b: 1 }, { meta: { c: 1 }, b: 2 }, 1],
    [{ ignore: "$.a", operation: "GET /y" }, { a: 1 }, { a: 2 }, 1],
    [{ varies: "$.id" }, { id: 1041 }, { id: 77 }, 0],
    [{ varies: "$.id" }, { id: 1041 }, { id: "77" }, 1],
  ])("%j: %j against %j leaves %i", (rule, left, right, count) => {
    expect(comparing({ compare: [rule] })(answer(left), answer(right))).toHaveLength(count);
  });

  test("a tolerance does not swallow digits that a double cannot tell apart", () => {
    const compare = comparing({ compare: [{ tolerance: "$[0]", within: 0.5 }] });
    expect(compare(answer("[9007199254740993]"), answer("[9007199254740992]"))).toEqual(["$[0]"]);
  });
});

describe("other types", () => {
  test.each([
    [
      "application/xml",
      '<a x="1" y="2"><b>t&amp;u</b><c/></a>',
      "<?xml version='1.0'?>\n<a y='2' x='1'>\n <b><![CDATA[t&u]]></b><!-- c --><c></c></a>",
      [],
    ],
    ["application/xml", '<p:a xmlns:p="urn:x"><p:b>1</p:b></p:a>', '<a xmlns="urn:x"><b>1</b></a>', []],
    ["application/xml", '<a xmlns="urn:x"/>', '<a xmlns="urn:y"/>', ["$.a['@xmlns']"]],
    ["application/xml", "<a><n>007</n></a>", "<a><n>7</n></a>", ["$.a.n"]],
    ["application/xml", "<a><b>1</b></a>", "<a><b>1</b><b>2</b></a>", ["$.a.b[1]"]],
    ["application/xml", "<a><b/><c/></a>", "<a><c/><b/></a>", ["$.a['#order']"]],
    ["text/html", "<P class=a>one  two<br>three", '<html><body>\n<p class="a">one\ntwo<br/>three</p>', []],
    ["text/html", "<a href=/x>go</a>", "<a href=/y>go</a>", ["$.html.body.a['@href']"]],
    ["text/csv", "a,b\r\n1,x y\r\n", '"a","b"\n"1","x y"', []],
    ["text/csv", "a,b\n1,12.50", "a,b\n1,12.05", ["$.rows[0].b"]],
    ["text/csv", "a,b\n1,2", "b,a\n2,1", ["$.columns"]],
    ["application/x-ndjson", '{"a":1,"b":2}\n{"a":2}\n', '{"b":2, "a":1}\r\n{"a":3}', ["$[1].a"]],
    ["application/x-www-form-urlencoded", "a=x+y&b=1", "b=1&a=x%20y", []],
    ["text/plain", "total: 5\n", "total:  5\r\n", []],
    ["text/plain", "one\ntotal: 5", "one\ntotal: 6", ["$[1]"]],
    ["application/json", '{"a":1}', '{"a":', ["$"]],
    ["text/plain", "Error: no\n    at a (/x/y.js:1:2)", "Error: no\n    at b (/z.js:3:4)\n    at /z.js:5:6", []],
    ["text/plain", "Error: no\n    at a (/x/y.js:1:2)", "Error: yes\n    at a (/x/y.js:1:2)", ["$[0]"]],
  ])("%s: %j against %j", (type, left, right, expected) => {
    expect(places(answer(left, type), answer(right, type))).toEqual(expected);
  });

  test("multipart is compared by its parts, not its boundary", () => {
    const multipart = (boundary, total) =>
      answer(
        `--${boundary}\r\nContent-Type: application/json\r\n\r\n{"total":${total}}\r\n--${boundary}--\r\n`,
        `multipart/mixed; boundary=${boundary}`,
      );
    expect(places(multipart("aa", 1), multipart("bb", 1))).toEqual([]);
    expect(places(multipart("aa", 1), multipart("bb", 2))).toEqual(["$[0].body.total"]);
  });

  test("bytes that are not UTF-8 do not collapse into one replacement character", () => {
    const bytes = (last) =>
      answer("", "text/plain", payloadOf(Buffer.from([65, last]), { "content-type": "text/plain" }));
    expect(places(bytes(0xfe), bytes(0xff))).toEqual(["$"]);
  });

  test("a declared charset is decoded", () => {
    expect(payloadOf(Buffer.from([0x80]), { "content-type": "text/plain; charset=windows-1252" })).toEqual({
      body: "€",
    });
  });
});

describe("headers", () => {
  const withHeaders = (headers, more) => answer("", "text/plain", { headers, ...more });

  test.each([
    [{ date: "a", server: "x" }, { date: "b", "x-powered-by": "y" }, []],
    [{}, { "content-type": "Text/Plain; charset=UTF-8" }, []],
    [{ "cache-control": "public, max-age=5" }, { "cache-control": "max-age=5,Public" }, []],
    [{ etag: '"a"', "www-authenticate": "Basic" }, { etag: 'W/"b"', "www-authenticate": "Bearer" }, []],
    [{}, { "x-frame-options": "DENY", vary: "Accept-Encoding" }, []],
    [{ "access-control-allow-origin": "*" }, {}, []],
    [{ "set-cookie": ["a=1; Path=/; Secure"] }, { "set-cookie": ["a=1; secure; path=/"] }, []],
    [{ "x-frame-options": "DENY" }, {}, ["header.x-frame-options"]],
    [{ "www-authenticate": "Basic" }, {}, ["header.www-authenticate"]],
    [{ "x-total-count": "6" }, { "x-total-count": "5" }, ["header.x-total-count"]],
    [{ allow: "GET, PUT" }, { allow: "GET" }, ["header.allow"]],
    [{ "set-cookie": ["a=1; Max-Age=5"] }, { "set-cookie": ["a=1; Max-Age=6"] }, ["cookie.a.max-age"]],
  ])("%j against %j", (left, right, expected) => {
    expect(places(withHeaders(left), withHeaders(right))).toEqual(expected);
  });

  test("a link with mapped parameters is spelling", () => {
    const compare = comparing({
      mapping: [{ legacy: "GET /a", candidate: "GET /b", request: { "query.page": "query.p" } }],
    });
    const link = (url) => withHeaders({ link: `<${url}>; rel=next` });
    expect(compare(link("/a?page=2&n=5"), link("/b?p=2&n=5"))).toEqual([]);
    expect(compare(link("/a?page=2&n=5"), link("/b?p=3&n=5"))).toEqual(["header.link"]);
  });

  test("a side's own origin and a mapped path are spelling, and another host is not", () => {
    const compare = comparing({ mapping: [{ legacy: "GET /v1/a/{id}", candidate: "GET /api/b/{id}" }] });
    const legacy = withHeaders({ location: "http://old.test/v1/a/7" }, { origin: "http://old.test" });
    const candidate = (location) => withHeaders({ location }, { origin: "https://new.test" });
    expect(compare(legacy, candidate("https://new.test/api/b/7"))).toEqual([]);
    expect(compare(legacy, candidate("https://new.test/api/b/8"))).toEqual(["header.location"]);
    expect(compare(legacy, candidate("https://new.test.evil.test/api/b/7"))).toEqual(["header.location"]);
  });
});
