# PostgreSQL and PgBouncer for the Postgres journal. Source it as root on Debian.
# Each test file starts a throwaway server of its own on a free loopback port, because some restart or crash it.

if ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || [ ! -x /usr/sbin/pgbouncer ]; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends postgresql pgbouncer >/dev/null
fi

export CODEACT_REQUIRE_POSTGRES=1
