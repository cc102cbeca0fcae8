version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - lll
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - (*os.File).Close # of files that were only read; writers check it
    lll:
      line-length: 120
      tab-width: 4
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: error-strings
        - name: indent-error-flow
        - name: unreachable-code
        - name: var-naming
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
