import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { everythingIn, replayed } from "../support/cli.ts";
import { processFixture, withChange } from "../support/servers.ts";
import { body, contract, described, explored, operation, parameter } from "./support.ts";

const FORM = "application/x-www-form-urlencoded";
const choice = (...values) => ({ enum: values });

describe("a ferry line with cookies, forms, XML and serial ids", () => {
  const service = `
    const bookings = new Map();
    const xml = (status, fields) => ({ status, headers: { "content-type": "application/xml" },
      body: "<booking>" + Object.entries(fields).map(([name, value]) => "<" + name + ">" + value + "</" + name + ">").join("") + "</booking>" });
    let serial = randomInt(1000, 900000);
    function handle({ method, path, headers, text }) {
      if (headers.cookie !== "sid=session-of-the-clerk") return { status: 401 };
      if (method === "POST" && path === "/bookings") {
        const { deck, vehicle, season, seats } = Object.fromEntries(new URLSearchParams(text));
        if (!/^[1-9]$/.test(seats)) return xml(400, { error: "seats" });
        const odd = changed && deck === "upper" && vehicle === "bike" && season === "winter";
        bookings.set(String(++serial), { id: serial, fare: seats * 10 + (odd ? 1 : 0), bags: 0 });
        return xml(201, bookings.get(String(serial)));
      }
      const booking = bookings.get(path.split("/")[2]);
      if (!booking) return { status: 404 };
      if (method === "GET") return xml(200, { ...booking, view: changed && headers["x-view"] === "brief" ? "short" : "plain" });
      const bags = Number(/<bags>(\\d+)</.exec(text)?.[1]);
      if (!(bags <= 30)) return { status: 422 };
      booking.bags = changed && bags === 23 ? 22 : bags;
      return { status: 204 };
    }`;
  const id = parameter("path", "bookingId", { type: "integer" });
  const booking = {
    deck: choice("lower", "upper"),
    vehicle: choice("car", "van", "bike"),
    season: choice("summer", "winter"),
    seats: { type: "integer", minimum: 1, maximum: 9 },
  };
  const luggage = { bags: { type: "integer", minimum: 0, maximum: 30 } };
  const api = contract({
    "/bookings": { post: operation(body(booking, ["seats"], FORM)) },
    "/bookings/{bookingId}": {
      get: operation({ parameters: [id, parameter("header", "X-View", choice("full", "brief"))] }),
      put: operation({ parameters: [id], ...body(luggage, ["bags"], "application/xml", { xml: { name: "luggage" } }) }),
    },
  });
  const ferries = () =>
    processFixture(
      service,
      [],
      described(api, { identities: { clerk: { cookies: { sid: "session-of-the-clerk" } } } }),
    );

  test("the same code is a go", async () => {
    const { code, result } = await explored(ferries());
    expect([code, result.differences]).toEqual([0, []]);
    expect(result.unknown.join()).not.toContain("No request was found");
  });

  test("it finds a three-way combination, a header's value, and one value that is stored wrong", async () => {
    const fixture = ferries();
    const { code, result, requests, found, packet } = await explored(fixture, withChange("on"));
    expect(code).toBe(1);
    expect(requests.map(({ form }) => form)).toContainEqual({
      deck: "upper",
      vehicle: "bike",
      season: "winter",
      seats: 1,
    });
    expect(requests.map(({ headers }) => headers)).toContainEqual({ "x-view": "brief" });
    expect(found).toContain("<luggage><bags>23</bags></luggage>");
    expect(everythingIn(packet)).not.toContain("session-of-the-clerk");
    writeFileSync(join(fixture, "cases.yaml"), found);
    const replay = await replayed(fixture, withChange("on"));
    expect(replay.summary.graders.outcome.fail).toBe(result.differences.length);
  });
});

test("it finds a threshold in a large range by following the legacy", async () => {
  const service = `function handle({ query }) {
    const grams = Number(query.get("grams"));
    if (!Number.isInteger(grams) || grams < 1 || grams > 50000) return { status: 400 };
    return { body: { cents: grams * 3 + (grams >= (changed ? 13372 : 13371) ? 900 : 0) } };
  }`;
  const grams = parameter("query", "grams", { type: "integer", minimum: 1, maximum: 50_000 }, true);
  const api = contract({ "/postage": { get: operation({ parameters: [grams] }) } });
  const { requests } = await explored(processFixture(service, [], described(api)), withChange("on"));
  expect(requests).toEqual([{ method: "GET", path: "/postage", query: { grams: 13_371 } }]);
});

