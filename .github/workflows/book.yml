name: book

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    env:
      # Ubuntu's chromium package is a snap; the runner comes with Chrome.
      XORCORE_BROWSER: google-chrome
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Install the CPU build of PyTorch
        run: |
          python -m venv .venv
          .venv/bin/pip install "$(grep -o '^torch==[0-9.]*' requirements/notebooks.txt)" --index-url https://download.pytorch.org/whl/cpu
      - run: bash .ci/run

  quick:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14" # the newest that the pins have wheels for
      - name: Install the CPU build of PyTorch
        if: runner.os == 'Linux'
        run: pip install "$(grep -o '^torch==[0-9.]*' requirements/notebooks.txt)" --index-url https://download.pytorch.org/whl/cpu
      - run: pip install -r requirements.txt
      - run: pytest tests --ignore tests/browser -m "not slow"

  # It does not wait for the tests, which hold the text to the book's own numbers and sections.
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make book
        env:
          # Set the variable to "no" to publish the students' edition.
          SOLUTIONS: ${{ vars.SOLUTIONS }}
          # Where the notebooks fetch the package. Set the variable for a custom domain.
          XORCORE_SITE_URL: ${{ vars.SITE_URL || format('https://{0}.github.io/{1}', github.repository_owner, github.event.repository.name) }}
      - name: Offer the site as a zip, on the run's page
        uses: actions/upload-artifact@v7
        with:
          name: xor-site
          path: _build/html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  publish:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
