import { CutoverError } from "../../../model/errors.ts";
import type { Captured } from "../../exchange.ts";
import { attachedFile, type Surroundings } from "../files.ts";
import { bashCommands, type Fail } from "./bash.ts";
import { cmdCommands, looksLikeCmd } from "./cmd.ts";
import { curlOptions } from "./options.ts";
import { curlRequest } from "./request.ts";

export const MENTIONS_CURL = /(?:^|[\s/|(])curl(?:\.exe)?\s/i;

export function* readCurl(source: string, file: string, surroundings: Surroundings): Generator<Captured> {
  const text = source.replace(/\r\n?/g, "\n");
  let [line, counted] = [1, 0];
  const lineAt = (offset: number): number => {
    for (; counted < offset; counted++) if (text[counted] === "\n") line++;
    return line;
  };
  const fail: Fail = (offset, message) => {
    const mend = "The file holds curl commands for bash or Windows cmd. Start any other line with #.";
    throw new CutoverError("input", message, { position: { file, line: lineAt(offset) }, mend });
  };
  for (const { offset, words, input } of (looksLikeCmd(text) ? cmdCommands : bashCommands)(text, fail)) {
    const where = `line ${lineAt(offset)}`;
    const note = (message: string): void => surroundings.note(where, message);
    const [program = "", ...rest] = words;
    if (/^--?[A-Za-z]/.test(program))
      fail(offset, "this option belongs to no command: the line above needs a final \\");
    if (!/(^|[/\\])curl(\.exe)?$/i.test(program)) {
      note("this is no curl command, and was not run");
      continue;
    }
    if (rest.some((word) => /^[\u2018\u201c\u2013\u2014]/.test(word)))
      fail(offset, "this command has typographic quotes or dashes, where a shell needs plain ones");
    const read = (name: string): Buffer => {
      if (name !== "-") return attachedFile(name, where, surroundings);
      if (input) return "text" in input ? Buffer.from(input.text) : attachedFile(input.file, where, surroundings);
      note("its standard input is not known, so that content is empty");
      return Buffer.alloc(0);
    };
    for (const options of curlOptions(rest)) {
      const urls = options.filter(([name, value]) => name === "url" && value.trim());
      if (urls.length === 0) note("this command names no URL");
      for (const [, url] of urls) {
        const captured = curlRequest(url, options, { where, read, note });
        if (captured) yield captured;
        else surroundings.drop("not plain HTTP");
      }
    }
  }
}
