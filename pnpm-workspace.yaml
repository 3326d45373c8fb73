packages:
  - packages/*
  - servers/*
  - examples/*
  - packages/core/test/fixture
  - tooling

# npm installs the root's devDependencies before it can run a git URL, so the
# toolchain belongs to `tooling` and is hoisted to the root from there.
publicHoistPattern:
  - "@biomejs/biome"
  - "@types/node"
  - fast-check
  - typescript
  - vitest
