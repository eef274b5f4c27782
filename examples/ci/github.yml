# Copy to .github/workflows/cutover.yml. The project has Cutover as a dev dependency, and the action comes with it.
name: Cutover
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  cutover:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      # A repository variable, so that a pull request cannot add its author's key to a file.
      - name: Write the trusted keys
        env:
          ALLOWED_SIGNERS: ${{ vars.ALLOWED_SIGNERS }}
        run: printf '%s\n' "$ALLOWED_SIGNERS" > "$RUNNER_TEMP/allowed_signers"
      - id: cutover
        uses: ./node_modules/cutover
        with:
          fixture: fixtures/orders
          packet: decisions/orders
          trust: ${{ runner.temp }}/allowed_signers
      - if: ${{ !cancelled() && steps.cutover.outputs.replay-reports != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ steps.cutover.outputs.replay-reports }}/results.sarif
