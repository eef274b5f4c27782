import { expect, test } from "vitest";
import { expectMigration } from "./support.ts";

const tag = (name) => `\`json:"${name}"\``;

test("Go: net/http behind a wrapper, struct tags, untagged fields, maps and url.Values", async () => {
  const plan = await expectMigration({
    "go.mod": "module example.com/shop\n",
    "pay/types.go": `package pay

type NewCharge struct {
	Amount   int64  ${tag("«amount|amount_cents»,omitempty")}
	Customer string«| ${tag("customer_id")}»
}

type Charge struct {
	Amount int64  ${tag("«amount|amount_cents»")}
	Status string ${tag("«status|state»")}
}

type Refund struct {
	Amount int64 ${tag("amount")} // decoy
}
`,
    "pay/client.go": `package pay

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
)

const (
	chargesPath = "/«charges|payments»"
)

type Client struct {
	base string
	http *http.Client
}

func (c *Client) do(ctx context.Context, method, path string, in, out any) error {
	var body io.Reader
	if in != nil {
		data, _ := json.Marshal(in)
		body = bytes.NewReader(data)
	}
	req, err := http.NewRequestWithContext(ctx, method, c.base+path, body)
	req.Header.Set("«X-Idempotency-Key|Idempotency-Key»", "k")
	resp, err := c.http.Do(req)
	if err != nil {
		return fmt.Errorf("/charges: %s", resp.Status) // decoy
	}
	return json.NewDecoder(resp.Body).Decode(out)
}

func (c *Client) Create(ctx context.Context, in NewCharge) (*Charge, error) {
	var out Charge
	return &out, c.do(ctx, http.MethodPost, chargesPath, in, &out)
}

func (c *Client) List(ctx context.Context, who string) ([]Charge, error) {
	q := url.Values{}
	q.Set("«customer|customer_id»", who)
	var page struct{ Data []Charge }
	err := c.do(ctx, "GET", chargesPath+"?"+q.Encode(), nil, &page)
	return page.Data, err
}

func (c *Client) Refund(ctx context.Context, n int64) (out Refund) {
	c.do(ctx, "POST", "/refunds", map[string]any{"amount": n}, &out) // decoy
	return
}

func Peek(base, id string) any {
	resp, _ := http.Get(fmt.Sprintf("%s/«charges|payments»/%s", base, id))
	data, _ := io.ReadAll(resp.Body)
	var m map[string]any
	json.Unmarshal(data, &m)
	return m["«status|state»"]
}
`,
    "main.go": `package main

import "example.com/shop/pay"

func run(c *pay.Client) int64 {
	charge, _ := c.Create(nil, pay.NewCharge{Amount: 5})
	return charge.Amount
}
`,
  });
  expect(plan.usages).toContainEqual(
    expect.objectContaining({ file: "main.go", line: 7, symbol: "run", confidence: "high" }),
  );
});

test("Java: RestTemplate, WebClient, Retrofit and java.net.http, with annotated and plain fields", async () => {
  const plan = await expectMigration({
    "pom.xml": "<project>jackson-databind</project>",
    "src/shop/model/Charge.java": `package shop.model;
import com.fasterxml.jackson.annotation.JsonProperty;
public class Charge {
  @JsonProperty("«amount|amount_cents»") private long amount;
  «|@JsonProperty("state") »private String status;
  public long getAmount() { return amount; }
}`,
    "src/shop/model/NewCharge.java": `package shop.model;
public record NewCharge(«|@com.fasterxml.jackson.annotation.JsonProperty("amount_cents") »long amount) {}`,
    "src/shop/model/Refund.java": `package shop.model;
public record Refund(@JsonProperty("amount") long amount) {} // decoy`,
    "src/shop/Spring.java": `package shop;
import org.springframework.web.client.RestTemplate;
import org.springframework.web.reactive.function.client.WebClient;
import shop.model.*;
public class Spring {
  private static final String CHARGES = "/«charges|payments»";
  private final RestTemplate rest;
  private final WebClient web;
  private final String base;
  public Spring(RestTemplate rest, WebClient web, String base) { this.rest = rest; this.web = web; this.base = base; }
  public long pay(long n) {
    Map<String, Object> body = new HashMap<>();
    body.put("«amount|amount_cents»", n);
    HttpHeaders headers = new HttpHeaders();
    headers.set("«X-Idempotency-Key|Idempotency-Key»", "k");
    ResponseEntity<Charge> reply = rest.exchange(base + CHARGES, HttpMethod.POST, new HttpEntity<>(body, headers), Charge.class);
    return reply.getBody().getAmount();
  }
  public Object list(String who) {
    return web.get().uri(b -> b.path(CHARGES).queryParam("«customer|customer_id»", who).build()).retrieve().bodyToMono(Map.class);
  }
  public Refund back(long n) { return rest.postForObject(base + "/refunds", Map.of("amount", n), Refund.class); } // decoy
}`,
    "src/shop/Api.java": `package shop;
import shop.model.Charge;
import shop.model.NewCharge;
public interface Api {
  @POST("v1/«charges|payments»") Call<Charge> create(@Header("«X-Idempotency-Key|Idempotency-Key»") String key, @Body NewCharge body);
  @GET("v1/«charges|payments»") Call<Object> list(@Query("«customer|customer_id»") String customer);
}`,
    "src/shop/Plain.java": `package shop;
import java.net.URI;
import java.net.http.*;
class Plain {
  private final HttpClient client = HttpClient.newHttpClient();
  String pay(String base, long n) throws Exception {
    String json = "{\\"«amount|amount_cents»\\":" + n + ",\\"meta\\":{\\"amount\\":1}}";
    HttpRequest request = HttpRequest.newBuilder().uri(URI.create(base + "/«charges|payments»")).POST(HttpRequest.BodyPublishers.ofString(json)).build();
    HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
    return new ObjectMapper().readTree(response.body()).get("«status|state»").asText();
  }
}`,
    "src/shop/Controller.java": `package shop;
@RestController
class Controller {
  @PostMapping("/charges") Object own(@RequestParam("customer") String who) { return Map.of("amount", 1); } // decoy
}`,
  });
  expect(plan.usages).toContainEqual(
    expect.objectContaining({
      context: "return reply.getBody().getAmount();",
      symbol: "Spring.pay",
      confidence: "high",
    }),
  );
});
