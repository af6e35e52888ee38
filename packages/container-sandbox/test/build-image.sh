#!/usr/bin/env bash
# Gives each named engine an image that needs no registry: the workspace's Node, its libraries and two tiny packages.
# Prints the image's name, which changes with its contents.
set -euo pipefail
cd "$(dirname "$0")/../../.."

version=$(node -p 'require("./package.json").devDependencies.node')
image=localhost/codeact-test:$version-$(sha256sum packages/container-sandbox/test/build-image.sh | cut -c1-8)
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT

fill() {
  local node modules=$root/usr/local/lib/node_modules
  node=$(npx -y "node@$version" -p process.execPath)
  install -D "$node" "$root/usr/local/bin/node"
  ldd "$node" | grep -o '/[^ ]*' | xargs cp --parents --dereference --target-directory "$root"
  mkdir -p "$modules/shout" "$root/app/node_modules/twice" "$root/etc" "$root/tmp" "$root/data"
  echo '{ "type": "module", "exports": { "import": "./main.js" } }' >"$modules/shout/package.json"
  echo 'export const shout = (text) => text.toUpperCase();' >"$modules/shout/main.js"
  echo 'exports.twice = (n) => 2 * n;' >"$root/app/node_modules/twice/index.js"
  chmod -R a+rX "$root"
  # Only the read-only root, and no permission, stands between a program and these.
  chmod 1777 "$root/tmp" "$root/data"
}

for engine in "$@"; do
  "$engine" image inspect "$image" >/dev/null 2>&1 && continue
  [ -d "$root/usr" ] || fill
  # The entry point and the variable are there for the sandbox to override.
  tar -C "$root" -c . | "$engine" import --change 'ENV PATH=/usr/local/bin' --change 'ENV TZ=Asia/Tokyo' \
    --change 'ENTRYPOINT ["/missing"]' - "$image" >&2
done
echo "$image"
