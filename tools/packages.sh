# shellcheck shell=bash
# The Debian 12 packages that each script needs, and the functions that install and build. Sourced, not run.

program_packages=(
    g++ cmake ninja-build pkg-config
    libeigen3-dev libbox2d-dev libboost1.81-dev libserialport-dev libyaml-cpp-dev
    libopencv-core-dev libopencv-imgproc-dev libopencv-imgcodecs-dev libopencv-videoio-dev libopencv-calib3d-dev
    libhwy-dev libturbojpeg0-dev gstreamer1.0-plugins-base gstreamer1.0-plugins-good
    libcli11-dev libspdlog-dev libfmt-dev nlohmann-json3-dev libbenchmark-dev
    libzstd-dev zlib1g-dev libprotobuf-dev protobuf-compiler python3 python3-protobuf python3-numpy
)
test_packages=(
    libgtest-dev libgmock-dev librapidcheck-dev chromium parallel
    clang-14 libclang-rt-14-dev gcc-avr avr-libc arduino-core-avr libsimavr-dev
)
lint_packages=(
    clang-format clang-tidy shellcheck git mypy mypy-protobuf
)

# Installs those of the named packages that are missing, and says so first.
install_missing() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian. Install the equivalents of these, then build with CMake: ${missing[*]}" >&2
        return 1
    fi
    echo "Installing with apt-get: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}" >&2
}

install_for_program() {
    install_missing "${program_packages[@]}"
}

install_for_tests() {
    local node=()
    command -v npm >/dev/null || node=(nodejs npm)
    install_missing "${program_packages[@]}" "${test_packages[@]}" "${node[@]}"
    if [[ -f package-lock.json && ! node_modules/.package-lock.json -nt package-lock.json ]]; then
        echo "Installing with npm into node_modules: the packages of package.json" >&2
        npm ci --no-audit --no-fund >&2
    fi
}

install_for_lint() {
    install_for_tests
    install_missing "${lint_packages[@]}"
}
