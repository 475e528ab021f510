#!/usr/bin/env bash
# Installs a tarball and a git URL of the working tree, each in an empty folder, and follows docs/library.md in both.
# With the argument tarball or git_url, only that one.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$0")/.."
root=$PWD
kinds=${1:-tarball git_url}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The manual's block in one language.
block() { awk -v open="\`\`\`$1" '$0 == "```" { inside = 0 } inside; $0 == open { inside = 1 }' "$root/docs/library.md"; }

fail() {
  echo "$1" >&2
  exit 1
}

tarball() {
  npm pack --silent --pack-destination "$work" >&2
  local file=("$work"/*.tgz)
  if tar -tzf "${file[0]}" | grep -E '^package/(test|bench|scripts|examples/supergraph|models/(trainer|dataset))/' >&2; then
    fail 'The tarball holds files that users do not need.'
  fi
  echo "${file[0]}"
}

# A repository of its own, so that changes which are not committed yet are checked too.
git_url() {
  git init --quiet --bare "$work/vouchgraph.git"
  local git=(git --git-dir="$work/vouchgraph.git" --work-tree="$root" -c core.compression=0)
  "${git[@]}" add --all
  "${git[@]}" -c user.name=check -c user.email=check@example.invalid commit --quiet --no-gpg-sign --message check
  echo "git+file://$work/vouchgraph.git"
}

check() {
  mkdir "$work/$1"
  cd "$work/$1"
  echo '{ "private": true, "type": "module" }' >package.json
  eval "$(block sh | grep '^export ')"
  npm_config_prefer_offline=true npm install "$2"
  echo "Installed after $SECONDS s."

  block csv >staff.csv
  export PORT=0 VOUCHGRAPH_HOST=127.0.0.1 VOUCHGRAPH_DATA_DIR=$PWD/data VOUCHGRAPH_LLM=none
  : >server.log
  node_modules/.bin/vouchgraph serve >server.log 2>&1 &
  server=$!
  trap 'kill "$server" 2>/dev/null; wait "$server"' EXIT
  local deadline=$((SECONDS + 180))
  until VOUCHGRAPH_URL=$(grep -oP 'is serving \K\S+' server.log); do
    kill -0 "$server" 2>/dev/null && ((SECONDS < deadline)) || fail "The server did not start: $(cat server.log)"
    sleep 0.2
  done
  export VOUCHGRAPH_URL
  # The console's page, and each file that it names.
  local assets
  assets=$(curl -fsS "${VOUCHGRAPH_URL%graphql}" | grep -oP '"\./\Kassets/[^"]+') || fail 'The console is missing.'
  for asset in $assets; do curl -fsS -o /dev/null "${VOUCHGRAPH_URL%graphql}$asset" || fail "The console lacks $asset."; done
  npx --no vouchgraph build staff staff.csv
  npx --no vouchgraph ask staff 'Where was the founder of Kestrel Labs born?' | tee answer.txt
  [[ $(head -n 1 answer.txt) == Szeged ]] || fail 'The answer is wrong.'
  grep -qF '"Ines Varga was born in Szeged." (staff.csv)' answer.txt || fail 'The answer lacks its quote.'

  # With no skipLibCheck and no @types, so the declarations must stand alone.
  block ts >example.ts
  node "$root/node_modules/typescript/bin/tsc" --strict --module nodenext --target es2023 example.ts
  timeout 120 node example.js >example.txt
  block text | diff - example.txt
}

npm run --silent build
# The text encoder is fetched here, since the two checks run side by side.
node --input-type=module --eval "
  const { openVouchgraph } = await import('vouchgraph');
  await (await openVouchgraph({ VOUCHGRAPH_LLM: 'none' })).close();"

declare -A jobs
for kind in $kinds; do
  (
    source=$($kind)
    check "$kind" "$source"
  ) >"$work/$kind.log" 2>&1 &
  jobs[$kind]=$!
done

status=0
for kind in $kinds; do
  if wait "${jobs[$kind]}"; then
    echo "$kind: passed. $(grep '^Installed after' "$work/$kind.log")"
  else
    status=1
    echo "$kind: failed."
    cat "$work/$kind.log"
  fi
done
echo "Checked in $SECONDS s."
exit $status
