version: "2"
issues:
  max-same-issues: 0
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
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
    depguard:
      rules:
        rules: # the public library: bots → protocol → rules
          list-mode: lax
          files: ["**/rules/**", "!$test"]
          deny: &project [{pkg: github.com/tictactoe/tictactoe, desc: see the layout in CONTRIBUTING.md}]
          allow:
            - github.com/tictactoe/tictactoe/internal/bitboard
        protocol: # the messages
          list-mode: lax
          files: ["**/protocol/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/tictactoe/tictactoe/rules
            - github.com/tictactoe/tictactoe/internal/wait
        bots: # a bot can do only what any client can
          list-mode: lax
          files: ["**/bots/**", "!$test"]
          deny: *project
          allow:
            - github.com/tictactoe/tictactoe/bots
            - github.com/tictactoe/tictactoe/protocol
            - github.com/tictactoe/tictactoe/rules
            - github.com/tictactoe/tictactoe/internal/bitboard
            - github.com/tictactoe/tictactoe/internal/wait
            - github.com/tictactoe/tictactoe/internal/atomicfile
        pure: # the model of a game, pairing, and the views
          list-mode: lax
          files: ["**/internal/game/*.go", "**/hub/internal/match/*.go", "**/webclient/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/tictactoe/tictactoe/protocol
            - github.com/tictactoe/tictactoe/rules
        leaves: # these know nothing of games
          list-mode: lax
          files: ["**/internal/atomicfile/*.go", "**/internal/bitboard/*.go", "**/internal/delivery/*.go", "**/internal/pause/*.go", "**/internal/rating/*.go", "**/internal/wait/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/tictactoe/tictactoe/internal/wait
        room: # room → game, delivery
          list-mode: lax
          files: ["**/room/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/tictactoe/tictactoe/protocol
            - github.com/tictactoe/tictactoe/rules
            - github.com/tictactoe/tictactoe/internal/game
            - github.com/tictactoe/tictactoe/internal/delivery
            - github.com/tictactoe/tictactoe/internal/pause
        hub: # hub → room
          list-mode: lax
          files: ["**/hub/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/tictactoe/tictactoe/room
            - github.com/tictactoe/tictactoe/hub/internal
            - github.com/tictactoe/tictactoe/protocol
            - github.com/tictactoe/tictactoe/rules
            - github.com/tictactoe/tictactoe/internal/game
            - github.com/tictactoe/tictactoe/internal/delivery
            - github.com/tictactoe/tictactoe/internal/pause
            - github.com/tictactoe/tictactoe/internal/wait
        domain: # no store, room or server
          list-mode: lax
          files: ["**/internal/account/*.go", "**/internal/analysis/*.go", "**/internal/ladder/*.go", "**/internal/tournament/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/tictactoe/tictactoe/bots
            - github.com/tictactoe/tictactoe/protocol
            - github.com/tictactoe/tictactoe/rules
            - github.com/tictactoe/tictactoe/internal/game
            - github.com/tictactoe/tictactoe/internal/rating
        director: # these see the hub and the store through their own interfaces
          list-mode: lax
          files: ["**/internal/tournament/director/*.go", "**/internal/tournament/referee/*.go", "**/internal/ladder/runner/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/tictactoe/tictactoe/bots
            - github.com/tictactoe/tictactoe/protocol
            - github.com/tictactoe/tictactoe/rules
            - github.com/tictactoe/tictactoe/internal/account
            - github.com/tictactoe/tictactoe/internal/game
            - github.com/tictactoe/tictactoe/internal/ladder$
            - github.com/tictactoe/tictactoe/internal/tournament
            - github.com/tictactoe/tictactoe/internal/wait
        store: # store → game, account, tournament, ladder
          list-mode: lax
          files: ["**/internal/store/**", "!$test"]
          deny: *project
          allow:
            - github.com/tictactoe/tictactoe/protocol
            - github.com/tictactoe/tictactoe/rules
            - github.com/tictactoe/tictactoe/internal/account
            - github.com/tictactoe/tictactoe/internal/game
            - github.com/tictactoe/tictactoe/internal/ladder$
            - github.com/tictactoe/tictactoe/internal/tournament$
            - github.com/tictactoe/tictactoe/internal/store
            - github.com/tictactoe/tictactoe/internal/atomicfile
            - github.com/tictactoe/tictactoe/internal/wait
        cluster: # cluster → hub, room, store
          list-mode: lax
          files: ["**/internal/cluster/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/tictactoe/tictactoe/hub
            - github.com/tictactoe/tictactoe/room
            - github.com/tictactoe/tictactoe/protocol
            - github.com/tictactoe/tictactoe/rules
            - github.com/tictactoe/tictactoe/internal/delivery
            - github.com/tictactoe/tictactoe/internal/game
            - github.com/tictactoe/tictactoe/internal/ladder$
            - github.com/tictactoe/tictactoe/internal/store
            - github.com/tictactoe/tictactoe/internal/wait
        cmd: # cmd → app, cli, and the types of flags
          list-mode: lax
          files: ["**/cmd/**", "!$test"]
          deny: *project
          allow:
            - github.com/tictactoe/tictactoe/bots
            - github.com/tictactoe/tictactoe/protocol
            - github.com/tictactoe/tictactoe/rules
            - github.com/tictactoe/tictactoe/internal/cli
            - github.com/tictactoe/tictactoe/internal/server/app
            - github.com/tictactoe/tictactoe/internal/store$
            - github.com/tictactoe/tictactoe/internal/tournament$
        server: # only the wiring knows of the cluster
          files: ["**/internal/server/**", "!**/internal/server/app/**", "!$test"]
          deny: [{pkg: github.com/tictactoe/tictactoe/internal/cluster}, {pkg: github.com/tictactoe/tictactoe/internal/server/app}]
        organiser: # commands share only console, remote and the like
          files: ["**/internal/cli/**", "!**/internal/cli/terminal/**", "!$test"]
          deny: [{pkg: github.com/tictactoe/tictactoe/internal/cli/terminal}]
        binary: # nothing of dev is in the binary
          files: ["!**/internal/dev/**", "!$test"]
          deny: [{pkg: github.com/tictactoe/tictactoe/internal/dev}]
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
