import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { runIn } from "../../../src/repair/sandbox/run.ts";
import { patchedFiles, unifiedDiff } from "../../../src/repair/workspace/patch.ts";
import { folder } from "../../support/cli.ts";
import { git } from "../../support/forges.ts";
import { bubblewrap, snapshot, unconfined, workspaceOf } from "./support.ts";

const SANDBOXES = [
  ["bubblewrap", bubblewrap],
  ["a bubblewrap with no overlays", () => ({ ...bubblewrap(), overlays: false })],
  ["no sandbox", unconfined],
];

describe.each(SANDBOXES)("with %s", (_, sandbox) => {
  test("a check uses the dependencies and the patched package, and the original is never written", async () => {
    const repository = folder({
      "main.js": 'console.log(require("dep"), require("own"), require("linked"))',
      "node_modules/dep/index.js": 'module.exports = "dep"',
      "packages/own/index.js": 'module.exports = "old"',
    });
    symlinkSync("../packages/own", join(repository, "node_modules/own"));
    symlinkSync(join(repository, "packages/own"), join(repository, "absolute"));
    const linked = folder({ "package.json": "{}", "index.js": 'module.exports = "linked"' });
    symlinkSync(linked, join(repository, "node_modules/linked"));
    const before = snapshot(repository);
    const workspace = workspaceOf(repository, sandbox()).fork();
    workspace.write([["packages/own/index.js", 'module.exports = "new"']]);
    const writes = "echo x > node_modules/dep/index.js && mkdir node_modules/.cache && echo x > absolute/index.js";
    const run = await runIn(workspace, `node main.js && ${writes}`);
    workspace.dispose();
    expect(run).toMatchObject({ exitCode: 0, output: "dep new linked\n" });
    expect(snapshot(repository)).toEqual(before);
  });

  test("an editable install in a virtual environment imports the patched copy", async () => {
    const repository = folder({ "src/shop.py": "NAME = 'old'\n" });
    execFileSync("python3", ["-m", "venv", "--without-pip", join(repository, ".venv")]);
    const [python] = readdirSync(join(repository, ".venv/lib"));
    writeFileSync(join(repository, ".venv/lib", python, "site-packages/shop.pth"), join(repository, "src"));
    const before = snapshot(repository);
    const workspace = workspaceOf(repository, sandbox()).fork();
    workspace.write([["src/shop.py", "NAME = 'new'\n"]]);
    const run = await runIn(workspace, "python3 -c 'import shop; print(shop.NAME)'");
    workspace.dispose();
    expect(run.output).toBe("new\n");
    expect(snapshot(repository)).toEqual(before);
  });

  test("a node_modules that is a link can be written to, and what it leads to stays as it is", async () => {
    const [repository, shared] = [folder({ a: "" }), folder({ "node_modules/dep/index.js": 'console.log("shared")' })];
    symlinkSync(join(shared, "node_modules"), join(repository, "node_modules"));
    const run = await runIn(workspaceOf(repository, sandbox()), "mkdir node_modules/.cache && node -r dep -e 0");
    expect([run.output, readdirSync(join(shared, "node_modules"))]).toEqual(["shared\n", ["dep"]]);
  });

  test("a package of a monorepo finds what is installed above it", async () => {
    const top = folder({
      "node_modules/dep/index.js": 'console.log("hoisted")',
      "apps/shop/main.js": 'require("dep")',
    });
    expect((await runIn(workspaceOf(join(top, "apps/shop"), sandbox()), "node main.js")).output).toBe("hoisted\n");
  });
});

test("dependencies are lent and not copied where the sandbox can, and caches and ignored secrets stay behind", () => {
  const repository = folder({
    ...{ ".gitignore": ".env\ndist\n", ".env": "KEY=1", ".env.example": "KEY=", "dist/built.js": "" },
    ...{ "node_modules/dep/index.js": "", "__pycache__/a.pyc": "", "Cargo.toml": "", "target/debug/a": "" },
  });
  git(repository, "init", "--quiet");
  const workspace = workspaceOf(repository, { ...bubblewrap(), overlays: true });
  expect(readdirSync(workspace.root, { recursive: true }).sort()).toEqual([
    ...[".env.example", ".gitignore", "Cargo.toml", "dist", "dist/built.js", "node_modules"],
  ]);
  const owning = workspace.fork("copy");
  const hasOwn = existsSync(join(owning.root, "node_modules/dep/index.js"));
  owning.dispose();
  expect(hasOwn).toBe(true);
  expect(workspace.withheld).toEqual([".env"]);
  expect(existsSync(join(workspaceOf(repository, bubblewrap(), "omit").root, "node_modules"))).toBe(false);
});

