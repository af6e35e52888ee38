# Podman, Docker and a test image for the container sandbox. Source it from the repository's root, as root on Debian.

containers_dir=/var/lib/codeact-containers
mkdir -p "$containers_dir"

if ! command -v podman >/dev/null || ! command -v dockerd >/dev/null || ! command -v runc >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends podman runc docker.io >/dev/null
fi

# These settings need neither systemd nor a pure cgroup v2 host, which crun does.
cat >"$containers_dir/containers.conf" <<CONF
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "none"
CONF
export CONTAINERS_CONF=$containers_dir/containers.conf

# A daemon of our own, which leaves the machine's network and any other daemon alone.
export DOCKER_HOST=unix://$containers_dir/docker.sock
if ! docker version >/dev/null 2>&1; then
  # A daemon that was killed leaves these, and their process ids may be someone else's by now.
  rm -f "$containers_dir/docker.pid" /run/codeact-docker/containerd/containerd.pid
  setsid -f dockerd --host "$DOCKER_HOST" --bridge=none --iptables=false --ip-forward=false \
    --data-root "$containers_dir/docker" --exec-root /run/codeact-docker --pidfile "$containers_dir/docker.pid" \
    </dev/null >"$containers_dir/docker.log" 2>&1
  for _ in $(seq 300); do
    docker version >/dev/null 2>&1 && break
    sleep 0.2
  done
  docker version >/dev/null || tail -20 "$containers_dir/docker.log"
fi

CODEACT_TEST_IMAGE=$(bash packages/container-sandbox/test/build-image.sh podman docker)
export CODEACT_TEST_IMAGE
export CODEACT_REQUIRE_CONTAINERS=1
