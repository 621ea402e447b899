# A tag such as v1.2.3 publishes the image and the chart to ghcr.io, and the archives and packages as a release.
name: release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+", "v[0-9]+.[0-9]+.[0-9]+-*"]

permissions: {}

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          # What is published is built from the source alone.
          cache: false
      - name: Name the release
        run: |
          {
            echo "VERSION=${GITHUB_REF_NAME#v}"
            echo "REPOSITORY=ghcr.io/${GITHUB_REPOSITORY,,}"
            echo "CHARTS=oci://ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/charts"
          } >>"$GITHUB_ENV"
      - name: Test
        run: |
          # Ubuntu keeps user namespaces, which nsenter's test makes, from plain users.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          make check-generated test
      - name: Build the archives, the packages and the chart
        run: |
          make dist
          scripts/package-chart.sh "$VERSION" "$REPOSITORY" dist
      - name: Log in
        env:
          TOKEN: ${{ github.token }}
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          .tools/bin/helm registry login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
      # The chart follows the image that it names.
      - name: Publish the image and the chart
        run: |
          make image IMAGE="$REPOSITORY:$VERSION"
          .tools/bin/helm push "dist/outrigger-$VERSION.tgz" "$CHARTS"
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd dist && sha256sum -- *.tgz *.oci.tar >>sha256sums.txt)
          prerelease=false
          [[ $VERSION != *-* ]] || prerelease=true
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes --prerelease="$prerelease"
