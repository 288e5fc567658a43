# shellcheck shell=bash
# What the scripts share. They source it from the repository's root.

# One folder for both workspaces, so that they share what they can.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
# Where tools that are no Debian package are kept.
export GOUGE_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/gouge

# as_root WHAT COMMAND: runs a command that installs WHAT, or says how to.
as_root() {
  if [ "$(id -u)" = 0 ]; then
    DEBIAN_FRONTEND=noninteractive sh -c "$2"
  elif ! sudo -n sh -c "$2"; then
    echo "This needs $1. Run this, then try again:  sudo sh -c '$2'" >&2
    exit 1
  fi
}

# install_packages WHAT PACKAGE...
install_packages() {
  command -v apt-get >/dev/null || { echo "This needs $1. Install it, then try again." >&2 && exit 1; }
  as_root "$1" "apt-get update && apt-get install -y --no-install-recommends ${*:2}"
}

# need COMMAND PACKAGE...: installs Debian's packages if the command is missing.
need() {
  command -v "$1" >/dev/null || install_packages "$@"
}

need_rust_target() {
  [ -d "$(rustc --print target-libdir --target "$1")" ] || rustup target add "$1"
}

# cargo_wasm COMMAND ARGUMENT...: with the vector instructions that every browser has had since 2023.
cargo_wasm() {
  need_rust_target wasm32-unknown-unknown
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128 ${WASM_FLAGS:-}" \
    cargo "$1" --locked --target wasm32-unknown-unknown "${@:2}"
}

# bindgen PROFILE/MODULE FOLDER NAME: writes the JavaScript that loads a module which cargo_wasm built.
bindgen() {
  cargo run --quiet --locked --manifest-path hosts/Cargo.toml -p gouge_bindgen -- \
    "$CARGO_TARGET_DIR/wasm32-unknown-unknown/$1.wasm" "$2" "$3"
}

# need_python_tools REQUIREMENT...: installs them in an environment of our own, and puts that on the PATH.
need_python_tools() {
  [ -x "$GOUGE_CACHE/python/bin/pip" ] || python3 -m venv "$GOUGE_CACHE/python"
  PATH=$GOUGE_CACHE/python/bin:$PATH
  pip install --quiet --disable-pip-version-check "$@"
}

# TypeScript and its linter, in hosts/web/node_modules.
need_node_tools() {
  need npm npm
  [ hosts/web/node_modules/.package-lock.json -nt hosts/web/package-lock.json ] || npm ci --silent --prefix hosts/web
}

# need_conda FOLDER PACKAGE: installs it from conda-forge, in that folder of the cache.
need_conda() {
  [ ! -d "$GOUGE_CACHE/$1/conda-meta" ] || return 0
  command -v micromamba >/dev/null || { echo "This needs micromamba, to install $2." >&2 && exit 1; }
  micromamba create -qy -p "$GOUGE_CACHE/$1" -c conda-forge "$2"
}

# .NET 8, the last whose SDK has .NET Standard's references without NuGet. Debian has none, so it comes from conda-forge.
need_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  # So that a build leaves no server running.
  export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
  if ! command -v dotnet >/dev/null; then
    need_conda dotnet8 dotnet-sdk=8
    PATH=$GOUGE_CACHE/dotnet8/lib/dotnet:$PATH
  fi
  DOTNET_ROOT=$(dirname "$(realpath "$(command -v dotnet)")") && export DOTNET_ROOT
}
