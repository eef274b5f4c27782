import { describe, expect, test } from "vitest";
import { answer, comparing, NOW, places } from "../support/compare.ts";

const [A, B, C, D] = [
  "1b4e28ba-2fa1-41d2-883f-0016d3cca427",
  "6fa459ea-ee8a-4ca4-894e-db77e160355e",
  "886313e1-3b8a-4372-9b90-0c9aee199e5d",
  "a8098c1a-f86e-41da-bd1a-00112444be1e",
];
const iso = (offset) => new Date(NOW + offset).toISOString();
const seconds = (offset) => Math.floor((NOW + offset) / 1000);
const HOUR = 3_600_000;
const leftOver = (legacy, candidate, sample) =>
  places(answer({ v: legacy }), answer({ v: candidate }), [answer({ v: sample })]);

describe("where the legacy disagrees with itself", () => {
  test.each([
    ["a UUID", A, B, C],
    ["a prefixed id", "ord_9fK2mQx7LpZ1", "ord_Tt81bVn0Rw4c", "ord_a7Hh3Yy6Ee2D"],
    ["a token in a sentence", `Order ${A} is open`, `Order ${B} is open`, `Order ${C} is open`],
    ["a base64 cursor", "/p?c=q1/8Zk+Lm0Xa9Bw2Qe==", "/p?c=Hh7Tt3Ww9Ss1Dd5Ff0==", "/p?c=a+b9C/d8E/f7G6h5I4=="],
    ["a duration", "took 12.5ms", "took 7ms", "took 3.25ms"],
    ["a time", iso(0), iso(900), iso(3)],
    ["a time with its zeros trimmed", "2030-05-05T12:00:07.251Z", "2030-05-05T12:00:07.3Z", iso(3)],
    ["now plus a lifetime", seconds(HOUR), seconds(HOUR + 1000), seconds(HOUR + 2000)],
    ["an unstable order", [1, 2, 3], [3, 1, 2], [2, 1, 3]],
    [
      "shuffled rows with fresh ids",
      [
        { id: A, n: 1 },
        { id: B, n: 2 },
      ],
      [
        { id: C, n: 2 },
        { id: D, n: 1 },
      ],
      [
        { id: D, n: 2 },
        { id: C, n: 1 },
      ],
    ],
    ["a map keyed by a fresh id", { [A]: 1 }, { [B]: 1 }, { [C]: 1 }],
  ])("%s is noise", (_, legacy, candidate, sample) => {
    expect(leftOver(legacy, candidate, sample)).toEqual([]);
  });

  test.each([
    ["an id of another form", A, "9fK2mQx7LpZ1", C],
    ["another prefix", "ord_9fK2mQx7LpZ1", "inv_Tt81bVn0Rw4c", "ord_a7Hh3Yy6Ee2D"],
    ["an id that became null", A, null, C],
    ["a word beside the token", `Order ${A} is open`, `Order ${B} is shut`, `Order ${C} is open`],
    ["a number beside the token", "7 rows in 12ms", "8 rows in 9ms", "7 rows in 3ms"],
    ["a path around the token", `/orders/${A}`, `/order/${B}`, `/orders/${C}`],
    ["a time without its fraction", iso(1), "2030-05-05T12:00:07Z", iso(3)],
    ["a time in another zone's clothes", iso(0), iso(HOUR), iso(3)],
    ["seconds that became milliseconds", seconds(0), NOW, seconds(1000)],
    ["another lifetime", seconds(HOUR), seconds(HOUR / 2), seconds(HOUR + 1000)],
    ["a lost member", [1, 2, 3], [3, 1], [2, 1, 3]],
    [
      "a changed row among shuffled ones",
      [
        { id: A, n: 1 },
        { id: B, n: 2 },
      ],
      [
        { id: C, n: 3 },
        { id: D, n: 1 },
      ],
      [
        { id: D, n: 2 },
        { id: C, n: 1 },
      ],
    ],
    ["an emptied value", "node-a", "", "node-b"],
  ])("%s is not", (_, legacy, candidate, sample) => {
    expect(leftOver(legacy, candidate, sample)).toHaveLength(1);
  });
});

