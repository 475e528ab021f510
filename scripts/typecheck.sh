#!/usr/bin/env bash
# Checks the server, its tools and the console, each operation against the schema, and that the schema's types are current.
set -euo pipefail
cd "$(dirname "$0")/.."

printed=$(mktemp --suffix .d.ts)
trap 'rm -f "$printed"' EXIT
gql.tada generate output --output "$printed" >/dev/null
cmp -s "$printed" schema/introspection.d.ts || {
  echo 'schema/introspection.d.ts is stale. Run "npm run schema".' >&2
  exit 1
}

check() { tsc -p "$1" && gql.tada check --tsconfig "$1"; }
check src/console/tsconfig.json &
console=$!
status=0
check tsconfig.tools.json || status=$?
wait "$console" || status=$?
exit $status
