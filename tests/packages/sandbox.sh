# Sourced by the scripts that use Keiro from outside its checkout. Sets $checkout, and moves to a
# temporary folder, $sandbox, which is removed at exit.
set -euo pipefail

checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
sandbox=$(mktemp --directory)
server=
trap '[[ -z $server ]] || { kill "$server" && wait "$server"; }; rm -rf "$sandbox"' EXIT
cd "$sandbox"

# start_server PROGRAM: serves on a free port until exit, and names it in $KEIRO_SERVER.
start_server() {
  local output grpc
  exec {output}< <(exec "$1" --listen 127.0.0.1:0 --http 127.0.0.1:0 --store memory)
  server=$!
  read -r grpc _ <&"$output"
  export KEIRO_SERVER=${grpc#grpc=}
}

# copy_sources PATH...: copies parts of the checkout to source/, so that no build writes to it.
copy_sources() {
  mkdir -p source
  tar -C "$checkout" --exclude={node_modules,build,dist} -c "$@" | tar -C source -x
}

# Builds the wheel, and installs it with no network in venv/, over Debian's Python.
install_python_client() {
  copy_sources client/python proto
  /usr/bin/python3 -m venv --system-site-packages --without-pip venv
  local pip=(venv/bin/python -m pip --quiet --no-cache-dir)
  "${pip[@]}" wheel --no-index --no-deps --no-build-isolation source/client/python
  "${pip[@]}" install --no-index keiro-*.whl
  rm -rf source
}

# Packs the package, and installs it in node_modules/ with a compiler to check its users.
install_node_client() {
  copy_sources client/node proto
  export npm_config_{audit,fund,update_notifier}=false npm_config_prefer_offline=true
  (cd source/client/node && npm ci && npm pack --loglevel=warn --pack-destination "$sandbox")
  echo '{"private": true}' >package.json
  npm install ./keiro-client-*.tgz typescript@5.9 @types/node@18
  rm -rf source
}

# compile_typescript FILE.mts...: checks their types, and writes each as FILE.mjs.
compile_typescript() {
  node_modules/.bin/tsc --strict --skipLibCheck --module node16 --target es2022 "$@"
}
