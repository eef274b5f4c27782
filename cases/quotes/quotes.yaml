# yaml-language-server: $schema=../../schemas/cases.schema.json

- id: representative-retail
  class: representative
  as: retailer
  tags: [retail]
  request:
    method: POST
    path: /v1/quotes
    body: { segment: retail, amountCents: 10000, currency: EUR, priority: rush }

- id: representative-wholesale
  class: representative
  as: partner
  tags: [wholesale]
  request:
    method: POST
    path: /v1/quotes
    body: { segment: wholesale, amountCents: 250000, currency: EUR, priority: standard }

- id: boundary-one-cent
  class: boundary
  as: retailer
  tags: [retail]
  request:
    method: POST
    path: /v1/quotes
    body: { segment: retail, amountCents: 1, currency: EUR, priority: standard }

- id: boundary-wholesale-rush
  class: boundary
  as: partner
  tags: [wholesale]
  request:
    method: POST
    path: /v1/quotes
    body: { segment: wholesale, amountCents: 10000, currency: EUR, priority: rush }

- id: malformed-missing-amount
  class: malformed
  as: retailer
  tags: [retail]
  request:
    method: POST
    path: /v1/quotes
    body: { segment: retail, currency: EUR, priority: standard }

- id: authorization-missing
  class: authorization
  tags: [retail]
  request:
    method: POST
    path: /v1/quotes
    body: { segment: retail, amountCents: 10000, currency: EUR, priority: standard }

- id: authorization-wholesale-scope
  class: authorization
  as: retailer
  tags: [wholesale]
  request:
    method: POST
    path: /v1/quotes
    body: { segment: wholesale, amountCents: 10000, currency: EUR, priority: standard }

- id: timeout
  class: timeout
  as: retailer
  tags: [retail]
  request:
    method: POST
    path: /v1/quotes
    headers: { x-simulate-upstream: slow }
    body: { segment: retail, amountCents: 10000, currency: EUR, priority: standard }

- id: unknown-priority
  class: unknown
  as: retailer
  owner: Quotes team
  tags: [retail]
  request:
    method: POST
    path: /v1/quotes
    body: { segment: retail, amountCents: 10000, currency: EUR, priority: overnight }
