name: testlint review
description: Comment on the faults in Go tests that a pull request brings. Needs Go, and the request's head with its history.

inputs:
  token:
    description: A token that may write to pull requests.
    default: ${{ github.token }}
  args:
    description: Flags and packages for testlint review, separated by white space.
    default: ""
  working-directory:
    description: The directory of the Go module.
    default: .
  fail-on-findings:
    description: Whether findings fail the step. A failed or incomplete run always does.
    default: "false"

runs:
  using: composite
  steps:
    - name: Build testlint
      shell: bash
      env:
        GOFLAGS: -buildvcs=false
        GOTOOLCHAIN: auto
        GOWORK: "off"
      run: go -C "$GITHUB_ACTION_PATH" build -o "$RUNNER_TEMP/testlint" ./cmd/testlint

    - name: Review
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        ARGS: ${{ inputs.args }}
        FAIL: ${{ inputs.fail-on-findings }}
      run: |
        read -ra args <<<"${ARGS//$'\n'/ }"
        "$RUNNER_TEMP/testlint" review "${args[@]}" || {
          status=$?
          [[ $status == 1 && $FAIL != true ]] || exit "$status"
        }
