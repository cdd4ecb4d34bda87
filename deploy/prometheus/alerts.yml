groups:
  - name: tictactoe
    rules:
      - alert: ServerDown
        expr: up{job="tictactoe"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The server does not answer.

      # The second half is for failures between a server's start and its first scrape.
      - alert: CannotSave
        expr: |
          increase(tictactoe_commit_failures_total[5m]) > 0
          or
          (tictactoe_commit_failures_total > 0 and on (instance) time() - process_start_time_seconds{job="tictactoe"} < 300)
        labels: {severity: critical}
        annotations:
          summary: Commits are failing. Check the disk or PostgreSQL, and the server's log.

      - alert: SlowMoves
        expr: histogram_quantile(0.99, rate(tictactoe_move_duration_seconds_bucket[5m])) > 0.25
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: More than one move in a hundred takes over 250 ms.

      - alert: ClientsLimited
        expr: sum(rate(tictactoe_errors_total{code="limited"}[5m])) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Clients keep running into a limit.

      - alert: FewFilesLeft
        expr: process_open_fds{job="tictactoe"} / process_max_fds{job="tictactoe"} > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The server has used most of its file descriptors, of which each connection needs one.

      # increase() ignores a series' first sample, which can hold all of a bot's games.
      # So a series counts with its whole value if its server or itself is new.
      - record: bot:tictactoe_bot_forfeits:increase10m
        expr: |
          sum by (bot) (
            (tictactoe_bot_forfeits_total and on (instance) time() - process_start_time_seconds{job="tictactoe"} < 600)
            or (tictactoe_bot_forfeits_total unless last_over_time(tictactoe_bot_forfeits_total[5m] offset 10m))
            or increase(tictactoe_bot_forfeits_total[10m])
          )

      - record: bot:tictactoe_bot_games:increase10m
        expr: |
          sum by (bot) (
            (tictactoe_bot_games_total and on (instance) time() - process_start_time_seconds{job="tictactoe"} < 600)
            or (tictactoe_bot_games_total unless last_over_time(tictactoe_bot_games_total[5m] offset 10m))
            or increase(tictactoe_bot_games_total[10m])
          )

      - alert: BotForfeits
        expr: |
          bot:tictactoe_bot_forfeits:increase10m >= 5
          and
          bot:tictactoe_bot_forfeits:increase10m / bot:tictactoe_bot_games:increase10m > 0.5
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.bot }} forfeits most of its games."

  # A server that is not a node has none of these series.
  - name: tictactoe-cluster
    rules:
      - alert: NodeCutOff
        expr: tictactoe_cluster_nodes == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The node cannot reach PostgreSQL or NATS.

      - alert: LastNode
        expr: max(tictactoe_cluster_nodes) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Only one node has a lease, so none could take over its games.

      - alert: LinksBreaking
        expr: increase(tictactoe_cluster_links_lost_total[5m]) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Streams between nodes keep breaking. Check NATS and the network.