describe("where the legacy agrees with itself", () => {
  test.each([
    ["a random-looking id", A, B],
    ["an old time, a second off", "2020-01-01T23:59:59Z", "2020-01-02T00:00:00Z"],
    ["an order", [1, 2], [2, 1]],
  ])("%s is a difference", (_, legacy, candidate) => {
    expect(leftOver(legacy, candidate, legacy)).toEqual(["$.v"]);
  });

  test("the time of the run is noise all the same", () => {
    expect(leftOver(seconds(0), seconds(1000), seconds(0))).toEqual([]);
  });
});

describe("ids pair one to one", () => {
  const ids = (...each) => [answer({ id: each[0] }), answer({ id: each[1] }), [answer({ id: each[2] })]];

  test.each([[[A, B, C, D]], [[1041, 5220, 9003, 5221]]])(
    "across answers: %j",
    ([legacy, candidate, control, other]) => {
      const compare = comparing();
      expect(compare(...ids(legacy, candidate, control))).toEqual([]);
      expect(compare(...ids(legacy, candidate, control))).toEqual([]);
      expect(compare(...ids(legacy, other, control))).toEqual(["$.id"]);
      expect(compare(...ids(other, candidate, legacy))).toEqual(["$.id"]);
    },
  );

  test("between a body and its Location", () => {
    const created = (id, location) => answer({ id }, undefined, { headers: { location: `/orders/${location}` } });
    expect(places(created(1041, 1041), created(5220, 5221), [created(9003, 9003)])).toEqual(["header.location"]);
  });

  test("an id that first shows in the answer to a write needs no sample; in a read it does", () => {
    expect(places(answer({ id: A }), answer({ id: B }), undefined, { method: "POST" })).toEqual([]);
    expect(places(answer({ id: A }), answer({ id: B }))).toEqual(["$.id"]);
  });
});

describe("short ids", () => {
  const all = (...bodies) => [answer(bodies[0]), answer(bodies[1]), [answer(bodies[2])]];

  test("pair under any name once both legacies show them to be ids", () => {
    const compare = comparing();
    expect(compare(...all([{ id: 25 }, { id: 26 }], [{ id: 66 }, { id: 67 }], [{ id: 41 }, { id: 42 }]))).toEqual([]);
    expect(compare(...all({ from: 25, to: 26 }, { from: 67, to: 66 }, { from: 41, to: 42 }))).toEqual([
      "$.from",
      "$.to",
    ]);
  });

  test("do not pair where they change with each request", () => {
    const compare = comparing();
    const workers = (candidate) =>
      compare(
        answer({ workerId: 1 }),
        answer({ workerId: candidate }),
        [2, 3].map((workerId) => answer({ workerId })),
      );
    expect([workers(2), workers(4)]).toEqual([[], []]);
  });
});

describe("a time on which two legacies agree by chance", () => {
  test("is fresh if it lies a round span from the exchange, or from the start", () => {
    expect(leftOver(iso(HOUR), iso(HOUR + 1), iso(HOUR))).toEqual([]);
    const later = (v) => answer({ v }, undefined, { at: NOW + 2700 });
    expect(
      places(later(seconds(-720 * HOUR)), later(seconds(-720 * HOUR - 1000)), [later(seconds(-720 * HOUR))]),
    ).toEqual([]);
  });

  test("is never taken for an id in the answer to a write", () => {
    expect(places(answer({ due: iso(HOUR) }), answer({ due: iso(2 * HOUR) }), undefined, { method: "POST" })).toEqual([
      "$.due",
    ]);
  });
});

test("with no sample of a write, a short random id is fresh and a serial number of any length is not", () => {
  const created = (legacy, candidate) =>
    places(answer({ id: legacy }), answer({ id: candidate }), undefined, { method: "POST" });
  expect(created("r6834f", "6kmyhf")).toEqual([]);
  expect([created(98_211, 431_007), created("ord9999", "ord10000")]).toEqual([["$.id"], ["$.id"]]);
});
