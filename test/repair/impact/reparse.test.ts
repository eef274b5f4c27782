import { test } from "vitest";
import { expectMigration } from "./support.ts";

// The first file of each is entered for its path and its tree let go of. Only the second needs its helper or its type.
test.each([
  [
    "TypeScript",
    {
      "a.ts": `// é😀
export const all = () => fetch("/v1/«charges|payments»");
export interface Charge { «status|state»: string }
export const bodyOf = (sum) => JSON.stringify({ «amount|amount_cents»: sum });`,
      "b.ts": `import { bodyOf, type Charge } from "./a";
export async function pay(sum): Promise<Charge> {
  return (await fetch("/v1/«charges|payments»", { method: "POST", body: bodyOf(sum) })).json();
}`,
    },
  ],
  [
    "Python",
    {
      "a.py": `import requests # é😀
def every():
    return requests.get("/v1/«charges|payments»")
class Bodies:
    def of(self, total):
        return {"«amount|amount_cents»": total}
`,
      "b.py": `import requests
from a import Bodies
def pay(total):
    requests.post("/v1/«charges|payments»", json=Bodies().of(total))
`,
    },
  ],
  [
    "Go",
    {
      "a.go": `package pay // é😀
import "net/http"
func All() { http.Get("/v1/«charges|payments»") }
type Body struct { Sum int \`json:"«amount|amount_cents»"\` }
func bodyOf(sum int) Body { return Body{Sum: sum} }
`,
      "b.go": `package pay
import ("bytes"; "encoding/json"; "net/http")
func Pay(sum int) {
  data, _ := json.Marshal(bodyOf(sum))
  http.Post("/v1/«charges|payments»", "application/json", bytes.NewReader(data))
}
`,
    },
  ],
  [
    "Java",
    {
      "Bodies.java": `class Bodies { // é😀
  void all(RestTemplate rest) { rest.getForObject("/v1/«charges|payments»", String.class); }
  static Object bodyOf(int sum) { return Map.of("«amount|amount_cents»", sum); }
}`,
      "Pay.java": `class Pay {
  void pay(RestTemplate rest, int sum) { rest.postForObject("/v1/«charges|payments»", Bodies.bodyOf(sum), String.class); }
}`,
    },
  ],
])("%s: code is still followed into a file whose tree was let go of", async (_, files) => {
  await expectMigration(files);
});
