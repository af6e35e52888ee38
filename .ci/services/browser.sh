# Chromium, for the test of a stateful server. Source it as root on Debian.

if ! command -v chromium >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium >/dev/null
fi

export CODEACT_REQUIRE_BROWSER=1
