# Attaches the single-file web page to each release, and publishes it as a static page.
# In the repository's settings, choose GitHub Actions as the source for Pages, and let the
# github-pages environment deploy from tags.
name: Web page

on:
  release:
    types: [published]

permissions:
  contents: write
  pages: write
  id-token: write

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: pip install -e . && python webapp/build.py
      - run: gh release upload "$TAG" dist/mod7sheets.html --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
      - run: mkdir site && cp dist/mod7sheets.html site/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: pages
        uses: actions/deploy-pages@v4
