#!/usr/bin/env bash
# Runs Windows's own Python and wheels under Wine, on Debian 12. That is evidence about Windows, and not proof.
#
#   tools/windows.sh test [PYTEST ARGUMENTS]   runs the tests
#   tools/windows.sh python [ARGUMENTS]        runs Python, as in `python -m tools.app` to build the app
#   tools/windows.sh run PROGRAM [ARGUMENTS]   runs a Windows program, with no Python on its path
#
# It needs micromamba. What it sets up is kept in the user's cache folder.
set -euo pipefail
cd "$(dirname "$0")/.."

home=${XDG_CACHE_HOME:-$HOME/.cache}/workbench-windows
python=$home/python
export WINEPREFIX=$home/wine WINEDEBUG=-all
# numpy aborts on Wine's own C runtime. A crash must end the program, and not open a debugger.
export WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b;winedbg.exe="
# Qt's Windows platform calls a function that Wine 8 lacks. Wine hides QT_ variables, and renames these.
export WINEQT_QPA_PLATFORM=offscreen

install_wine() {
  local packages=(wine wine64 gcc-mingw-w64-x86-64-win32 fonts-wqy-microhei)
  if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
  fi
  if [ ! -d "$WINEPREFIX" ]; then
    mkdir -p "$home"
    wineboot -i && wine winecfg -v win10
    # Windows comes with fonts for Chinese and Japanese, and Wine with none.
    cp /usr/share/fonts/truetype/wqy/wqy-microhei.ttc "$WINEPREFIX/drive_c/windows/Fonts"
  fi
}

install_python() {
  # Under Wine 8, Python 3.13 aborts on importing numpy.
  [ -d "$python" ] || CONDA_OVERRIDE_WIN=10 micromamba create -y -q -p "$python" --platform win-64 -c conda-forge python=3.11
  [ -x "$home/uv/bin/uv" ] || { python3 -m venv "$home/uv" && "$home/uv/bin/pip" install -q uv; }
  "$home/uv/bin/uv" pip install -q --target "$python/Lib/site-packages" -c requirements.lock \
    --python-platform x86_64-pc-windows-msvc --python-version 3.11 --only-binary :all: --no-binary grammar-workbench \
    -e '.[test,app]'
}

# Wine 8 lacks two of Windows's libraries. Qt asks ICU only for rare encodings, and Rust needs random bytes.
install_stand_ins() {
  local system=$WINEPREFIX/drive_c/windows/system32 compile=(x86_64-w64-mingw32-gcc -shared -x c -)
  # Windows has Microsoft's C runtime, so a built app does not carry it.
  cmp -s "$python/ucrtbase.dll" "$system/ucrtbase.dll" || cp --remove-destination "$python/ucrtbase.dll" "$system"
  [ -f "$system/icuuc.dll" ] || x86_64-w64-mingw32-objdump -p "$python/Lib/site-packages/PySide6/Qt6Core.dll" |
    awk '/DLL Name/ {wanted = /icuuc/} wanted && NF == 3 && $3 ~ /^[uU][A-Za-z0-9]*_/ {print "void *" $3 "(void) { return 0; }"}' |
    "${compile[@]}" -o "$system/icuuc.dll"
  [ -f "$system/bcryptprimitives.dll" ] || "${compile[@]}" -o "$system/bcryptprimitives.dll" <<'C'
char SystemFunction036(void *, unsigned long);
int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
C
}

# Output that goes straight to a file is an invalid handle to Python, so it goes through a pipe.
windows() { wine "$@" </dev/null 2>&1 | cat; }

command=${1:-test}
shift || true
install_wine
install_python
install_stand_ins
[ "$command" = run ] || export WINEPATH="$python;$python/Library/bin"
case $command in
  # Dask waits to read the same time five times running, which Wine's clock is too fine to give.
  test) windows "$python/python.exe" -m pytest -k "not local_cluster and not Dask" "$@" ;;
  python) windows "$python/python.exe" "$@" ;;
  run) windows "$@" ;;
  *) sed -n '4,6s/^# *//p' "$0" >&2 && exit 2 ;;
esac
