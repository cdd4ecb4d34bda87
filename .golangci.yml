version: "2"
issues:
  max-same-issues: 0
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errcheck:
      exclude-functions:
        - (*database/sql.Tx).Rollback
        - (*github.com/coder/websocket.Conn).CloseNow
  exclusions:
    presets:
      - std-error-handling
    rules:
      # websocket.Dial closes the response's body itself.
      - linters: [bodyclose]
        source: websocket\.Dial\(
formatters:
  enable:
    - gofmt
