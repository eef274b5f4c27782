name: Cutover
description: Replays an API migration, uploads the packet, and passes only for a signed go that fits this checkout.
inputs:
  fixture:
    description: A fixture.yaml or its folder.
    default: .
  replay:
    description: Whether to replay the fixture and upload the new packet. A veto fails the job.
    default: "true"
  artifact:
    description: The name of the upload.
    default: cutover-packet
  packet:
    description: The signed packet's folder. Without one there is no gate, and the job passes only if the replay is a go.
    default: ""
  trust:
    description: The allowed_signers file. Take it from somewhere that the change under test cannot edit.
    default: ""
  scope:
    description: What is about to move, one a line, for a go that was signed for a narrower scope.
    default: ""
  command:
    description: How to start Cutover. By default, the one that the project has installed.
    default: npx --no cutover
outputs:
  packet:
    description: The folder of the new packet.
    value: ${{ steps.replay.outputs.packet }}
  replay-reports:
    description: A folder with the replay's junit.xml and results.sarif.
    value: ${{ steps.replay.outputs.reports }}
  gate-reports:
    description: A folder with the gate's junit.xml and results.sarif.
    value: ${{ steps.gate.outputs.reports }}
runs:
  using: composite
  # Inputs reach the scripts through the environment only, so that none is read as shell code.
  steps:
    # The gate comes first, while the checkout holds nothing that a running target left behind.
    - id: gate
      if: inputs.packet != ''
      shell: bash
      env:
        CUTOVER_COMMAND: ${{ inputs.command }}
        CUTOVER_FIXTURE: ${{ inputs.fixture }}
        CUTOVER_PACKET: ${{ inputs.packet }}
        CUTOVER_TRUST: ${{ inputs.trust }}
        CUTOVER_SCOPE: ${{ inputs.scope }}
      run: |
        read -ra cutover <<< "$CUTOVER_COMMAND"
        out=$(mktemp -d "$RUNNER_TEMP/cutover.XXXXXX")
        echo "reports=$out" >> "$GITHUB_OUTPUT"
        flags=(--trust "${CUTOVER_TRUST:?the input trust is needed with packet}" --fixture "$CUTOVER_FIXTURE")
        while read -r scope; do
          if [ -n "$scope" ]; then flags+=(--scope "$scope"); fi
        done <<< "$CUTOVER_SCOPE"
        "${cutover[@]}" gate "$CUTOVER_PACKET" "${flags[@]}" --junit "$out/junit.xml" --sarif "$out/results.sarif"

    # It runs after a gate that refused too, since its packet is the one to sign next.
    - id: replay
      if: ${{ !cancelled() && (inputs.replay != 'false' || inputs.packet == '') }}
      shell: bash
      env:
        CUTOVER_COMMAND: ${{ inputs.command }}
        CUTOVER_FIXTURE: ${{ inputs.fixture }}
        CUTOVER_SCOPE: ${{ inputs.scope }}
        CUTOVER_PACKET: ${{ inputs.packet }}
      run: |
        read -ra cutover <<< "$CUTOVER_COMMAND"
        out=$(mktemp -d "$RUNNER_TEMP/cutover.XXXXXX")
        code=0
        "${cutover[@]}" replay "$CUTOVER_FIXTURE" --out "$out/packet" --junit "$out/junit.xml" --sarif "$out/results.sarif" || code=$?
        if [ ! -d "$out/packet" ]; then exit 2; fi
        printf 'packet=%s\nreports=%s\n' "$out/packet" "$out" >> "$GITHUB_OUTPUT"
        # A go for a narrower scope is signed over a hold, and the gate has judged that.
        if [ "$code" = 1 ] && [ -n "$CUTOVER_PACKET" ] && [ -n "$CUTOVER_SCOPE" ]; then code=0; fi
        exit "$code"

    - if: ${{ !cancelled() && steps.replay.outputs.packet != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.replay.outputs.packet }}
        if-no-files-found: error
