# To build everything into dist/ and publish nothing: goreleaser release --snapshot --clean
version: 2
project_name: tictactoe

builds:
  - main: ./cmd/tictactoe
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - wrap_in_directory: true
    files: [LICENSE, README.md, docs/*]
    format_overrides:
      - goos: windows
        formats: [zip]

nfpms:
  - formats: [deb]
    description: Real-time server for tic-tac-toe on any board from 3x3 to 10x10
    homepage: https://github.com/tictactoe/tictactoe
    maintainer: The tictactoe authors
    license: MIT
    section: games
    dependencies: [passwd]
    recommends: [ca-certificates] # for servers, PostgreSQL and NATS behind TLS
    contents:
      - src: deploy/debian/tictactoe.service
        dst: /usr/lib/systemd/system/tictactoe.service
        file_info: {mode: 0644}
      - src: deploy/debian/tictactoe.env
        dst: /etc/default/tictactoe
        type: config|noreplace
        file_info: {mode: 0600} # it may come to hold passwords
      - src: deploy/nginx/tictactoe.conf
        dst: /usr/share/doc/tictactoe/examples/nginx.conf
      - src: deploy/caddy/Caddyfile
        dst: /usr/share/doc/tictactoe/examples/Caddyfile
      - src: docs/*
        dst: /usr/share/doc/tictactoe/
      - src: LICENSE
        dst: /usr/share/doc/tictactoe/copyright
    scripts:
      postinstall: deploy/debian/postinst
      preremove: deploy/debian/prerm
      postremove: deploy/debian/postrm

release:
  draft: true
  github: {owner: tictactoe, name: tictactoe}
