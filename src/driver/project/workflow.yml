# Checks, tests and bundles the NewGRF on GitHub, for each push.
name: grfc

on: [push, pull_request]

permissions:
  contents: read

jobs:
  newgrf:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.x"
      - name: Install grfc
        # Set the repository's variable GRFC to the address of a grfc wheel, or to git+ and that of its repository.
        env:
          GRFC: ${{ vars.GRFC }}
        run: python -m pip install "${GRFC:?set the variable GRFC to say where grfc comes from}"
      - run: grfc check --format github
      - run: grfc test
      - run: grfc bundle
      - uses: actions/upload-artifact@v4
        with:
          name: bundle
          path: "*.tar"
