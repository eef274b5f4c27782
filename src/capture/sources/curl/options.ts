import type { Pair } from "../../exchange.ts";

const SHORT: Record<string, string> = {
  ...{ A: "user-agent", b: "cookie", c: "cookie-jar", C: "continue-at", d: "data", D: "dump-header", e: "referer" },
  ...{
    E: "cert",
    F: "form",
    g: "globoff",
    G: "get",
    H: "header",
    I: "head",
    K: "config",
    L: "location",
    m: "max-time",
  },
  ...{ n: "netrc", o: "output", P: "ftp-port", Q: "quote", r: "range", t: "telnet-option", T: "upload-file" },
  ...{ u: "user", U: "proxy-user", w: "write-out", x: "proxy", X: "request", y: "speed-time", Y: "speed-limit" },
  ...{ z: "time-cond", ":": "next" },
};

const TAKES_VALUE = new RegExp(
  `^(${[
    "user-agent|cookie(-jar)?|continue-at|data(-(raw|binary|ascii|urlencode))?|json|dump-header|referer|form(-string)?",
    "header|config|max-(time|redirs|filesize)|output(-dir)?|ftp-port|quote|range|telnet-option|upload-file|user|url",
    "url-query|write-out|(pre|no)?proxy|request(-target)?|speed-(time|limit)|time-cond|oauth2-bearer|aws-sigv4|pass",
    "(proxy-)?(cert|key)(-type)?|(proxy-)?(cacert|capath|ciphers|crlfile|pinnedpubkey|tls13-ciphers)|curves|tls-max",
    "proxy-(user|header|pass)|socks(4a?|5(-hostname)?)|[\\w-]+-timeout(-ms)?|retry(-delay|-max-time)?|resolve|connect-to",
    "interface|limit-rate|rate|local-port|(abstract-)?unix-socket|trace(-ascii)?|stderr|netrc-file|keepalive-time",
    "proto(-default|-redir)?|dns-(servers|interface)|doh-url|etag-(save|compare)|alt-svc|hsts|variable|parallel-max",
  ].join("|")})$`,
);

/** The options of each request of a command, by their long names and in order. A bare word is a `url`. */
export function curlOptions(words: string[]): Pair[][] {
  let options: Pair[] = [];
  const groups = [options];
  const rest = words.toReversed();
  const add = (name: string, attached = ""): void => {
    if (name !== "next") options.push([name, TAKES_VALUE.test(name) ? attached || (rest.pop() ?? "") : ""]);
    else {
      options = [];
      groups.push(options);
    }
  };
  for (let word = rest.pop(); word !== undefined; word = rest.pop()) {
    const [, long, attached] = /^--([^=]*)=?(.*)$/s.exec(word) ?? [];
    if (long !== undefined) add(long, attached);
    else if (!word.startsWith("-")) options.push(["url", word]);
    else {
      for (let index = 1; index < word.length; index++) {
        const name = SHORT[word[index] as string] ?? "";
        add(name, word.slice(index + 1));
        if (TAKES_VALUE.test(name)) break;
      }
    }
  }
  return groups;
}
