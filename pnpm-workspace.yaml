verifyDepsBeforeRun: install
engineStrict: true
strictDepBuilds: true
pmOnFail: ignore
allowBuilds:
  esbuild: false
  msw: false
