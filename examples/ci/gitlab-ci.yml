# Copy into .gitlab-ci.yml. The project has Cutover as a dev dependency.
# ALLOWED_SIGNERS is a CI/CD variable of the type File, so that a merge request cannot add its author's key to a file.
variables:
  FIXTURE: fixtures/orders
  PACKET: decisions/orders

default:
  image: node:22
  before_script:
    - npm ci

# Its packet is the one to download, review, sign, and commit as $PACKET.
replay:
  script:
    - npx --no cutover replay "$FIXTURE" --out cutover-packet --junit replay.xml
  artifacts:
    when: always
    paths: [cutover-packet]
    reports:
      junit: replay.xml

gate:
  script:
    - npx --no cutover gate "$PACKET" --trust "$ALLOWED_SIGNERS" --fixture "$FIXTURE" --junit gate.xml
  artifacts:
    when: always
    reports:
      junit: gate.xml
