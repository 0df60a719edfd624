# A workflow for this project, to be copied into .github/workflows. The manual's page on CI explains it.
name: Test
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read

jobs:
  # Fetched once, because every shard must split by the same timings.
  timings:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/cache/restore@v4
        with:
          path: target/rune/timings.json
          key: rune-timings-${{ github.run_id }}
          restore-keys: rune-timings-
      - run: mkdir -p target/rune && touch target/rune/timings.json
      - uses: actions/upload-artifact@v4
        with:
          name: timings
          path: target/rune/timings.json
          overwrite: true

  test:
    needs: timings
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
      RUNE_CACHE: true
      RUNE_CACHE_MAX_SIZE: 500m
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
          cache: maven
      # A pull request reads the main branch's entries, and the main branch never reads a pull request's.
      - uses: actions/cache@v4
        with:
          path: ~/.m2/rune
          key: rune-home-${{ matrix.shard }}-${{ github.run_id }}
          restore-keys: rune-home-${{ matrix.shard }}-
      - uses: actions/download-artifact@v4
        with:
          name: timings
          path: ${{ runner.temp }}
      - name: Test
        run: |
          if [ -s "$RUNNER_TEMP/timings.json" ]; then export RUNE_TIMINGS="$RUNNER_TEMP/timings.json"; fi
          mvn -B verify rune:coverage -Drune.failFast=false "-Drune.shard=$SHARD/$SHARDS" "-Drune.json=shards/$SHARD.json"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: |
            shards
            **/target/junit-jupiter
          overwrite: true

  merge:
    needs: test
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      # The changed lines are counted from the merge base, which a shallow clone lacks.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
          cache: maven
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      - name: Merge
        run: mvn -B rune:merge -Drune.from=shards -Drune.coverage.base -Drune.coverage.failUnderChanged=80
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: |
            target/rune
            **/target/junit-jupiter
          overwrite: true
      - uses: actions/cache/save@v4
        if: github.event_name == 'push'
        with:
          path: target/rune/timings.json
          key: rune-timings-${{ github.run_id }}
