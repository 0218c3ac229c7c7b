#!/bin/sh
# Installs from a built wheel and from a git URL, and plays sc7 with each in an empty folder.
set -eu
python=${PYTHON:-python3}
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PIP_DISABLE_PIP_VERSION_CHECK=1 XDG_DATA_HOME="$work/data"

play() {
    "$python" -m venv "$work/$1"
    "$work/$1/bin/pip" install --quiet "$2"
    mkdir "$work/$1-empty"
    (
        cd "$work/$1-empty"
        printf 'rules\nnext\n' | "$work/$1/bin/instantwar" sc7 --json > "$work/answers"
        tail -n 1 "$work/answers" | grep -q '"scenario": "sc7", "turn": 2'
        test "$(grep -c '^{"ok": true' "$work/answers")" = 3
        "$work/$1/bin/instantwar" check hq tyke junqi world > /dev/null
        printf 'board\nhint\n' | "$work/$1/bin/instantwar" world > "$work/answers"
        grep -q 'Hint: buy' "$work/answers"
        "$work/$1/bin/python" -c 'import instantwar.frontends.tui'
    )
    echo "sc7 plays when installed from: $1"
}

"$python" -m venv "$work/builder"
"$work/builder/bin/pip" wheel --quiet --no-deps --wheel-dir "$work/dist" "$root"
play wheel "$work"/dist/*.whl
play git "git+file://$root"
