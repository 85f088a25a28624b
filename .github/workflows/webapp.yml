# Runs the README's two commands on three systems, and all checks on Debian. If they pass on main,
# publishes the very page that the browser tests opened.
# In the repository's settings, choose GitHub Actions as the source for Pages.
name: Tests and web page

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    env:
      CI: "" # As on a user's computer, a test skips if it needs a tool that is not there.
      MOD7SHEETS_RANDOM_ORG_URL: http://127.0.0.1:9 # Nothing answers, so `secrets` takes over.
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os != 'Windows'
        run: python3 -m venv .venv && .venv/bin/pip install -q --prefer-binary ".[web]" && .venv/bin/mod7sheets pack --game mod7 --player Ann --player Bo --gm Cy -o friday
      - if: runner.os != 'Windows'
        run: python3 -m venv .venv && .venv/bin/pip install -q --prefer-binary -e ".[test]" && .venv/bin/pytest
      # Not the README's `py`, which would start the machine's newest Python.
      - if: runner.os == 'Windows'
        shell: cmd
        run: python -m venv .venv && .venv\Scripts\pip install -q --prefer-binary ".[web]" && .venv\Scripts\mod7sheets pack --game mod7 --player Ann --player Bo --gm Cy -o friday
      - if: runner.os == 'Windows'
        shell: cmd
        run: python -m venv .venv && .venv\Scripts\pip install -q --prefer-binary -e ".[test]" && .venv\Scripts\pytest

  page:
    runs-on: ubuntu-latest
    container: python:3.13-bookworm # It has apt packages of all three browsers.
    steps:
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory '*' && bash .ci/run
      - run: mkdir site && cp dist/mod7sheets.html site/ && cp dist/mod7sheets.html site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    needs: [readme, page]
    if: github.ref == 'refs/heads/main'
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
