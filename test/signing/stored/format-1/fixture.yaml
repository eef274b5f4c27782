revision: shop-r1
owner: Shop team
legacy:
  command: node server.mjs
  env:
    API_TOKEN: ${ALICE}
candidate:
  command: node server.mjs
  env:
    API_TOKEN: ${ALICE}
    FAULTS: ${PLANTED:-price}
  contract: api.yaml
identities:
  alice:
    headers:
      authorization: Bearer ${ALICE}
cases:
  - cases.yaml
exceptions:
  - case: price
    at: $.cents
    legacy: "100"
    candidate: "101"
    owner: Shop team
    reason: A new price
    expires: 2999-12-31
graders:
  - abstain.mjs
policy:
  signatures: 2
