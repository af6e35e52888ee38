packages:
  - packages/*
  - examples

nodeVersion: 24.24.0

allowBuilds:
  esbuild: true
  isolated-vm: false
  node: true
  pnpm: true
