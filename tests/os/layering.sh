#!/usr/bin/env bash
# Outside src/os, the programs' code includes no header of the host, and does not ask which host it is on.
set -euo pipefail
cd "$(dirname "$0")/../.."

headers='(sys|netinet|arpa|linux|mach|mach-o)/.*|unistd|fcntl|poll|spawn|termios|netdb|dirent|dlfcn|pwd|signal|pthread'
headers+='|fnmatch|glob|regex|strings|endian|io|process|windows|winsock2|ws2tcpip'
rules=(
  "# *include *<(($headers)\.h|csignal)>"
  '^ *# *(if|ifdef|ifndef|elif).*\b(_WIN(32|64)|__(APPLE|MACH|linux|unix|MINGW32|MINGW64|GLIBC)__|_MSC_VER)\b'
  # On Windows these take no UTF-8, or are missing.
  '\b(getenv|setenv|fopen|tmpfile|popen|strcasestr|strcasecmp|memmem|timegm|strptime|gmtime_r|localtime_r)\('
  # See os/thread_slot.h.
  'thread_local .*std::(unique_ptr|shared_ptr|string|vector|map|unordered_map|deque)\b'
)
status=0
for rule in "${rules[@]}"; do
  if grep -rnE --include='*.cpp' --include='*.h' "$rule" src sim fixture/logic | grep -v '^src/os/'; then status=1; fi
done
# Everyone includes the headers of os, so they bring in neither the host's nor Asio's.
if grep -nE "${rules[0]}|# *include *[<\"](boost/asio|os/(net|posix|windows)/)" src/os/*.h; then status=1; fi
if ((status)); then echo "Use src/os for these, and add to it what it lacks." >&2; fi
exit $status
