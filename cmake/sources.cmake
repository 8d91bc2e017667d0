# Where a library's source comes from when the system has no build of it that serves. First of these:
#   1. the folder given as -DFETCHCONTENT_SOURCE_DIR_<NAME>, or the folder build/sources/NAME;
#   2. on Debian 12, its source package, since the recipes are tested with those;
#   3. the upstream release that is pinned here.
include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

# pin(NAME DEBIAN_SOURCE_PACKAGE URL HASH): the hash is an archive's SHA-256, or a repository's commit.
function(pin name debian url hash)
  set(debian_source_of_${name} ${debian} PARENT_SCOPE)
  if(url MATCHES "\\.git$")
    set(from GIT_REPOSITORY ${url} GIT_TAG ${hash})
  else()
    set(from URL ${url} URL_HASH SHA256=${hash})
  endif()
  FetchContent_Declare(${name} ${from} SOURCE_SUBDIR not-its-own-build)
endfunction()

set(github https://github.com)
pin(boost boost1.81 https://archives.boost.io/release/1.91.0/source/boost_1_91_0.tar.bz2
    de5e6b0e4913395c6bdfa90537febd9028ea4c0735d2cdb0cd9b45d5f51264f5)
pin(cli11 cli11 ${github}/CLIUtils/CLI11/archive/v2.4.2.tar.gz
    f2d893a65c3b1324c50d4e682c0cdc021dd0477ae2c048544f39eed6654b699a)
pin(deflate libdeflate ${github}/ebiggers/libdeflate/archive/refs/tags/v1.23.tar.gz
    1ab18349b9fb0ce8a0ca4116bded725be7dcbfa709e19f6f983d99df1fb8b25f)
pin(duktape duktape https://duktape.org/duktape-2.7.0.tar.xz
    90f8d2fa8b5567c6899830ddef2c03f3c27960b11aca222fa17aa7ac613c2890)
pin(fmt fmtlib ${github}/fmtlib/fmt/archive/9.1.0.tar.gz
    5dea48d1fcddc3ec571ce2058e13910a0d4a6bab4cc09a809d8b1dd1c88ae6f2)
pin(gtest googletest ${github}/google/googletest/archive/refs/tags/release-1.12.1.tar.gz
    81964fe578e9bd7c94dfdb09c8e4d6e6759e19967e397dbea48d1c10e45d0df2)
pin(json nlohmann-json3 ${github}/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz
    0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
pin(lwip lwip ${github}/lwip-tcpip/lwip.git 6ca936f6b588cee702c638eee75c2436e6cf75de)
pin(lz4 lz4 ${github}/lz4/lz4/archive/refs/tags/v1.10.0.tar.gz
    537512904744b35e232912055ccf8ec66d768639ff3abe5788d90d792ec5f48b)
pin(openssl openssl ${github}/openssl/openssl/releases/download/openssl-3.5.9/openssl-3.5.9.tar.gz
    603f5602e2eef00d77fbd429d34dcd5822bb301757a1bc9cdb24c670f1eb859a)
pin(plist libplist ${github}/libimobiledevice/libplist.git c5a30e9267068436a75b5d00fcbf95cb9c1f4dcd)
pin(protozero protozero ${github}/mapbox/protozero/archive/refs/tags/v1.7.1.tar.gz
    27e0017d5b3ba06d646a3ec6391d5ccc8500db821be480aefd2e4ddc3de5ff99)
pin(pugixml pugixml ${github}/zeux/pugixml/archive/v1.15.tar.gz
    b39647064d9e28297a34278bfb897092bf33b7c487906ddfc094c9e8868bddcb)
pin(rapidcheck "" ${github}/emil-e/rapidcheck/archive/a5724ea5b0b00147109b0605c377f1e54c353ba2.tar.gz
    9a754942f99027c66c0aed14a684cd4a36b28ab232d9079473d427d09af57871)
# Later releases need Abseil.
pin(re2 re2 ${github}/google/re2/archive/2022-06-01.tar.gz
    f89c61410a072e5cbcf8c27e3a778da7d6fd2f2b5b1445cd4f4508bee946ab0f)
pin(sqlite sqlite3 https://www.sqlite.org/2026/sqlite-autoconf-3540100.tar.gz
    926ef8d3eab93fbf6e06011901273eec076b25594a4e1cdadd50c987f4f6d64e)
pin(tomlplusplus tomlplusplus ${github}/marzer/tomlplusplus/archive/refs/tags/v3.3.0.tar.gz
    fc1a5eb410f3c67e90e5ad1264a1386d020067cfb01b633cc8c0441789aa6cf2)
pin(xlsxwriter libxlsxwriter ${github}/jmcnamara/libxlsxwriter/archive/refs/tags/RELEASE_1.1.4.tar.gz
    b379eb35fdd9c653ebe72485b9c992f612c7ea66f732784457997d6e782f619b)
pin(xxhash xxhash ${github}/Cyan4973/xxHash/archive/refs/tags/v0.8.3.tar.gz
    aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80)
pin(zlib zlib ${github}/madler/zlib/releases/download/v1.3.2/zlib-1.3.2.tar.gz
    bb329a0a2cd0274d05519d61c667c062e06990d72e125ee2dfa8de64f0119d16)
pin(zstd libzstd ${github}/facebook/zstd/archive/v1.5.7.tar.gz
    37d7284556b20954e56e1ca85b80226768902e2edabd3b649e9e72c0c9012ee3)

# frameowl_source(NAME): sets `source` to the folder of that library's source.
function(frameowl_source name)
  string(TOUPPER FETCHCONTENT_SOURCE_DIR_${name} given)
  set(folder ${PROJECT_SOURCE_DIR}/build/sources/${name})
  if(NOT ${given} AND NOT EXISTS ${folder} AND debian_source_of_${name} AND EXISTS /etc/debian_version)
    file(STRINGS /etc/debian_version release)
    if(release MATCHES "^12\\.")
      execute_process(COMMAND ${PROJECT_SOURCE_DIR}/tools/debian-source ${debian_source_of_${name}} ${folder})
    endif()
  endif()
  if(NOT ${given} AND EXISTS ${folder})
    set(source ${folder} PARENT_SCOPE)
  else()
    FetchContent_MakeAvailable(${name})
    set(source ${${name}_SOURCE_DIR} PARENT_SCOPE)
  endif()
endfunction()
