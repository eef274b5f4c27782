import { RecentMap } from "../model/maps.ts";

const LONGEST_REMEMBERED = 300;

/** For what depends only on a name, since a recording has the same few names over and over. */
export function remembered<Value>(compute: (text: string) => Value): (text: string) => Value {
  const known = new RecentMap<string, Value>(2048);
  return (text) => {
    if (text.length > LONGEST_REMEMBERED) return compute(text);
    let value = known.get(text);
    if (value === undefined) {
      value = compute(text);
      known.set(text, value);
    }
    return value;
  };
}
