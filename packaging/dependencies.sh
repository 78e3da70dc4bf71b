# shellcheck shell=bash
# How ./dev gets the compiler and the libraries: from apt on Debian, and from conda-forge elsewhere.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
environment=$root/build/conda

stop() {
  printf '%s\n' "$@" >&2
  exit 3
}

usual_source() {
  if [[ $OSTYPE != linux* ]]; then
    echo none
  elif grep -qsx 'ID=debian' /etc/os-release; then
    echo apt
  else
    echo conda
  fi
}

package_source=${TRUNDLE_PACKAGES:-$(usual_source)}

# Usage: listed FOLDER LIST...
listed() {
  local list
  for list in "${@:2}"; do grep -v '^#' "$root/packaging/$1/$list-packages.txt"; done
}

# The names of the installed packages, and the virtual or former names that they provide.
installed_names() {
  dpkg-query -W -f '${db:Status-Status},${Package},${Provides}\n' |
    sed -n 's/ *([^)]*)//g; s/^installed,//p' | tr -s ', ' '\n'
}

is_offered() { [[ $(apt-cache show "$1" 2>/dev/null) == *Version:* ]]; }

# Usage: missing_from_apt LIST...
missing_from_apt() {
  local installed names name
  installed=$(installed_names)
  listed debian "$@" | while IFS=' |' read -ra names; do
    if grep -qxFf <(printf '%s\n' "${names[@]%\?}") <<<"$installed"; then continue; fi
    for name in "${names[@]}"; do
      if [[ $name == "${names[-1]}" ]] || is_offered "$name"; then break; fi
    done
    if [[ $name != *\? ]] || is_offered "${name%\?}"; then echo "${name%\?}"; fi
  done
}

install_from_apt() {
  local missing as_root=() otherwise="To do without root, set TRUNDLE_PACKAGES=conda."
  missing=$(missing_from_apt "$@" | xargs)
  [[ -n $missing ]] || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null ||
      stop "There is no sudo here. As root, run: apt-get install $missing" "$otherwise"
    echo "Some Debian packages are missing, so sudo is needed. $otherwise"
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq
  missing=$(missing_from_apt "$@" | xargs) # apt may now know of more
  echo "Installing: $missing"
  # shellcheck disable=SC2086  # one word for each package
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends $missing
}

# Makes the environment, or brings it up to its list, and uses it for the rest of this script.
install_from_conda() {
  local tool verb=create packages
  [[ $* == build ]] || stop "This command needs Debian's packages. With conda-forge, ./dev can run, build and test."
  [[ $root != *[[:space:]]* ]] ||
    stop "conda-forge's compiler cannot work in a path that has a space. Move this folder: $root"
  packages=$(listed conda build)
  if [[ $packages != "$(cat "$environment/trundle-packages.txt" 2>/dev/null)" ]]; then
    tool=$(type -P micromamba || type -P mamba || type -P conda) || stop \
      "Trundle gets its compiler and libraries from conda-forge here, which needs no root." \
      "That takes micromamba, mamba or conda, and none of them is on the PATH." \
      "Install one: micromamba is a single file (see \"Micromamba Installation\" in the Mamba manual)," \
      "and Miniforge has the other two. Then run this command again." \
      "If you have installed the libraries yourself, set TRUNDLE_PACKAGES=none."
    [[ ! -e $environment/conda-meta/history ]] || verb=install
    echo "Installing the compiler and the libraries from conda-forge into $environment"
    xargs "$tool" "$verb" --yes --quiet --prefix "$environment" --override-channels \
      --channel conda-forge <<<"$packages"
    echo "$packages" >"$environment/trundle-packages.txt"
  fi
  export PATH=$environment/bin:$PATH CONDA_PREFIX=$environment CXX=$environment/bin/g++
}

# Installs what is missing from the named lists in packaging/debian or packaging/conda.
install_packages() {
  case $package_source in
    apt) install_from_apt "$@" ;;
    conda) install_from_conda "$@" ;;
    none) ;;
    *) stop "TRUNDLE_PACKAGES is \"$package_source\", but must be apt, conda or none." ;;
  esac
}

# Usage: clang_tool NAME. Debian 12 has version 16, which CI uses, and Debian 13 has 19.
clang_tool() {
  type -P "$1-16" || type -P "$1-19" || type -P "$1" || stop "$1 is not installed."
}
