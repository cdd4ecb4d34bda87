version: "2"
issues:
  max-same-issues: 0
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - forbidigo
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
    forbidigo:
      forbid:
        - pattern: ^synctest\.Test$
          msg: use faketime.Test, which is safe under the race detector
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
