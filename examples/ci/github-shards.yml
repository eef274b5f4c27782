# Replays a large fixture in four jobs, and decides in a fifth. CUTOVER_REDACTION_KEY is any random secret.
name: Cutover in shards
on: pull_request
permissions:
  contents: read
jobs:
  replay:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      # A shard has seen too little to decide, so only "could not run" fails its job.
      - env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          CUTOVER_REDACTION_KEY: ${{ secrets.CUTOVER_REDACTION_KEY }}
        run: npx --no cutover replay fixtures/orders --shard "$SHARD" --out "$RUNNER_TEMP/shard" || test $? -ne 2
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shard
  merge:
    needs: replay
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: ${{ runner.temp }}/shards
      - env:
          CUTOVER_REDACTION_KEY: ${{ secrets.CUTOVER_REDACTION_KEY }}
        run: npx --no cutover merge "$RUNNER_TEMP"/shards/* --out "$RUNNER_TEMP/packet"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: cutover-packet
          path: ${{ runner.temp }}/packet
