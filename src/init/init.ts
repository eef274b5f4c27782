import { existsSync, lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { type Endpoint, listEndpoints } from "../contract/generate/endpoints.ts";
import { loadContract } from "../contract/load.ts";
import { projectRoot } from "../fixture/find.ts";
import { isWrite } from "../model/case.ts";
import type { ContractSource } from "../model/contract.ts";
import { CutoverError, messageOf } from "../model/errors.ts";
import type { Side } from "../model/fixture.ts";
import type { JsonObject } from "../model/json.ts";
import { listSome, shellWord } from "../model/words.ts";
import { fixtureText, schemaHint } from "./fixture-text.ts";
import { proposeIdentities } from "./identities.ts";
import { proposeMapping } from "./mapping.ts";
import { starterCases } from "./starter-cases.ts";
import { casesYaml } from "./yaml.ts";

export interface InitOptions {
  /** Where to write. By default `cwd`. */
  folder?: string;
  /** A URL or a command. */
  legacy?: string;
  candidate?: string;
  /** For both sides, unless one has its own. */
  contract?: string;
  legacyContract?: string;
  candidateContract?: string;
  /** Replaces the files that are there. */
  force?: boolean;
  cwd?: string;
}

export interface InitResult {
  fixture: string;
  casesFile: string;
  cases: number;
  identities: string[];
  /** The environment variables that the identities read. */
  variables: string[];
  /** How many operations the proposed mapping names. */
  mapped: number;
  /** What a person has to look at. */
  notes: string[];
}

const DEFAULT_URLS = { legacy: "http://127.0.0.1:8001", candidate: "http://127.0.0.1:8002" };
const FIRST_CASE: [string, JsonObject] = [
  "Replace this, or run `cutover import` or `cutover record`.",
  { id: "home", request: { path: "/" } },
];

/** A fixture would read `${NAME}` from the environment. */
const asText = (text: string): string => text.replaceAll("${", () => "$${");
const isRemote = ({ url }: JsonObject): boolean =>
  typeof url === "string" && !/^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(new URL(url).hostname);
const firstForms = (source: ContractSource | undefined): Endpoint[] =>
  (source ? listEndpoints(source) : []).filter((each, index, all) => all[index - 1]?.name !== each.name);

function targetOf(side: Side, given: string, way: string): JsonObject {
  if (given.trim() === "") throw new CutoverError("usage", `--${side} is empty`, { mend: "Give a URL or a command." });
  if (/^[\w.-]+:\d+(\/\S*)?$/.test(given))
    throw new CutoverError("usage", `--${side} has no scheme`, { mend: `Write http://${given}` });
  // It was typed for the user's folder, and will run in the fixture's.
  if (!/^https?:\/\//i.test(given)) return { command: way ? `cd ${asText(shellWord(way))} && ${given}` : given };
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (url && !url.username && !url.password && !url.search) return { url: given };
  throw new CutoverError("usage", `--${side} has to be a URL with no credentials and no query`, {
    mend: "Credentials belong in an identity.",
  });
}

/** Writes a fixture and its first cases. It sends no request and starts nothing. */
export async function init(options: InitOptions = {}): Promise<InitResult> {
  const {
    cwd = process.cwd(),
    contract,
    legacyContract = contract,
    candidateContract = contract,
    force = false,
  } = options;
  const folder = resolve(cwd, options.folder ?? ".");
  if (existsSync(folder) && !existsSync(`${folder}/.`))
    throw new CutoverError("usage", `${options.folder} is not a folder`);
  const [fixture, casesFile] = [join(folder, "fixture.yaml"), join(folder, "cases.yaml")];
  const taken = [fixture, join(folder, "fixture.yml"), casesFile].find((file) =>
    lstatSync(file, { throwIfNoEntry: false }),
  );
  if (taken && !force)
    throw new CutoverError("usage", `${relative(cwd, taken)} is already there`, {
      mend: "Name another folder, or add --force.",
    });

  const sideOf = async (side: Side, file: string | undefined): Promise<[JsonObject, ContractSource | undefined]> => {
    const target = targetOf(side, options[side] ?? DEFAULT_URLS[side], relative(folder, cwd));
    if (file === undefined) return [target, undefined];
    const path = resolve(cwd, file);
    if (!existsSync(path))
      throw new CutoverError("usage", `there is no ${file}`, {
        mend: "Name an OpenAPI or Swagger file on this machine.",
      });
    return [{ ...target, contract: asText(relative(folder, path)) }, await loadContract(path, projectRoot(folder))];
  };
  const [[legacy, old], [candidate, next]] = [
    await sideOf("legacy", legacyContract),
    await sideOf("candidate", candidateContract),
  ];
  const source = old ?? next;
  const endpoints = firstForms(source);
  const identities = source ? proposeIdentities(source, next) : [];
  const { entries, unpaired } =
    old && next && legacyContract !== candidateContract
      ? proposeMapping(endpoints, firstForms(next))
      : { entries: [], unpaired: [] };
  const allowed = isRemote(legacy) || isRemote(candidate) ? endpoints.filter((each) => !isWrite(each)) : endpoints;
  const cases = allowed.length > 0 ? starterCases(allowed, identities) : [FIRST_CASE];
  const schemas = relative(folder, join(cwd, "node_modules/cutover/schemas"));
  try {
    mkdirSync(folder, { recursive: true });
    const flag = force ? "w" : "wx";
    writeFileSync(casesFile, casesYaml(schemaHint(schemas, "cases"), cases), { flag });
    const revision = `${asText(basename(folder))}-r1`;
    writeFileSync(fixture, fixtureText({ revision, schemas, legacy, candidate, identities, mapping: entries }), {
      flag,
    });
  } catch (error) {
    throw new CutoverError("usage", `the fixture could not be written: ${messageOf(error)}`);
  }
  const sendsWrites = allowed.some(isWrite) && ("url" in legacy || "url" in candidate);
  const notes = [
    (!options.legacy || !options.candidate) && "Put the real url or command of each side in the fixture.",
    entries.length > 0 && "The mapping is a guess: check it.",
    unpaired.length > 0 && `The candidate seems to have no counterpart of ${listSome(unpaired)}.`,
    allowed.length < endpoints.length && "The writes were left out, because a target is not on this machine.",
    sendsWrites && "Some cases write to a running service: read them before you replay.",
  ].filter((note) => note !== false);
  const mapped = new Set(entries.map((entry) => entry.legacy)).size;
  const [names, variables] = [identities.map(({ name }) => name), identities.flatMap((each) => each.variables)];
  return { fixture, casesFile, cases: cases.length, identities: names, variables, mapped, notes };
}
