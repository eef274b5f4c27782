import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shellWord } from "../../../src/model/words.ts";
import { CURRENCY, MOVE, project, RENAME, TEST } from "./project.ts";

/** Runs the CLI on a real pseudo-terminal, and types the next reply at each prompt. */
function atTerminal({ cwd, temporary, untouched }, replies, redirection = "") {
  const words = [process.execPath, process.env.CUTOVER_TEST_BIN, "migrate", "apply", "plan.json", ...TEST];
  return untouched(async () => {
    const env = { ...process.env, NO_COLOR: "1", TMPDIR: temporary };
    const child = spawn("script", ["-qec", `exec ${words.map(shellWord).join(" ")} ${redirection}`, "/dev/null"], {
      cwd,
      env,
    });
    let screen = "";
    child.stdout.setEncoding("utf8").on("data", (text) => {
      screen += text;
      if (/(undone|CODE) > $/.test(screen)) child.stdin.write(replies.shift() ?? "\x04");
    });
    const [code] = await once(child, "close");
    return { code, screen };
  });
}

test("each action is shown with its evidence, as text, and a bad reply is asked for again", async () => {
  const client = project([RENAME, MOVE, CURRENCY], {}, (plan) => plan.actions[0].risks.push("\x1b[2Jcheck the unit"));
  const replies = ["\n", "y\n", "d\n", "y\n", "a\n", "GBP\n", "a\n", "EUR\n"];
  const { code, screen } = await atTerminal(client, replies);
  expect([code, replies]).toEqual([0, []]);
  expect(screen).toMatch(
    /\[1\/3\] a1 \(by rule\): mend a1\s+Because: the change behind a1\s+Used at client.js:1 in charge/,
  );
  expect(screen).toMatch(/\+ exports.*total: amount.*Risk: \\u001b\[2Jcheck.*cannot be "GBP".*answered: EUR.*PASS/s);
  expect(screen).not.toContain("\x1b");
});

test.each([
  ["a rejection", "n\n", 1, "REJECTED at a2"],
  ["Ctrl-C", "\x03", 2, "nothing was touched"],
  ["the end of input", "\x04", 2, "nothing was touched"],
])("%s ends it with nothing touched", async (_, reply, code, message) => {
  const client = project([RENAME, MOVE]);
  const ended = await atTerminal(client, ["y\n", reply]);
  expect(ended).toEqual({ code, screen: expect.stringContaining(message) });
  expect([ended.screen.includes("Running"), readdirSync(client.cwd)]).toEqual([false, ["plan.json"]]);
});

test("it does not wait for a reply to a prompt that nobody sees", async () => {
  const client = project();
  expect((await atTerminal(client, [], "2>log")).code).toBe(2);
  expect(readFileSync(join(client.cwd, "log"), "utf8")).toContain("give --approve all");
});
