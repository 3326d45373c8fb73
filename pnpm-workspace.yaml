packages:
  - packages/*
  - libs/*
  - servers/*
  - examples/*
  - packages/core/test/fixture
  - tooling
  - release
patchedDependencies:
  "@e965/xlsx@0.20.3": libs/documents/patches/@e965__xlsx@0.20.3.patch

# npm installs the root's devDependencies before it can run a git URL, so the
# toolchain belongs to `tooling` and `release`, and is hoisted to the root from there.
# Hoist only what has one version in the lockfile: among several, a second install may pick another.
publicHoistPattern:
  - "@biomejs/biome"
  - "@changesets/cli"
  - fast-check
  - typescript
  - vitest
