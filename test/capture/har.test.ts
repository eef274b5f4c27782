import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { entry, har, imported, jsonBody } from "./support.ts";

test("reads past a byte-order mark, and drops pseudo-headers and those of the connection", async () => {
  const headers = {
    ":authority": "shop.example",
    Host: "shop.example",
    TE: "trailers",
    "Accept-Encoding": "gzip, zstd",
  };
  const { sent } = await imported(`\ufeff${JSON.stringify(har(entry("GET /a/../b?x=%7e#top", { headers })))}`);
  expect(sent).toEqual([{ method: "GET", path: "/a/../b?x=%7e", headers: { "accept-encoding": "gzip" } }]);
});

test("sends the text as it is where there are params too, and the params where there is no text", async () => {
  const form = { mimeType: "application/x-www-form-urlencoded", params: [{ name: "n", value: "a b&c" }] };
  const source = har(
    entry("POST /a", { postData: { ...form, text: "n=a%20b" } }),
    entry("POST /b", { postData: form }),
  );
  expect((await imported(source)).sent.map(({ body }) => body)).toEqual(["n=a%20b", "n=a+b%26c"]);
});

test("a charset as a content coding, status 0 and a broken entry leave the others alone", async () => {
  const odd = entry("GET /a", { answerHeaders: { "Content-Encoding": "utf-8" } });
  const source = har(
    odd,
    entry("GET /b", { status: 0 }),
    {},
    entry("GET data:text/plain,x"),
    entry("GET /c", { json: {} }),
  );
  const { sent, result } = await imported(gzipSync(JSON.stringify(source)), { answers: true });
  expect(sent.map(({ path }) => path)).toEqual(["/a", "/b", "/c"]);
  expect(result).toMatchObject({ kind: "har", answers: 2, dropped: { unreadable: 1, "not plain HTTP": 1 } });
});

test.each(["out/cases.yaml", "out/cases.jsonl"])(
  "%s keeps every digit, and text that looks like a variable",
  async (out) => {
    const text =
      '{"n":9007199254740993,"p":1.10,"e":1e5,"s":"010","t":"{{x}} ${Y}","<<":{"a":null},"__proto__":" a\\n"}';
    const { sent, steps } = await imported(
      har(entry("POST /a", { postData: { mimeType: "application/json", text } })),
      { out },
    );
    expect([sent[0].body, steps[0].request.literal, steps[0].request.text]).toEqual([text, true, undefined]);
  },
);

test("drops assets, pages, other hosts and repeated reads, but no write and no read after one", async () => {
  const source = har(
    entry("GET /", { headers: { accept: "text/html" }, answerHeaders: { "content-type": "text/html" } }),
    entry("GET /app.js?v=1"),
    entry("GET /logo", { _resourceType: "image" }),
    entry("POST https://stats.example/hit"),
    ...["GET /cart", "GET /cart?_=17", "POST /cart", "POST /cart", "GET /cart"].map((line) => entry(line)),
  );
  const { steps, result } = await imported(source, { hosts: ["shop.example"] });
  expect(steps.map(({ id }) => id)).toEqual(["get-cart", "post-cart", "post-cart-2", "get-cart-2"]);
  expect(result.dropped).toEqual({ pages: 1, "page assets": 2, "of other hosts": 1, duplicates: 1 });
  expect((await imported(source, { keepAll: true })).notes).toContain("shop.example (8), stats.example (1)");
});

test("links a short id only to the thing that it is an id of", async () => {
  const { steps } = await imported(
    har(
      entry("POST /orders", { postData: jsonBody({ customerId: 7 }), json: { data: { id: 7, customerId: 7 } } }),
      entry("GET /orders/7?page=7"),
      entry("GET /customers/7"),
      entry("POST /refunds", { postData: jsonBody({ orderId: 7, amount: 7, order_id: "7" }) }),
    ),
  );
  expect(steps[0].capture).toEqual({ order_id: "$.data.id" });
  expect(steps.slice(1, 3).map(({ request }) => request.path)).toEqual(["/orders/{{order_id}}?page=7", "/customers/7"]);
  expect(steps[3].request.body).toEqual({ orderId: "{{order_id}}", amount: 7, order_id: "7" });
});

test("keeps the page that hands out a form's token, and links cookies, tags and locations", async () => {
  const token = "f3a9c1d7e5b24680";
  const page = { mimeType: "text/html", text: `<form><input name="_csrf" value="${token}"></form>` };
  const form = { mimeType: "application/x-www-form-urlencoded", text: `_csrf=${token}&a=1` };
  const { steps, result, text } = await imported(
    har(
      entry("GET /new", {
        headers: { accept: "text/html" },
        content: page,
        answerHeaders: { "set-cookie": "sid=s1x2y3z4; HttpOnly" },
      }),
      entry("POST /notes", {
        headers: { cookie: "sid=s1x2y3z4; lang=en; _ga=1" },
        postData: form,
        answerHeaders: { location: "/notes/4", etag: '"a"' },
      }),
      entry("PUT /notes/4", { headers: { "if-match": '"a"' } }),
    ),
  );
  expect(Object.keys(steps[0].capture)).toEqual(["sid_cookie", "form_token"]);
  expect(steps[1].request).toMatchObject({
    headers: { cookie: "sid={{sid_cookie}}; lang=en" },
    form: { _csrf: "{{form_token}}" },
  });
  expect(steps[2].request).toMatchObject({ path: "{{location}}", headers: { "if-match": "{{etag}}" } });
  expect(result.dropped).toEqual({});
  expect(text).not.toMatch(/f3a9c1|s1x2y3/);
});

test("no secret reaches a file, wherever it is sent, also before it is known as one", async () => {
  const multipart = '--b\r\nContent-Disposition: form-data; name="password"\r\n\r\nhush-part\r\n--b--\r\n';
  const { text, beside, steps, result } = await imported(
    har(
      entry("GET /early/hush-bearer", { headers: { referer: "https://shop.example/?access_token=hush-referer" } }),
      entry("GET /a?api_key=hush%2Fquery&x=1", {
        headers: { Authorization: "Bearer hush-bearer", Cookie: "who=hush-cookie" },
        json: { echo: "hush-bearer" },
      }),
      entry("GET https://me:hush-basic@shop.example/b", { headers: { "Idempotency-Key": "k1" } }),
      entry("POST /c", { postData: jsonBody({ user: { password: 'hush"json' }, note: "{{x}}" }) }),
      entry("POST /graphql", { postData: jsonBody({ query: 'mutation { login(password: "hush-inline") }' }) }),
      entry("POST /d", { postData: { mimeType: "text/xml", text: "<a><password>hush-xml</password></a>" } }),
      entry("POST /e", { postData: { mimeType: "multipart/form-data; boundary=b", text: multipart } }),
    ),
    { answers: true },
  );
  expect(text + JSON.stringify(result)).not.toMatch(/hush|bWU6aHVzaC1iYXNpYw/);
  expect(beside.identities.user1).toEqual({
    headers: { authorization: "Bearer ${USER1_TOKEN}" },
    query: { api_key: "${USER1_API_KEY}" },
    cookies: { who: "${USER1_WHO_SECRET}" },
  });
  expect(steps[2].request.headers).toEqual({ "idempotency-key": "k1" });
  expect(steps[3].request.body).toEqual({ user: { password: "{{password}}" }, note: "{{open_braces}}x}}" });
});
