packages:
  - packages/*
  - examples

nodeVersion: 24.24.0

allowBuilds:
  esbuild: true
  node: true
  pnpm: true
