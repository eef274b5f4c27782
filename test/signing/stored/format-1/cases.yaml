- id: price
  tags:
    - pricing
  request:
    path: /price
- id: stock
  tags:
    - warehouse
  request:
    path: /stock
- id: account
  as: alice
  request:
    path: /account