test("a name that may not repeat and a stock that runs out hide nothing", async () => {
  const service = `
    const names = new Set();
    let stock = 60;
    function handle({ method, text }) {
      if (method !== "POST") return { status: 405 };
      const { name, count } = Object(JSON.parse(text || "{}"));
      if (typeof name !== "string" || !Number.isInteger(count) || count < 1 || count > 20) return { status: 400 };
      if (names.has(name) || count > stock) return { status: 409 };
      names.add(name);
      stock -= count;
      return { status: 201, body: { isLarge: count >= (changed ? 18 : 17) } };
    }`;
  const fields = { name: { type: "string" }, count: { type: "integer", minimum: 1, maximum: 20 } };
  const api = contract({ "/holds": { post: operation(body(fields, ["name", "count"])) } });
  const { requests } = await explored(processFixture(service, [], described(api)), withChange("on"));
  expect(requests.map((request) => request.body.count)).toEqual([17]);
});

test("a difference that needs earlier state is written with the write that it needs", async () => {
  const service = `
    let mode = "plain";
    function handle({ method, text }) {
      if (method === "GET") return { body: { mode } };
      if (text.includes('"strict"') && !changed) mode = "strict";
      return { status: 204 };
    }`;
  const setting = body({ mode: choice("plain", "loose", "strict") }, ["mode"]);
  const api = contract({ "/status": { get: operation() }, "/settings": { post: operation(setting) } });
  const { code, result } = await explored(processFixture(service, [], described(api)), withChange("on"));
  expect(code).toBe(1);
  expect(result.differences.map((each) => [each.shows, each.case.steps.map(({ request }) => request)])).toEqual([
    [
      "after its history",
      [
        { method: "POST", path: "/settings", body: { mode: "strict" } },
        { method: "GET", path: "/status" },
      ],
    ],
  ]);
});

test("a frozen case shows what the contract cannot, and its password stays out of the found cases", async () => {
  const service = `function handle({ text }) {
    const { voucher, note } = Object(JSON.parse(text || "{}"));
    return voucher === "K-7731" ? { body: { note: changed && note === "" ? null : note } } : { status: 400 };
  }`;
  const fields = { voucher: { type: "string" }, password: { type: "string" }, note: { type: "string" } };
  const api = contract({ "/claims": { post: operation(body(fields, ["voucher", "password", "note"])) } });
  const claim = { voucher: "K-7731", password: "correct-horse-9", note: "Hello" };
  const cases = [{ id: "claim", request: { method: "POST", path: "/claims", body: claim } }];
  const fixture = processFixture(service, cases, described(api, { stateless: true }));
  const { requests, packet } = await explored(fixture, withChange("on"));
  expect(requests.map((request) => request.body)).toContainEqual(
    expect.objectContaining({ voucher: "K-7731", note: "" }),
  );
  expect(everythingIn(packet)).not.toContain("correct-horse-9");
});

test("a mapping that moves fields between the body and the query raises no false alarm, and hides no difference", async () => {
  const service = `function handle({ method, path, query, json }) {
    if (method !== "POST") return { status: 405 };
    let sent;
    try { sent = Object(json()); } catch { return { status: 400 }; }
    const isNew = path.startsWith("/api/");
    const [zone, kilos] = isNew ? [query.get("zone"), sent.kilos] : [sent.zone, sent.parcel?.kilos];
    if (query.get("key") !== "key-of-the-shipper") return { status: 401 };
    if (!["near", "far"].includes(zone) || !Number.isInteger(kilos) || kilos < 1 || kilos > 30) return { status: 400 };
    const cents = kilos * 100 + (zone === "far" && kilos > (changed ? 20 : 19) ? 500 : 0);
    return { body: isNew ? { price: cents } : { cents } };
  }`;
  const parcel = {
    type: "object",
    required: ["kilos"],
    properties: { kilos: { type: "integer", minimum: 1, maximum: 30 } },
  };
  const rate = {
    parameters: [parameter("query", "key", { type: "string" }, true)],
    ...body({ zone: choice("near", "far"), parcel }, ["zone", "parcel"]),
  };
  const request = { "$.zone": "query.zone", "$.parcel.kilos": "$.kilos" };
  const settings = {
    stateless: true,
    identities: { shipper: { query: { key: "key-of-the-shipper" } } },
    mapping: [{ legacy: "POST /v1/rates", candidate: "POST /api/rates", request, response: { "$.cents": "$.price" } }],
  };
  const fixture = processFixture(
    service,
    [],
    described(contract({ "/v1/rates": { post: operation(rate) } }), settings),
  );
  const [same, other] = await Promise.all([explored(fixture), explored(fixture, withChange("on"))]);
  expect([same.code, same.requests]).toEqual([0, []]);
  expect(other.requests.map((each) => each.body)).toEqual([{ zone: "far", parcel: { kilos: 20 } }]);
});
