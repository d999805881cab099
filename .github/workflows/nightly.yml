name: Nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
    inputs:
      replay:
        description: A release whose tests to replay first, such as v1.34.2
        required: false

permissions: {}

concurrency:
  group: nightly

env:
  KB_CACHE: .kb-cache
  REPO: https://github.com/kubernetes/kubernetes

jobs:
  # This job runs Kubernetes' code, so it saves no cache and can write nowhere.
  replay:
    if: inputs.replay
    runs-on: ubuntu-latest
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: make replay
        env:
          RELEASE: ${{ inputs.replay }}
          SHARD: ${{ matrix.shard }}/4
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: replays-${{ matrix.shard }}
          path: build/replays

  build:
    needs: replay
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
    outputs:
      site: ${{ steps.site.outcome }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # kb.sqlite is what tonight's findings are compared with.
      - uses: actions/cache/restore@v4
        with:
          key: kb-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: kb-
          path: |
            .kb-cache
            build/kb.sqlite
            build/replays
      - uses: actions/download-artifact@v5
        if: inputs.replay
        with:
          pattern: replays-*
          merge-multiple: true
          path: build/replays
      - run: make nightly
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }}
        with:
          key: kb-${{ github.run_id }}-${{ github.run_attempt }}
          path: |
            .kb-cache
            build/kb.sqlite
            build/replays
      # A failed gate leaves a site, and it shows what is new. A failed build leaves none.
      - id: site
        uses: actions/upload-pages-artifact@v4
        if: ${{ !cancelled() && hashFiles('build/html/index.html') }}
        with:
          path: build/html

  publish:
    needs: build
    if: ${{ !cancelled() && needs.build.outputs.site == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
