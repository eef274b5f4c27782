# Each operation once or twice, called by someone who is meant to call it.
- { id: notice, request: { path: /notice } }
- { id: directory, request: { path: /directory } }
- { id: sign-in-page, request: { path: /sign-in } }
- { id: portal, as: nora, request: { path: /portal } }
- { id: portal-signed-out, class: authorization, request: { path: /portal } }
- { id: profile, as: nora, request: { path: /v1/me } }
- { id: own-appointments, as: nora, request: { path: /v1/appointments } }
- { id: all-appointments, as: desk, request: { path: /v1/appointments } }
- { id: own-record, as: nora, request: { path: /v1/patients/p-4107/record } }
- { id: record-for-doctor, as: doctor, request: { path: /v1/patients/p-5233/record } }
- { id: missing-record, class: boundary, as: doctor, request: { path: /v1/patients/p-0000/record } }
- { id: own-prescriptions, as: nora, request: { path: /v1/patients/p-4107/prescriptions } }
- { id: lab-orders, as: lab, request: { path: /v1/lab/orders } }
- { id: billing, as: desk, request: { path: /v1/reports/billing } }

- id: profile-from-the-app
  as: omar
  request: { path: /v1/me, headers: { origin: "https://app.clinic.example" } }

- id: profile-from-a-lookalike
  class: authorization
  as: omar
  request: { path: /v1/me, headers: { origin: "https://app.clinic.example.lookalike.test" } }

- id: page-through-slots
  steps:
    - request: { path: /v1/slots }
      capture: { second: $.nextCursor }
    - request: { path: /v1/slots, query: { cursor: "{{second}}" } }
      capture: { third: $.nextCursor }
    - request: { path: /v1/slots, query: { cursor: "{{third}}" } }

- id: remember-device
  as: nora
  request: { method: POST, path: /v1/devices }

- id: change-address
  as: nora
  steps:
    - request: { path: /portal }
      capture: { csrf: header.x-csrf-token }
    - request: { method: POST, path: /portal/address, form: { csrf: "{{csrf}}", address: 7 Allée de l'Exemple } }
      expect: { status: 303 }
  observe:
    state: [{ as: nora, request: { path: /v1/me } }]

- id: book-and-read
  as: nora
  steps:
    - request: { method: POST, path: /v1/appointments, body: { slot: mon-1, reason: Itchy eyes in the morning } }
      capture: { booked: $.id }
    - request: { path: "/v1/appointments/{{booked}}" }

- id: book-unknown-slot
  class: malformed
  as: nora
  request: { method: POST, path: /v1/appointments, body: { slot: sun-9, reason: Any time will do } }

- id: book-and-cancel
  as: omar
  steps:
    - request: { method: POST, path: /v1/appointments, body: { slot: mon-4, reason: Repeat blood count } }
      capture: { unwanted: $.id }
    - request: { method: POST, path: "/v1/appointments/{{unwanted}}/cancel" }
  observe:
    state: [{ as: desk, request: { path: /v1/appointments } }]
    audit: [{ as: desk, request: { path: /v1/audit } }]

- id: prescribe-and-collect
  as: doctor
  steps:
    - request: { method: POST, path: /v1/prescriptions, body: { patient: p-5233, drug: Folic acid, doseMg: 5 } }
      capture: { prescription: $.id }
    - as: omar
      request: { path: "/v1/prescriptions/{{prescription}}" }
  observe:
    state: [{ as: doctor, request: { path: /v1/patients/p-5233/prescriptions } }]
    audit: [{ as: desk, request: { path: /v1/audit } }]

- id: file-result
  as: lab
  request: { method: POST, path: /v1/lab/results, form: { specimen: sp-88167, result: 11 µg/L } }
  observe:
    state: [{ as: doctor, request: { path: /v1/lab/orders } }]
    audit: [{ as: desk, request: { path: /v1/audit } }]

- { id: audit-log, as: desk, request: { path: /v1/audit } }