test.each([
  ["../outside.txt", "leads out"],
  ["src/../../outside.txt", "leads out"],
  ["..\\outside.txt", "leads out"],
  ["/outside.txt", "leads out"],
  ["C:/outside.txt", "leads out"],
  ["src//a.js", "not a plain"],
  ["a\n.js", "not a plain"],
  [".GIT/config", "git's own"],
  ["link.js", "link.js is a symbolic link"],
  ["linked/outside.txt", "linked is a symbolic link"],
  ["src", "not a file"],
  ["latin.txt", "not UTF-8"],
])("a write to %j is refused, and so is the rest of it", (path, why) => {
  const outside = folder({ "outside.txt": "mine" });
  const repository = folder({ "src/a.js": "a", "latin.txt": Buffer.from([0xe9]) });
  symlinkSync("src/a.js", join(repository, "link.js"));
  symlinkSync(outside, join(repository, "linked"));
  const workspace = workspaceOf(repository, unconfined());
  expect(() => workspace.write(Object.entries({ "src/a.js": "b", [path]: "x" }))).toThrow(why);
  expect([workspace.read("src/a.js"), readFileSync(join(outside, "outside.txt"), "utf8")]).toEqual(["a", "mine"]);
});

test("a write that fails halfway is undone, and one that succeeds keeps the file's mode", () => {
  const repository = folder({ "run.sh": "a" });
  chmodSync(join(repository, "run.sh"), 0o555);
  const workspace = workspaceOf(repository, unconfined());
  expect(() => workspace.write(Object.entries({ "run.sh": "b", new: "x", "new/inside": "y" }))).toThrow("not a folder");
  expect([workspace.read("run.sh"), workspace.read("new"), workspace.changes()]).toEqual(["a", undefined, []]);
  workspace.write([["run.sh", "b"]]);
  expect(statSync(join(workspace.root, "run.sh")).mode & 0o777).toBe(0o555);
});

test("git applies the diff of any texts, and it is read back with the same names", () => {
  const pieces = fc.constantFrom(
    "a",
    "b\n",
    "c\r\n",
    "\n",
    "\r",
    "\ufeff",
    "é\u2028",
    "-- a/x\n",
    "++ b/x\n",
    "\\ x\n",
    "\f",
  );
  const text = fc.option(
    fc.array(pieces, { maxLength: 20 }).map((parts) => parts.join("")),
    { nil: undefined, freq: 8 },
  );
  const names = ["plain.js", "with space.js", 'café/"quoted".js', "b/a b.js"];
  const changes = fc
    .sample(fc.record({ before: text, after: text }), { seed: 9, numRuns: 300 })
    .map((change, index) => ({ ...change, file: `${index}/${names[index % names.length]}` }))
    .filter(({ before, after }) => before !== after);
  const present = (side) =>
    Object.fromEntries(changes.filter((each) => each[side] !== undefined).map((each) => [each.file, each[side]]));
  const repository = folder(present("before"));
  const patch = unifiedDiff(changes);
  execFileSync("git", ["apply", "--whitespace=nowarn"], { cwd: repository, input: patch });
  const read = (file) =>
    existsSync(join(repository, file)) ? readFileSync(join(repository, file), "utf8") : undefined;
  expect(changes.map(({ file }) => read(file))).toEqual(changes.map(({ after }) => after));
  const namesOf = (list) => list.map(({ file }) => file).sort();
  expect(namesOf(patchedFiles(patch))).toEqual(namesOf(changes));
});

test("git applies the diff in a subfolder of a work tree", () => {
  const top = folder({ "client/a.js": "old\n" });
  git(top, "init", "--quiet");
  execFileSync("git", ["apply"], {
    cwd: join(top, "client"),
    input: unifiedDiff([{ file: "a.js", before: "old\n", after: "new\n" }]),
  });
  expect(readFileSync(join(top, "client/a.js"), "utf8")).toBe("new\n");
});

test("it is removed, even with folders that cannot be written, and even if Cutover is killed outright", async () => {
  const workspace = workspaceOf(folder({ a: "" }), unconfined());
  mkdirSync(join(workspace.root, "locked/inner"), { recursive: true });
  chmodSync(join(workspace.root, "locked"), 0o500);
  workspace.dispose();
  expect(existsSync(workspace.scratch)).toBe(false);

  const temporary = folder();
  const script = `import("./src/repair/workspace/scratch.ts").then((m) => { m.createScratch(); console.log(); setInterval(() => {}, 1000) })`;
  const env = { ...process.env, TMPDIR: temporary, TSX_DISABLE_CACHE: "1" };
  const child = spawn(process.execPath, ["--import", "tsx", "-e", script], { env });
  await once(child.stdout, "data");
  const left = () => readdirSync(temporary).filter((name) => name.startsWith("cutover"));
  expect(left()).toHaveLength(1);
  child.kill("SIGKILL");
  await vi.waitFor(() => expect(left()).toEqual([]), 10_000);
});
