# Copy this to .github/workflows/test.yml. When the tests fail, it looks for a patch and shows it on the pull request.
# Set the repository's variable REPAIRD_URL to where you keep the archive of `make dist`.
# For Gradle, test with ./gradlew and set REPORTS to build/repair.
name: test

on: pull_request

permissions:
  contents: read

env:
  REPORTS: target/repair

jobs:
  # This job runs the project's code and edits of it, so its token can only read.
  test:
    runs-on: ubuntu-latest
    outputs:
      reported: ${{ steps.reports.outputs.artifact-id != '' }}
    steps:
      - uses: actions/checkout@v5
        with:
          # The branch itself, to which the patch's lines then belong.
          ref: ${{ github.event.pull_request.head.sha }}
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - id: tests
        run: mvn --batch-mode test
      - name: Look for a patch
        if: failure() && steps.tests.outcome == 'failure'
        shell: bash
        env:
          REPAIRD_URL: ${{ vars.REPAIRD_URL }}
        run: |
          mkdir "$RUNNER_TEMP/repaird"
          curl --fail --silent --show-error --location "$REPAIRD_URL" | tar -xz --strip-components=1 -C "$RUNNER_TEMP/repaird"
          "$RUNNER_TEMP/repaird/install.sh" "$RUNNER_TEMP"
          # The job has failed already, and with no patch the report still has the suspects.
          "$RUNNER_TEMP/bin/repair" fix --deadline 10m || true
          cat "$REPORTS/report.md" >> "$GITHUB_STEP_SUMMARY"
      - id: reports
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: repair
          path: ${{ env.REPORTS }}
          if-no-files-found: ignore

  # This job runs none of the project's code. A fork's pull request gets no token that can comment.
  publish:
    needs: test
    if: failure() && needs.test.outputs.reported == 'true' && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      pull-requests: write
      security-events: write
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: repair
          path: ${{ runner.temp }}/repair
      - run: gh pr comment "$NUMBER" --body-file "$RUNNER_TEMP/repair/report.md" --edit-last --create-if-none
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
      # Leave this out where code scanning is not enabled.
      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ runner.temp }}/repair/report.sarif
          ref: refs/pull/${{ github.event.pull_request.number }}/head
          sha: ${{ github.event.pull_request.head.sha }}
