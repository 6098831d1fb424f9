# What a fresh Debian or Ubuntu machine lacks. The scripts beside this one source it from the project's folder.

need_packages() {
    if command -v apt-get >/dev/null && ! dpkg -s "$@" >/dev/null 2>&1; then
        local as_root=()
        [ "$(id -u)" = 0 ] || as_root=(sudo)
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "$@" >/dev/null
    fi
}

uv() { python3 tools/start.py uv "$@"; }
