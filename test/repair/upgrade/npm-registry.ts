import { createHash } from "node:crypto";
import { folder } from "../../support/cli.ts";
import { tarball } from "./archives.ts";
import { machine, PASSWORD, serveIndex } from "./machine.ts";

/** `packages` is name, version, then the code of `index.js`, or `{ code, files, broken, ...its package.json }`. */
export async function npmMachine(packages) {
  const downloads = new Map();
  const describe = (name, version, given) => {
    const { code = "", files, broken, ...rest } = typeof given === "string" ? { code: given } : given;
    const manifest = { name, version, ...rest };
    const path = `/${name}/-/${name.replace(/.*\//, "")}-${version}.tgz`;
    if (!downloads.has(path))
      downloads.set(path, tarball("package", { "package.json": JSON.stringify(manifest), "index.js": code, ...files }));
    const integrity = `sha512-${createHash("sha512").update(downloads.get(path)).digest("base64")}`;
    return { ...manifest, dist: { integrity, tarball: registry.url + (broken ? "/gone.tgz" : path) } };
  };
  const registry = await serveIndex((path) => {
    if (downloads.has(path)) return { body: downloads.get(path) };
    const name = path.slice(1);
    if (!Object.hasOwn(packages, name)) return undefined;
    const versions = Object.entries(packages[name]).map(([version, given]) => [
      version,
      describe(name, version, given),
    ]);
    const [latest] = versions.findLast(([version]) => !version.includes("-"));
    const time = Object.fromEntries(versions.map(([version]) => [version, "2020-01-01T00:00:00.000Z"]));
    return { body: { name, "dist-tags": { latest }, versions: Object.fromEntries(versions), time } };
  }, `Bearer ${PASSWORD}`);
  const npmrc = `registry=${registry.url}/\n//127.0.0.1:${registry.port}/:_authToken=${PASSWORD}\nalways-auth=true\nfetch-retries=0\naudit=false\n`;
  const berry = {
    npmRegistryServer: registry.url,
    npmAuthToken: PASSWORD,
    npmAlwaysAuth: true,
    unsafeHttpWhitelist: ["127.0.0.1"],
    enableTelemetry: false,
  };
  const user = await machine({
    ".npmrc": npmrc,
    ".yarnrc": `registry "${registry.url}/"\ncache-folder "${folder()}"\ndisable-self-update-check true\n`,
    ".yarnrc.yml": berry,
  });
  return { ...user, registry, npmrc };
}

export const harmless = { "1.0.0": "exports.works = true", "1.1.0": "exports.works = true" };
export const breaking = { "1.0.0": "exports.run = () => 1", "2.0.0": "exports.start = () => 1" };

/** A project whose one check is `check.js`. */
export const app = (dependencies, check, more = {}) => ({
  "package.json": `${JSON.stringify({ name: "app", version: "1.0.0", private: true, scripts: { test: "node check.js" }, dependencies, ...more }, null, 2)}\n`,
  "check.js": check,
});
/** Spares each trial the start of npm. */
export const DIRECT = ["--test", "node check.js"];
