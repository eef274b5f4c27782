import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { folder } from "../../support/cli.ts";
import { tarball } from "./archives.ts";
import { hasSandbox, lacks, machine, PASSWORD, serveIndex } from "./machine.ts";

const manifest = (name, version) => `[package]\nname = "${name}"\nversion = "${version}"\nedition = "2021"\n`;
const crate = (name, vers, code = "", changelog = "") => ({
  ...{ name, vers },
  bytes: tarball(`${name}-${vers}`, {
    "Cargo.toml": manifest(name, vers),
    "src/lib.rs": code,
    "CHANGELOG.md": changelog,
  }),
});

test.skipIf(lacks("cargo"))("cargo: a workspace behind a mirror that wants a token", async () => {
  const crates = [
    crate("foreign", "1.0.0"),
    crate("foreign", "2.0.0"),
    crate("calm", "1.0.0"),
    crate("engine", "0.1.0", "pub fn run_all() {}"),
  ];
  const index = await serveIndex((path) => {
    if (path === "/config.json")
      return { body: { dl: `${index.url}/crates/{crate}/{version}`, "auth-required": true } };
    if (path.startsWith("/crates/"))
      return { body: crates.find(({ name, vers }) => path === `/crates/${name}/${vers}`).bytes };
    const lines = crates
      .filter(({ name }) => path.endsWith(`/${name}`))
      .map(({ name, vers, bytes }) =>
        JSON.stringify({
          name,
          vers,
          deps: [],
          features: {},
          yanked: false,
          cksum: createHash("sha256").update(bytes).digest("hex"),
        }),
      );
    return lines.length > 0 ? { body: lines.join("\n") } : undefined;
  }, PASSWORD);
  const user = await machine({
    ".cargo/config.toml": `[source.crates-io]\nreplace-with = "local"\n[registries.local]\nindex = "sparse+${index.url}/"\ncredential-provider = "cargo:token"\n[net]\nretry = 0\n`,
    ".cargo/credentials.toml": `[registries.local]\ntoken = "${PASSWORD}"\n`,
  });
  const repo = folder({
    "Cargo.toml":
      '[workspace]\nmembers = ["crates/*"]\nresolver = "2"\n\n[workspace.dependencies]\ncalm = "1" # steady\n',
    "crates/shop/Cargo.toml": `${manifest("shop", "1.0.0")}[lib]\ndoctest = false\n[dependencies]\ncalm.workspace = true\n[dependencies.engine]\nversion = "0.1"\n[target.'cfg(windows)'.dependencies]\nforeign = "1"\n`,
    "crates/shop/src/lib.rs": `#[test]\nfn runs() {\n    engine::run_all();\n    assert!(std::fs::read(concat!(env!("CARGO_HOME"), "/credentials.toml")).is_err() == ${hasSandbox});\n}\n`,
  });
  await user.run(repo, "cargo", "generate-lockfile");
  crates.push(
    crate("calm", "1.1.0"),
    crate("calm", "1.2.0"),
    crate("calm", "2.0.0-rc.1"),
    crate("engine", "0.2.0", "", "# 0.2.0\n\n- **breaking:** Remove `run_all`\n"),
  );
  const { statuses, skipped, report, patch } = await user.upgrade(repo, ["--repeat", "1", "--max", "calm@1.1"]);
  expect(statuses).toEqual({ calm: "safe", engine: "breaking" });
  expect(skipped).toMatchObject([{ dependency: "foreign", reason: expect.stringContaining("on this machine") }]);
  expect(report.engine).toMatchObject({
    errorSummary: expect.stringContaining("cannot find function `run_all`"),
    changelogCitation: "**breaking:** Remove `run_all`",
  });
  expect(patch.match(/^\+(calm|version).*/gm)).toEqual(['+version = "1.1.0"', '+calm = "=1.1.0" # steady']);
  expect((await user.upgrade(repo, ["--list", "--pre"])).report.calm.to).toBe("2.0.0-rc.1");
  crates.length = 0;
  expect(await user.upgrade(repo)).toMatchObject({ code: 2, upToDate: [] });
});
