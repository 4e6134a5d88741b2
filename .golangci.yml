version: "2"

linters:
  default: standard
  enable:
    - asciicheck
    - bidichk
    - copyloopvar
    - depguard
    - dupl
    - durationcheck
    - errorlint
    - exhaustive
    - exptostd
    - forbidigo
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - intrange
    - makezero
    - mirror
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - reassign
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    # Data goes one way: bytes, fixtures, model values, compare, view, then tui or export. docs/architecture.md has the map.
    depguard:
      rules:
        everywhere:
          deny:
            - pkg: encoding/json$
              desc: it takes repeated names, wrong-case names and invalid UTF-8; use go-json-experiment/json
          files: ["!$test"]
        model:
          files: ["${base-path}/model/**", "!$test"]
          deny:
            - { pkg: triptych/, desc: model imports none of our packages }
        diff:
          files: ["${base-path}/compare/diff/*", "!$test"]
          deny:
            - { pkg: triptych/compare$, desc: diff knows only model }
        rules:
          files: ["${base-path}/compare/*.go", "${base-path}/compare/{diff,internal,query}/**", "!$test"]
          deny:
            - { pkg: triptych/compare/view, desc: the rules know nothing of how they are shown }
            - { pkg: triptych/compare/export, desc: the rules know nothing of how they are shown }
        view:
          files: ["${base-path}/compare/view/*", "!$test"]
          deny:
            - { pkg: triptych/compare/export, desc: export draws the view }
            - { pkg: github.com/charmbracelet, desc: the view has no width and no colour }
        compare:
          files: ["${base-path}/compare/**", "!$test"]
          deny:
            - { pkg: triptych/fixtures, desc: compare works on model values alone }
            - { pkg: triptych/tui, desc: compare knows no screen }
        fixtures:
          files: ["${base-path}/fixtures/**", "!$test"]
          deny:
            - { pkg: triptych/tui, desc: fixtures knows no screen }
        reading:
          files: ["${base-path}/fixtures/**", "!${base-path}/fixtures/{bundle,demo,schema}/**", "!$test"]
          deny:
            - { pkg: triptych/compare, desc: "of fixtures, only bundle, demo and schema may compare" }
        tui:
          files: ["${base-path}/tui/**", "!$test"]
          deny:
            - { pkg: triptych/fixtures, desc: tui reads and writes only through what it is handed }
        use-cases:
          files: ["${base-path}/cmd/internal/{adapter,app,probe,watch}/**", "!$test"]
          deny:
            - { pkg: triptych/tui, desc: a use case serves the commands and the explorer alike }
            - { pkg: github.com/spf13, desc: flags belong in cmd/triptych }
        adapters:
          files: ["${base-path}/cmd/internal/{adapter,probe}/**", "!$test"]
          deny:
            - { pkg: triptych/cmd/internal/app, desc: adapters return results and app stores them }
        commands:
          files: ["${base-path}/cmd/triptych/*", "!$test"]
          deny:
            - { pkg: triptych/fixtures/format, desc: commands keep to flags and printing }
        no-io:
          files: ["${base-path}/{model,compare,tui}/**", "!${base-path}/tui/internal/noquery/*", "!$test"]
          deny:
            - { pkg: os, desc: I/O belongs in fixtures and cmd }
            - { pkg: net$, desc: I/O belongs in fixtures and cmd }
            - { pkg: net/http, desc: I/O belongs in fixtures and cmd }
            - { pkg: syscall, desc: I/O belongs in fixtures and cmd }
            - { pkg: github.com/fsnotify, desc: I/O belongs in fixtures and cmd }
    errcheck:
      exclude-functions:
        # These writers keep their first error for Flush.
        - (*bufio.Writer).Write
        - (*bufio.Writer).WriteByte
        - (*bufio.Writer).WriteString
    exhaustive:
      default-signifies-exhaustive: true
    forbidigo:
      forbid:
        - pattern: ^(fmt\.Print(|f|ln)|print|println)$
          msg: write to the command's own output
        - pattern: ^os\.(WriteFile|Create|Rename|OpenFile|CopyFS)$
          msg: write through fixtures.Store
    gocritic:
      disabled-checks: [appendAssign] # reusing a buffer under another name is meant
    gocognit:
      min-complexity: 30
    modernize:
      disable: [omitzero] # go-json-experiment/json does omit an empty struct
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      - path: _test\.go
        linters: [forbidigo]
      - path: fixtures/internal/journal/
        linters: [forbidigo]
      # staticcheck does not yet know this option of go-json-experiment/json.
      - text: unknown `embed` tag option
        linters: [staticcheck]

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [triptych]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
