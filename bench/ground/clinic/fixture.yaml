# The clinic before and after its move to a new API. Every credential is fake.
revision: clinic-r1
owner: Clinic systems team
legacy:
  command: node server.mjs
  env: { API: legacy, CHANGE: none }
  ready: /notice
candidate:
  command: node server.mjs
  env: { API: next, CHANGE: "${CLINIC_CHANGE:-none}" }
  ready: /notice
timeout: 3s
identities:
  nora: { cookies: { clinic_session: fake-session-patient-one } }
  omar: { cookies: { clinic_session: fake-session-patient-two } }
  desk: { cookies: { clinic_session: fake-session-reception } }
  doctor:
    legacy: { cookies: { clinic_session: fake-session-doctor-old } }
    candidate: { cookies: { clinic_session: fake-session-doctor-new } }
  lab:
    legacy: { query: { key: fake-lab-key-old } }
    candidate: { query: { partner_key: fake-lab-key-new } }
mapping:
  - legacy: GET /v1/slots
    candidate: GET /api/availability
    response:
      $.nextCursor: $.page.next
  - legacy: GET /v1/me
    candidate: GET /api/profile
    response:
      $.fullName: $.displayName
      $.email: $.contact.email
      $.address: $.contact.address
  - legacy: GET /v1/appointments
    candidate: GET /api/visits
    response:
      $.appointments[*].doctor: $.appointments[*].clinician.code
      $.appointments[*].startsAt: $.appointments[*].schedule.startsAt
      $.appointments[*].reason: $.appointments[*].complaint
  - legacy: POST /v1/appointments
    candidate: POST /api/visits
    request:
      $.slot: $.booking.slot
      $.reason: $.complaint
    response:
      $.doctor: $.clinician.code
      $.startsAt: $.schedule.startsAt
      $.reason: $.complaint
  - legacy: GET /v1/appointments/{id}
    candidate: GET /api/visits/{id}
    response:
      $.doctor: $.clinician.code
      $.startsAt: $.schedule.startsAt
      $.reason: $.complaint
  - legacy: POST /v1/appointments/{id}/cancel
    candidate: PUT /api/visits/{id}/cancellation
  - legacy: GET /v1/patients/{patient}/record
    candidate: GET /api/records/{patient}
  - legacy: GET /v1/patients/{patient}/prescriptions
    candidate: GET /api/records/{patient}/medication
    response:
      $.prescriptions: $.medication.items
cases: [cases.yaml]
