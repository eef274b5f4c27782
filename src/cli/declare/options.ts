import { type Command, Option } from "commander";

export const format = (): Option =>
  new Option("--format <format>", "how to print the result").choices(["text", "json"]).default("text");
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];
export const FIXTURE = "a fixture.yaml or its folder (default: ./fixture.yaml, or the newest under fixtures/)";
export const PACKET = "the packet's folder";
export const TRUST = "an OpenSSH allowed_signers file";
export const SCOPE = 'tag:NAME, identity:NAME or "operation:GET /path"; repeatable';

export const withCiReports = (command: Command): Command =>
  command
    .option("--junit <file>", "write JUnit XML")
    .option("--sarif <file>", "write SARIF")
    .option("--markdown <file>", "write a Markdown summary (also added to GITHUB_STEP_SUMMARY when that is set)");

export const host = (): Option =>
  new Option("--host <host>", "keep only the requests to this host; repeatable").argParser(repeated);
export const environment = (): Option =>
  new Option("--environment <file>", "a Postman environment; repeatable").argParser(repeated);
export const keepAll = (): Option => new Option("--keep-all", "keep pages, page assets and duplicates");
