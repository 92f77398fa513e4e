# Fails a pull request that adds a string in the wrong register, and marks the string in the diff.
name: register
on: pull_request
jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      # The wheel from `make wheel`, wherever your team keeps it.
      - run: pipx install "$TEINEI_WHEEL"
        env:
          TEINEI_WHEEL: ${{ vars.TEINEI_WHEEL }}
      - run: teinei check . --format github --baseline teinei-baseline.json
