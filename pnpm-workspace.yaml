verifyDepsBeforeRun: install
engineStrict: true
strictDepBuilds: true
pmOnFail: ignore
allowBuilds:
  esbuild: false
  msw: false
  "@ast-grep/lang-go": false
  "@ast-grep/lang-java": false
  "@ast-grep/lang-python": false
