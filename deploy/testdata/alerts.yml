# For promtool test rules. Each alert has a series that must fire it, and one that must not.
rule_files:
  - ../prometheus/alerts.yml

tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="tictactoe", instance="gone"}', values: 1 0 0 0}
      - {series: 'up{job="tictactoe", instance="restarted"}', values: 1 1 1 0}
    alert_rule_test:
      - alertname: ServerDown
        eval_time: 3m
        exp_alerts:
          - exp_labels: {job: tictactoe, instance: gone, severity: critical}
            exp_annotations: {summary: The server does not answer.}

  - interval: 1m
    input_series:
      - {series: 'tictactoe_commit_failures_total{instance="failing"}', values: 0x8 1 1}
      - {series: 'tictactoe_commit_failures_total{instance="mended"}', values: 0 9x9}
      - {series: 'process_start_time_seconds{job="tictactoe", instance="mended"}', values: 0x10}
      - {series: 'tictactoe_commit_failures_total{instance="new"}', values: _x8 3x2}
      - {series: 'process_start_time_seconds{job="tictactoe", instance="new"}', values: _x8 470x2}
    alert_rule_test:
      - alertname: CannotSave
        eval_time: 10m
        exp_alerts:
          - exp_labels: {instance: new, severity: critical}
            exp_annotations: {summary: "Commits are failing. Check the disk or PostgreSQL, and the server's log."}
          - exp_labels: {instance: failing, severity: critical}
            exp_annotations: {summary: "Commits are failing. Check the disk or PostgreSQL, and the server's log."}

  - interval: 1m
    input_series:
      - {series: 'tictactoe_move_duration_seconds_bucket{instance="slow", le="0.2048"}', values: 0+950x10}
      - {series: 'tictactoe_move_duration_seconds_bucket{instance="slow", le="0.4096"}', values: 0+1000x10}
      - {series: 'tictactoe_move_duration_seconds_bucket{instance="slow", le="+Inf"}', values: 0+1000x10}
      - {series: 'tictactoe_move_duration_seconds_bucket{instance="quick", le="0.2048"}', values: 0+995x10}
      - {series: 'tictactoe_move_duration_seconds_bucket{instance="quick", le="0.4096"}', values: 0+1000x10}
      - {series: 'tictactoe_move_duration_seconds_bucket{instance="quick", le="+Inf"}', values: 0+1000x10}
    alert_rule_test:
      - alertname: SlowMoves
        eval_time: 10m
        exp_alerts:
          - exp_labels: {instance: slow, severity: warning}
            exp_annotations: {summary: More than one move in a hundred takes over 250 ms.}

  - interval: 1m
    input_series:
      - {series: 'tictactoe_errors_total{instance="a", code="limited"}', values: 0+45x20 900x20}
      - {series: 'tictactoe_errors_total{instance="b", code="limited"}', values: 0+45x40}
      - {series: 'tictactoe_errors_total{instance="b", code="stale"}', values: 0+120x40}
    alert_rule_test:
      - alertname: ClientsLimited
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Clients keep running into a limit.}
      - {alertname: ClientsLimited, eval_time: 40m, exp_alerts: []}

  - interval: 1m
    input_series:
      - {series: 'process_open_fds{job="tictactoe", instance="full"}', values: 900x6}
      - {series: 'process_max_fds{job="tictactoe", instance="full"}', values: 1024x6}
      - {series: 'process_open_fds{job="tictactoe", instance="roomy"}', values: 900x6}
      - {series: 'process_max_fds{job="tictactoe", instance="roomy"}', values: 65536x6}
    alert_rule_test:
      - alertname: FewFilesLeft
        eval_time: 6m
        exp_alerts:
          - exp_labels: {job: tictactoe, instance: full, severity: warning}
            exp_annotations: {summary: "The server has used most of its file descriptors, of which each connection needs one."}

  - interval: 1m
    input_series:
      - {series: 'tictactoe_bot_forfeits_total{bot="broken"}', values: 0+3x10}
      - {series: 'tictactoe_bot_games_total{bot="broken", result="loss"}', values: 0+4x10}
      - {series: 'tictactoe_bot_forfeits_total{bot="busy"}', values: 0+3x10}
      - {series: 'tictactoe_bot_games_total{bot="busy", result="loss"}', values: 0+4x10}
      - {series: 'tictactoe_bot_games_total{bot="busy", result="win"}', values: 0+40x10}
      - {series: 'tictactoe_bot_forfeits_total{bot="new"}', values: 0x8 1 1}
      - {series: 'tictactoe_bot_games_total{bot="new", result="loss"}', values: 0x8 1 1}
    alert_rule_test:
      - alertname: BotForfeits
        eval_time: 10m
        exp_alerts:
          - exp_labels: {bot: broken, severity: info}
            exp_annotations: {summary: broken forfeits most of its games.}

  # Series whose first sample holds all their games, and an old one that missed a scrape.
  - interval: 1m
    input_series:
      - {series: 'tictactoe_bot_forfeits_total{instance="a", bot="sudden"}', values: _x20 20x20}
      - {series: 'tictactoe_bot_games_total{instance="a", bot="sudden", result="loss"}', values: _x20 20x20}
      - {series: 'tictactoe_bot_forfeits_total{instance="a", bot="sound"}', values: _x20 6x20}
      - {series: 'tictactoe_bot_games_total{instance="a", bot="sound", result="loss"}', values: _x20 6x20}
      - {series: 'tictactoe_bot_games_total{instance="a", bot="sound", result="win"}', values: _x20 14x20}
      - {series: 'tictactoe_bot_forfeits_total{instance="a", bot="old"}', values: 20x9 stale 20x29}
      - {series: 'tictactoe_bot_games_total{instance="a", bot="old", result="loss"}', values: 20x9 stale 20x29}
      - {series: 'process_start_time_seconds{job="tictactoe", instance="b"}', values: 0x18 1130x21}
      - {series: 'tictactoe_bot_forfeits_total{instance="b", bot="restarted"}', values: 20x18 stale 20x20}
      - {series: 'tictactoe_bot_games_total{instance="b", bot="restarted", result="loss"}', values: 20x18 stale 20x20}
    alert_rule_test:
      - alertname: BotForfeits
        eval_time: 20m
        exp_alerts: &sudden
          - exp_labels: {bot: sudden, severity: info}
            exp_annotations: {summary: sudden forfeits most of its games.}
          - exp_labels: {bot: restarted, severity: info}
            exp_annotations: {summary: restarted forfeits most of its games.}
      - {alertname: BotForfeits, eval_time: 28m, exp_alerts: *sudden}
      - {alertname: BotForfeits, eval_time: 31m, exp_alerts: []}

  - interval: 1m
    input_series:
      - {series: 'tictactoe_cluster_nodes{instance="cut"}', values: 3 0 0 0}
      - {series: 'tictactoe_cluster_nodes{instance="blinked"}', values: 3 2 2 0}
    alert_rule_test:
      - alertname: NodeCutOff
        eval_time: 3m
        exp_alerts:
          - exp_labels: {instance: cut, severity: critical}
            exp_annotations: {summary: The node cannot reach PostgreSQL or NATS.}

  - interval: 1m
    input_series:
      - {series: 'tictactoe_cluster_nodes{instance="a"}', values: 2x9 1x9}
      - {series: 'tictactoe_cluster_nodes{instance="b"}', values: 2x9 0x9}
      - {series: 'tictactoe_cluster_nodes{instance="c"}', values: 0x19}
    alert_rule_test:
      - {alertname: LastNode, eval_time: 12m, exp_alerts: []}
      - alertname: LastNode
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Only one node has a lease, so none could take over its games."}

  - interval: 1m
    input_series:
      - {series: 'tictactoe_cluster_links_lost_total{instance="flapping"}', values: 0+1x20}
      - {series: 'tictactoe_cluster_links_lost_total{instance="once"}', values: 0x17 9x2}
    alert_rule_test:
      - alertname: LinksBreaking
        eval_time: 20m
        exp_alerts:
          - exp_labels: {instance: flapping, severity: warning}
            exp_annotations: {summary: Streams between nodes keep breaking. Check NATS and the network.}
